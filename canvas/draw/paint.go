package draw

import (
	"image"
	"math"
)

// Paint draws a list on the processor, by the same rules as the renderer.
func Paint(dst *image.RGBA, l *List) {
	clip := l.Clip.Intersect(dst.Rect)
	for _, batch := range l.Batches {
		for q := batch.Quads; len(q) > 0; q = q[QuadFloats:] {
			corner := func(i int) vertex { return vertex(q[i*VertexFloats:]) }
			paintTriangle(dst, clip, &batch, corner(0), corner(1), corner(2))
			paintTriangle(dst, clip, &batch, corner(0), corner(2), corner(3))
		}
	}
}

type vertex [VertexFloats]float32

// paintTriangle fills the pixels whose centres lie inside. Top and left edges count as inside, so
// that neighbours share no pixel.
func paintTriangle(dst *image.RGBA, clip image.Rectangle, batch *Batch, a, b, c vertex) {
	top, bottom := min(a[1], b[1], c[1]), max(a[1], b[1], c[1])
	for y := max(firstPixel(top), clip.Min.Y); y < min(firstPixel(bottom), clip.Max.Y); y++ {
		var ends [2][4]float32 // x, y, u, v where the row meets two of the edges
		found, centre := 0, float32(y)+0.5
		for _, edge := range [3][2]*vertex{{&a, &b}, {&b, &c}, {&c, &a}} {
			p, q := edge[0], edge[1]
			if p[1] > q[1] {
				p, q = q, p
			}
			if p[1] <= centre && centre < q[1] && found < 2 {
				for i := range ends[found] {
					ends[found][i] = p[i] + (q[i]-p[i])*(centre-p[1])/(q[1]-p[1])
				}
				found++
			}
		}
		left, right := ends[0], ends[1]
		if left[0] > right[0] {
			left, right = right, left
		}
		if from, to := max(firstPixel(left[0]), clip.Min.X), min(firstPixel(right[0]), clip.Max.X); found == 2 && from < to {
			du, dv, ahead := (right[2]-left[2])/(right[0]-left[0]), (right[3]-left[3])/(right[0]-left[0]), float32(from)+0.5-left[0]
			paintRow(dst.Pix[dst.PixOffset(from, y):dst.PixOffset(to, y)], batch.Texture, &a, left[2]+du*ahead, left[3]+dv*ahead, du, dv)
		}
	}
}

func firstPixel(edge float32) int { return int(math.Ceil(float64(edge) - 0.5)) }

// paintRow blends a run of pixels with a vertex's colour times the texture, or times a stroke's coverage.
func paintRow(row []uint8, texture *Texture, tint *vertex, firstU, firstV, du, dv float32) {
	for step := float32(0); len(row) >= 4; row, step = row[4:], step+1 {
		var r, g, b, a float32
		if u, v := firstU+step*du, firstV+step*dv; texture != nil {
			r, g, b, a = sample(texture.Image, u, v)
		} else if coverage := v - float32(math.Abs(float64(u))); coverage > 0 {
			a = 255 * min(coverage, 1)
			r, g, b = a, a, a
		}
		if a == 0 {
			continue
		}
		kept := 1 - a*tint[7]*(1.0/255)
		blend := func(over float32, under uint8) uint8 { return uint8(min(int32(over+float32(under)*kept+0.5), 255)) }
		row[0], row[1], row[2], row[3] = blend(r*tint[4], row[0]), blend(g*tint[5], row[1]), blend(b*tint[6], row[2]), blend(a*tint[7], row[3])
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
