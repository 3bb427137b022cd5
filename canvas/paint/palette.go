package paint

import (
	"cmp"
	"image/color"
)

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
	Accent    = Colour{0x0B7A75, 0x3CC4BC}
	Ink       = Colour{0x1C2530, 0xE4E8EC}
	Muted     = Colour{0x56616D, 0xA3ADB8}
	Warning   = Colour{0xC2410C, 0xFF8A5C}
	Selection = Colour{0x00A39B, 0x4FE3D9}
	Ghost     = Colour{0x6B7580, 0x97A1AC}
	Mine      = Colour{0xFFD21E, 0xFFD21E} // behind the user's own node
	Panel     = Colour{0xF7F8FA, 0x1B1F24}
	Card      = Colour{0xFFFFFF, 0x1B1F24}
	Halo      = Colour{0xFFFFFF, 0x12161A}
	Rule      = Colour{0xCFD5DA, 0x343B44}
	Tint      = Colour{0xEEF4F4, 0x242930}
	Land      = Colour{0xE9E7E1, 0x262B31} // of which nothing is known
)

// The colours of links. They differ in lightness as well as hue, so they hold in sunlight and on a monochrome printer.
var (
	Solid       = Colour{0x0A5DB0, 0x5CB1FF}
	Marginal    = Colour{0xE07B00, 0xFFB02E}
	Unlikely    = Colour{0xA8231A, 0xF0665B}
	Undecrypted = Colour{0x9B2FC9, 0xD08CFF}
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

// On returns the colour as it is drawn in a theme.
func (c Colour) On(theme Theme) color.NRGBA {
	c = cmp.Or(c, Accent)
	if theme == Dark {
		return RGB(c.Dark)
	}
	return RGB(c.Light)
}

// RGB makes an opaque colour from 0xRRGGBB.
func RGB(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xFF}
}

// Legible returns the colour of text that is written on a fill.
func Legible(fill color.NRGBA) Colour {
	if 299*int(fill.R)+587*int(fill.G)+114*int(fill.B) > 138_000 {
		return Colour{Ink.Light, Ink.Light}
	}
	return Colour{0xFFFFFF, 0xFFFFFF}
}
