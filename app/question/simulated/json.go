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
}

// ListVariant returns an outcome for JSON.
func ListVariant(lab *whatif.Lab, o *whatif.Outcome) ListedVariant {
	with := func(fate whatif.Fate) []string { return answer.Labels(o.With(fate)) }
	return ListedVariant{
		Value: o.Key, Figures: ListFigures(lab, o),
		Gain: answer.OrNull(o.Gain), FreshGain: answer.OrNull(o.Fresh), Verdict: whatif.Judge(o.Gain).String(),
		CutOff: with(whatif.CutOff), Loses: with(whatif.Loses), Gains: with(whatif.Gains), Joins: with(whatif.Joins),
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
