package chart

import (
	"math"
	"strings"

	"meshplan/model/i18n"
)

// Axis is a scale. The zero Axis fits the data and numbers itself.
type Axis struct {
	Title string
	Unit  string // follows each number, which saves the line that a title takes
	Span  Span   // zero fits the data; Min may exceed Max, to run the other way
	Zero  bool   // a fitted axis includes zero
	Whole bool   // numbers are whole
	// Categories names the values 0, 1, 2… in place of numbers. They run to the right, or downwards.
	Categories []string
	// Ticks, if any, replace the numbers.
	Ticks []Tick
	// Gutter is the least room for the labels of an upright axis, to line up charts above each other.
	Gutter float64
}

// Tick is a labelled value of an axis.
type Tick struct {
	At    float64
	Label string
}

// scale is an axis fitted to its data and its length.
type scale struct {
	span  Span
	ticks []Tick
}

// fit chooses the range and about count ticks. An upright axis ends on a tick, or halfway to one.
func (a Axis) fit(data Span, count float64, upright bool) scale {
	if len(a.Categories) > 0 {
		return a.fitCategories(upright)
	}
	span, fitted := a.Span, a.Span.Min == a.Span.Max || !finite(Point{X: a.Span.Min, Y: a.Span.Max})
	if fitted {
		span = a.cover(data)
	}
	if len(a.Ticks) > 0 {
		return scale{span, a.Ticks}
	}
	step := roundStep(math.Abs(span.Max-span.Min) / max(count, 2))
	if a.Whole {
		step = max(step, 1)
	}
	if fitted && upright {
		half := step / 2
		span = Span{math.Floor(span.Min/half) * half, math.Ceil(span.Max/half) * half}
	}
	return scale{span, a.numbers(span, step)}
}

func (a Axis) fitCategories(upright bool) scale {
	s := scale{span: Span{-0.5, float64(len(a.Categories)) - 0.5}}
	if upright {
		s.span = Span{s.span.Max, s.span.Min}
	}
	for i, name := range a.Categories {
		s.ticks = append(s.ticks, Tick{float64(i), name})
	}
	return s
}

// cover returns a range that holds the data and is never a single value.
func (a Axis) cover(data Span) Span {
	if data.Min > data.Max {
		return Span{0, 1}
	}
	if a.Zero {
		data = Span{min(data.Min, 0), max(data.Max, 0)}
	}
	switch {
	case data == Span{}:
		return Span{0, 1}
	case data.Max-data.Min <= 1e-9*math.Abs(data.Max):
		pad := math.Abs(data.Max) / 10
		return Span{data.Min - pad, data.Max + pad}
	}
	return data
}

func (a Axis) numbers(span Span, step float64) []Tick {
	const slack, most = 1e-9, 100
	decimals := max(0, -int(math.Floor(math.Log10(step)+slack)))
	first := math.Ceil(min(span.Min, span.Max)/step - slack)
	count := min(math.Floor(max(span.Min, span.Max)/step+slack)-first+1, most)
	var ticks []Tick
	for i := range int(count) {
		value := (first + float64(i)) * step
		label := strings.Replace(i18n.Number(value, decimals), "-", "−", 1)
		if a.Unit != "" {
			label += " " + a.Unit
		}
		ticks = append(ticks, Tick{value, label})
	}
	return ticks
}

// roundStep returns the nearest of 1, 2 and 5 times a power of ten.
func roundStep(rough float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(rough))))
	for _, step := range []float64{1, 2, 5} {
		if rough <= 1.45*step*power {
			return step * power
		}
	}
	return 10 * power
}

func finite(p Point) bool { return !math.IsNaN(p.X+p.Y) && !math.IsInf(p.X+p.Y, 0) }
