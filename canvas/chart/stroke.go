package chart

import (
	"math"

	"meshplan/canvas/paint"
)

// stroke draws a line through points, with round corners. Width is in display units.
func (s *surface) stroke(points []Point, width float64, dashed bool, p coat) {
	pen := paint.Pen{Width: s.px(width)}
	if dashed {
		pen.Dash, pen.Gap = s.px(5), s.px(3.5)
	}
	s.Stroke(points, pen)
	s.Fill(p.ink(s.theme))
}

// Shape is the symbol of a point, so that series differ by more than colour.
type Shape uint8

// The shapes.
const (
	Circle Shape = iota
	Square
	Diamond
	Triangle
)

func (shape Shape) outline(centre Point, radius float64) []Point {
	switch shape {
	case Square:
		return paint.Regular(centre, 1.25*radius, 4, 0.5)
	case Diamond:
		return paint.Regular(centre, 1.3*radius, 4, 0)
	case Triangle:
		return paint.Regular(centre, 1.45*radius, 3, 0)
	default:
		return paint.Regular(centre, radius, 24, 0)
	}
}

// symbol draws a shape with a rim of the background, which keeps overlapping ones apart.
func (s *surface) symbol(shape Shape, centre Point, radius float64, hollow bool, c Colour) {
	ground := solid(background(s.theme))
	s.fill(ground, shape.outline(centre, s.px(radius+0.8)))
	s.fill(solid(c), shape.outline(centre, s.px(radius)))
	if hollow {
		s.fill(ground, shape.outline(centre, s.px(radius-1.6)))
	}
}

// whisker draws an interval with a cap at each end.
func (s *surface) whisker(from, to Point, c Colour) {
	if math.Hypot(to.X-from.X, to.Y-from.Y) < s.px(2) {
		return
	}
	tip := Point{X: s.px(3), Y: 0}
	if from.Y == to.Y {
		tip = Point{X: 0, Y: s.px(3)}
	}
	s.rule(from, to, solid(c))
	for _, end := range []Point{from, to} {
		s.rule(Point{X: end.X - tip.X, Y: end.Y - tip.Y}, Point{X: end.X + tip.X, Y: end.Y + tip.Y}, solid(c))
	}
}

// rounded returns the outline of a box with round corners.
func rounded(b box, radius float64) []Point {
	const perCorner = 4
	outline, inner := paint.Regular(Point{}, radius, 4*perCorner, 0.5), b.grown(-radius).outline()
	for i := range outline {
		centre := inner[(i/perCorner+1)%4]
		outline[i].X += centre.X
		outline[i].Y += centre.Y
	}
	return outline
}
