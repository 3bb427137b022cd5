package simulated

import (
	"image/color"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/studyplot"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// Plots shows delivery, latency and utilisation side by side, with a row for each variant. The baseline
// is grey, and so is whatever the noise cannot tell from it.
func (c Comparison) Plots() chart.Picture {
	delivery, latency, utilisation := Columns()
	return chart.Grid{Columns: 3, Pictures: []chart.Picture{
		compared(c, c.Delivery, delivery.Title),
		compared(c, study.MedianLatency, latency.Title),
		compared(c, study.PeakUtilisation, utilisation.Title),
	}}
}

func compared(c Comparison, f study.Figure, title string) chart.Chart {
	measure := study.Figures[f]
	plot := chart.Chart{Title: title, X: chart.Axis{Unit: studyplot.Unit(measure), Zero: true}, Empty: i18n.T("Nothing was delivered.")}
	good := chart.Scatter{Name: i18n.T("better"), Colour: chart.Blue, Shape: chart.Diamond}
	bad := chart.Scatter{Name: i18n.T("worse"), Colour: chart.Red, Shape: chart.Square}
	series := [...]chart.Scatter{whatif.WithinNoise: {Colour: chart.Grey}, whatif.Higher: bad, whatif.Lower: good}
	if f == c.Delivery {
		series[whatif.Higher], series[whatif.Lower] = good, bad
	}
	for row, o := range c.Outcomes() {
		plot.Y.Categories = append(plot.Y.Categories, c.Label(o))
		if !o.Estimates[f].Set {
			continue
		}
		e, s := studyplot.Shown(measure, o.Estimates[f].Value), &series[c.Trend(o, f)]
		s.Dots = append(s.Dots, chart.Dot{At: chart.Point{X: e.Mean, Y: float64(row)}, Spread: chart.Point{X: e.HalfWidth()}})
		if o == c.Baseline {
			plot.Marks = append(plot.Marks, chart.Rule{At: e.Mean, Upright: true, Dashed: true})
		}
	}
	for _, s := range series {
		if len(s.Dots) > 0 {
			plot.Marks = append(plot.Marks, s)
		}
	}
	return plot
}

// Fates shows who gains from a variant, who loses and who is cut off.
func Fates(title string, o *whatif.Outcome) canvas.Overlay {
	m, colours := NewMarking(title), [...]color.NRGBA{Worst, Bad, Neutral, Good, Best}
	for _, fate := range whatif.Fates {
		m.Paint(o.With(fate), colours[fate], fate.Label().String())
	}
	cutOff, joined := o.With(whatif.CutOff), o.With(whatif.Joins)
	m.Over = func(p *canvas.Pen) {
		Ring(p, cutOff, Worst)
		Ring(p, joined, Best)
		p.Names()
	}
	return m.Overlay
}
