// Package paint is all drawing on the processor: one rasteriser, one text engine and one palette, for the
// ground, the charts, and the map in a file.
package paint

import (
	"image"
	"math"
)

// Point is a position, usually in device pixels.
type Point struct{ X, Y float64 }

// Add returns p + q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p − q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k float64) Point { return Point{p.X * k, p.Y * k} }

// Len is the distance from the origin.
func (p Point) Len() float64 { return math.Sqrt(p.X*p.X + p.Y*p.Y) }

// Toward returns the point a share of the way to q.
func (p Point) Toward(q Point, share float64) Point { return p.Add(q.Sub(p).Mul(share)) }

// Round returns the nearest whole pixel.
func (p Point) Round() image.Point {
	return image.Pt(int(math.Floor(p.X+0.5)), int(math.Floor(p.Y+0.5)))
}

// Sees reports whether anything within reach of the box between two corners can show inside a clip.
func Sees(clip image.Rectangle, a, b Point, reach float64) bool {
	return max(a.X, b.X)+reach >= float64(clip.Min.X) && min(a.X, b.X)-reach <= float64(clip.Max.X) &&
		max(a.Y, b.Y)+reach >= float64(clip.Min.Y) && min(a.Y, b.Y)-reach <= float64(clip.Max.Y)
}

// ClipLine finds the shares of the way from a to b between which a line is within reach of a clip (Liang and
// Barsky). Where it never is, from is not less than to.
func ClipLine(clip image.Rectangle, a, b Point, reach float64) (from, to float64) {
	if !Sees(clip, a, b, reach) {
		return 0, 0
	}
	from, to = 0, 1
	axis := func(start, change float64, low, high int) {
		if change != 0 {
			enter, leave := (float64(low)-reach-start)/change, (float64(high)+reach-start)/change
			from, to = max(from, min(enter, leave)), min(to, max(enter, leave))
		}
	}
	axis(a.X, b.X-a.X, clip.Min.X, clip.Max.X)
	axis(a.Y, b.Y-a.Y, clip.Min.Y, clip.Max.Y)
	return from, to
}

// Regular returns a regular polygon, clockwise, with one corner turned this share of a side from the top.
func Regular(centre Point, radius float64, corners int, turn float64) []Point {
	polygon := make([]Point, corners)
	for i := range polygon {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(corners))
		polygon[i] = Point{centre.X + radius*sin, centre.Y - radius*cos}
	}
	return polygon
}
