// Package places finds towns, villages and peaks by name, and says what lies near a point. It knows the
// built-in gazetteer of the world's towns, and what a scene's vector maps name.
package places

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/vectormap"
)

// Credit is owed wherever the gazetteer's names are shown.
const Credit = "© GeoNames"

// Place is something with a name.
type Place struct {
	At    orb.Point
	Names vectormap.Names
	Class vectormap.Class // from Peak to City
	// Population is the gazetteer's, and 0 where that has none. Maps invent theirs.
	Population int
	HeightM    float64 // of a peak; 0 where unknown

	// Region and Country tell namesakes apart. Maps do not state them, so for a place that only a map has
	// they are those of Near, the nearest town of the gazetteer. All may be empty.
	Region, Country, Near vectormap.Names
	CountryCode           string // ISO 3166

	keys   string // see Keys
	mapped bool   // At is a map's, which is more exact than the gazetteer's
}

// The sizes from which the gazetteer's places count as a town and as a city.
const (
	townPeople = 8000
	cityPeople = 100_000
)

func classOf(population int) vectormap.Class {
	switch {
	case population >= cityPeople:
		return vectormap.City
	case population >= townPeople:
		return vectormap.Town
	}
	return vectormap.Village
}

// usualPeople stands in for the size of a map's places when they are ranked.
var usualPeople = [vectormap.Classes]int{
	vectormap.Locality: 10, vectormap.Hamlet: 50, vectormap.Peak: 100, vectormap.Suburb: 300,
	vectormap.Village: 500, vectormap.Town: townPeople, vectormap.City: cityPeople,
}

// Environment is a first guess at what stands around the antennas of a place.
func (p Place) Environment() model.Environment {
	switch p.Class {
	case vectormap.City:
		return model.Urban
	case vectormap.Peak, vectormap.Locality, vectormap.Hamlet:
		return model.Open
	}
	return model.Suburban
}
