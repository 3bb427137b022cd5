package flight

import (
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// Chain runs a highlighter along the route finder's chain, or marks the gap that leaves none.
func Chain(r *sim.Route) canvas.Overlay {
	if r.Found() {
		band := draw.Stroke{Colour: draw.Fade(chainColour.On(chart.Light), 0.7), Width: 9}
		return canvas.Overlay{
			Under:  func(pen *canvas.Pen) { pen.Line(band, model.Positions(r.Path)...) },
			Legend: &canvas.Legend{Entries: []canvas.LegendEntry{{Label: i18n.T("The best chain"), Stroke: band}}},
		}
	}
	if r.Obstacle.Other == nil {
		return canvas.Overlay{}
	}
	gap := brokenStroke(canvas.Light)
	return canvas.Overlay{
		Over:   func(pen *canvas.Pen) { pen.Line(gap, r.Obstacle.At.Position.Value, r.Obstacle.Other.Position.Value) },
		Legend: &canvas.Legend{Entries: []canvas.LegendEntry{{Label: i18n.T("The broken link"), Stroke: gap}}},
	}
}

// Singled rings some of the nodes that a message missed.
func Singled(nodes []*model.Node, label string) canvas.Overlay {
	ring := draw.Symbol{RadiusPx: 5, RimPx: 2.4, Rim: routeColour.On(chart.Light)}
	return canvas.Overlay{
		Live: func(pen *canvas.Pen) {
			drawn := draw.Symbol{RadiusPx: pen.Px(13), RimPx: pen.Px(3), Rim: ink(routeColour, pen.Theme)}
			for _, n := range nodes {
				if n.Position.Set {
					pen.List.Symbol(pen.PickOut(n), drawn)
				}
			}
		},
		Legend: &canvas.Legend{Entries: []canvas.LegendEntry{{Label: label, Symbol: ring}}},
	}
}

// Backdrop is the part of a direct message's picture that keeps still. A short arrow points from each
// node at its next hop toward the destination. In a large mesh only the nodes of the way have theirs,
// and a veil lies over the rest of the map.
func (f *Flight) Backdrop(hops []sim.NextHop, theme *canvas.Theme) (o canvas.Overlay) {
	if !f.direct() {
		return o
	}
	hops = slices.DeleteFunc(slices.Clone(hops), func(hop sim.NextHop) bool {
		aside := f.Veiled() && !slices.ContainsFunc(f.Stops(), func(n *model.Node) bool { return n.ID == hop.Node.ID })
		return aside || hop.Toward.ID != f.result.Request.To || hop.Via == nil || !hop.Via.Position.Set
	})
	s := draw.Stroke{Colour: ink(routeColour, theme), Width: 2}
	o.Named = model.IDs(f.named())
	o.Over = func(pen *canvas.Pen) {
		if f.Veiled() {
			pen.List.Rect(pen.List.Clip, draw.Fade(pen.Theme.Halo, veil))
		}
		for _, hop := range hops {
			drawNextHop(pen, hop, s)
		}
	}
	if len(hops) > 0 {
		o.Legend = &canvas.Legend{Entries: []canvas.LegendEntry{{Label: i18n.T("Learned next hop"), Stroke: s, Arrow: true}}}
	}
	return o
}

func drawNextHop(pen *canvas.Pen, hop sim.NextHop, s draw.Stroke) {
	const longest = 46
	ends := pen.Pixels(hop.Node.Position.Value, hop.Via.Position.Value)
	from, to := between(ends[0], ends[1], pen.Px(10), pen.Px(9))
	length := to.Sub(from).Len()
	if length == 0 {
		return
	}
	tip := from.Toward(to, min(1, pen.Px(longest)/length))
	for _, stroke := range []draw.Stroke{pen.Scaled(pen.Casing(s)), pen.Scaled(s)} {
		pen.List.Line(from, tip, stroke)
		pen.List.Chevron(tip, tip.Sub(from), pen.Px(7), stroke)
	}
}
