package chart

import (
	"cmp"
	"math"

	"meshplan/canvas/paint"
)

// Scatter is points drawn as symbols.
type Scatter struct {
	Name   string
	Dots   []Dot
	Colour Colour
	Shape  Shape
	Radius float64 // zero is the usual size
	Hollow bool
}

// Dot is a point of a Scatter, with the half-widths of its error bars.
type Dot struct {
	At     Point
	Spread Point
	Label  string
	Side   Side // of the label
}

const usualRadius = 4

// maxAvoidedDots is the size of a scatter above which it is a cloud, which labels may cover.
const maxAvoidedDots = 64

func (s Scatter) reach(include func(Point)) {
	for _, dot := range s.Dots {
		include(dot.At.Sub(dot.Spread))
		include(dot.At.Add(dot.Spread))
	}
}

func (s Scatter) keys() []key {
	return named(s.Name, func(on *surface, in box) {
		on.symbol(s.Shape, Point{X: in.right - on.px(5), Y: (in.top + in.bottom) / 2}, usualRadius, s.Hollow, s.Colour)
	})
}

func (s Scatter) draw(p *plot) {
	radius := cmp.Or(s.Radius, usualRadius)
	for _, dot := range s.Dots {
		at := p.pixel(dot.At)
		spot := noBox().with(at)
		if !finite(at) || !boxOf(p.frame.Plot).grown(1).holds(spot) {
			continue
		}
		p.Clip = p.frame.Plot
		if finite(dot.Spread) {
			low, high := p.pixel(dot.At.Sub(dot.Spread)), p.pixel(dot.At.Add(dot.Spread))
			p.whisker(Point{X: low.X, Y: at.Y}, Point{X: high.X, Y: at.Y}, s.Colour)
			p.whisker(Point{X: at.X, Y: low.Y}, Point{X: at.X, Y: high.Y}, s.Colour)
		}
		p.Clip = p.Image.Rect // a symbol on an axis stays whole
		p.symbol(s.Shape, at, radius, s.Hollow, s.Colour)
		if len(s.Dots) <= maxAvoidedDots {
			p.taken = append(p.taken, spot.grown(p.px(min(radius+1, 6))))
		}
		if dot.Label != "" {
			p.labels = append(p.labels, label{at: at, text: dot.Label, side: dot.Side, colour: Ink})
		}
	}
}

// Bars is series of upright bars side by side. Bar i of each stands at x = i, so the X axis usually
// has Categories.
type Bars []BarSeries

// BarSeries is the bars of one colour.
type BarSeries struct {
	Name   string
	Bars   []Bar
	Colour Colour
}

// Bar is a value, the half-width of its interval, and text to show above it where there is room.
type Bar struct {
	Value, Spread float64
	Label         string
}

func (b Bars) reach(include func(Point)) {
	const headroom = 1.12 // for the labels
	for _, series := range b {
		for i, bar := range series.Bars {
			include(Point{X: float64(i) - 0.5, Y: min(bar.Value-bar.Spread, 0)})
			include(Point{X: float64(i) + 0.5, Y: max(bar.Value+bar.Spread, 0) * headroom})
		}
	}
}

func (b Bars) keys() []key {
	var keys []key
	for _, series := range b {
		keys = append(keys, named(series.Name, filledSwatch(solid(series.Colour)))...)
	}
	return keys
}

func (b Bars) draw(p *plot) {
	const groupShare, widest = 0.78, 64
	slot := p.pixel(Point{X: 1}).X - p.pixel(Point{}).X
	width := min(slot*groupShare/float64(len(b)), p.px(widest))
	half := max(width/2-p.px(1), width/3)
	for k, series := range b {
		for i, bar := range series.Bars {
			foot := p.pixel(Point{X: float64(i)})
			foot.X += width * (float64(k) - float64(len(b)-1)/2)
			at := func(value float64) Point { return Point{X: foot.X, Y: p.pixel(Point{Y: value}).Y} }
			top, low, high := at(bar.Value), at(bar.Value-bar.Spread), at(bar.Value+bar.Spread)
			if !finite(low) {
				continue
			}
			shape := box{left: foot.X - half, top: min(foot.Y, top.Y), right: foot.X + half, bottom: max(foot.Y, top.Y)}
			p.fill(solid(series.Colour), crisp(shape).outline())
			p.whisker(low, high, Ink)
			p.labels = append(p.labels, label{at: high, text: bar.Label, colour: Ink, near: true})
		}
	}
}

// crisp moves the sides of a box to whole pixels, unless it would vanish.
func crisp(b box) box {
	if b.right-b.left >= 2 {
		b.left, b.right = math.Round(b.left), math.Round(b.right)
	}
	if b.bottom-b.top >= 2 {
		b.top, b.bottom = math.Round(b.top), math.Round(b.bottom)
	}
	return b
}

// Boxes is rectangles of one colour, as in a timeline.
type Boxes struct {
	Name   string
	Boxes  []Box
	Colour Colour
	Fill   Fill
}

// Box is a rectangle of data. Its label is written inside where it fits.
type Box struct {
	X, Y  Span
	Label string
}

func (b Boxes) reach(include func(Point)) {
	for _, r := range b.Boxes {
		include(Point{X: r.X.Min, Y: r.Y.Min})
		include(Point{X: r.X.Max, Y: r.Y.Max})
	}
}

func (b Boxes) keys() []key { return named(b.Name, filledSwatch(coat{b.Colour, 1, b.Fill})) }

func (b Boxes) draw(p *plot) {
	ink := Ink
	if b.Fill == Solid {
		ink = paint.Legible(b.Colour.On(p.theme))
	}
	for _, r := range b.Boxes {
		from, to := p.pixel(Point{X: r.X.Min, Y: r.Y.Min}), p.pixel(Point{X: r.X.Max, Y: r.Y.Max})
		if !finite(from) || !finite(to) {
			continue
		}
		exact := noBox().with(from).with(to)
		shape, width := crisp(exact), exact.right-exact.left
		if width < p.px(12) { // rounding would make equal boxes look unequal
			shape.left, shape.right = exact.left, exact.right
		}
		shape.right = max(shape.right-min(p.hairline(), width/5), shape.left+0.5) // a gap tells neighbours apart
		p.fill(coat{b.Colour, 1, b.Fill}, shape.outline())
		if r.Label != "" && shape.bottom-shape.top >= p.px(plainText.size) && p.width(r.Label, plainText)+p.px(4) <= shape.right-shape.left {
			p.writeCentred(r.Label, Point{X: (shape.left + shape.right) / 2, Y: (shape.top + shape.bottom) / 2}, plainText, ink)
		}
	}
}
