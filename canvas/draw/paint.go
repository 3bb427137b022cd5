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
		for x := max(firstPixel(left[0]), clip.Min.X); found == 2 && x < min(firstPixel(right[0]), clip.Max.X); x++ {
			share := (float32(x) + 0.5 - left[0]) / (right[0] - left[0])
			sample := batch.sample(left[2]+(right[2]-left[2])*share, left[3]+(right[3]-left[3])*share)
			pixel := dst.Pix[dst.PixOffset(x, y):]
			for i := range sample {
				pixel[i] = uint8(min(sample[i]*a[4+i]*255+float32(pixel[i])*(1-sample[3]*a[7])+0.5, 255))
			}
		}
	}
}

func firstPixel(edge float32) int { return int(math.Ceil(float64(edge) - 0.5)) }

// sample is the premultiplied colour, from 0 to 1, that the vertex colour multiplies.
func (b *Batch) sample(u, v float32) (colour [4]float32) {
	if b.Texture == nil {
		coverage := max(0, min(v-max(u, -u), 1))
		return [4]float32{coverage, coverage, coverage, coverage}
	}
	// At a texel's centre this is that texel alone, so it serves for sprites too.
	img := b.Texture.Image
	left, top := float32(math.Floor(float64(u-0.5))), float32(math.Floor(float64(v-0.5)))
	across, down := u-0.5-left, v-0.5-top
	for corner, weight := range [4]float32{(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down} {
		if at := image.Pt(int(left)+corner%2, int(top)+corner/2); at.In(img.Rect) {
			for i, value := range img.Pix[img.PixOffset(at.X, at.Y):][:4] {
				colour[i] += weight * float32(value) / 255
			}
		}
	}
	return colour
}
