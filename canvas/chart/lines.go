package chart

import (
	"cmp"
	"math"
	"slices"
)

// Line joins points.
type Line struct {
	Name   string
	Points []Point
	Colour Colour
	Width  float64 // zero is the usual width
	Dashed bool
	Steps  bool // each value holds until the next point
}

const usualWidth = 1.75

func (l Line) reach(include func(Point)) {
	for _, point := range l.Points {
		include(point)
	}
}

func (l Line) keys() []key {
	return named(l.Name, func(s *surface, in box) {
		y := (in.top + in.bottom) / 2
		s.stroke([]Point{{X: in.left, Y: y}, {X: in.right, Y: y}}, cmp.Or(l.Width, usualWidth), l.Dashed, solid(l.Colour))
	})
}

func (l Line) draw(p *plot) {
	width := cmp.Or(l.Width, usualWidth)
	p.Clip = p.Clip.Inset(-int(p.px(width)/2 + 1)).Intersect(p.Image.Rect) // a line along an axis keeps its width
	points := l.Points
	if l.Steps {
		points = stepped(points)
	}
	for _, run := range runs(len(points), func(i int) bool { return finite(points[i]) }) {
		p.stroke(p.pixels(points[run.from:run.to]), width, l.Dashed, solid(l.Colour))
	}
}

func stepped(points []Point) []Point {
	steps := make([]Point, 0, 2*len(points))
	for i, point := range points {
		if i > 0 {
			steps = append(steps, Point{X: point.X, Y: points[i-1].Y})
		}
		steps = append(steps, point)
	}
	return steps
}

// run is a stretch of indices, the last not included.
type run struct{ from, to int }

// runs returns the stretches of indices below count that are present.
func runs(count int, present func(int) bool) []run {
	var found []run
	for i := range count {
		switch last := len(found) - 1; {
		case !present(i):
		case last >= 0 && found[last].to == i:
			found[last].to++
		default:
			found = append(found, run{i, i + 1})
		}
	}
	return found
}

// pixels maps a line to pixels. Of the points in one column of pixels it keeps the first, the
// highest, the lowest and the last, which draw the same as all of them.
func (p *plot) pixels(points []Point) []Point {
	all := make([]Point, len(points))
	for i, point := range points {
		all[i] = p.pixel(point)
	}
	kept, byY := all[:0], func(a, b Point) int { return cmp.Compare(a.Y, b.Y) }
	for len(all) > 0 {
		count := 1
		for count < len(all) && math.Floor(all[count].X) == math.Floor(all[0].X) {
			count++
		}
		column := all[:count]
		all = all[count:]
		if len(column) > 4 {
			column = []Point{column[0], slices.MinFunc(column, byY), slices.MaxFunc(column, byY), column[len(column)-1]}
		}
		kept = append(kept, column...)
	}
	return kept
}

// Area fills the space under a line, or between two, as for a 95 % interval.
type Area struct {
	Name   string
	Upper  []Point
	Lower  []Point // as many as Upper; none means the bottom of the plot
	Colour Colour
	Fill   Fill
}

func (a Area) reach(include func(Point)) {
	Line{Points: a.Upper}.reach(include)
	Line{Points: a.Lower}.reach(include)
}

func (a Area) keys() []key { return named(a.Name, filledSwatch(coat{a.Colour, 1, a.Fill})) }

func (a Area) draw(p *plot) {
	present := func(i int) bool { return finite(a.Upper[i]) && (a.Lower == nil || finite(a.Lower[i])) }
	var polygons [][]Point
	for _, run := range runs(len(a.Upper), present) {
		upper, bottom := p.pixels(a.Upper[run.from:run.to]), float64(p.frame.Plot.Max.Y)
		lower := []Point{{X: upper[0].X, Y: bottom}, {X: upper[len(upper)-1].X, Y: bottom}}
		if a.Lower != nil {
			lower = p.pixels(a.Lower[run.from:run.to])
		}
		slices.Reverse(lower)
		polygons = append(polygons, append(upper, lower...))
	}
	p.fill(coat{a.Colour, 1, a.Fill}, polygons...)
}

// Rule is a reference line across the whole plot.
type Rule struct {
	At      float64
	Upright bool
	Label   string
	Colour  Colour // zero is Muted
	Dashed  bool
}

func (r Rule) keys() []key { return nil }

func (r Rule) reach(include func(Point)) {
	if r.Upright {
		include(Point{X: r.At, Y: math.NaN()})
	} else {
		include(Point{X: math.NaN(), Y: r.At})
	}
}

func (r Rule) draw(p *plot) {
	area, at, colour := boxOf(p.frame.Plot), p.pixel(Point{X: r.At, Y: r.At}), cmp.Or(r.Colour, Muted)
	if !finite(at) {
		return
	}
	centre := func(v float64) float64 { return math.Floor(v) + p.hairline()/2 }
	from, to, side := Point{X: area.left, Y: centre(at.Y)}, Point{X: area.right, Y: centre(at.Y)}, Above
	if r.Upright {
		from, to, side = Point{X: centre(at.X), Y: area.bottom}, Point{X: centre(at.X), Y: area.top}, RightOf
	}
	p.stroke([]Point{from, to}, p.hairline()/p.scale, r.Dashed, solid(colour))
	p.labels = append(p.labels, label{at: to, text: r.Label, side: side, colour: colour})
}
