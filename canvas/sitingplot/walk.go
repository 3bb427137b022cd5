package sitingplot

import (
	"math"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting/covering"
)

// band is how a stop is coloured, on the map and in the strip alike.
type band struct {
	label  i18n.Msg
	colour paint.Colour
	dash   float64
}

var bands = []band{
	{label: i18n.Msg("Solid"), colour: paint.Solid},
	{label: i18n.Msg("Marginal"), colour: paint.Marginal},
	{label: i18n.Msg("Gap"), colour: paint.Unlikely, dash: 5},
	{label: i18n.Msg("Unknown"), colour: paint.Ghost, dash: 2},
}

func bandOf(stop covering.Stop) int {
	const solid, marginal, gap, unknown = 0, 1, 2, 3
	switch {
	case stop.State == covering.Gap:
		return gap
	case stop.State == covering.Unknown:
		return unknown
	case stop.MarginDB < link.SolidDB:
		return marginal
	}
	return solid
}

// bandRun is some stops of one band, and the next stop of their route, which joins it to the next run.
type bandRun struct {
	band  int
	stops []covering.Stop
}

func bandRuns(stops []covering.Stop, bandOf func(covering.Stop) int) (runs []bandRun) {
	for from, to := 0, 0; from < len(stops); from = to {
		onRoute := func(i int) bool { return i < len(stops) && stops[i].Route == stops[from].Route }
		for onRoute(to) && bandOf(stops[to]) == bandOf(stops[from]) {
			to++
		}
		run := bandRun{band: bandOf(stops[from]), stops: stops[from:to]}
		if onRoute(to) {
			run.stops = stops[from : to+1]
		}
		runs = append(runs, run)
	}
	return runs
}

// WalkMap colours the routes by what a handheld meets, and picks out some of their stops.
func WalkMap(w *covering.Walk, picked []covering.Stop) canvas.Overlay {
	stroke := func(b band, theme paint.Theme) draw.Stroke {
		return draw.Stroke{Colour: b.colour.On(theme), Width: 4.5, Dash: b.dash}
	}
	runs, used := bandRuns(w.Stops, bandOf), map[int]bool{}
	for _, run := range runs {
		used[run.band] = true
	}
	legend := &canvas.Legend{Title: i18n.T("Along the route")}
	for i, b := range bands {
		if used[i] {
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: b.label.String(), Stroke: stroke(b, paint.Light)})
		}
	}
	return canvas.Overlay{Legend: legend, DimLinks: true, Under: func(p *canvas.Pen) {
		if len(picked) > 0 {
			p.Line(draw.Stroke{Colour: p.Theme.Text, Width: 10}, covering.Places(picked)...)
		}
		for _, route := range w.Routes {
			p.Line(draw.Stroke{Colour: p.Theme.Halo, Width: 7}, route.Outline...)
		}
		for _, run := range runs {
			p.Line(stroke(bands[run.band], paintOf(p.Theme)), covering.Places(run.stops)...)
		}
		p.Marker(w.Stops[0].At, draw.Square, 4, p.Theme.Text)
		p.Label(w.Stops[0].At, draw.Point{Y: 15}, i18n.T("Start"), p.Theme.Text)
	}}
}

// StopMark shows a stop with a caption, and a line to the node that serves it.
func StopMark(stop covering.Stop, caption string) canvas.Layer {
	return func(p *canvas.Pen) {
		if stop.State == covering.Covered {
			line := draw.Stroke{Colour: p.Theme.Text, Width: 1.6, Dash: 5}
			p.Line(p.Casing(line), stop.At, stop.Server.At)
			p.Line(line, stop.At, stop.Server.At)
		}
		p.Marker(stop.At, draw.Circle, 6, p.Theme.Selection)
		p.Label(stop.At, draw.Point{Y: -20}, caption, p.Theme.Text)
	}
}

// Strip draws the margin against the distance, in i18n.LongUnit, over a row that names the serving nodes.
func Strip(w *covering.Walk) chart.Chart {
	const belowDB, aboveDB, rowShare = 20, 50, 0.17
	unit, needDB := i18n.LongUnit(), w.Handheld.MarginDB
	lowDB, highDB := needDB-belowDB, needDB+belowDB
	for _, stop := range w.Stops {
		highDB = min(max(highDB, math.Ceil(stop.MarginDB/10)*10), needDB+aboveDB)
	}
	row := chart.Span{Min: lowDB - rowShare*(highDB-lowDB), Max: lowDB - 1}
	c := chart.Chart{
		X: chart.Axis{Unit: unit.Symbol.String(), Span: chart.Span{Max: w.LengthM() / unit.SizeM}},
		Y: chart.Axis{Title: i18n.T("Margin, dB, and the node that serves"), Span: chart.Span{Min: row.Min, Max: highDB}},
	}
	for tickDB := math.Ceil(lowDB/10) * 10; tickDB <= highDB; tickDB += 10 {
		c.Y.Ticks = append(c.Y.Ticks, chart.Tick{At: tickDB, Label: i18n.Number(tickDB, 0)})
	}
	for _, run := range bandRuns(w.Stops, bandOf) {
		filled := chart.Area{Name: bands[run.band].label.String(), Colour: bands[run.band].colour}
		for _, stop := range run.stops {
			marginDB := min(max(stop.MarginDB, lowDB), highDB)
			if run.stops[0].State == covering.Unknown {
				marginDB = lowDB
			}
			filled.Upper = append(filled.Upper, chart.Point{X: stop.AtM / unit.SizeM, Y: marginDB})
			filled.Lower = append(filled.Lower, chart.Point{X: stop.AtM / unit.SizeM, Y: needDB})
		}
		c.Marks = append(c.Marks, filled)
	}
	c.Marks = append(c.Marks, chart.Rule{At: needDB, Colour: chart.Ink})
	colours := map[*link.Site]chart.Colour{}
	for _, s := range w.Stretches {
		if s.State() != covering.Covered {
			continue
		}
		server := s.Stops[0].Server
		if _, known := colours[server]; !known {
			// Not the colours of the bands, which mean something else.
			colours[server] = []chart.Colour{chart.Green, chart.Purple, chart.Sky, chart.Grey, chart.Ink}[len(colours)%5]
		}
		box := chart.Box{X: chart.Span{Min: s.FromM / unit.SizeM, Max: s.ToM / unit.SizeM}, Y: row, Label: server.Node.Label()}
		c.Marks = append(c.Marks, chart.Boxes{Boxes: []chart.Box{box}, Colour: colours[server]})
	}
	return c
}
