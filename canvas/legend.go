package canvas

import (
	"image"
	"image/color"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// Legend explains one layer's colours.
type Legend struct {
	Title   string
	Entries []LegendEntry
}

// LegendEntry is a label beside a sample: a stroke or a symbol if either is set, else a patch of Colour.
type LegendEntry struct {
	Label  string
	Colour color.NRGBA
	Stroke draw.Stroke // in display units
	Arrow  bool        // on the stroke
	Symbol draw.Symbol // in display units
	Badge  string      // a digit on the symbol
}

const legendRowUnits = 16

// legendItem is a title or an entry, at its place in the legend.
type legendItem struct {
	entry    *LegendEntry // nil for a title
	label    *draw.Texture
	samplePx int
	at       image.Point
}

func (it legendItem) widthPx() int { return it.samplePx + it.label.Image.Rect.Dx() }

// setLegends flows legends into as few lines as keep each that has a title together, and returns the size of them all.
func setLegends(legends []Legend, theme *Theme, camera Camera) (items []legendItem, size image.Point) {
	px := func(units float64) int { return int(units * camera.Scale) }
	plain := draw.TextStyle{SizePx: 10.5 * camera.Scale, Colour: theme.Text}
	title := draw.TextStyle{SizePx: 10.5 * camera.Scale, Colour: theme.Muted, Bold: true}
	gap := px(4)
	at := image.Pt(gap, px(1))
	makeRoom := func(widthPx int) {
		if at.X > gap && at.X+widthPx > camera.Size.X {
			at = image.Pt(gap, at.Y+px(legendRowUnits))
		}
	}
	for _, legend := range legends {
		if legend.Title == "" && len(legend.Entries) == 0 {
			continue
		}
		first, widthPx := len(items), 0
		if legend.Title != "" {
			items = append(items, legendItem{label: title.Texture(legend.Title)})
		}
		for i, e := range legend.Entries {
			item := legendItem{entry: &legend.Entries[i], label: plain.Texture(e.Label), samplePx: px(e.sampleWidth())}
			items = append(items, item)
		}
		for _, it := range items[first:] {
			widthPx += it.widthPx() + gap
		}
		if legend.Title != "" {
			makeRoom(widthPx)
		}
		for i := first; i < len(items); i++ {
			makeRoom(items[i].widthPx())
			items[i].at = at
			at.X += items[i].widthPx() + gap
			size = image.Pt(max(size.X, at.X), at.Y+px(legendRowUnits+1))
		}
		at.X += 2 * gap
	}
	return items, size
}

// drawLegends sets legends at the foot of the map, where they hide least, and returns their height.
func drawLegends(p *Pen, legends []Legend) (heightPx int) {
	items, size := setLegends(legends, p.Theme, p.Camera)
	card := image.Rectangle{Max: size}.Add(image.Pt(0, p.Camera.Size.Y-size.Y))
	p.List.Rect(card, draw.Fade(p.Theme.Card, 0.88))
	for _, it := range items {
		corner := it.at.Add(card.Min)
		if it.entry != nil {
			drawSample(p, *it.entry, draw.At(corner).Add(draw.Point{X: float64(it.samplePx) / 2, Y: p.Px(8.5)}))
		}
		p.List.Sprite(it.label, corner.Add(image.Pt(it.samplePx, 0)), draw.White)
	}
	return size.Y
}

// coverLegend explains the layer of land cover, if that is on.
func coverLegend(m *ground.Map, camera Camera) []Legend {
	if m == nil || !m.Cover {
		return nil
	}
	if !m.ShowsCover(camera.grain()) {
		return []Legend{{Title: i18n.T("Zoom in to see the land cover")}}
	}
	legend := Legend{Title: i18n.T("Land cover")}
	for _, cover := range []terrain.Cover{terrain.Bare, terrain.Trees, terrain.Built, terrain.Water, terrain.UnknownCover} {
		legend.Entries = append(legend.Entries, LegendEntry{Label: coverNames[cover].String(), Colour: m.CoverColour(cover)})
	}
	return []Legend{legend}
}

var coverNames = [...]i18n.Msg{
	terrain.Bare: i18n.Msg("Bare"), terrain.Trees: i18n.Msg("Trees"), terrain.Built: i18n.Msg("Built-up"),
	terrain.Water: i18n.Msg("Water"), terrain.UnknownCover: i18n.Msg("Hatched: not mapped"),
}

func (e LegendEntry) sampleWidth() float64 {
	if e.Stroke.Width > 0 || e.Badge != "" {
		return 18
	}
	return 13
}

func drawSample(p *Pen, e LegendEntry, centre draw.Point) {
	half := draw.Point{X: p.Px(e.sampleWidth()/2 - 1)}
	switch {
	case e.Stroke.Width > 0:
		p.List.Line(centre.Sub(half), centre.Add(half), p.Scaled(e.Stroke))
		if e.Arrow {
			p.List.Chevron(centre.Add(half.Mul(0.35)), half, p.Px(6), p.Scaled(e.Stroke))
		}
	case e.Badge != "":
		p.badge(centre, e.Badge, e.Symbol.Fill)
	case e.Symbol.RadiusPx > 0:
		e.Symbol.RadiusPx, e.Symbol.RimPx = p.Px(e.Symbol.RadiusPx*0.8), p.Px(e.Symbol.RimPx*0.8)
		p.List.Symbol(centre, e.Symbol)
	default:
		half.Y = p.Px(5.5)
		p.List.Rect(image.Rectangle{centre.Sub(half).Round(), centre.Add(half).Round()}, e.Colour)
	}
}
