package draw

import (
	"image"
	"image/color"
	"math"

	"meshplan/canvas/paint"
)

// Shape is the outline of a symbol.
type Shape uint8

// The shapes. Each is told from the others without its colour.
const (
	Circle Shape = iota
	Triangle
	TriangleDown
	Square
	Diamond
	Hexagon
	Cross
)

// Symbol is a small filled shape with a rim.
type Symbol struct {
	Shape     Shape
	RadiusPx  float64
	RimPx     float64
	Fill, Rim color.NRGBA
}

var symbols = paint.NewMemo[Symbol, *Texture](1024)

// Symbol draws a symbol centred on the nearest pixel.
func (l *List) Symbol(centre Point, s Symbol) {
	half := s.halfSide()
	if l.Sees(centre, float64(half)) {
		texture := symbols.Get(s, func() *Texture { return NewTexture(s.paint(half)) })
		l.Sprite(texture, centre.Round().Sub(image.Pt(half, half)), White)
	}
}

// halfSide is no more than the symbol needs, since software OpenGL pays for its clear corners too.
func (s Symbol) halfSide() int {
	reach := s.RadiusPx + s.RimPx
	switch s.Shape {
	case Circle, Square:
	case Triangle, TriangleDown:
		reach = 1.36*s.RadiusPx + 2*s.RimPx
	default:
		reach = 1.21*s.RadiusPx + 1.42*s.RimPx
	}
	return int(math.Ceil(reach))
}

func (s Symbol) paint(half int) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, 2*half, 2*half))
	for y := range 2 * half {
		for x := range 2 * half {
			outside := s.distance(Point{X: float64(x-half) + 0.5, Y: float64(y-half) + 0.5})
			inside := max(0, min(0.5-outside, 1))
			fill, rim := inside*float64(s.Fill.A)/255, (max(0, min(0.5+s.RimPx-outside, 1))-inside)*float64(s.Rim.A)/255
			mix := func(f, r uint8) uint8 { return uint8(float64(f)*fill + float64(r)*rim) }
			img.SetRGBA(x, y, color.RGBA{mix(s.Fill.R, s.Rim.R), mix(s.Fill.G, s.Rim.G), mix(s.Fill.B, s.Rim.B), mix(255, 255)})
		}
	}
	return img
}

// distance is how far a point lies outside the shape; it is negative inside. The factors give every
// shape about the same weight to the eye.
func (s Symbol) distance(p Point) float64 {
	x, y, r := math.Abs(p.X), math.Abs(p.Y), s.RadiusPx
	const cos30 = 0.866
	switch s.Shape {
	case Triangle:
		return max(x*cos30-p.Y/2, p.Y) - 0.68*r
	case TriangleDown:
		return max(x*cos30+p.Y/2, -p.Y) - 0.68*r
	case Square:
		return max(x, y) - 0.88*r
	case Diamond:
		return (x+y)/math.Sqrt2 - 0.85*r
	case Hexagon:
		return max(x*cos30+y/2, y) - 0.95*r
	case Cross:
		return max(math.Abs(x-y)/math.Sqrt2-0.24*r, (x+y)/math.Sqrt2-1.1*r)
	default:
		return p.Len() - r
	}
}
