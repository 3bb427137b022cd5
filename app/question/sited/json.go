package sited

import (
	"meshplan/app/answer"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// Place is the JSON of a site that a search found.
type Place struct {
	Lat     float64 `json:"lat"`
	Lon     float64 `json:"lon"`
	GroundM float64 `json:"ground_m"`
	HeightM float64 `json:"height_m"`
}

// ListPlace returns a site for JSON.
func ListPlace(site *link.Site) Place {
	return Place{Lat: site.At.Lat(), Lon: site.At.Lon(), GroundM: answer.FourPlaces(siting.GroundM(site)), HeightM: site.HeightM}
}

// Leg is the JSON of a link that a proposal makes.
type Leg struct {
	A         string  `json:"a"`
	B         string  `json:"b"`
	DistanceM float64 `json:"distance_m"`
	MarginDB  float64 `json:"margin_db"`
	Chance    float64 `json:"chance"`
}

// ListLeg returns a leg for JSON.
func ListLeg(l siting.Leg) Leg {
	return Leg{
		A: l.A.Node.Label(), B: l.B.Node.Label(),
		DistanceM: answer.FourPlaces(l.DistanceM()), MarginDB: answer.FourPlaces(l.MarginDB),
		Chance: answer.FourPlaces(siting.Chance(l)),
	}
}

// Change is the JSON of a link that a proposal changes.
type Change struct {
	Leg
	BeforeDB float64 `json:"before_db"`
}

// ListChange returns a changed link for JSON.
func ListChange(c siting.Change) Change {
	return Change{Leg: ListLeg(c.Leg), BeforeDB: answer.FourPlaces(c.BeforeDB)}
}
