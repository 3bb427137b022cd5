package draw

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"

	"meshplan/canvas/paint"
)

// Paint draws a list on the processor, as the renderer would.
func Paint(dst *image.RGBA, l *List) {
	s := paint.On(dst)
	s.Clip = l.Clip.Intersect(dst.Rect)
	for _, batch := range l.Batches {
		for quads := batch.Quads; len(quads) > 0; quads = quads[QuadFloats:] {
			q := (*quad)(quads)
			if batch.Texture != nil {
				q.stretch(s, batch.Texture.Image)
				continue
			}
			s.Outline([]Point{q.trueCorner(0), q.trueCorner(1), q.trueCorner(2), q.trueCorner(3)})
			if len(quads) == QuadFloats || !q.joins((*quad)(quads[QuadFloats:])) {
				s.Fill(q.colour())
			}
		}
	}
}

type quad [QuadFloats]float32

func (q *quad) corner(i int) (at, uv Point) {
	v := q[i*VertexFloats:]
	return Point{X: float64(v[0]), Y: float64(v[1])}, Point{X: float64(v[2]), Y: float64(v[3])}
}

// trueCorner takes back the half pixel that a stroke's quad has for the renderer to smooth its edge in.
func (q *quad) trueCorner(i int) Point {
	at, uv := q.corner(i)
	across, acrossUV := q.corner(3 - i)
	if spare := math.Abs(uv.X) - (uv.Y - 0.5); spare > 0 {
		return at.Toward(across, spare/math.Abs(uv.X-acrossUV.X))
	}
	return at
}

// joins reports whether the next quad is of the same ring, disc or fill. Painted apart, they would show a seam.
func (q *quad) joins(next *quad) bool {
	end, endUV := q.corner(1)
	start, startUV := next.corner(0)
	return q.colour() == next.colour() && endUV == startUV && (end == start || endUV == solid[0])
}

func (q *quad) colour() color.NRGBA {
	part := func(value float32) uint8 { return uint8(255*value/max(q[7], 1e-6) + 0.5) }
	return color.NRGBA{R: part(q[4]), G: part(q[5]), B: part(q[6]), A: uint8(255*q[7] + 0.5)}
}

// stretch lays a texture over the pixels whose centres lie in the quad, which is an upright box.
func (q *quad) stretch(s *paint.Surface, texture *image.RGBA) {
	topLeft, from := q.corner(0)
	bottomRight, to := q.corner(2)
	du, dv := (to.X-from.X)/(bottomRight.X-topLeft.X), (to.Y-from.Y)/(bottomRight.Y-topLeft.Y)
	box := image.Rectangle{Min: topLeft.Round(), Max: bottomRight.Round()}.Intersect(s.Clip)
	if du == 1 && dv == 1 && q.colour() == White {
		imagedraw.Draw(s.Image, box, texture, At(box.Min).Sub(topLeft).Add(from).Round(), imagedraw.Over)
		return
	}
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, v := s.Image.Pix[s.Image.PixOffset(box.Min.X, y):], from.Y+(float64(y)+0.5-topLeft.Y)*dv
		for x := box.Min.X; x < box.Max.X; x, row = x+1, row[4:] {
			r, g, b, a := sample(texture, float32(from.X+(float64(x)+0.5-topLeft.X)*du), float32(v))
			kept := 1 - a*q[7]*(1.0/255)
			blend := func(over float32, under uint8) uint8 { return uint8(min(int32(over+float32(under)*kept+0.5), 255)) }
			row[0], row[1] = blend(r*q[4], row[0]), blend(g*q[5], row[1])
			row[2], row[3] = blend(b*q[6], row[2]), blend(a*q[7], row[3])
		}
	}
}

// sample interpolates an image, which is clear beyond its edges. At a texel's centre that is the
// texel alone, so it serves for sprites too.
func sample(img *image.RGBA, u, v float32) (r, g, b, a float32) {
	left, top := int(u+0.5)-1, int(v+0.5)-1
	across, down := u-0.5-float32(left), v-0.5-float32(top)
	add := func(x, y int, weight float32) {
		if uint(x) < uint(img.Rect.Max.X) && uint(y) < uint(img.Rect.Max.Y) {
			texel := (*[4]uint8)(img.Pix[y*img.Stride+4*x:])
			r, g, b, a = r+weight*float32(texel[0]), g+weight*float32(texel[1]), b+weight*float32(texel[2]), a+weight*float32(texel[3])
		}
	}
	add(left, top, (1-across)*(1-down))
	add(left+1, top, across*(1-down))
	add(left, top+1, (1-across)*down)
	add(left+1, top+1, across*down)
	return r, g, b, a
}
