// Package adviceplot draws the evidence for comparisons, check-ups and energy budgets: plots, and layers for the map.
package adviceplot

import (
	"math"

	"meshplan/canvas/chart"
	"meshplan/canvas/studyplot"
	"meshplan/model/i18n"
	"meshplan/model/plan/energy"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
)

// Comparison plots delivery, latency and utilisation side by side, with a row for each variant. The baseline
// is grey, and so is whatever the noise cannot tell from it.
func Comparison(c *whatif.Comparison) chart.Picture {
	grid := chart.Grid{Columns: len(c.Figures())}
	for i, f := range c.Figures() {
		grid.Pictures = append(grid.Pictures, compared(c, f, whatif.Titles()[i]))
	}
	return grid
}

func compared(c *whatif.Comparison, f study.Figure, title string) chart.Chart {
	measure := study.Figures[f]
	plot := chart.Chart{Title: title, X: chart.Axis{Unit: studyplot.Unit(measure), Zero: true}, Empty: i18n.T("Nothing was delivered.")}
	good := chart.Scatter{Name: i18n.T("better"), Colour: chart.Blue, Shape: chart.Diamond}
	bad := chart.Scatter{Name: i18n.T("worse"), Colour: chart.Red, Shape: chart.Square}
	series := [...]chart.Scatter{whatif.WithinNoise: {Colour: chart.Grey}, whatif.Higher: bad, whatif.Lower: good}
	if f == c.Delivery {
		series[whatif.Higher], series[whatif.Lower] = good, bad
	}
	for row, o := range c.Outcomes() {
		plot.Y.Categories = append(plot.Y.Categories, o.Label())
		if !o.Estimates[f].Set {
			continue
		}
		e, s := studyplot.Shown(measure, o.Estimates[f].Value), &series[whatif.Judge(whatif.Difference(c.Baseline.Report, o.Report, f))]
		s.Dots = append(s.Dots, chart.Dot{At: chart.Point{X: e.Mean, Y: float64(row)}, Spread: chart.Point{X: studyplot.Spread(e)}})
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

// Saturation plots utilisation and delivery against the size of the mesh.
func Saturation(s *whatif.Saturation) chart.Picture {
	titles := whatif.Titles()
	busy := bySize(s, study.PeakUtilisation, titles[2], chart.Red)
	busy.Marks = append(busy.Marks, chart.Rule{At: 100 * s.Limit, Dashed: true, Label: i18n.T("saturated")})
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{busy, bySize(s, s.Delivery, titles[0], chart.Blue)}}
}

func bySize(s *whatif.Saturation, f study.Figure, title string, colour chart.Colour) chart.Chart {
	band, line, dots := chart.Area{Colour: colour, Fill: chart.Tinted}, chart.Line{Colour: colour}, chart.Scatter{Colour: colour}
	for _, o := range s.Sizes {
		if !o.Estimates[f].Set {
			continue
		}
		e, x := o.Estimates[f].Value.Scale(100), float64(o.Size())
		dot := chart.Dot{At: chart.Point{X: x, Y: e.Mean}}
		if o == s.Baseline {
			dot.Label = i18n.T("today")
		}
		band.Upper, band.Lower = append(band.Upper, chart.Point{X: x, Y: e.High}), append(band.Lower, chart.Point{X: x, Y: e.Low})
		line.Points, dots.Dots = append(line.Points, dot.At), append(dots.Dots, dot)
	}
	marks := []chart.Mark{band, line, dots}
	if s.Nodes.Set {
		marks = append(marks, chart.Rule{At: s.Nodes.Value.Mean, Upright: true, Dashed: true})
	}
	return chart.Chart{Title: title, X: chart.Axis{Title: i18n.T("Nodes"), Whole: true}, Y: chart.Axis{Unit: "%", Zero: true}, Marks: marks}
}

// Year plots a solar node's harvest against its use, and its lowest charge, month by month. It is nil for any other node.
func Year(b *energy.Budget) chart.Picture {
	if b.Months == nil {
		return nil
	}
	harvest, charge := chart.BarSeries{Colour: chart.Orange}, chart.BarSeries{Colour: chart.Blue}
	dark := chart.Scatter{Name: energy.RunsOut.Label().String(), Colour: chart.Red, Shape: chart.Square}
	for i, m := range b.Months {
		harvest.Bars, charge.Bars = append(harvest.Bars, chart.Bar{Value: m.HarvestWh}), append(charge.Bars, chart.Bar{Value: 100 * m.LowestCharge})
		if m.DarkDays > 0 {
			dark.Dots = append(dark.Dots, chart.Dot{At: chart.Point{X: float64(i), Y: 5}})
		}
	}
	months := chart.Axis{Categories: energy.MonthNames()}
	use := chart.Line{Name: i18n.T("daily use"), Points: []chart.Point{{X: -0.5, Y: b.UseWh.Value}, {X: 11.5, Y: b.UseWh.Value}}, Colour: chart.Ink, Dashed: true}
	lowest := chart.Chart{Title: i18n.T("Lowest charge") + ", %", X: months, Y: chart.Axis{Span: chart.Span{Max: 100}}, Marks: []chart.Mark{chart.Bars{charge}}}
	if len(dark.Dots) > 0 {
		lowest.Marks = append(lowest.Marks, dark)
	}
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{
		chart.Chart{Title: i18n.T("Harvest, Wh a day"), X: months, Y: chart.Axis{Zero: true}, Marks: []chart.Mark{chart.Bars{harvest}, use}}, lowest,
	}}
}

