// Package residuals draws measured signals against predicted ones, as plots and on the map.
package residuals

import (
	"math"

	"meshplan/canvas/chart"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// maxDrawn is the most points that a picture shows. More would only cover each other.
const maxDrawn = 5000

// Points is the points of a comparison that are drawn.
type Points []*calibrate.Point

// Drawn returns a comparison's points, evenly thinned if there are too many.
func Drawn(c *calibrate.Comparison) (points Points) {
	for i := 0; i < len(c.Points); i += 1 + (len(c.Points)-1)/maxDrawn {
		points = append(points, &c.Points[i])
	}
	return points
}

// Plot is a way to plot a comparison.
type Plot uint8

// Signals is measured against predicted. Errors is their difference against distance, where a slope
// calls for another exponent.
const (
	Signals Plot = iota
	Errors
)

// Label is the plot's name for people.
func (k Plot) Label() string {
	if k == Errors {
		return i18n.T("Error against distance")
	}
	return i18n.T("Measured against predicted")
}

// shows leaves out of Errors the bounds that allow for no error at all, which would read as large errors.
func (k Plot) shows(p *calibrate.Point) bool {
	harmless := p.Reading == calibrate.AtLeast && p.ErrorDB() <= 0 || p.Reading == calibrate.Missed && p.ErrorDB() >= 0
	return k == Signals || !harmless
}

func (k Plot) place(p *calibrate.Point) chart.Point {
	if k == Errors {
		return chart.Point{X: p.DistanceM / i18n.LongUnit().SizeM, Y: p.ErrorDB()}
	}
	return chart.Point{X: p.PredictedDB, Y: p.MeasuredDB}
}

// Chart plots a comparison, with a ring around the chosen point unless that is nil.
func (k Plot) Chart(points Points, chosen *calibrate.Point) chart.Chart {
	plot := chart.Chart{Empty: i18n.T("Nothing to plot yet")}
	if len(points) == 0 {
		return plot
	}
	if k == Errors {
		plot.X = chart.Axis{Title: i18n.T("Distance"), Unit: i18n.LongUnit().Symbol.String(), Zero: true}
		plot.Y = chart.Axis{Title: i18n.T("Measured − predicted, dB"), Zero: true}
		plot.Marks = []chart.Mark{chart.Rule{Dashed: true}}
	} else {
		plot.X, plot.Y = chart.Axis{Title: i18n.T("Predicted SNR, dB")}, chart.Axis{Title: i18n.T("Measured SNR, dB")}
		plot.Marks = []chart.Mark{agreement(points)}
	}
	if chosen != nil && k.shows(chosen) {
		plot.Marks = append(plot.Marks, chart.Scatter{Dots: []chart.Dot{{At: k.place(chosen)}}, Colour: chart.Red, Radius: 7, Hollow: true})
	}
	plot.Marks = append(plot.Marks, k.series(points)...)
	return plot
}

// agreement is the line on which measured equals predicted, across what was measured.
func agreement(points Points) chart.Line {
	const beyondDB = 5
	lowDB, highDB := math.Inf(1), math.Inf(-1)
	for _, p := range points {
		lowDB, highDB = min(lowDB, p.MeasuredDB-beyondDB), max(highDB, p.MeasuredDB+beyondDB)
	}
	return chart.Line{Name: i18n.T("As predicted"), Points: []chart.Point{{X: lowDB, Y: lowDB}, {X: highDB, Y: highDB}}, Colour: chart.Muted, Width: 1, Dashed: true}
}

func (k Plot) series(points Points) (marks []chart.Mark) {
	ignored := &chart.Scatter{Name: i18n.T("Not counted"), Colour: chart.Grey, Hollow: true}
	counted := [...]*chart.Scatter{
		calibrate.BySNR:   {Name: "SNR", Colour: chart.Blue},
		calibrate.ByRSSI:  {Name: i18n.T("From RSSI"), Colour: chart.Green, Shape: chart.Square},
		calibrate.AtLeast: {Name: i18n.T("At least"), Colour: chart.Orange, Shape: chart.Triangle},
		calibrate.Missed:  {Name: i18n.T("Not heard"), Colour: chart.Red, Shape: chart.Diamond, Hollow: true},
	}
	for _, p := range points {
		if !k.shows(p) {
			continue
		}
		series := ignored
		if p.Status == calibrate.Counted {
			series = counted[p.Reading]
		}
		series.Dots = append(series.Dots, chart.Dot{At: k.place(p)})
	}
	for _, series := range append([]*chart.Scatter{ignored}, counted[:]...) {
		series.Radius = 3
		if len(series.Dots) > 0 {
			marks = append(marks, *series)
		}
	}
	return marks
}

// PointAt returns the index of the nearest point that is drawn within reach of a pixel.
func (k Plot) PointAt(points Points, frame chart.Frame, pixel chart.Point, reachPx float64) (nearest int, found bool) {
	for i, p := range points {
		at := frame.ToPixel(k.place(p))
		if distancePx := math.Hypot(at.X-pixel.X, at.Y-pixel.Y); distancePx < reachPx && k.shows(p) {
			nearest, found, reachPx = i, true, distancePx
		}
	}
	return nearest, found
}

// Sheet is both plots side by side, under a headline, for a file.
func Sheet(points Points, headline string) chart.Picture {
	signals, errors := Signals.Chart(points, nil), Errors.Chart(points, nil)
	signals.Title, errors.Title = headline, Errors.Label()
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{signals, errors}}
}
