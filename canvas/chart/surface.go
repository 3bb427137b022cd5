package chart

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"
)

// box is a rectangle in pixels.
type box struct {
	left, top, right, bottom float64
}

func boxOf(r image.Rectangle) box {
	return box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}
}

func (b box) grown(by float64) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) holds(o box) bool {
	return o.left >= b.left && o.right <= b.right && o.top >= b.top && o.bottom <= b.bottom
}

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

func (b box) with(p Point) box {
	return box{min(b.left, p.X), min(b.top, p.Y), max(b.right, p.X), max(b.bottom, p.Y)}
}

func (b box) outline() []Point {
	return []Point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

// noBox is the box that holds no point yet.
func noBox() box { return box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)} }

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

// paint is a colour, and how thickly it is put on.
type paint struct {
	colour  Colour
	opacity float64
	fill    Fill
}

func solid(c Colour) paint { return paint{c, 1, Solid} }

// surface is an image with antialiased drawing, in pixels.
type surface struct {
	img    *image.RGBA
	scale  float64
	theme  Theme
	clip   image.Rectangle
	raster vector.Rasterizer
	mask   []uint8
}

func newSurface(view View) *surface {
	img := image.NewRGBA(image.Rect(0, 0, max(view.Width, 1), max(view.Height, 1)))
	draw.Draw(img, img.Rect, image.NewUniform(view.Theme.background().On(view.Theme)), image.Point{}, draw.Src)
	s := &surface{img: img, scale: view.Scale, theme: view.Theme, clip: img.Rect}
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
func (s *surface) rule(from, to Point, p paint) {
	b, width := noBox().with(from).with(to), s.hairline()
	left, top := math.Floor(b.left-width/2+0.5), math.Floor(b.top-width/2+0.5)
	s.fill(p, box{left, top, max(math.Round(b.right), left+width), max(math.Round(b.bottom), top+width)}.outline())
}

// fill paints the union of polygons that all turn the same way.
func (s *surface) fill(p paint, polygons ...[]Point) {
	bounds := noBox()
	for _, polygon := range polygons {
		for _, corner := range polygon {
			bounds = bounds.with(corner)
		}
	}
	if !bounds.overlaps(boxOf(s.clip)) {
		return
	}
	area := image.Rect(int(bounds.left), int(bounds.top), int(math.Ceil(bounds.right)), int(math.Ceil(bounds.bottom))).Intersect(s.clip)
	if area.Empty() {
		return
	}
	s.raster.Reset(area.Dx(), area.Dy())
	s.raster.DrawOp = draw.Src
	left, top := float64(area.Min.X), float64(area.Min.Y)
	for _, polygon := range polygons {
		s.raster.MoveTo(float32(polygon[0].X-left), float32(polygon[0].Y-top))
		for _, corner := range polygon[1:] {
			s.raster.LineTo(float32(corner.X-left), float32(corner.Y-top))
		}
		s.raster.ClosePath()
	}
	s.mask = slices.Grow(s.mask[:0], area.Dx()*area.Dy())
	mask := &image.Alpha{Pix: s.mask[:area.Dx()*area.Dy()], Stride: area.Dx(), Rect: s.raster.Bounds()}
	s.raster.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	s.blend(mask, area.Min, p)
}

// blend puts paint through a mask. Most of a stroke's mask is empty, and skipping that is what
// makes this several times faster than draw.DrawMask.
func (s *surface) blend(mask *image.Alpha, at image.Point, p paint) {
	whole := mask.Rect.Sub(mask.Rect.Min).Add(at)
	area, ink := whole.Intersect(s.clip), p.colour.On(s.theme)
	period, stripe := int(s.px(7))+1, int(s.hairline())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		strength := uint32(256 * p.opacity * p.fill.strength(float64(y-at.Y)/float64(whole.Dy())))
		row := s.img.Pix[s.img.PixOffset(area.Min.X, y):]
		for x, cover := range mask.Pix[(y-at.Y)*mask.Stride+area.Min.X-at.X:][:area.Dx()] {
			if cover == 0 {
				continue
			}
			alpha := (uint32(cover) + uint32(cover>>7)) * strength >> 8
			if p.fill == Hatched && (area.Min.X+x+y)%period >= stripe {
				alpha /= 6
			}
			mix(row[4*x:4*x+3], ink, alpha)
		}
	}
}

// strength is how opaque a fill is, this share of the way down.
func (f Fill) strength(down float64) float64 {
	switch f {
	case Tinted:
		return 0.16
	case Washed:
		return 0.42
	case Faded:
		return 1 - 0.6*down
	case Hatched:
		return 0.75
	default:
		return 1
	}
}

// mix moves a pixel alpha/256 of the way to the ink.
func mix(pixel []uint8, ink color.NRGBA, alpha uint32) {
	keep := 256 - alpha
	pixel[2] = uint8((uint32(pixel[2])*keep + uint32(ink.B)*alpha) >> 8)
	pixel[1] = uint8((uint32(pixel[1])*keep + uint32(ink.G)*alpha) >> 8)
	pixel[0] = uint8((uint32(pixel[0])*keep + uint32(ink.R)*alpha) >> 8)
}
