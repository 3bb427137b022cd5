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
const (
	Light = paint.Light
	Dark  = paint.Dark
	Paper = paint.Paper
)

// The colours of text and of data.
var (
	Accent = paint.Accent
	Ink    = paint.Ink
	Muted  = paint.Muted
	Blue   = paint.Blue
	Orange = paint.Orange
	Green  = paint.Green
	Red    = paint.Red
	Purple = paint.Purple
	Sky    = paint.Sky
	Grey   = paint.Grey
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
