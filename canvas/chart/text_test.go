package chart

import (
	"image"
	"testing"
)

// colourful counts the pixels that are far from grey, as text in ink never is.
func colourful(img *image.RGBA) (count int) {
	for i := 0; i < len(img.Pix); i += 4 {
		if r, g, b := img.Pix[i], img.Pix[i+1], img.Pix[i+2]; max(r, g, b)-min(r, g, b) > 60 {
			count++
		}
	}
	return count
}

// These emoji are in the built-in font. Newer ones come from the system, if it has them.
func TestEmojiAreDrawnInTheirColours(t *testing.T) {
	for name, hasEmoji := range map[string]bool{"Ёжик": false, "Ёжик 🐝": true, "🐝": true, "🇫🇮": true, "❤️": true, "👨‍🚒": true} {
		s := newSurface(View{Width: 200, Height: 40, Scale: 2})
		s.write(name, Point{X: 4, Y: 20}, plainText, Ink)
		if count := colourful(s.Image); count > 30 != hasEmoji {
			t.Errorf("%q has %d coloured pixels", name, count)
		}
	}
}

func TestAFlagIsOneCharacter(t *testing.T) {
	s := newSurface(panel)
	bee, flag := s.width("🐝", plainText), s.width("🇫🇮", plainText)
	if bee < plainText.size || flag != bee {
		t.Errorf("a bee is %v wide and a flag %v", bee, flag)
	}
	if got := s.shorten("🇫🇮🇫🇮🇫🇮🇫🇮", plainText, 2.5*flag+s.width("…", plainText)); got != "🇫🇮🇫🇮…" {
		t.Errorf("four flags are shortened to %q", got)
	}
}
