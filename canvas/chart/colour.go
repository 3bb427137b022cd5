package chart

import "image/color"

// Theme is the ground that a picture is drawn on.
type Theme uint8

// The window's two themes, and white paper.
const (
	Light Theme = iota
	Dark
	Paper
)

// Colour is a colour for each kind of ground, as 0xRRGGBB. The zero Colour is Accent.
type Colour struct {
	Light, Dark uint32
}

// The colours of text and furniture.
var (
	Accent = Colour{0x0B7A75, 0x3CC4BC}
	Ink    = Colour{0x1C2530, 0xE4E8EC}
	Muted  = Colour{0x5A6572, 0x9CA6B2}
)

// The colours of data, after Okabe and Ito: they stay apart under every common colour blindness.
var (
	Blue   = Colour{0x0072B2, 0x4A9FE3}
	Orange = Colour{0xDB9000, 0xF0B030}
	Green  = Colour{0x009E73, 0x2FC497}
	Red    = Colour{0xC84B00, 0xFF8347}
	Purple = Colour{0xBE6599, 0xDD92BD}
	Sky    = Colour{0x56B4E9, 0x9AD6F7}
	Grey   = Colour{0x8A949F, 0x77828E}
)

// Palette returns the colour of the series with this index. It repeats after seven.
func Palette(index int) Colour {
	palette := [...]Colour{Blue, Orange, Green, Red, Purple, Sky, Grey}
	return palette[index%len(palette)]
}

// On returns the colour as it is drawn in a theme.
func (c Colour) On(theme Theme) color.NRGBA {
	if c == (Colour{}) {
		c = Accent
	}
	rgb := c.Light
	if theme == Dark {
		rgb = c.Dark
	}
	return color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 0xFF}
}

// legibleOn returns the colour of text written on a fill of this colour.
func (c Colour) legibleOn(theme Theme) Colour {
	fill := c.On(theme)
	if luma, _ := color.GrayModel.Convert(fill).(color.Gray); luma.Y > 135 {
		return Colour{Ink.Light, Ink.Light}
	}
	return Colour{0xFFFFFF, 0xFFFFFF}
}

func (t Theme) background() Colour {
	if t == Paper {
		return Colour{Light: 0xFFFFFF}
	}
	return Colour{0xF7F8FA, 0x1B1F24}
}
