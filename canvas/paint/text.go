package paint

import (
	"image"
	"image/color"
	"image/draw"
	"iter"
	"math"
	"strings"

	"github.com/rivo/uniseg"
)

// TextStyle is the look of a line of text.
type TextStyle struct {
	SizePx       float64
	Bold, Italic bool
	Colour, Halo color.NRGBA // only a Label has a halo
	TurnDeg      float64     // clockwise
}

// HalfCapital is how far the middle of a line of text lies above its baseline, as a share of the size.
const HalfCapital = 0.36

func (t TextStyle) set(text string) setting { return phrase{text, t.Bold, t.Italic}.set() }

// Width is how far a text advances, in pixels.
func (t TextStyle) Width(text string) float64 { return t.set(text).width * t.SizePx }

// Characters yields each character of a text as a reader sees it, so that a flag or a family of emoji stays whole.
func Characters(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		characters := uniseg.NewGraphemes(text)
		for characters.Next() {
			if !yield(characters.Str()) {
				return
			}
		}
	}
}

// Shorten cuts a text to a width in pixels, ending it with an ellipsis.
func (t TextStyle) Shorten(text string, room float64) string {
	if t.Width(text) <= room {
		return text
	}
	width, kept := t.Width("…"), 0
	for character := range Characters(text) {
		width += t.Width(character)
		if width > room {
			break
		}
		kept += len(character)
	}
	return strings.TrimSpace(text[:kept]) + "…"
}

// Along is one pixel in the direction of writing.
func (t TextStyle) Along() Point {
	sin, cos := math.Sincos(t.TurnDeg * math.Pi / 180)
	return Point{cos, sin}
}

// turned moves from a point along and across the direction of writing.
func turned(from, along, by Point) Point {
	return Point{from.X + by.X*along.X - by.Y*along.Y, from.Y + by.X*along.Y + by.Y*along.X}
}

// Write draws a text from the start of its baseline.
func (s *Surface) Write(text string, start Point, style TextStyle) {
	along := style.Along().Mul(style.SizePx)
	for _, g := range style.set(text).glyphs {
		origin := turned(start, along, g.at)
		for _, ring := range g.rings {
			from := turned(origin, along, ring[len(ring)-1])
			for _, p := range ring {
				to := turned(origin, along, p)
				s.edge(from, to)
				from = to
			}
		}
		if sizePx := int(style.SizePx + 0.5); g.rings == nil && sizePx > 0 {
			picture, corner := sizedGlyph{g.glyph, sizePx}.picture(), origin.Round().Sub(image.Pt(0, sizePx))
			shown := picture.Rect.Add(corner).Intersect(s.Clip)
			draw.Draw(s.Image, shown, picture, shown.Min.Sub(corner), draw.Over)
		}
	}
	s.Fill(style.Colour)
}

func (t TextStyle) haloPx() int { return int(math.Ceil(math.Round(t.SizePx) / 7)) }

// Size is the size of a Label, found without drawing it.
func (t TextStyle) Size(text string) image.Point {
	width, height := t.Width(text)+1+2*float64(t.haloPx()), math.Floor(1.25*t.SizePx)+2*float64(t.haloPx())
	along := t.Along()
	cos, sin := math.Abs(along.X), math.Abs(along.Y)
	return image.Pt(int(width*cos+height*sin), int(width*sin+height*cos))
}

// Label returns a text drawn on its halo, in the middle of a clear picture.
func (t TextStyle) Label(text string) *image.RGBA {
	letters := image.NewRGBA(image.Rectangle{Max: t.Size(text)})
	middle := Point{float64(letters.Rect.Dx()) / 2, float64(letters.Rect.Dy()) / 2}
	start := turned(middle, t.Along(), Point{-t.Width(text) / 2, HalfCapital * t.SizePx})
	On(letters).Write(text, Point{math.Round(start.X), math.Round(start.Y)}, t) // a whole baseline is a sharp one
	if t.Halo.A == 0 {
		return letters
	}
	label := image.NewRGBA(letters.Rect)
	halo := spread(letters, t.haloPx())
	draw.DrawMask(label, label.Rect, image.NewUniform(t.Halo), image.Point{}, halo, image.Point{}, draw.Src)
	draw.Draw(label, label.Rect, letters, image.Point{}, draw.Over)
	return label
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
