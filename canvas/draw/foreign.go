package draw

import (
	"image"
	"iter"
	"math"
	"strings"
	"unicode"

	"github.com/go-text/render"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"github.com/rivo/uniseg"
	"golang.org/x/image/math/fixed"
)

// Charts and paper have a text font of their own. What it lacks, such as the emoji in a node's name,
// they set as small pictures: Characters tells which, and TextStyle.Character draws one.

// Characters yields each character of a text as a reader sees it, so that a flag or a family of
// emoji stays whole, and whether it is foreign to a font that has these runes.
func Characters(text string, has func(rune) bool) iter.Seq2[string, bool] {
	lacks := func(r rune) bool { return !has(r) && !unicode.IsSpace(r) && !unicode.IsControl(r) }
	return func(yield func(string, bool) bool) {
		for rest, state := text, -1; rest != ""; {
			var character string
			character, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
			if !yield(character, strings.ContainsFunc(character, lacks)) {
				return
			}
		}
	}
}

// Knows reports whether some font has a rune, which would otherwise be drawn as a box.
func (s TextStyle) Knows(r rune) bool {
	typeLock.Lock()
	defer typeLock.Unlock()
	_, found := s.ResolveFace(r).NominalGlyph(r)
	return found
}

// CharacterAscent is how far below the top of a character's picture its baseline lies, as a share of the size.
const CharacterAscent = 1

var characters = newCache[textKey](512)

// Character draws one character in the window's fonts, an emoji in its own colours. The picture is as
// wide as the character advances, which is zero for one that is invisible. Do not change it.
func (s TextStyle) Character(character string) *image.RGBA {
	const lineHeight, emojiSelector = 1.3, '\ufe0f'
	s.SizePx = math.Round(s.SizePx)
	return characters.get(textKey{character, s}, func() *image.RGBA {
		typeLock.Lock()
		defer typeLock.Unlock()
		runes := []rune(character)
		face := s.ResolveFace(runes[0])
		if _, found := emojiFace().NominalGlyph(runes[0]); found && strings.ContainsRune(character, emojiSelector) {
			face = emojiFace()
		}
		run := shaper.Shape(shaping.Input{
			Text: runes, RunEnd: len(runes), Face: face, Script: language.LookupScript(runes[0]), Size: fixed.I(int(s.SizePx)),
		})
		picture := image.NewRGBA(image.Rect(0, 0, run.Advance.Ceil(), int(math.Ceil(lineHeight*s.SizePx))))
		if !picture.Rect.Empty() {
			pen := render.Renderer{FontSize: float32(s.SizePx), Color: s.Colour}
			pen.DrawShapedRunAt(run, picture, 0, int(CharacterAscent*s.SizePx))
		}
		return picture
	}).Image
}
