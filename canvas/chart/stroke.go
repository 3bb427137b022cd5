package chart

import "math"

// stroke draws a line through points, with round corners. Width is in display units.
func (s *surface) stroke(points []Point, width float64, dashed bool, p paint) {
	pieces := [][]Point{points}
	if dashed {
		pieces = dashes(points, s.px(5), s.px(3.5))
	}
	var polygons [][]Point
	for _, piece := range pieces {
		polygons = appendOutline(polygons, piece, s.px(width)/2)
	}
	s.fill(p, polygons...)
}

// appendOutline adds a rectangle for each segment of a line, and a disc at each sharp corner.
func appendOutline(polygons [][]Point, line []Point, radius float64) [][]Point {
	var last Point
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		length := math.Hypot(b.X-a.X, b.Y-a.Y)
		if length == 0 {
			continue
		}
		along := Point{(b.X - a.X) / length, (b.Y - a.Y) / length}
		if i > 1 && along.X*last.X+along.Y*last.Y < 0.8 {
			polygons = append(polygons, regular(a, radius, 8, 0))
		}
		dx, dy := along.Y*radius, -along.X*radius
		polygons = append(polygons, []Point{{a.X + dx, a.Y + dy}, {b.X + dx, b.Y + dy}, {b.X - dx, b.Y - dy}, {a.X - dx, a.Y - dy}})
		last = along
	}
	return polygons
}

// dashes cuts a line into pieces of length on, with gaps of length off.
func dashes(line []Point, on, off float64) [][]Point {
	pieces, left, drawing := [][]Point{{line[0]}}, on, true
	extend := func(p Point) { pieces[len(pieces)-1] = append(pieces[len(pieces)-1], p) }
	for i, b := range line[1:] {
		a := line[i]
		length := math.Hypot(b.X-a.X, b.Y-a.Y)
		for ; left < length; drawing = !drawing {
			cut := Point{a.X + (b.X-a.X)*left/length, a.Y + (b.Y-a.Y)*left/length}
			if drawing {
				extend(cut)
				left += off
			} else {
				pieces = append(pieces, []Point{cut})
				left += on
			}
		}
		if left -= length; drawing {
			extend(b)
		}
	}
	return pieces
}

// regular returns a regular polygon with one corner turned this share of a side from the top.
func regular(centre Point, radius float64, corners int, turn float64) []Point {
	polygon := make([]Point, corners)
	for i := range polygon {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(corners))
		polygon[i] = Point{centre.X + radius*sin, centre.Y - radius*cos}
	}
	return polygon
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
		return regular(centre, 1.25*radius, 4, 0.5)
	case Diamond:
		return regular(centre, 1.3*radius, 4, 0)
	case Triangle:
		return regular(centre, 1.45*radius, 3, 0)
	default:
		return regular(centre, radius, 24, 0)
	}
}

// symbol draws a shape with a rim of the background, which keeps overlapping ones apart.
func (s *surface) symbol(shape Shape, centre Point, radius float64, hollow bool, c Colour) {
	ground := solid(s.theme.background())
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
	tip := Point{s.px(3), 0}
	if from.Y == to.Y {
		tip = Point{0, s.px(3)}
	}
	s.rule(from, to, solid(c))
	for _, end := range []Point{from, to} {
		s.rule(Point{end.X - tip.X, end.Y - tip.Y}, Point{end.X + tip.X, end.Y + tip.Y}, solid(c))
	}
}

// rounded returns the outline of a box with round corners.
func rounded(b box, radius float64) []Point {
	const perCorner = 4
	outline, inner := regular(Point{}, radius, 4*perCorner, 0.5), b.grown(-radius).outline()
	for i := range outline {
		centre := inner[(i/perCorner+1)%4]
		outline[i].X += centre.X
		outline[i].Y += centre.Y
	}
	return outline
}
