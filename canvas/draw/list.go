// Package draw is the list of triangles that the map is made of. The window sends lists to the
// Ebiten renderer; Paint draws the same lists with no display, for exports.
package draw

import (
	"image"
	"image/color"
	"sync/atomic"

	"meshplan/canvas/paint"
)

// Point is a position in device pixels.
type Point = paint.Point

// At converts a whole pixel.
func At(p image.Point) Point { return Point{X: float64(p.X), Y: float64(p.Y)} }

// Texture is an image that a list can show. It never changes, so the renderer is sent it once.
type Texture struct {
	ID    uint64
	Image *image.RGBA
}

var lastTextureID atomic.Uint64

// NewTexture takes over an image whose bounds start at 0, 0.
func NewTexture(img *image.RGBA) *Texture { return &Texture{lastTextureID.Add(1), img} }

// A vertex is x, y, u, v and a premultiplied r, g, b, a. With a texture, u and v are in its pixels.
// Without one, u is the distance from a stroke's middle and v is where its coverage ends, which
// gives smooth edges with no texture to fetch.
const (
	VertexFloats = 8
	QuadFloats   = 4 * VertexFloats
)

// Batch is a run of quads with one texture, or with none.
type Batch struct {
	Texture *Texture
	Smooth  bool // interpolate the texture
	Quads   []float32
}

// List is what to draw inside Clip, in order.
type List struct {
	Clip    image.Rectangle
	Batches []Batch
}

// Sees reports whether anything within reach of a point can show.
func (l *List) Sees(p Point, reach float64) bool { return l.SeesBox(p, p, reach) }

// SeesBox reports whether anything within reach of the box between two corners can show.
func (l *List) SeesBox(a, b Point, reach float64) bool { return paint.Sees(l.Clip, a, b, reach) }

// quad adds four corners, in order round the edge, each with its u and v.
func (l *List) quad(texture *Texture, smooth bool, corners, uv [4]Point, c color.NRGBA) {
	if n := len(l.Batches); n == 0 || l.Batches[n-1].Texture != texture || l.Batches[n-1].Smooth != smooth {
		l.Batches = append(l.Batches, Batch{Texture: texture, Smooth: smooth})
	}
	batch, a := &l.Batches[len(l.Batches)-1], float32(c.A)/255
	r, g, b := float32(c.R)/255*a, float32(c.G)/255*a, float32(c.B)/255*a
	for i, p := range corners {
		batch.Quads = append(batch.Quads, float32(p.X), float32(p.Y), float32(uv[i].X), float32(uv[i].Y), r, g, b, a)
	}
}

func corners(topLeft, bottomRight Point) [4]Point {
	return [4]Point{topLeft, {X: bottomRight.X, Y: topLeft.Y}, bottomRight, {X: topLeft.X, Y: bottomRight.Y}}
}

// White is the tint that leaves a texture as it is.
var White = color.NRGBA{255, 255, 255, 255}

// RGB makes an opaque colour from 0xRRGGBB.
func RGB(hex uint32) color.NRGBA { return paint.RGB(hex) }

// Fade multiplies a colour's opacity.
func Fade(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A)*max(0, min(opacity, 1)) + 0.5)
	return c
}

// Sprite shows a texture pixel for pixel.
func (l *List) Sprite(t *Texture, topLeft image.Point, tint color.NRGBA) {
	if box := t.Image.Rect.Add(topLeft); box.Overlaps(l.Clip) {
		l.quad(t, false, corners(At(box.Min), At(box.Max)), corners(Point{}, At(box.Size())), tint)
	}
}

// Image stretches the part of a texture between from and to over the box between two corners.
func (l *List) Image(t *Texture, from, to, topLeft, bottomRight Point, tint color.NRGBA) {
	a := Point{X: max(topLeft.X, float64(l.Clip.Min.X)), Y: max(topLeft.Y, float64(l.Clip.Min.Y))}
	b := Point{X: min(bottomRight.X, float64(l.Clip.Max.X)), Y: min(bottomRight.Y, float64(l.Clip.Max.Y))}
	if a.X >= b.X || a.Y >= b.Y {
		return
	}
	// Cutting here, in 64 bits, keeps a much magnified image exact.
	texels, pixels := to.Sub(from), bottomRight.Sub(topLeft)
	uv := func(p Point) Point {
		return Point{X: from.X + (p.X-topLeft.X)*texels.X/pixels.X, Y: from.Y + (p.Y-topLeft.Y)*texels.Y/pixels.Y}
	}
	l.quad(t, texels != pixels, corners(a, b), corners(uv(a), uv(b)), tint)
}
