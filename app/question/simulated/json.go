package simulated

import (
	"meshplan/app/answer"
	"meshplan/model/plan/whatif"
	"meshplan/model/stats"
)

// Listing is the JSON of a comparison.
type Listing struct {
	Baseline    Figures         `json:"baseline"`
	Variants    []ListedVariant `json:"variants"`
	Recommended *string         `json:"recommended"`
	answer.Outcome
}

// ListedVariant is the JSON of one variant.
type ListedVariant struct {
	Value string `json:"value"`
	Figures
	Gain      *stats.Estimate `json:"gain"`
	FreshGain *stats.Estimate `json:"fresh_gain"`
	Verdict   string          `json:"verdict"`
	CutOff    []string        `json:"cut_off"`
	Loses     []string        `json:"loses"`
	Gains     []string        `json:"gains"`
	Joins     []string        `json:"joins"`

	Standing       string          `json:"standing"`
	RoughGain      *stats.Estimate `json:"rough_gain"`
	RoomForNodes   *float64        `json:"room_for_nodes"`
	HandheldKm2    *float64        `json:"handheld_km2"`
	NeighboursLost []string        `json:"neighbours_lost"`
}

// ListVariant returns an outcome for JSON.
func ListVariant(lab *whatif.Lab, o *whatif.Outcome) ListedVariant {
	with := func(fate whatif.Fate) []string { return answer.Labels(o.With(fate)) }
	return ListedVariant{
		Value: o.Key, Figures: ListFigures(lab, o),
		Gain: answer.OrNull(o.Gain), FreshGain: answer.OrNull(Gain(o.Fresh)), Verdict: whatif.Judge(o.Gain).String(),
		CutOff: with(whatif.CutOff), Loses: with(whatif.Loses), Gains: with(whatif.Gains), Joins: with(whatif.Joins),
		Standing: o.Standing.String(), RoughGain: answer.OrNull(Gain(o.Rough)), RoomForNodes: answer.OrNull(o.RoomFor()),
		HandheldKm2: answer.OrNull(o.Sides.HandheldKm2After), NeighboursLost: answer.Labels(o.Sides.NeighboursLost),
	}
}

// List returns the comparison for JSON.
func (c Comparison) List(outcome answer.Outcome) Listing {
	listed := Listing{Baseline: ListFigures(c.Lab, c.Baseline), Outcome: outcome}
	for _, o := range c.Variants {
		listed.Variants = append(listed.Variants, ListVariant(c.Lab, o))
	}
	if best := c.Recommended(); best != nil {
		listed.Recommended = &best.Key
	}
	return listed
}
