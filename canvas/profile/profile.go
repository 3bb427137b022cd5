// Package profile draws the ground under a link, with its masts, line of sight and Fresnel zone.
//
// The ray is drawn straight, so the ground stands on the bulge of the earth. The scale of heights
// is true at the two ends, and hovering tells the true height anywhere.
package profile

import (
	"cmp"
	"image"
	"math"
	"slices"

	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Plot is the picture of a link. Its frames are in the user's units; use its methods to read them.
type Plot struct {
	Link *link.Detail
	// Titled adds the names, length and margin, for a picture that stands alone.
	Titled bool
	// Hover is the distance from A, in metres, of a point to mark and describe.
	Hover model.Opt[float64]
	// Heights, unless zero, fixes the upright axis. While a mast is dragged, give it the Y of the
	// frame in which the drag began, so that the scale does not move under the pointer.
	Heights chart.Span
}

// End is an end of the link.
type End uint8

// The ends: A is on the left.
const (
	A End = iota
	B
)

// Draw draws the profile.
func (p Plot) Draw(view chart.View) (*image.RGBA, chart.Frame) {
	scale := cmp.Or(view.Scale, 1)
	return p.chart(float64(view.Width)/scale, float64(view.Height)/scale).Draw(view)
}

// Sizes in display units.
const (
	sidePad     = 10  // between a mast and the side of the plot
	chromeUnits = 52  // about what the legend and the axes take, across and down
	tallFrom    = 300 // the height from which labels take two lines
)

func (p Plot) chart(width, height float64) chart.Chart {
	d := drawing{Plot: p, axes: p.axes(), points: p.Link.Profile.Points, tall: height >= tallFrom}
	d.plotWidth, d.plotHeight = max(width-chromeUnits, 100), max(height-chromeUnits, 90)
	d.heights = p.Heights
	if d.heights == (chart.Span{}) {
		d.heights = d.fitHeights()
	}
	length := d.at(d.last(), 0).X
	pad := length * sidePad / d.plotWidth
	c := chart.Chart{
		X:     chart.Axis{Unit: d.along.Symbol.String(), Span: chart.Span{Min: -pad, Max: length + pad}},
		Y:     chart.Axis{Unit: d.up.Symbol.String(), Span: d.heights},
		Marks: slices.Concat(d.zone(), d.ground(), d.rays(), d.masts(), d.hover(), d.costliest(), d.obstacle(), d.gapNotes()),
	}
	if p.Titled {
		c.Title = p.Link.A.Node.Label() + " – " + p.Link.B.Node.Label()
		c.Y.Title = i18n.T("%s, %s MHz, calculated margin %.1f dB",
			i18n.Distance(p.Link.DistanceM), i18n.Number(p.Link.FrequencyMHz, 1), link.Tenths(p.Link.Weaker().MarginDB))
		if !p.Link.Weaker().Hears {
			c.Y.Title = i18n.Distance(p.Link.DistanceM) + ". " + link.Mismatch(&p.Link.A.Station, &p.Link.B.Station).Error()
		}
	}
	return c
}

// axes is the units that the plot is drawn in.
type axes struct {
	along, up i18n.Unit
}

func (p Plot) axes() axes {
	if long := i18n.LongUnit(); p.Link.DistanceM >= long.SizeM {
		return axes{long, i18n.ShortUnit()}
	}
	return axes{i18n.ShortUnit(), i18n.ShortUnit()}
}

// at is the place of a height above a point of the profile.
func (a axes) at(point link.ProfilePoint, heightM float64) chart.Point {
	return chart.Point{X: point.DistanceM / a.along.SizeM, Y: heightM / a.up.SizeM}
}

func (p Plot) foot(end End) link.ProfilePoint {
	points := p.Link.Profile.Points
	return points[int(end)*(len(points)-1)]
}

// Site returns the station at an end.
func (p Plot) Site(end End) *link.Site { return [...]*link.Site{p.Link.A, p.Link.B}[end] }

// PointAt returns the point of the profile under a pixel, if the pixel is inside the plot.
func (p Plot) PointAt(frame chart.Frame, pixel chart.Point) (link.ProfilePoint, bool) {
	if !frame.Contains(pixel) {
		return link.ProfilePoint{}, false
	}
	return p.Link.Profile.Nearest(frame.ToData(pixel).X * p.axes().along.SizeM), true
}

// MastTop returns the pixel of an antenna.
func (p Plot) MastTop(frame chart.Frame, end End) chart.Point {
	foot := p.foot(end)
	return frame.ToPixel(p.axes().at(foot, foot.RayM))
}

// MastAt returns the end whose antenna is within reach of a pixel.
func (p Plot) MastAt(frame chart.Frame, pixel chart.Point, reachPx float64) (End, bool) {
	for _, end := range []End{A, B} {
		if top := p.MastTop(frame, end); !frame.Plot.Empty() && math.Hypot(top.X-pixel.X, top.Y-pixel.Y) <= reachPx {
			return end, true
		}
	}
	return A, false
}

// MastHeightM is the height above the ground of an antenna dragged to a pixel. Below the ground it is zero.
func (p Plot) MastHeightM(frame chart.Frame, end End, pixel chart.Point) float64 {
	return max(frame.ToData(pixel).Y*p.axes().up.SizeM-p.foot(end).GroundM, 0)
}
