package winter

import (
	"image/color"
	"math"

	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/model/i18n"
	"meshplan/model/plan/energy"
)

// year plots a solar node's harvest against its use, and its lowest charge, month by month.
func year(b *energy.Budget) chart.Picture {
	harvest, charge := chart.BarSeries{Colour: chart.Orange}, chart.BarSeries{Colour: chart.Blue}
	dark := chart.Scatter{Name: energy.RunsOut.Label().String(), Colour: chart.Red, Shape: chart.Square}
	for i, m := range b.Months {
		harvest.Bars = append(harvest.Bars, chart.Bar{Value: m.HarvestWh})
		charge.Bars = append(charge.Bars, chart.Bar{Value: 100 * m.LowestCharge})
		if m.DarkDays > 0 {
			dark.Dots = append(dark.Dots, chart.Dot{At: chart.Point{X: float64(i), Y: 5}})
		}
	}
	months := chart.Axis{Categories: monthNames()}
	use := chart.Line{Name: i18n.T("daily use"), Points: []chart.Point{{X: -0.5, Y: b.UseWh.Value}, {X: 11.5, Y: b.UseWh.Value}}, Colour: chart.Ink, Dashed: true}
	lowest := chart.Chart{Title: i18n.T("Lowest charge") + ", %", X: months, Y: chart.Axis{Span: chart.Span{Max: 100}}, Marks: []chart.Mark{chart.Bars{charge}}}
	if len(dark.Dots) > 0 {
		lowest.Marks = append(lowest.Marks, dark)
	}
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{
		chart.Chart{Title: i18n.T("Harvest, Wh a day"), X: months, Y: chart.Axis{Zero: true}, Marks: []chart.Mark{chart.Bars{harvest}, use}}, lowest,
	}}
}

// skyline plots the land around a node, as seen facing the equator, under the sun's track on three days.
func skyline(b *energy.Budget) chart.Picture {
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
		angle := angles[(i+len(angles)*int(fromDeg)/360)%len(angles)]
		land.Upper = append(land.Upper, chart.Point{X: energy.BearingDeg(i), Y: angle * 180 / math.Pi})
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
		// Dots, because in the tropics a track leaves by one edge and returns by the other.
		track := chart.Scatter{Name: sun.name, Colour: sun.colour, Radius: 2}
		for _, at := range energy.SunTrack(latDeg, sun.day) {
			track.Dots = append(track.Dots, chart.Dot{At: chart.Point{X: across(at[0]), Y: at[1]}})
		}
		c.Marks = append(c.Marks, track)
	}
	return c
}

// supplies colours each node by how its power supply fares.
func supplies(r *energy.Report) canvas.Overlay {
	m, colours := simulated.NewMarking(i18n.T("Winter")), [...]color.NRGBA{simulated.Worst, simulated.Bad, simulated.Best, simulated.Good, simulated.Neutral}
	for _, verdict := range energy.Verdicts {
		m.Paint(r.With(verdict), colours[verdict], verdict.Label().String())
	}
	return m.Overlay
}
