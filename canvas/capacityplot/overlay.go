package capacityplot

import (
	"image"
	"image/color"
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
)

// Overlay shows a scene's cell on the map. The zones may be nil.
func Overlay(s *capacity.Study, zones *capacity.Zones) canvas.Overlay {
	o := cell{Study: s, Zones: zones}
	return canvas.Overlay{Under: o.under(), Over: o.over, Legend: o.legend(), NodeColours: o.nodeColours(), DimLinks: true}
}

type cell struct {
	Study *capacity.Study
	Zones *capacity.Zones
}

var unknownColour = chart.Purple

func (o cell) colour(rung int) color.NRGBA {
	switch {
	case rung == capacity.UnknownRung:
		return unknownColour.On(chart.Light)
	case !o.Study.Ladder.Reaches(rung):
		return chart.Grey.On(chart.Light)
	}
	return modeColour(o.Study.Ladder[rung]).On(chart.Light)
}

// nodeColours colours each member by its fastest SF, and the coordinator with ink.
func (o cell) nodeColours() map[model.NodeID]color.NRGBA {
	colours := map[model.NodeID]color.NRGBA{o.Study.Cell.Coordinator.ID: chart.Ink.On(chart.Light)}
	for _, m := range o.Study.Cell.Nodes {
		colours[m.Node.ID] = o.colour(o.Study.Ladder.Rung(m.SNRDB))
	}
	return colours
}

// legend explains the colours.
func (o cell) legend() *canvas.Legend {
	legend := &canvas.Legend{Title: i18n.T("Fastest SF")}
	for _, mode := range sfModes() {
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: mode.String(), Colour: modeColour(mode).On(chart.Light)})
	}
	legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("unreachable"), Colour: o.colour(len(o.Study.Ladder))})
	if o.Zones != nil && slices.Contains(o.Zones.Rungs, capacity.UnknownRung) {
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("no terrain"), Colour: o.colour(capacity.UnknownRung)})
	}
	if o.Study.Holdback != nil {
		ring := draw.Symbol{Shape: draw.Circle, RadiusPx: 4, RimPx: 1.5, Fill: color.NRGBA{R: 0xFF, G: 0xFF, B: 0xFF, A: 0xFF}, Rim: chart.Red.On(chart.Light)}
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("holds the cell back"), Symbol: ring})
	}
	return legend
}

// zoneImage has a pixel for each cell of the zones. It is clear where no SF reaches, and striped
// where terrain is missing.
func (o cell) zoneImage() *image.RGBA {
	const stripe = 6
	img := image.NewRGBA(image.Rectangle{Max: o.Zones.Rect.Size()})
	for i, rung := range o.Zones.Rungs {
		x, y := i%img.Rect.Dx(), i/img.Rect.Dx()
		if o.Study.Ladder.Reaches(int(rung)) && (rung != capacity.UnknownRung || (x+y)%stripe == 0) {
			img.SetRGBA(x, y, color.RGBA(o.colour(int(rung))))
		}
	}
	return img
}

// under draws the zones and their edge.
func (o cell) under() canvas.Layer {
	if o.Zones == nil {
		return nil
	}
	const opacity = 0.52
	texture := draw.NewTexture(o.zoneImage())
	return func(p *canvas.Pen) {
		p.Raster(texture, o.Zones.Bound(), opacity)
		p.Circle(o.Study.Cell.Coordinator.Position.Value, o.Zones.RadiusM, draw.Stroke{Width: 1, Colour: p.Theme.Muted})
	}
}

// over shows the track, and points out the coordinator and the member that holds the cell back.
func (o cell) over(p *canvas.Pen) {
	if o.Study.Cell.Walks() {
		p.Line(draw.Stroke{Width: 2, Colour: p.Theme.Text}, o.Study.Cell.Path...)
	}
	p.RingNode(o.Study.Cell.Coordinator, 13, draw.Stroke{Width: 2, Colour: p.Theme.Text})
	if h := o.Study.Holdback; h != nil {
		p.RingNode(h.Member.Node, 13, draw.Stroke{Width: 2, Colour: chart.Red.On(chart.Light)})
	}
}
