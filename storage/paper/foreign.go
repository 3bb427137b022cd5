package paper

import (
	"fmt"
	"image"
	"iter"
	"strings"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"
)

// Foreign splits a text into characters, and gives a picture of each that has runes outside the
// document's font, such as an emoji, if it can. Such a picture's baseline is ForeignSizePx below its top.
type Foreign func(text string, inFont func(rune) bool) iter.Seq2[string, image.Image]

// ForeignSizePx is the type size of a foreign character's picture: 300 dots to the inch in a title.
const ForeignSizePx = 96

// While text is wrapped, a rune of the private use area stands in for each picture.
const firstStandIn, lastStandIn = '\ue000', '\uf8ff'

func isStandIn(r rune) bool { return r >= firstStandIn && r <= lastStandIn }

// invisible runes take no room, alone or in a character that is set in type.
func invisible(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Cf) }

func (d *Document) inFont(r rune) bool {
	glyph, _ := d.font.GlyphIndex(nil, r) // on an error the glyph is 0, which is "missing"

	return r == '\n' || invisible(r) || glyph != 0 && r < 0xFFFD && !unicode.Is(unicode.Co, r) // fpdf takes only the first plane
}

// printable is text in the font's runes and stand-ins. A character with no picture is spelt by its
// number, so that two names which differ only there still differ on paper.
func (d *Document) printable(text string) string {
	if known, found := d.printables[text]; found {
		return known
	}
	var out strings.Builder
	for character, picture := range d.foreign(plainSpaces.Replace(norm.NFC.String(text)), d.inFont) {
		if standIn, found := d.standIn(character, picture); found {
			out.WriteRune(standIn)
			continue
		}
		for _, r := range character {
			switch {
			case invisible(r) || unicode.Is(unicode.Variation_Selector, r):
			case d.inFont(r):
				out.WriteRune(r)
			default:
				fmt.Fprintf(&out, "[U+%04X]", r)
			}
		}
	}
	d.printables[text] = out.String()
	return out.String()
}

var plainSpaces = strings.NewReplacer("\t", " ", "\u202f", "\u00a0")

func (d *Document) standIn(character string, picture image.Image) (r rune, found bool) {
	if r, found := d.standIns[character]; found {
		return r, true
	}
	r = firstStandIn + rune(len(d.glyphs))
	if picture == nil || picture.Bounds().Empty() || r > lastStandIn {
		return 0, false
	}
	d.standIns[character], d.glyphs = r, append(d.glyphs, NewPlot(picture))
	return r, true
}

// pieces yields a printable line as stretches of type, each with the picture that follows it or with nil.
func (d *Document) pieces(line string) iter.Seq2[string, *Picture] {
	return func(yield func(string, *Picture) bool) {
		start := 0
		for i, r := range line {
			if isStandIn(r) {
				if !yield(line[start:i], d.glyphs[r-firstStandIn]) {
					return
				}
				start = i + len(string(r))
			}
		}
		yield(line[start:], nil)
	}
}

// setLine sets a printable line in the style that is in use.
func (d *Document) setLine(x, baseline float64, line string, s Style) {
	mmPerPixel := s.sizeMM() / ForeignSizePx
	for words, glyph := range d.pieces(line) {
		if words != "" {
			d.pdf.Text(x, baseline, words)
		}
		if glyph != nil {
			x += d.widthOf(words, s)
			width, height := float64(glyph.size.X)*mmPerPixel, float64(glyph.size.Y)*mmPerPixel
			d.place(glyph, x, baseline-s.sizeMM(), width, height)
			x += width
		}
	}
}

// forViewer is text that the viewer sets in its own fonts. fpdf makes UTF-16 of at most three bytes at a
// time, so each half of a surrogate pair goes in as three bytes (CESU-8).
func forViewer(text string) string {
	var out []byte
	for _, r := range strings.Join(strings.Fields(text), " ") {
		if high, low := utf16.EncodeRune(r); high != unicode.ReplacementChar {
			for _, half := range []rune{high, low} {
				out = append(out, 0xE0|byte(half>>12), 0x80|byte(half>>6&0x3F), 0x80|byte(half&0x3F))
			}
		} else if !unicode.IsControl(r) {
			out = append(out, string(r)...)
		}
	}
	return string(out)
}
