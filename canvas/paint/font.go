package paint

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"log"
	"strings"
	"sync"
	"unicode"

	"fyne.io/fyne/v2"       //nolint:depguard // only for the bytes of its fonts
	"fyne.io/fyne/v2/theme" //nolint:depguard // the same
	"github.com/go-text/render"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/image/math/fixed"
)

// Text is set in the window's own fonts. A face is not safe for two goroutines, hence the lock.
var (
	typeLock    sync.Mutex
	regularFace = faceOf(theme.DefaultTextFont)
	boldFace    = faceOf(theme.DefaultTextBoldFont)
	italicFace  = faceOf(theme.DefaultTextItalicFont)
	symbolFace  = faceOf(theme.DefaultSymbolFont)
	emojiFace   = faceOf(theme.DefaultEmojiFont)
	shaper      shaping.HarfbuzzShaper
	segmenter   shaping.Segmenter // by font, script and direction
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

// Memo keeps the values that were used most recently. It is safe for concurrent use.
type Memo[K comparable, V any] struct{ cache *lru.Cache[K, V] }

// NewMemo returns a memo with room for so many values.
func NewMemo[K comparable, V any](size int) Memo[K, V] {
	cache, _ := lru.New[K, V](size) // fails only for a size under 1
	return Memo[K, V]{cache}
}

// Get returns a key's value, and makes it if it is not kept.
func (m Memo[K, V]) Get(key K, create func() V) V {
	value, found := m.cache.Get(key)
	if !found {
		value = create()
		m.cache.Add(key, value)
	}
	return value
}

// phrase is a text in one weight, at any size.
type phrase struct {
	text         string
	bold, italic bool
}

// ResolveFace falls back, as the window does, to the symbol and emoji fonts and then to the system's.
func (p phrase) ResolveFace(r rune) *font.Face {
	const emojiSelector = "\ufe0f"
	faces := []func() *font.Face{regularFace, symbolFace, emojiFace}
	switch {
	case strings.Contains(p.text, string(r)+emojiSelector):
		faces[0], faces[2] = emojiFace, regularFace
	case p.bold:
		faces[0] = boldFace
	case p.italic:
		faces[0] = italicFace
	}
	for _, face := range faces {
		if _, found := face().NominalGlyph(r); found {
			return face()
		}
	}
	return cmp.Or(systemFonts().ResolveFace(r), regularFace())
}

// Knows reports whether some font has a rune, which would otherwise be drawn as a box.
func Knows(r rune) bool {
	typeLock.Lock()
	defer typeLock.Unlock()
	_, found := phrase{}.ResolveFace(r).NominalGlyph(r)
	return found
}

// setting is a phrase as glyphs, in ems from the start of its baseline.
type setting struct {
	glyphs []placedGlyph
	width  float64
}

type placedGlyph struct {
	glyph
	at    Point
	rings [][]Point // nil for a glyph that has colours of its own
}

type glyph struct {
	face *font.Face
	id   font.GID
}

var (
	settings = NewMemo[phrase, setting](2048)
	outlines = NewMemo[glyph, [][]Point](2048)
)

func (p phrase) set() setting {
	const em = 64 << 6 // any size serves that is fine enough
	if p.text == "" {
		return setting{}
	}
	return settings.Get(p, func() (s setting) {
		// A plain space would take the width that it has in the font before it, which after an emoji is fourfold.
		runes := []rune(p.text)
		for i, r := range runes {
			if unicode.IsSpace(r) || unicode.IsControl(r) {
				runes[i] = '\u2005'
			}
		}
		typeLock.Lock()
		defer typeLock.Unlock()
		for _, run := range segmenter.Split(shaping.Input{Text: runes, RunEnd: len(runes), Size: em}, p) {
			for _, shaped := range shaper.Shape(run).Glyphs {
				g := glyph{run.Face, shaped.GlyphID}
				at := Point{s.width + float64(shaped.XOffset)/em, -float64(shaped.YOffset) / em}
				s.glyphs = append(s.glyphs, placedGlyph{g, at, outlines.Get(g, g.outline)})
				s.width += float64(shaped.Advance) / em
			}
		}
		return s
	})
}

// outline turns a glyph's curves into straight pieces, fine enough for a title on paper.
func (g glyph) outline() [][]Point {
	const pieces = 4
	outline, plain := g.face.GlyphData(g.id).(font.GlyphOutline)
	if !plain {
		return nil
	}
	rings, pen := [][]Point{}, Point{}
	for _, segment := range outline.Segments {
		controls := []Point{pen}
		for _, p := range segment.ArgsSlice() {
			pen = Point{float64(p.X), -float64(p.Y)}.Mul(1 / float64(g.face.Upem()))
			controls = append(controls, pen)
		}
		if segment.Op == opentype.SegmentOpMoveTo || len(rings) == 0 {
			rings = append(rings, nil)
		}
		ring := &rings[len(rings)-1]
		for piece := 1.0; piece < pieces && len(controls) > 2; piece++ {
			*ring = append(*ring, bezier(controls, piece/pieces))
		}
		*ring = append(*ring, pen)
	}
	return rings
}

func bezier(controls []Point, share float64) Point {
	if len(controls) == 1 {
		return controls[0]
	}
	return bezier(controls[:len(controls)-1], share).Toward(bezier(controls[1:], share), share)
}

type sizedGlyph struct {
	glyph
	sizePx int
}

var pictures = NewMemo[sizedGlyph, *image.RGBA](256)

// picture draws a glyph that has colours of its own. Its baseline is sizePx below its top.
func (g sizedGlyph) picture() *image.RGBA {
	return pictures.Get(g, func() *image.RGBA {
		typeLock.Lock()
		defer typeLock.Unlock()
		extents, _ := g.face.GlyphExtents(g.id)
		px := func(units float32) fixed.Int26_6 {
			return fixed.Int26_6(units * float32(64*g.sizePx) / float32(g.face.Upem()))
		}
		shaped := shaping.Glyph{GlyphID: g.id, Width: px(extents.Width), Height: px(extents.Height),
			XBearing: px(extents.XBearing), YBearing: px(extents.YBearing)}
		img := image.NewRGBA(image.Rect(0, 0, 2*g.sizePx, 3*g.sizePx/2))
		pen := render.Renderer{FontSize: float32(g.sizePx), Color: Grey.On(Light)}
		pen.DrawShapedRunAt(shaping.Output{Face: g.face, Glyphs: []shaping.Glyph{shaped}}, img, 0, g.sizePx)
		return img
	})
}
