package paint

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func inkOn(img *image.RGBA) (pixels float64) {
	for i := 3; i < len(img.Pix); i += 4 {
		pixels += float64(img.Pix[i]) / 255
	}
	return pixels
}

func TestShapesCoverTheirGeometricArea(t *testing.T) {
	square, hole := []Point{{10, 10}, {110, 10}, {110, 110}, {10, 110}}, []Point{{20, 20}, {20, 70}, {70, 70}, {70, 20}}
	for name, c := range map[string]struct {
		add  func(*Surface)
		area float64
	}{
		"a square with a hole": {func(s *Surface) { s.Outline(square); s.Outline(hole) }, 100*100 - 50*50},
		"a square twice":       {func(s *Surface) { s.Outline(square); s.Outline(square) }, 100 * 100},
		"a bent line":          {func(s *Surface) { s.Stroke(square, Pen{Width: 4}) }, 300 * 4},
		"round ends":           {func(s *Surface) { s.Stroke([]Point{{50, 50}, {80, 90}}, Pen{Width: 20, Round: true}) }, 1000 + 100*math.Pi},
		"dashes from afar":     {func(s *Surface) { s.Stroke([]Point{{-1e9, 50}, {1e9, 50}}, Pen{Width: 2, Dash: 3, Gap: 2}) }, 1000 * 2 * 0.6},
	} {
		s := On(image.NewRGBA(image.Rect(0, 0, 1000, 400)))
		c.add(s)
		s.Fill(Ink.On(Light))
		if got := inkOn(s.Image); math.Abs(got/c.area-1) > 0.015 {
			t.Errorf("%s covers %.0f pixels, want %.0f", name, got, c.area)
		}
	}
}

// Tiles and patches meet without a seam only if a clip changes nothing inside it.
func TestAClipChangesNothingInsideIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ring := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Point {
			return Point{rapid.Float64Range(-40, 80).Draw(t, "x"), rapid.Float64Range(-40, 80).Draw(t, "y")}
		}), 3, 7).Draw(t, "ring")
		whole, part := On(image.NewRGBA(image.Rect(0, 0, 40, 40))), On(image.NewRGBA(image.Rect(11, 7, 30, 33)))
		for _, s := range []*Surface{whole, part} {
			s.Outline(ring)
			s.Fill(Ink.On(Light))
		}
		for y := part.Clip.Min.Y; y < part.Clip.Max.Y; y++ {
			for x := part.Clip.Min.X; x < part.Clip.Max.X; x++ {
				if a, b := whole.Image.RGBAAt(x, y).A, part.Image.RGBAAt(x, y).A; max(a, b)-min(a, b) > 1 {
					t.Fatalf("pixel %d, %d is %d, and %d when clipped", x, y, a, b)
				}
			}
		}
	})
}

func TestATurnedLabelKeepsAllOfItsInk(t *testing.T) {
	style := TextStyle{SizePx: 12, Colour: Ink.On(Light)}
	level := inkOn(style.Label("Ёжик, Jacksboro"))
	for style.TurnDeg = -90; style.TurnDeg <= 90; style.TurnDeg += 15 {
		if got := inkOn(style.Label("Ёжик, Jacksboro")); math.Abs(got/level-1) > 0.02 || level < 100 {
			t.Errorf("at %v° it has %.0f pixels of ink, and %.0f when level", style.TurnDeg, got, level)
		}
	}
}
