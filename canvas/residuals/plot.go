// Package residuals draws measured signals against predicted ones, as plots and on the map.
package residuals

import (
	"iter"
	"math"
	"slices"

	"meshplan/canvas/chart"
	"meshplan/model/calibrate"
	"meshplan/model/i18n"
)

// maxDrawn is the most points that a picture shows. More would only cover each other.
const maxDrawn = 5000

// drawn yields the points, evenly thinned if there are too many.
func drawn(c *calibrate.Comparison) iter.Seq[*calibrate.Point] {
	return func(yield func(*calibrate.Point) bool) {
		for i := 0; i < len(c.Points); i += 1 + (len(c.Points)-1)/maxDrawn {
			if !yield(&c.Points[i]) {
				return
			}
		}
	}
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

// points leaves out of Errors the lower bounds under zero, which would read as large errors and prove none.
func (k Plot) points(c *calibrate.Comparison) (points []*calibrate.Point) {
	for p := range drawn(c) {
		if k == Signals || p.Reading != calibrate.AtLeast || p.ErrorDB() > 0 {
			points = append(points, p)
		}
	}
	return points
}

func (k Plot) place(p *calibrate.Point) chart.Point {
	if k == Errors {
		return chart.Point{X: p.DistanceM / i18n.LongUnit().SizeM, Y: p.ErrorDB()}
	}
	return chart.Point{X: p.PredictedDB, Y: p.MeasuredDB}
}

// Chart plots a comparison, with a ring around the chosen point unless that is nil.
func (k Plot) Chart(c *calibrate.Comparison, chosen *calibrate.Point) chart.Chart {
	plot := chart.Chart{Empty: i18n.T("Nothing to plot yet")}
	if len(c.Points) == 0 {
		return plot
	}
	if k == Errors {
		plot.X = chart.Axis{Title: i18n.T("Distance"), Unit: i18n.LongUnit().Symbol.String(), Zero: true}
		plot.Y = chart.Axis{Title: i18n.T("Measured − predicted, dB"), Zero: true}
		plot.Marks = []chart.Mark{chart.Rule{Dashed: true}}
	} else {
		plot.X, plot.Y = chart.Axis{Title: i18n.T("Predicted SNR, dB")}, chart.Axis{Title: i18n.T("Measured SNR, dB")}
		plot.Marks = []chart.Mark{agreement(c)}
	}
	if slices.Contains(k.points(c), chosen) {
		plot.Marks = append(plot.Marks, chart.Scatter{Dots: []chart.Dot{{At: k.place(chosen)}}, Colour: chart.Red, Radius: 7, Hollow: true})
	}
	plot.Marks = append(plot.Marks, k.series(c)...)
	return plot
}

// agreement is the line on which measured equals predicted, across what was measured.
func agreement(c *calibrate.Comparison) chart.Line {
	const beyondDB = 5
	lowDB, highDB := math.Inf(1), math.Inf(-1)
	for p := range drawn(c) {
		lowDB, highDB = min(lowDB, p.MeasuredDB-beyondDB), max(highDB, p.MeasuredDB+beyondDB)
	}
	return chart.Line{Name: i18n.T("As predicted"), Points: []chart.Point{{X: lowDB, Y: lowDB}, {X: highDB, Y: highDB}}, Colour: chart.Muted, Width: 1, Dashed: true}
}

func (k Plot) series(c *calibrate.Comparison) (marks []chart.Mark) {
	ignored := &chart.Scatter{Name: i18n.T("Not counted"), Colour: chart.Grey, Hollow: true}
	counted := [...]*chart.Scatter{
		calibrate.BySNR:   {Name: "SNR", Colour: chart.Blue},
		calibrate.ByRSSI:  {Name: i18n.T("From RSSI"), Colour: chart.Green, Shape: chart.Square},
		calibrate.AtLeast: {Name: i18n.T("At least"), Colour: chart.Orange, Shape: chart.Triangle},
	}
	for _, p := range k.points(c) {
		series := ignored
		if p.Status == calibrate.Counted {
			series = counted[p.Reading]
		}
		series.Dots = append(series.Dots, chart.Dot{At: k.place(p)})
	}
	for _, series := range append([]*chart.Scatter{ignored}, counted[:]...) {
		if series.Radius = 3; len(series.Dots) > 0 {
			marks = append(marks, *series)
		}
	}
	return marks
}

// PointAt returns the nearest point that is drawn within reach of a pixel, or nil.
func (k Plot) PointAt(c *calibrate.Comparison, frame chart.Frame, pixel chart.Point, reachPx float64) (nearest *calibrate.Point) {
	for _, p := range k.points(c) {
		at := frame.ToPixel(k.place(p))
		if distancePx := math.Hypot(at.X-pixel.X, at.Y-pixel.Y); distancePx < reachPx {
			nearest, reachPx = p, distancePx
		}
	}
	return nearest
}

// Sheet is both plots side by side, with titles, for a file.
func Sheet(c *calibrate.Comparison) chart.Picture {
	signals, errors := Signals.Chart(c, nil), Errors.Chart(c, nil)
	signals.Title, errors.Title = c.Headline(), Errors.Label()
	return chart.Grid{Columns: 2, Pictures: []chart.Picture{signals, errors}}
}
