package chart

import (
	"image"
	"image/draw"
	"math"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// style is a size of type, in display units, and its weight.
type style struct {
	size float64
	bold bool
}

var (
	plainText = style{size: 12}
	boldText  = style{size: 12, bold: true}
	titleText = style{size: 13.5, bold: true}
)

// lineHeight is the height of a line of text, in display units.
const lineHeight = 15

// phases is the number of places within a pixel at which a glyph may start.
const phases = 4

type glyph struct {
	mask    *image.Alpha // its bounds are relative to the pen
	advance float64
}

type glyphKey struct {
	letter rune
	phase  int
}

// typeface is a font at one size in pixels, with the glyphs drawn so far.
type typeface struct {
	mu     sync.Mutex
	face   font.Face
	glyphs map[glyphKey]glyph
}

var typefaces struct {
	sync.Mutex
	byStyle map[style]*typeface
}

func (s *surface) typeface(st style) *typeface {
	st.size = math.Round(s.px(st.size)*4) / 4 // so that a changing scale makes few of them
	typefaces.Lock()
	defer typefaces.Unlock()
	if typefaces.byStyle == nil {
		typefaces.byStyle = map[style]*typeface{}
	}
	if typefaces.byStyle[st] == nil {
		typefaces.byStyle[st] = newTypeface(st)
	}
	return typefaces.byStyle[st]
}

func newTypeface(st style) *typeface {
	file := liberationsansregular.TTF
	if st.bold {
		file = liberationsansbold.TTF
	}
	parsed, _ := opentype.Parse(file) // the file is built in, and every test draws with it
	face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: st.size, DPI: 72})
	return &typeface{face: face, glyphs: map[glyphKey]glyph{}}
}

func (t *typeface) glyph(letter rune, phase int) glyph {
	t.mu.Lock()
	defer t.mu.Unlock()
	key := glyphKey{letter, phase}
	g, known := t.glyphs[key]
	if known {
		return g
	}
	if unicode.IsSpace(letter) {
		letter = ' '
	}
	bounds, mask, origin, advance, found := t.face.Glyph(fixed.Point26_6{X: fixed.Int26_6(phase * 64 / phases)}, letter)
	g.mask = &image.Alpha{}
	if mask != nil && (found || unicode.IsLetter(letter)) { // a letter that the font lacks shows as a box; an emoji is left out
		g = glyph{image.NewAlpha(bounds), float64(advance) / 64}
		draw.Draw(g.mask, bounds, mask, origin, draw.Src)
	}
	t.glyphs[key] = g
	return g
}

// width is the width of a line of text in pixels.
func (s *surface) width(text string, st style) float64 {
	face, width := s.typeface(st), 0.0
	for _, letter := range text {
		width += face.glyph(letter, 0).advance
	}
	return width
}

// write draws a line of text that starts at at.X and is centred on at.Y.
func (s *surface) write(text string, at Point, st style, c Colour) {
	const halfCapital = 0.35 // of the size
	face, baseline := s.typeface(st), int(math.Round(at.Y+s.px(halfCapital*st.size)))
	x := math.Round(at.X)
	for _, letter := range text {
		whole := math.Floor(x)
		g := face.glyph(letter, int((x-whole)*phases))
		s.blend(g.mask, g.mask.Rect.Min.Add(image.Pt(int(whole), baseline)), solid(c))
		x += g.advance
	}
}

// writeCentred draws a line of text around a point.
func (s *surface) writeCentred(text string, at Point, st style, c Colour) {
	s.write(text, Point{at.X - s.width(text, st)/2, at.Y}, st, c)
}

// shorten cuts text to a width in pixels, ending it with an ellipsis.
func (s *surface) shorten(text string, st style, room float64) string {
	if s.width(text, st) <= room {
		return text
	}
	face, width := s.typeface(st), s.width("…", st)
	for i, letter := range text {
		if width += face.glyph(letter, 0).advance; width > room {
			return strings.TrimSpace(text[:i]) + "…"
		}
	}
	return text
}
