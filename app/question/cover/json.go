package cover

import (
	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model/link"
	"meshplan/model/plan/siting/covering"
)

// listing has shares from 0 to 1.
type listing struct {
	Sites        []listedStep `json:"sites"`
	Share        float64      `json:"share"`
	ShareBefore  float64      `json:"share_before"`
	Enough       bool         `json:"enough"`
	AreaKm2      float64      `json:"area_km2"`
	LengthM      float64      `json:"length_m,omitempty"` // of routes
	UnknownShare float64      `json:"unknown_share"`
	Candidates   int          `json:"candidates"`
	Apart        []string     `json:"apart"`
	answer.Outcome
}

type listedStep struct {
	Name string `json:"name"`
	sited.Relay
	MarginDB float64     `json:"margin_db"`
	Gain     float64     `json:"gain"`
	Share    float64     `json:"share"`
	Links    []sited.Leg `json:"links"`
}

func (r *result) listStep(step covering.Step) listedStep {
	return listedStep{
		Name: step.Site.Node.Label(), Relay: sited.ListRelay(r.world, step.Site, step.Footing.Near.MarginDB),
		MarginDB: answer.FourPlaces(step.Footing.Here.MarginDB),
		Gain:     answer.FourPlaces(step.Gain), Share: answer.FourPlaces(step.Share), Links: answer.Each(step.Legs, sited.ListLeg),
	}
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		Sites:        answer.Each(r.Steps, r.listStep),
		Share:        answer.FourPlaces(r.Share()),
		ShareBefore:  answer.FourPlaces(r.Before),
		Enough:       r.Enough(),
		AreaKm2:      answer.FourPlaces(r.AreaKm2),
		LengthM:      answer.FourPlaces(r.LengthM),
		UnknownShare: answer.FourPlaces(r.UnknownShare),
		Candidates:   r.Candidates,
		Apart:        answer.Each(r.Apart, func(s *link.Site) string { return s.Node.Label() }),
		Outcome:      outcome,
	}
}
