package draw

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	imagedraw "image/draw"
	"io"
	"log"
	"math"
	"strings"
	"sync"

	"fyne.io/fyne/v2"       //nolint:depguard // only for the bytes of its fonts
	"fyne.io/fyne/v2/theme" //nolint:depguard // the same
	"github.com/go-text/render"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/math/fixed"
)

// TextStyle is the look of a label.
type TextStyle struct {
	SizePx       float64
	Bold         bool
	Colour, Halo color.NRGBA
}

type textKey struct {
	text  string
	style TextStyle
}

// The map uses the window's own fonts. A face is not safe for two goroutines, hence the lock.
var (
	typeLock    sync.Mutex
	regularFace = faceOf(theme.DefaultTextFont)
	boldFace    = faceOf(theme.DefaultTextBoldFont)
	emojiFace   = faceOf(theme.DefaultEmojiFont)
	shaper      shaping.HarfbuzzShaper
	segmenter   shaping.Segmenter // by font, script and direction
	labels      = newCache[textKey](4096)
)

var systemFonts = sync.OnceValue(func() *fontscan.FontMap {
	fonts := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = fonts.UseSystemFonts("") // without them a rare letter shows as a box
	fonts.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif, fontscan.Emoji}})
	return fonts
})

func faceOf(resource func() fyne.Resource) func() *font.Face {
	return sync.OnceValue(func() *font.Face {
		face, err := font.ParseTTF(bytes.NewReader(resource().Content()))
		if err != nil {
			panic(err) // built in
		}
		return face
	})
}

// cache keeps the textures that were drawn most recently.
type cache[K comparable] struct{ *lru.Cache[K, *Texture] }

func newCache[K comparable](size int) cache[K] {
	c, _ := lru.New[K, *Texture](size) // fails only for a size under 1
	return cache[K]{c}
}

func (c cache[K]) get(key K, paint func() *image.RGBA) *Texture {
	t, found := c.Get(key)
	if !found {
		t = NewTexture(paint())
		c.Add(key, t)
	}
	return t
}

// ResolveFace falls back, as the window does, to the emoji font and then to the system's fonts.
func (s TextStyle) ResolveFace(r rune) *font.Face {
	face := regularFace()
	if s.Bold {
		face = boldFace()
	}
	if _, found := face.NominalGlyph(r); found {
		return face
	}
	if _, found := emojiFace().NominalGlyph(r); found {
		return emojiFace()
	}
	return cmp.Or(systemFonts().ResolveFace(r), face)
}

func (s TextStyle) haloPx() int { return int(math.Ceil(s.SizePx / 7)) }

// Size is the size of a label's texture, found without drawing it.
func (s TextStyle) Size(text string) image.Point {
	s.SizePx = math.Round(s.SizePx) // the shaper knows only whole sizes
	typeLock.Lock()
	defer typeLock.Unlock()
	width := 0.0
	for _, r := range text {
		face := s.ResolveFace(r)
		glyph, _ := face.NominalGlyph(r)
		width += float64(face.HorizontalAdvance(glyph)) / float64(face.Upem())
	}
	return image.Pt(int(width*s.SizePx)+1+2*s.haloPx(), int(1.25*s.SizePx)+2*s.haloPx())
}

// Texture returns the text drawn on its halo.
func (s TextStyle) Texture(text string) *Texture {
	s.SizePx = math.Round(s.SizePx)
	return labels.get(textKey{text, s}, func() *image.RGBA {
		// A plain space would take the width that it has in the font before it, which after an emoji is fourfold.
		letters, runes := image.NewRGBA(image.Rectangle{Max: s.Size(text)}), []rune(strings.ReplaceAll(text, " ", "\u2005"))
		typeLock.Lock()
		defer typeLock.Unlock()
		pen, x := render.Renderer{FontSize: float32(s.SizePx), PixScale: 1, Color: s.Colour}, s.haloPx()
		for _, run := range segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes), Size: fixed.Int26_6(s.SizePx * 64)}, s) {
			x = pen.DrawShapedRunAt(shaper.Shape(run), letters, x, s.haloPx()+int(0.98*s.SizePx))
		}
		if s.Halo.A == 0 {
			return letters
		}
		label := image.NewRGBA(letters.Rect)
		imagedraw.DrawMask(label, label.Rect, image.NewUniform(s.Halo), image.Point{}, spread(letters, s.haloPx()), image.Point{}, imagedraw.Src)
		imagedraw.Draw(label, label.Rect, letters, image.Point{}, imagedraw.Over)
		return label
	})
}

// spread returns the shape of the letters grown by a radius, with a soft edge.
func spread(letters *image.RGBA, radius int) *image.Alpha {
	grown := image.NewAlpha(letters.Rect)
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			weight := int(512 * min(float64(radius)+0.45-math.Hypot(float64(dx), float64(dy)), 1))
			area := letters.Rect.Intersect(letters.Rect.Add(image.Pt(dx, dy)))
			for y := area.Min.Y; y < area.Max.Y && weight > 0; y++ {
				from, to := letters.Pix[letters.PixOffset(area.Min.X-dx, y-dy):], grown.Pix[grown.PixOffset(area.Min.X, y):]
				for x := range area.Dx() {
					to[x] = max(to[x], uint8(min(int(from[4*x+3])*weight/256, weight/2, 255)))
				}
			}
		}
	}
	return grown
}
