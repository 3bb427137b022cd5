package canvas

import (
	"image/color"

	"meshplan/canvas/draw"
	"meshplan/model/lora"
)

// Theme is the map's colours. Those that carry meaning differ in lightness as well as hue, and the
// lines differ in width and dash too, so they hold in sunlight and for colour-blind eyes.
type Theme struct {
	Dark                                   bool
	Background, Card, Text, Muted, Halo    color.NRGBA
	Accent, Selection, Warning             color.NRGBA
	Client, Router, Ghost                  color.NRGBA
	Solid, Marginal, Unlikely, Undecrypted color.NRGBA
}

// Light and Dark are the two themes.
var (
	Light = &Theme{
		Background: draw.RGB(0xE9E7E1), Card: draw.RGB(0xFFFFFF), Text: draw.RGB(0x1C2530), Muted: draw.RGB(0x56616D), Halo: draw.RGB(0xFFFFFF),
		Accent: draw.RGB(0x0B7A75), Selection: draw.RGB(0x00A39B), Warning: draw.RGB(0xC2410C),
		Client: draw.RGB(0x27323F), Router: draw.RGB(0x0B7A75), Ghost: draw.RGB(0x6B7580),
		Solid: draw.RGB(0x0A5DB0), Marginal: draw.RGB(0xE07B00), Unlikely: draw.RGB(0xA8231A), Undecrypted: draw.RGB(0x9B2FC9),
	}
	Dark = &Theme{
		Dark:       true,
		Background: draw.RGB(0x262B31), Card: draw.RGB(0x1B1F24), Text: draw.RGB(0xE4E8EC), Muted: draw.RGB(0xA3ADB8), Halo: draw.RGB(0x12161A),
		Accent: draw.RGB(0x3CC4BC), Selection: draw.RGB(0x4FE3D9), Warning: draw.RGB(0xFF8A5C),
		Client: draw.RGB(0xE4E8EC), Router: draw.RGB(0x3CC4BC), Ghost: draw.RGB(0x97A1AC),
		Solid: draw.RGB(0x5CB1FF), Marginal: draw.RGB(0xFFB02E), Unlikely: draw.RGB(0xF0665B), Undecrypted: draw.RGB(0xD08CFF),
	}
)

// RoleShape is the symbol of a role.
func RoleShape(role lora.Role) draw.Shape {
	switch role {
	case lora.Router:
		return draw.Triangle
	case lora.RouterLate:
		return draw.TriangleDown
	case lora.ClientBase:
		return draw.Square
	case lora.ClientMute:
		return draw.Diamond
	case lora.Client:
		return draw.Circle
	default:
		return draw.Hexagon
	}
}

// NodeSymbol is the marker of a node with this role, at a display scale. One that is off is a hollow ghost.
func (t *Theme) NodeSymbol(role lora.Role, on bool, scale float64) draw.Symbol {
	s := draw.Symbol{Shape: RoleShape(role), RadiusPx: 5.5 * scale, RimPx: 1.6 * scale, Fill: t.Client, Rim: t.Halo}
	switch {
	case !on:
		s.RadiusPx, s.RimPx, s.Fill, s.Rim = 3.4*scale, 1.2*scale, draw.Fade(t.Halo, 0.55), t.Ghost
	case role.IsRouter():
		s.RadiusPx, s.Fill = 6.5*scale, t.Router
	}
	return s
}
