package whatif

import (
	"cmp"

	"meshplan/model"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Verdict is what a difference amounts to.
type Verdict uint8

// The verdicts.
const (
	WithinNoise Verdict = iota // its 95 % interval holds zero
	Higher
	Lower
)

// Judge gives a difference its verdict.
func Judge(difference model.Opt[stats.Estimate]) Verdict {
	switch {
	case !difference.Set || !difference.Value.Significant():
		return WithinNoise
	case difference.Value.Mean > 0:
		return Higher
	}
	return Lower
}

func (v Verdict) String() string { return [...]string{"within_noise", "higher", "lower"}[v] }

// Mean is the mean of a figure, or zero if no run gave it a value.
func (o *Outcome) Mean(f study.Figure) float64 { return o.Estimates[f].Value.Mean }

func by(f study.Figure) func(a, b *Outcome) int {
	return func(a, b *Outcome) int { return cmp.Compare(a.Mean(f), b.Mean(f)) }
}
