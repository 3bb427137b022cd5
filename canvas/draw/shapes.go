package draw

import (
	"image"
	"image/color"
	"math"
	"slices"

	"meshplan/canvas/paint"
)

// solid is the u and v of full coverage.
var solid = [4]Point{{Y: 1}, {Y: 1}, {Y: 1}, {Y: 1}}

// across is the u and v of a stroke whose coverage ends so far from its middle.
func across(reach float64) [4]Point {
	left, right := Point{X: reach, Y: reach}, Point{X: -reach, Y: reach}
	return [4]Point{left, left, right, right}
}

// Rect fills a rectangle.
func (l *List) Rect(r image.Rectangle, c color.NRGBA) {
	r = r.Intersect(l.Clip)
	if !r.Empty() {
		l.quad(nil, false, corners(At(r.Min), At(r.Max)), solid, c)
	}
}

// Stroke is the look of a line.
type Stroke struct {
	Colour color.NRGBA
	Width  float64
	Dash   float64 // the length of a dash; zero for a whole line
}

// Line draws a straight stroke.
func (l *List) Line(a, b Point, s Stroke) {
	length := b.Sub(a).Len()
	from, to := paint.ClipLine(l.Clip, a, b, s.Width+1)
	if from >= to || length == 0 {
		return
	}
	reach := s.Width/2 + 0.5
	side := Point{X: a.Y - b.Y, Y: b.X - a.X}.Mul(reach / length)
	piece := func(from, to float64) {
		p, q := a.Toward(b, from), a.Toward(b, to)
		l.quad(nil, false, [4]Point{p.Add(side), q.Add(side), q.Sub(side), p.Sub(side)}, across(reach), s.Colour)
	}
	if s.Dash == 0 {
		piece(from, to)
		return
	}
	// Dashes count from a, not from the clip, so that they meet across patches.
	period := 1.7 * s.Dash / length
	for start := math.Floor(from/period) * period; start < to; start += period {
		piece(start, min(start+s.Dash/length, 1))
	}
}

// Path strokes a chain of points.
func (l *List) Path(points []Point, s Stroke) {
	for i := 1; i < len(points); i++ {
		l.Line(points[i-1], points[i], s)
	}
}

// Loop strokes a closed outline.
func (l *List) Loop(points []Point, s Stroke) {
	if len(points) > 1 {
		l.Path(points, s)
		l.Line(points[len(points)-1], points[0], s)
	}
}

// Chevron draws an arrowhead with its tip at a point, pointing along a direction.
func (l *List) Chevron(tip, direction Point, size float64, s Stroke) {
	if length := direction.Len(); length > 0 {
		back := direction.Mul(size / length)
		side := Point{X: -back.Y, Y: back.X}.Mul(0.6)
		s.Dash = 0
		l.Path([]Point{tip.Sub(back).Add(side), tip, tip.Sub(back).Sub(side)}, s)
	}
}

// Ring strokes a circle.
func (l *List) Ring(centre Point, radius float64, s Stroke) {
	reach := s.Width/2 + 0.5
	if !l.Sees(centre, radius+reach) {
		return
	}
	steps := 2 * int(min(6+2.5*math.Sqrt(radius), 180))
	previous := Point{X: 1, Y: 0}
	for i := 1; i <= steps; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps))
		next, inner, outer := Point{X: cos, Y: sin}, radius-reach, radius+reach
		if s.Dash == 0 || i%2 == 0 {
			l.quad(nil, false, [4]Point{
				centre.Add(previous.Mul(outer)), centre.Add(next.Mul(outer)), centre.Add(next.Mul(inner)), centre.Add(previous.Mul(inner)),
			}, across(reach), s.Colour)
		}
		previous = next
	}
}

// Disc fills a circle.
func (l *List) Disc(centre Point, radius float64, c color.NRGBA) {
	if !l.Sees(centre, radius+1) {
		return
	}
	steps, reach := int(min(12+5*math.Sqrt(radius), 360)), radius+0.5
	previous, rim, middle := centre.Add(Point{X: reach}), Point{X: reach, Y: reach}, Point{Y: reach}
	for i := 1; i <= steps; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(steps))
		next := centre.Add(Point{X: cos, Y: sin}.Mul(reach))
		l.quad(nil, false, [4]Point{previous, next, centre, centre}, [4]Point{rim, rim, middle, middle}, c)
		previous = next
	}
}

// Fill fills any outline, even one that crosses itself, as trapezoids between the heights of its
// corners. The edges are not smoothed: stroke them.
func (l *List) Fill(outline []Point, c color.NRGBA) {
	levels := make([]float64, len(outline))
	for i, p := range outline {
		levels[i] = max(float64(l.Clip.Min.Y), min(p.Y, float64(l.Clip.Max.Y)))
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	var edges [][2]float64 // x at the top and at the bottom of a band
	for i := 1; i < len(levels); i++ {
		top, bottom := levels[i-1], levels[i]
		edges = edges[:0]
		for j, a := range outline {
			if b := outline[(j+1)%len(outline)]; min(a.Y, b.Y) <= top && max(a.Y, b.Y) >= bottom {
				slope := (b.X - a.X) / (b.Y - a.Y)
				edges = append(edges, [2]float64{a.X + (top-a.Y)*slope, a.X + (bottom-a.Y)*slope})
			}
		}
		slices.SortFunc(edges, func(a, b [2]float64) int { return int(math.Copysign(1, a[0]+a[1]-b[0]-b[1])) })
		for j := 1; j < len(edges); j += 2 {
			left, right := edges[j-1], edges[j]
			l.quad(nil, false, [4]Point{{X: left[0], Y: top}, {X: right[0], Y: top}, {X: right[1], Y: bottom}, {X: left[1], Y: bottom}}, solid, c)
		}
	}
}
