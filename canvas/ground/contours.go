package ground

import (
	"image/color"
	"math"
	"slices"

	"meshplan/canvas/paint"
)

// labelContours walks from a few pixels down or up the slope to a bold contour, and offers its height there if
// it runs straight and is not crowded.
func (s *sheet) labelContours(heights *spline) {
	const seeds, steps = 4, 4
	if heights == nil || s.intervalM == 0 {
		return
	}
	s.ContoursM = s.intervalM
	boldM, halfPx := indexContour*s.intervalM, 15*s.Scale
	// offset is the way from a pixel to the nearest bold contour. It is NaN where there is none.
	offset := func(at paint.Point) (way, uphill paint.Point, levelM float64) {
		if !s.holds(at) {
			return paint.Point{X: math.NaN()}, uphill, 0
		}
		x, y := int(at.X), int(at.Y)
		heights.seek(y, x, x)
		heightM, east, south := heights.at(x)
		uphill, levelM = paint.Point{X: float64(east), Y: float64(south)}, math.Round(float64(heightM)/boldM)*boldM
		middle := paint.Point{X: float64(x) + 0.5, Y: float64(y) + 0.5}
		return middle.Sub(at).Add(uphill.Mul((levelM - float64(heightM)) / (uphill.Len() * uphill.Len()))), uphill, levelM
	}
	for seed := range seeds * seeds {
		at := paint.Point{X: float64(seed%seeds) + 0.5, Y: float64(seed/seeds) + 0.5}.Mul(float64(s.SidePx) / seeds)
		for range steps {
			way, _, _ := offset(at)
			at = at.Add(way)
		}
		way, uphill, levelM := offset(at)
		along := paint.Point{X: -uphill.Y, Y: uphill.X}.Mul(halfPx / uphill.Len())
		before, _, _ := offset(at.Sub(along))
		after, _, _ := offset(at.Add(along))
		bendPx := way.Len() + before.Len() + after.Len()
		if bendPx < 4*s.Scale && levelM != 0 && boldM/uphill.Len() > halfPx && s.open(at) {
			s.labelAlong(at.Sub(along), at.Add(along), contourLettering, float32(1/(bendPx+1)), heightText(levelM))
		}
	}
}

// open reports whether a pixel shows the ground. On water a height would mislead, and on a house or a road it
// would pass for its number.
func (s *sheet) open(at paint.Point) bool {
	pixel := color.NRGBA(s.Image.RGBAAt(int(at.X), int(at.Y)))
	road := slices.ContainsFunc(lineStyles, func(l lineStyle) bool { return pixel == l.fill.On(s.theme) })
	return !road && pixel != water.On(s.theme) && pixel != building.On(s.theme)
}
