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

// Overlay is a scene's cell as the map shows it.
type Overlay struct {
	Study *capacity.Study
	Zones *capacity.Zones // may be nil
	Theme chart.Theme
}

var unknownColour = chart.Purple

func (o Overlay) colour(rung int) color.NRGBA {
	switch {
	case rung == capacity.UnknownRung:
		return unknownColour.On(o.Theme)
	case !o.Study.Ladder.Reaches(rung):
		return chart.Grey.On(o.Theme)
	}
	return modeColour(o.Study.Ladder[rung]).On(o.Theme)
}

// NodeColours colours each member by its fastest SF, and the coordinator with ink.
func (o Overlay) NodeColours() map[model.NodeID]color.NRGBA {
	colours := map[model.NodeID]color.NRGBA{o.Study.Cell.Coordinator.ID: chart.Ink.On(o.Theme)}
	for _, m := range o.Study.Cell.Nodes {
		colours[m.Node.ID] = o.colour(o.Study.Ladder.Rung(m.SNRDB))
	}
	return colours
}

// Legend explains the colours.
func (o Overlay) Legend() *canvas.Legend {
	legend := &canvas.Legend{Title: i18n.T("Fastest SF")}
	for sf := capacity.FastestSF; sf <= capacity.SlowestSF; sf++ {
		mode := capacity.Mode{SF: sf}
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: mode.String(), Colour: modeColour(mode).On(o.Theme)})
	}
	legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("unreachable"), Colour: o.colour(len(o.Study.Ladder))})
	if o.Zones != nil && slices.Contains(o.Zones.Rungs, capacity.UnknownRung) {
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("no terrain"), Colour: o.colour(capacity.UnknownRung)})
	}
	if o.Study.Holdback != nil {
		ring := draw.Symbol{Shape: draw.Circle, RadiusPx: 4, RimPx: 1.5, Fill: color.NRGBA{R: 0xFF, G: 0xFF, B: 0xFF, A: 0xFF}, Rim: chart.Red.On(o.Theme)}
		legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: i18n.T("holds the cell back"), Symbol: ring})
	}
	return legend
}

// ZoneImage has a pixel for each cell of the zones. It is clear where no SF reaches, and striped
// where terrain is missing.
func (o Overlay) ZoneImage() *image.RGBA {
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

// Under draws the zones and their edge.
func (o Overlay) Under() canvas.Layer {
	if o.Zones == nil {
		return nil
	}
	const opacity = 0.52
	texture := draw.NewTexture(o.ZoneImage())
	return func(p *canvas.Pen) {
		p.Raster(texture, o.Zones.Bound(), opacity)
		p.Circle(o.Study.Cell.Coordinator.Position.Value, o.Zones.RadiusM, draw.Stroke{Width: 1, Colour: chart.Muted.On(o.Theme)})
	}
}

// Over shows the track, and points out the coordinator and the member that holds the cell back.
func (o Overlay) Over(p *canvas.Pen) {
	if o.Study.Cell.Walks() {
		p.Line(draw.Stroke{Width: 2, Colour: chart.Ink.On(o.Theme)}, o.Study.Cell.Path...)
	}
	hub := o.Study.Cell.Coordinator.Position.Value
	p.Ring(hub, 13, draw.Stroke{Width: 2, Colour: chart.Ink.On(o.Theme)})
	if h := o.Study.Holdback; h != nil {
		p.Ring(h.Member.Node.Position.Value, 13, draw.Stroke{Width: 2, Colour: chart.Red.On(o.Theme)})
	}
}
