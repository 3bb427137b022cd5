package whatif

import (
	"cmp"
	"math"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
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

// Points writes a difference between shares in percentage points, with its interval.
func Points(difference model.Opt[stats.Estimate]) string {
	if !difference.Set {
		return "–"
	}
	text := difference.Value.Scale(100).Format(1)
	if math.Round(1000*difference.Value.Mean) > 0 {
		return "+" + text
	}
	return text
}

// Mean is the mean of a figure, or zero if no run gave it a value.
func (o *Outcome) Mean(f study.Figure) float64 { return o.Estimates[f].Value.Mean }

// Show writes a figure with its interval.
func (o *Outcome) Show(f study.Figure) string { return study.Figures[f].Format(o.Estimates[f]) }

// brief writes a figure's mean alone.
func (o *Outcome) brief(f study.Figure) string {
	mean := o.Estimates[f]
	mean.Value = stats.Of(mean.Value.Mean)
	return study.Figures[f].Format(mean)
}

func by(f study.Figure) func(a, b *Outcome) int {
	return func(a, b *Outcome) int { return cmp.Compare(a.Mean(f), b.Mean(f)) }
}

// Conditions says what was simulated.
func Conditions(o study.Options) string {
	length := i18n.T("%s h", i18n.Number(o.Duration.Seconds()/3600, 2))
	if o.Duration < mesh.Hour {
		length = i18n.T("%s min", i18n.Number(o.Duration.Seconds()/60, 1))
	}
	if o.Traffic != nil {
		return i18n.T("Simulated: %d × %s of the traffic file. Brackets hold 95 %% intervals.", o.Runs, length)
	}
	return i18n.T("Simulated: %d × %s, with %s texts an hour. Brackets hold 95 %% intervals.", o.Runs, length, i18n.Number(o.ChatPerHour, 1))
}
