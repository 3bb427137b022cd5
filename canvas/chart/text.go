package chart

import (
	"image"
	"image/draw"
	"iter"
	"math"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	mapdraw "meshplan/canvas/draw"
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
	found   bool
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
	if mask != nil && found {
		g = glyph{image.NewAlpha(bounds), float64(advance) / 64, true}
		draw.Draw(g.mask, bounds, mask, origin, draw.Src)
	}
	t.glyphs[key] = g
	return g
}

func (t *typeface) has(letter rune) bool { return t.glyph(letter, 0).found }

// characters yields a text character by character, each with its picture if the font lacks it.
func (s *surface) characters(text string, st style, c Colour) iter.Seq2[string, *image.RGBA] {
	foreign := mapdraw.TextStyle{SizePx: s.px(st.size), Bold: st.bold, Colour: c.On(s.theme)}
	return func(yield func(string, *image.RGBA) bool) {
		for character, isForeign := range mapdraw.Characters(text, s.typeface(st).has) {
			var picture *image.RGBA
			if isForeign {
				picture = foreign.Character(character)
			}
			if !yield(character, picture) {
				return
			}
		}
	}
}

// advance is the width of one character in pixels.
func (t *typeface) advance(character string, picture *image.RGBA) (width float64) {
	if picture != nil {
		return float64(picture.Rect.Dx())
	}
	for _, letter := range character {
		width += t.glyph(letter, 0).advance
	}
	return width
}

// width is the width of a line of text in pixels.
func (s *surface) width(text string, st style) float64 {
	face, width := s.typeface(st), 0.0
	for character, picture := range s.characters(text, st, Ink) {
		width += face.advance(character, picture)
	}
	return width
}

// write draws a line of text that starts at at.X and is centred on at.Y.
func (s *surface) write(text string, at Point, st style, c Colour) {
	const halfCapital = 0.35 // of the size
	face, baseline := s.typeface(st), int(math.Round(at.Y+s.px(halfCapital*st.size)))
	x := math.Round(at.X)
	for character, picture := range s.characters(text, st, c) {
		if picture != nil {
			place := picture.Rect.Add(image.Pt(int(math.Round(x)), baseline-int(math.Round(mapdraw.CharacterAscent*s.px(st.size)))))
			shown := place.Intersect(s.clip)
			draw.Draw(s.img, shown, picture, shown.Min.Sub(place.Min), draw.Over)
			x += float64(place.Dx())
			continue
		}
		for _, letter := range character {
			whole := math.Floor(x)
			g := face.glyph(letter, int((x-whole)*phases))
			s.blend(g.mask, g.mask.Rect.Min.Add(image.Pt(int(whole), baseline)), solid(c))
			x += g.advance
		}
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
	face, width, kept := s.typeface(st), s.width("…", st), 0
	for character, picture := range s.characters(text, st, Ink) {
		if width += face.advance(character, picture); width > room {
			break
		}
		kept += len(character)
	}
	return strings.TrimSpace(text[:kept]) + "…"
}
