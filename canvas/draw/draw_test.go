package draw

import (
	"image"
	"math"
	"testing"
)

// inkOf paints white shapes and returns the area that they cover, in pixels.
func inkOf(shapes func(*List)) float64 {
	img := image.NewRGBA(image.Rect(0, 0, 200, 200))
	list := &List{Clip: img.Rect}
	shapes(list)
	Paint(img, list)
	ink := 0.0
	for i := 3; i < len(img.Pix); i += 4 {
		ink += float64(img.Pix[i]) / 255
	}
	return ink
}

func TestShapesCoverTheirGeometricArea(t *testing.T) {
	middle, line := Point{X: 100.3, Y: 99.6}, Stroke{Colour: White, Width: 3}
	for name, c := range map[string]struct {
		shapes func(*List)
		area   float64
	}{
		"a line":            {func(l *List) { l.Line(Point{X: 20, Y: 30}, Point{X: 140, Y: 190}, line) }, 200 * 3},
		"a line from afar":  {func(l *List) { l.Line(Point{X: -1e9, Y: 50}, Point{X: 1e9, Y: 50}, line) }, 200 * 3},
		"a disc":            {func(l *List) { l.Disc(middle, 60, White) }, math.Pi * 60 * 60},
		"a ring":            {func(l *List) { l.Ring(middle, 60, line) }, 2 * math.Pi * 60 * 3},
		"a round symbol":    {func(l *List) { l.Symbol(middle, Symbol{RadiusPx: 8, RimPx: 2, Fill: White, Rim: White}) }, math.Pi * 100},
		"a concave outline": {func(l *List) { l.Fill([]Point{{X: 0, Y: 0}, {X: 100, Y: 50}, {X: 200, Y: 0}, {X: 100, Y: 150}}, White) }, 10_000},
		"a half-clear box":  {func(l *List) { l.Rect(image.Rect(-10, 0, 50, 40), Fade(White, 0.5)) }, 1000},
	} {
		if got := inkOf(c.shapes); math.Abs(got/c.area-1) > 0.01 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, got, c.area)
		}
	}
}

func TestTextFitsItsTexture(t *testing.T) {
	for _, text := range []string{"Ridge", "Водонапорная башня", "Contours every 50 m  ·  USGS", "🌲", "🌲 a 🌲 b 🌲 c"} {
		img := TextStyle{SizePx: 11.5, Bold: true, Colour: White}.Texture(text).Image
		lastInk := 0
		for i := 3; i < len(img.Pix); i += 4 {
			if img.Pix[i] > 0 {
				lastInk = max(lastInk, i/4%img.Rect.Dx())
			}
		}
		if width := img.Rect.Dx(); lastInk >= width-1 || lastInk < width*3/4-2 {
			t.Errorf("%q ends at %d of %d pixels", text, lastInk, width)
		}
	}
}

func TestAStretchedImageIsInterpolatedAndASpriteIsCopied(t *testing.T) {
	pair := NewTexture(&image.RGBA{Pix: []uint8{0, 0, 0, 255, 200, 100, 40, 255}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)})
	img := image.NewRGBA(image.Rect(0, 0, 4, 2))
	list := &List{Clip: img.Rect}
	list.Image(pair, Point{X: 0.5, Y: 0}, Point{X: 1.5, Y: 1}, Point{}, Point{X: 4, Y: 1}, White)
	list.Sprite(pair, image.Pt(1, 1), White)
	Paint(img, list)
	// The pixels' centres lie 1/8, 3/8, 5/8 and 7/8 of the way from one texel to the other.
	for y, reds := range [][]uint8{{25, 75, 125, 175}, {0, 0, 200, 0}} {
		for x, red := range reds {
			if got := img.RGBAAt(x, y); got.R != red || got.B != red/5 {
				t.Errorf("pixel %d, %d is %v; want red %d", x, y, got, red)
			}
		}
	}
}
