package draw

import (
	"image"
	"testing"
)

func BenchmarkPaintStretchedTile(b *testing.B) {
	img, tile := image.NewRGBA(image.Rect(0, 0, 1600, 1000)), image.NewRGBA(image.Rect(0, 0, 256, 256))
	for i := range tile.Pix {
		tile.Pix[i] = uint8(i) | 0x80
	}
	list := &List{Clip: img.Rect}
	list.Image(NewTexture(tile), Point{}, Point{X: 256, Y: 256}, Point{}, Point{X: 1600, Y: 1000}, White)
	for b.Loop() {
		Paint(img, list)
	}
}
