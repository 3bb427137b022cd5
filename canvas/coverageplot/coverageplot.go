// Package coverageplot gives a coverage map its colours and its legend.
package coverageplot

import (
	"image"
	"image/color"
	"math"
	"slices"
	"sync"

	"meshplan/canvas/draw"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// Class is one entry of a legend: the cells that are drawn in one colour.
type Class struct {
	Label  func() string // in the language of the moment
	Colour color.NRGBA
	From   float32 // the least value
}

// UnknownClass is the class of cells whose terrain is missing.
func UnknownClass() Class {
	return Class{Label: i18n.Msg("Unknown: no terrain").String, Colour: unknownGrey, From: float32(math.Inf(-1))}
}

// Plot is a map with a legend entry for each of its classes.
type Plot struct {
	*coverage.Map
	Legend []Class

	drawn func() drawing
}

// drawing is what the window's map needs. A command that writes only a file never makes it.
type drawing struct {
	texture *draw.Texture
	rim     []arc
}

// New colours a map.
func New(m *coverage.Map) *Plot {
	p := &Plot{Map: m}
	for i, class := range m.Classes[:len(m.Classes)-1] {
		p.Legend = append(p.Legend, Class{Label: p.label(i), Colour: p.colour(i), From: class.From})
	}
	p.recolour()
	p.Legend = append(p.Legend, UnknownClass())
	p.drawn = sync.OnceValue(func() drawing { return drawing{texture: p.texture(), rim: rim(m)} })
	return p
}

// Prepare does ahead, away from the window's goroutine, the work that showing the map needs.
func (p *Plot) Prepare() { p.drawn() }

func (p *Plot) label(index int) func() string {
	from, above := p.Classes[index].From, p.Classes[max(index-1, 0)].From
	say := func(text i18n.Msg, args ...any) func() string { return func() string { return text.Format(args...) } }
	switch quantity := p.Request.Quantity; {
	case quantity == coverage.BestServer:
		return p.Sites[index].Node.Label
	case quantity == coverage.Chance:
		return func() string { return chanceLabel(index, float64(from), float64(above)) }
	case quantity == coverage.NodesHeard && index == 0:
		return say(i18n.Msg("%d or more"), int(from))
	case quantity == coverage.NodesHeard:
		return say(i18n.Msg("%d nodes"), int(from))
	case quantity == coverage.Signal && index == 0:
		return say(i18n.Msg("%d dBm or more"), int(from))
	case math.IsInf(float64(from), -1):
		return say(i18n.Msg("below %d dBm, still received"), int(above))
	case quantity == coverage.Signal:
		return say(i18n.Msg("%d to %d dBm"), int(from), int(above))
	case index == 0:
		return say(i18n.Msg("%d dB or more: solid"), int(from))
	}
	byGrade := map[link.Grade]i18n.Msg{
		link.Solid: i18n.Msg("%d to %d dB: solid"), link.Marginal: i18n.Msg("%d to %d dB: marginal"),
		link.Unlikely: i18n.Msg("%d to %d dB: not covered"),
	}
	return say(byGrade[link.GradeOf(float64(from))], int(from), int(above))
}

func chanceLabel(index int, from, above float64) string {
	grade := []link.Grade{link.Solid, link.Marginal, link.Unlikely}[index].Label().String()
	if index == 0 {
		return i18n.T("%s: %s or more", grade, i18n.Chance(from))
	}
	return i18n.T("%s: %d to %s", grade, int(math.Round(100*from)), i18n.Chance(above))
}

// Image draws the map with a pixel for each cell, transparent where there is no class.
func (p *Plot) Image() *image.Paletted {
	palette, shades := color.Palette{color.NRGBA{}}, []uint8{0}
	for _, class := range p.Legend {
		if !slices.Contains(palette, color.Color(class.Colour)) {
			palette = append(palette, class.Colour)
		}
		shades = append(shades, uint8(slices.Index(palette, color.Color(class.Colour))))
	}
	picture := image.NewPaletted(image.Rectangle{Max: p.Rect.Size()}, palette)
	for i := range picture.Pix {
		picture.Pix[i] = shades[p.Class(i)-coverage.NoClass]
	}
	return picture
}

// Possible is false for a class that no cell can be in: one of more nodes than are mapped, any where
// nothing is known, and the unknown where all is.
func (p *Plot) Possible(index int) bool {
	class := p.Classes[index]
	if class.Unknown {
		return class.AreaKm2 > 0
	}
	return p.Cells > 0 && (p.Request.Quantity != coverage.NodesHeard || int(class.From) <= len(p.Sites))
}
