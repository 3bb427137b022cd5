package canvas

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// HandleUnits is the radius of the marker of a place that can be dragged.
const HandleUnits = 10

// HandleStroke outlines where a handle is being dragged to.
func (t *Theme) HandleStroke() draw.Stroke { return draw.Stroke{Colour: t.Undecrypted, Width: 2.5} }

// Handle marks a place that can be dragged.
func (p *Pen) Handle(at orb.Point) {
	p.Marker(at, draw.Circle, HandleUnits, p.Theme.Undecrypted)
	p.Marker(at, draw.Diamond, 3, p.Theme.Halo)
}

// HandheldOverlay joins a handheld, which is A of each link, to its nodes, and picks one link out. It is all
// drawn live, so that it can follow a drag.
func HandheldOverlay(links []link.Link, chosen int) Overlay {
	const mostDrawn = 60
	drawn, at := slices.Clone(links[:min(len(links), mostDrawn)]), links[chosen].A.At
	slices.Reverse(drawn)
	drawn = append(drawn, links[chosen])
	lines := make([]Link, len(drawn))
	for i := range drawn {
		lines[i] = lineOf(drawn[i].Pair)
		lines[i].from, lines[i].to = mercator(lines[i].From.Position.Value), mercator(lines[i].To.Position.Value)
	}
	legend := linkEntries(Light, kindsOf(lines))
	return Overlay{DimLinks: true, Legend: &Legend{Title: i18n.T("Handheld"), Entries: legend}, Live: func(p *Pen) {
		for i := range lines {
			if i == len(lines)-1 {
				p.Line(draw.Stroke{Colour: p.Theme.Halo, Width: 8}, at, drawn[i].B.At)
				drawLink(p, &lines[i], 2, 1)
			} else {
				drawLink(p, &lines[i], 0.9, 0.9)
			}
		}
		for i, l := range drawn {
			p.Marker(l.B.At, RoleShape(l.B.Node.Role), 5.5, p.Theme.GradeColour(lines[i].Grade))
		}
		p.Names()
		p.PickOut(links[chosen].B.Node)
		p.Handle(at)
		p.Label(at, draw.Point{Y: 2 * HandleUnits}, i18n.T("Handheld"), p.Theme.Undecrypted)
	}}
}
