// Package studyplot draws the outcome of a load study: its plots, and its colours for the map.
package studyplot

import (
	"cmp"
	"slices"
	"strconv"

	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Shown converts an estimate to the unit that people see, which for a share is percent.
func Shown(m study.Measure, e stats.Estimate) stats.Estimate {
	if m.Unit == study.Share {
		return e.Scale(100)
	}
	return e
}

// Unit is the symbol that follows a shown figure, if it has one.
func Unit(m study.Measure) string {
	return [...]string{study.Count: "", study.Share: "%", study.Second: i18n.T("s")}[m.Unit]
}

// Hops plots how many hops the deliveries took.
func Hops(r *study.Report) chart.Chart {
	c := chart.Chart{Title: i18n.T("Deliveries by hops"), Y: chart.Axis{Unit: "%"}, Empty: i18n.T("Nothing was delivered.")}
	series := chart.BarSeries{Colour: chart.Blue}
	for i, share := range r.Hops {
		pct := share.Scale(100)
		c.X.Categories = append(c.X.Categories, strconv.Itoa(i+1))
		c.Y.Span.Max = max(c.Y.Span.Max, 1.3*pct.High) // with room for the label
		series.Bars = append(series.Bars, chart.Bar{Value: pct.Mean, Spread: pct.High - pct.Mean, Label: i18n.Number(pct.Mean, 0)})
	}
	if len(series.Bars) > 0 {
		c.Marks = []chart.Mark{chart.Bars{series}}
	}
	return c
}

// Latency plots how long the deliveries took.
func Latency(r *study.Report) chart.Chart {
	c := chart.Chart{Title: i18n.T("Deliveries by latency"), X: chart.Axis{Unit: i18n.T("s")}, Y: chart.Axis{Unit: "%"}, Empty: i18n.T("Nothing was delivered.")}
	median := r.Estimates[study.MedianLatency]
	if !median.Set {
		return c
	}
	bars := chart.Boxes{Colour: chart.Blue}
	for _, bin := range r.Latency {
		bars.Boxes = append(bars.Boxes, chart.Box{X: chart.Span{Min: bin.FromS, Max: bin.ToS}, Y: chart.Span{Max: 100 * bin.Share}})
	}
	c.Marks = []chart.Mark{bars, chart.Rule{At: median.Value.Mean, Upright: true, Dashed: true, Colour: chart.Ink, Label: i18n.T("median")}}
	return c
}

// Ranked returns the nodes that have a figure, from its highest to its lowest.
func Ranked(r *study.Report, f study.NodeFigure) []study.NodeReport {
	nodes := slices.DeleteFunc(slices.Clone(r.Nodes), func(n study.NodeReport) bool { return !n.Estimates[f].Set })
	slices.SortStableFunc(nodes, func(a, b study.NodeReport) int {
		return cmp.Compare(b.Estimates[f].Value.Mean, a.Estimates[f].Value.Mean)
	})
	return nodes
}

// Nodes plots a figure of every node with its interval, in the order of Ranked. Node i stands at x = i + 1.
func Nodes(r *study.Report, f study.NodeFigure) chart.Chart {
	const mostNamed = 20
	measure, nodes := study.NodeFigures[f], Ranked(r, f)
	c := chart.Chart{
		Title: measure.Label.String(), Empty: i18n.T("No run gave this figure a value."),
		X: chart.Axis{Title: i18n.T("Nodes, from the highest to the lowest"), Whole: true, Span: chart.Span{Min: 0.5, Max: float64(len(nodes)) + 0.9}},
		Y: chart.Axis{Unit: Unit(measure), Zero: true},
	}
	means, intervals := chart.Scatter{Colour: chart.Blue, Radius: 2}, chart.Boxes{Colour: chart.Blue, Fill: chart.Washed}
	for i, n := range nodes {
		e, x := Shown(measure, n.Estimates[f].Value), float64(i+1)
		dot, half := chart.Dot{At: chart.Point{X: x, Y: e.Mean}}, 0.5
		if len(nodes) <= mostNamed {
			dot.Label, means.Radius, half = n.Node.Label(), 4, 0.1
		}
		means.Dots = append(means.Dots, dot)
		intervals.Boxes = append(intervals.Boxes, chart.Box{X: chart.Span{Min: x - half, Max: x + half}, Y: chart.Span{Min: e.Low, Max: e.High}})
	}
	if len(r.Runs) > 1 {
		intervals.Name = i18n.T("95 %% interval")
	}
	if len(nodes) > 0 {
		c.Marks = []chart.Mark{intervals, means}
	}
	return c
}
