package canvas

import (
	"image"
	"image/color"
	"slices"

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

const (
	legendRowUnits = 16
	legendGapUnits = 4
	// foldedRows is as much of a laptop's map as the legend may hide.
	foldedRows = 2
)

func legendHeightPx(rows int, scale float64) int {
	return rows*int(legendRowUnits*scale) + 2*int(scale)
}

// legendItem is a title or an entry, at its place in the legend.
type legendItem struct {
	entry    *LegendEntry // nil for a title
	label    *draw.Texture
	samplePx int
	row, x   int
}

func (it legendItem) widthPx() int { return it.samplePx + it.label.Image.Rect.Dx() }

// legendSetting is all the legends of a frame, set in lines.
type legendSetting struct {
	items []legendItem
	size  image.Point
}

// setLegends sets legends, the most important first. Folded, they lose what does not fit in foldedRows, and say so.
func setLegends(legends []Legend, theme *Theme, camera Camera, folded bool) legendSetting {
	title := draw.TextStyle{SizePx: 10.5 * camera.Scale, Colour: theme.Muted, Bold: true}
	plain := draw.TextStyle{SizePx: title.SizePx, Colour: theme.Text}
	var groups [][]legendItem
	for _, legend := range legends {
		var group []legendItem
		if legend.Title != "" {
			group = append(group, legendItem{label: title.Texture(legend.Title)})
		}
		for i, e := range legend.Entries {
			samplePx := int(e.sampleWidth() * camera.Scale)
			group = append(group, legendItem{entry: &legend.Entries[i], label: plain.Texture(e.Label), samplePx: samplePx})
		}
		if len(group) > 0 {
			groups = append(groups, group)
		}
	}
	tooTall := func(s legendSetting) bool { return folded && s.size.Y > legendHeightPx(foldedRows, camera.Scale) }
	setting := flowLegends(groups, camera, true)
	if tooTall(setting) {
		setting = flowLegends(groups, camera, false)
	}
	for tooTall(setting) {
		groups = withoutLastEntry(groups)
		more := []legendItem{{label: title.Texture(i18n.T("More…"))}}
		setting = flowLegends(append(slices.Clip(groups), more), camera, false)
	}
	return setting
}

// withoutLastEntry takes the last item away, and with it a title that is left alone.
func withoutLastEntry(groups [][]legendItem) [][]legendItem {
	last := len(groups) - 1
	left := groups[last][:len(groups[last])-1]
	if len(left) == 0 || left[len(left)-1].entry == nil {
		return groups[:last]
	}
	return append(groups[:last], left)
}

// flowLegends fills lines from left to right. With together, a group that has a title starts a new line rather than be broken.
func flowLegends(groups [][]legendItem, camera Camera, together bool) (s legendSetting) {
	gap := int(legendGapUnits * camera.Scale)
	row, x := 0, gap
	makeRoom := func(widthPx int) {
		if x > gap && x+widthPx > camera.Size.X {
			row, x = row+1, gap
		}
	}
	for _, group := range groups {
		if group[0].entry == nil {
			kept, widthPx := group, -gap
			if !together {
				kept = group[:min(len(group), 2)]
			}
			for _, it := range kept {
				widthPx += it.widthPx() + gap
			}
			makeRoom(widthPx)
		}
		for _, it := range group {
			makeRoom(it.widthPx())
			it.row, it.x = row, x
			x += it.widthPx() + gap
			s.items, s.size = append(s.items, it), image.Pt(max(s.size.X, x), legendHeightPx(row+1, camera.Scale))
		}
		x += 2 * gap
	}
	return s
}

// box is at the foot of the map, where the legend hides least.
func (s legendSetting) box(camera Camera) image.Rectangle {
	return image.Rectangle{Max: s.size}.Add(image.Pt(0, camera.Size.Y-s.size.Y))
}

func (s legendSetting) draw(p *Pen) {
	card := s.box(p.Camera)
	p.List.Rect(card, draw.Fade(p.Theme.Card, 0.88))
	for _, it := range s.items {
		corner := card.Min.Add(image.Pt(it.x, int(p.Px(1))+it.row*int(p.Px(legendRowUnits))))
		if it.entry != nil {
			drawSample(p, *it.entry, draw.At(corner).Add(draw.Point{X: float64(it.samplePx) / 2, Y: p.Px(8.5)}))
		}
		p.List.Sprite(it.label, corner.Add(image.Pt(it.samplePx, 0)), draw.White)
	}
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
