package chart

import "meshplan/canvas/paint"

// A chart's colours are the program's one palette.
type (
	// Theme is the ground that a picture is drawn on.
	Theme = paint.Theme
	// Colour is a colour for each kind of ground. The zero Colour is Accent.
	Colour = paint.Colour
)

// The window's two themes, and white paper.
const Light, Dark, Paper = paint.Light, paint.Dark, paint.Paper

// The colours of text and of data.
var (
	Accent, Ink, Muted, Grey = paint.Accent, paint.Ink, paint.Muted, paint.Grey
	Blue, Orange, Green      = paint.Blue, paint.Orange, paint.Green
	Red, Purple, Sky         = paint.Red, paint.Purple, paint.Sky
)

// Palette returns the colour of the series with this index. It repeats after seven.
func Palette(index int) Colour {
	palette := [...]Colour{Blue, Orange, Green, Red, Purple, Sky, Grey}
	return palette[index%len(palette)]
}

func background(theme Theme) Colour {
	if theme == Paper {
		return paint.Card
	}
	return paint.Panel
}
