package flight

import (
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// Routes is what the map shows of routing. Either part may be empty.
type Routes struct {
	Chain    []*model.Node // the route finder's
	NextHops []sim.NextHop
}

func chainStroke(theme *canvas.Theme) draw.Stroke {
	return draw.Stroke{Colour: draw.Fade(ink(chainColour, theme), 0.6), Width: 8}
}

func nextHopStroke(theme *canvas.Theme) draw.Stroke {
	return draw.Stroke{Colour: ink(routeColour, theme), Width: 2}
}

// DrawChain runs a highlighter along the chain. It belongs under the links.
func (r Routes) DrawChain(pen *canvas.Pen) {
	pen.Line(chainStroke(pen.Theme), model.Positions(r.Chain)...)
}

// DrawNextHops points a short arrow from each node at each of its next hops, beside the link.
func (r Routes) DrawNextHops(pen *canvas.Pen) {
	const longest = 46
	s := nextHopStroke(pen.Theme)
	for _, hop := range r.NextHops {
		if hop.Via == nil || !hop.Via.Position.Set {
			continue
		}
		ends := pen.Pixels(hop.Node.Position.Value, hop.Via.Position.Value)
		from, to := between(ends[0], ends[1], pen.Px(10), pen.Px(9))
		if length := to.Sub(from).Len(); length > 0 {
			tip := from.Toward(to, min(1, pen.Px(longest)/length))
			for _, stroke := range []draw.Stroke{pen.Scaled(pen.Casing(s)), pen.Scaled(s)} {
				pen.List.Line(from, tip, stroke)
				pen.List.Chevron(tip, tip.Sub(from), pen.Px(7), stroke)
			}
		}
	}
}

// Legend explains what there is, or is nil if there is nothing.
func (r Routes) Legend(theme *canvas.Theme) *canvas.Legend {
	var entries []canvas.LegendEntry
	if len(r.Chain) > 0 {
		entries = append(entries, canvas.LegendEntry{Label: i18n.T("The best chain"), Stroke: chainStroke(theme)})
	}
	if len(r.NextHops) > 0 {
		entries = append(entries, canvas.LegendEntry{Label: i18n.T("Learned next hop"), Stroke: nextHopStroke(theme), Arrow: true})
	}
	if entries == nil {
		return nil
	}
	return &canvas.Legend{Entries: entries}
}
