package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"meshplan/canvas/paint"
)

// box is a rectangle in pixels.
type box struct {
	left, top, right, bottom float64
}

func boxOf(r image.Rectangle) box {
	return box{left: float64(r.Min.X), top: float64(r.Min.Y), right: float64(r.Max.X), bottom: float64(r.Max.Y)}
}

func (b box) grown(by float64) box {
	return box{left: b.left - by, top: b.top - by, right: b.right + by, bottom: b.bottom + by}
}

func (b box) holds(o box) bool {
	return o.left >= b.left && o.right <= b.right && o.top >= b.top && o.bottom <= b.bottom
}

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

func (b box) with(p Point) box {
	return box{left: min(b.left, p.X), top: min(b.top, p.Y), right: max(b.right, p.X), bottom: max(b.bottom, p.Y)}
}

func (b box) outline() []Point {
	return []Point{{X: b.left, Y: b.top}, {X: b.right, Y: b.top}, {X: b.right, Y: b.bottom}, {X: b.left, Y: b.bottom}}
}

// noBox is the box that holds no point yet.
func noBox() box {
	return box{left: math.Inf(1), top: math.Inf(1), right: math.Inf(-1), bottom: math.Inf(-1)}
}

// Fill is the way that an area is filled.
type Fill uint8

// The fills.
const (
	Solid   Fill = iota
	Tinted       // see-through, as for an interval
	Washed       // half see-through, as for a zone behind other marks
	Faded        // solid at the top and paler below
	Hatched      // for what is unknown or wasted
)

// coat is a colour, and how thickly it is put on.
type coat struct {
	colour  Colour
	opacity float64
	fill    Fill
}

func solid(c Colour) coat { return coat{c, 1, Solid} }

// surface is an image with antialiased drawing, in pixels.
type surface struct {
	*paint.Surface
	scale float64
	theme Theme
}

func newSurface(view View) *surface {
	img := image.NewRGBA(image.Rect(0, 0, max(view.Width, 1), max(view.Height, 1)))
	draw.Draw(img, img.Rect, image.NewUniform(background(view.Theme).On(view.Theme)), image.Point{}, draw.Src)
	s := &surface{Surface: paint.On(img), scale: view.Scale, theme: view.Theme}
	if s.scale <= 0 {
		s.scale = 1
	}
	return s
}

// px turns display units into pixels.
func (s *surface) px(units float64) float64 { return units * s.scale }

// hairline is the width of the thinnest crisp line.
func (s *surface) hairline() float64 { return max(math.Round(s.scale), 1) }

// rule draws a crisp level or upright line.
func (s *surface) rule(from, to Point, p coat) {
	b, width := noBox().with(from).with(to), s.hairline()
	left, top := math.Floor(b.left-width/2+0.5), math.Floor(b.top-width/2+0.5)
	s.fill(p, box{left: left, top: top, right: max(math.Round(b.right), left+width), bottom: max(math.Round(b.bottom), top+width)}.outline())
}

// fill paints the union of polygons that all turn the same way.
func (s *surface) fill(p coat, polygons ...[]Point) {
	bounds := noBox()
	for _, polygon := range polygons {
		s.Outline(polygon)
		for _, corner := range polygon {
			bounds = bounds.with(corner)
		}
	}
	var pattern func(x, y int) float32
	switch p.fill {
	case Faded:
		top, bottom := float32(max(bounds.top, float64(s.Clip.Min.Y))), float32(min(bounds.bottom, float64(s.Clip.Max.Y)))
		perRow := 0.6 / max(bottom-top, 1)
		pattern = func(_, y int) float32 { return min(1-perRow*(float32(y)-top), 1) }
	case Hatched:
		period, stripe := int(s.px(7))+1, int(s.hairline())
		pattern = func(x, y int) float32 {
			if (x+y)%period < stripe {
				return 1
			}
			return 1.0 / 6
		}
	}
	s.FillPattern(p.ink(s.theme), pattern)
}

func (c coat) ink(theme Theme) color.NRGBA {
	ink := c.colour.On(theme)
	ink.A = uint8(255 * c.opacity * [...]float64{Solid: 1, Tinted: 0.16, Washed: 0.42, Faded: 1, Hatched: 0.75}[c.fill])
	return ink
}