// Skyline plots the land around a node, as seen facing the equator, under the sun's track on three days.
// It is nil if the node's shade was not worked out.
func Skyline(b *energy.Budget) chart.Picture {
	if b.Shade == nil {
		return nil
	}
	latDeg, fromDeg := b.Node.Position.Value.Lat(), 0.0
	if latDeg < 0 {
		fromDeg = 180
	}
	across := func(bearingDeg float64) float64 { return math.Mod(bearingDeg-fromDeg+360, 360) }
	c := chart.Chart{X: chart.Axis{Title: i18n.T("Azimuth"), Span: chart.Span{Max: 360}}, Y: chart.Axis{Span: chart.Span{Max: 90}}}
	for deg := 0.0; deg <= 90; deg += 30 {
		c.Y.Ticks = append(c.Y.Ticks, chart.Tick{At: deg, Label: i18n.T("%.0f°", deg)})
	}
	for deg := 0.0; deg <= 360; deg += 45 {
		c.X.Ticks = append(c.X.Ticks, chart.Tick{At: deg, Label: i18n.T("%.0f°", math.Mod(deg+fromDeg, 360))})
	}
	land, angles := chart.Area{Name: i18n.T("terrain on the skyline"), Colour: chart.Grey}, b.Shade.Angles
	for i := range len(angles) + 1 {
		land.Upper = append(land.Upper, chart.Point{X: energy.BearingDeg(i), Y: angles[(i+len(angles)*int(fromDeg)/360)%len(angles)] * 180 / math.Pi})
	}
	c.Marks = []chart.Mark{land}
	const equinox = 80
	for _, sun := range []struct {
		day    int
		name   string
		colour chart.Colour
	}{
		{energy.ShortestDay(latDeg), i18n.T("sun in midwinter"), chart.Blue}, {equinox, i18n.T("at the equinox"), chart.Ink},
		{energy.ShortestDay(-latDeg), i18n.T("in midsummer"), chart.Orange},
	} {
		track := chart.Scatter{Name: sun.name, Colour: sun.colour, Radius: 2} // dots, because in the tropics a track leaves by one edge and returns by the other
		for _, at := range energy.SunTrack(latDeg, sun.day) {
			track.Dots = append(track.Dots, chart.Dot{At: chart.Point{X: across(at[0]), Y: at[1]}})
		}
		c.Marks = append(c.Marks, track)
	}
	return c
}
