package canvas

import (
	"image/color"

	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model/lora"
)

// Theme is the map's colours. Those that carry meaning differ in lightness as well as hue, and the
// lines differ in width and dash too, so they hold in sunlight and for colour-blind eyes.
type Theme struct {
	Dark                                   bool
	Background, Card, Text, Muted, Halo    color.NRGBA
	Accent, Selection, Warning             color.NRGBA
	Client, Router, Ghost, Mine            color.NRGBA
	Solid, Marginal, Unlikely, Undecrypted color.NRGBA
}

// Light and Dark are the two themes.
var (
	Light = themeOn(paint.Light)
	Dark  = themeOn(paint.Dark)
)

func themeOn(t paint.Theme) *Theme {
	return &Theme{
		Dark:       t == paint.Dark,
		Background: paint.Land.On(t), Card: paint.Card.On(t), Halo: paint.Halo.On(t),
		Text: paint.Ink.On(t), Muted: paint.Muted.On(t),
		Accent: paint.Accent.On(t), Selection: paint.Selection.On(t), Warning: paint.Warning.On(t),
		Client: paint.Ink.On(t), Router: paint.Accent.On(t), Ghost: paint.Ghost.On(t), Mine: paint.Mine.On(t),
		Solid: paint.Solid.On(t), Marginal: paint.Marginal.On(t), Unlikely: paint.Unlikely.On(t),
		Undecrypted: paint.Undecrypted.On(t),
	}
}

// Paint is the palette's name for the theme.
func (t *Theme) Paint() paint.Theme {
	if t.Dark {
		return paint.Dark
	}
	return paint.Light
}

// mineUnits is the radius of the disc behind the user's own node.
const mineUnits = 12

func (t *Theme) mineSymbol(scale float64) draw.Symbol {
	return draw.Symbol{RadiusPx: mineUnits * scale, RimPx: 1.5 * scale, Fill: t.Mine, Rim: Light.Text}
}

// originSymbol is the ghost that a moved node leaves.
func (t *Theme) originSymbol(scale float64) draw.Symbol {
	return draw.Symbol{Shape: draw.Cross, RadiusPx: 4.5 * scale, RimPx: 1.2 * scale, Fill: t.Ghost, Rim: t.Halo}
}

func (t *Theme) boxStroke(opacity float64) draw.Stroke {
	return draw.Stroke{Colour: draw.Fade(t.Muted, opacity), Width: 1, Dash: 3}
}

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
