package paint

import "math"

// Pen is the shape of a line, in pixels.
type Pen struct {
	Width     float64
	Dash, Gap float64 // zero for a whole line
	Round     bool    // the ends
}

// Stroke adds a line through points, with round corners, to the shape.
func (s *Surface) Stroke(line []Point, pen Pen) {
	if pen.Dash == 0 {
		s.band(line, pen)
		return
	}
	// Dashes count from the line's start, so that they meet across tiles, but only those in the clip are made.
	period, gone := pen.Dash+pen.Gap, 0.0
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		length := b.Sub(a).Len()
		from, to := ClipLine(s.Clip, a, b, pen.Width)
		for start := math.Floor((gone+from*length)/period)*period - gone; start < to*length && from < to; start += period {
			if start+pen.Dash > 0 {
				s.band([]Point{a.Toward(b, max(start/length, 0)), a.Toward(b, min((start+pen.Dash)/length, 1))}, pen)
			}
		}
		gone = math.Mod(gone+length, period)
	}
}

// band adds the outline of a whole line: out along its left side and back along its right.
func (s *Surface) band(line []Point, pen Pen) {
	const sharp = 0.8 // the cosine of a turn that a bevel would show
	radius := pen.Width / 2
	var side, end Point
	for i := 1; i < len(line); i++ {
		a, b := line[i-1], line[i]
		length := b.Sub(a).Len()
		if !(length > 1e-6) {
			continue
		}
		before := side
		side, end = Point{b.Y - a.Y, a.X - b.X}.Mul(radius/length), b
		s.edge(a.Add(before), a.Add(side))
		s.edge(a.Sub(side), a.Sub(before))
		s.edge(a.Add(side), b.Add(side))
		s.edge(b.Sub(side), a.Sub(side))
		first, turns := before == Point{}, before.X*side.X+before.Y*side.Y < sharp*radius*radius
		if first && pen.Round || !first && turns {
			s.joint(a, radius)
		}
	}
	s.edge(end.Add(side), end.Sub(side))
	if pen.Round && side != (Point{}) {
		s.joint(end, radius)
	}
}

var jointOutline = Regular(Point{}, 1, 12, 0)

// joint rounds a corner or an end. On a thin line it would show as a knot.
func (s *Surface) joint(at Point, radius float64) {
	if radius < 0.85 || !Sees(s.Clip, at, at, radius) {
		return
	}
	for i, corner := range jointOutline {
		s.edge(at.Add(corner.Mul(radius)), at.Add(jointOutline[(i+1)%len(jointOutline)].Mul(radius)))
	}
}
