package flight

// A direct message floods like any other, and in a city its own few hops would be lost among hundreds.
// So everything else is drawn faint, and the way that it took is drawn last, at full size however
// crowded the map is.

import (
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
)

func wayStroke(theme *canvas.Theme) draw.Stroke {
	return draw.Stroke{Colour: ink(MessageColour, theme), Width: 4.5}
}

func brokenStroke(theme *canvas.Theme) draw.Stroke {
	return draw.Stroke{Colour: ink(LossColour, theme), Width: 3.5, Dash: 8}
}

func (f *Flight) direct() bool { return f.result.Destination != nil }

// veil is the opacity of what pales a large mesh under a direct message.
const veil = 0.62

// Veiled reports whether this is a direct message in a mesh so large that only its way is drawn in full.
func (f *Flight) Veiled() bool { return f.direct() && len(f.places) > crowd }

// Stops lists both ends of a direct message, and the nodes of its way.
func (f *Flight) Stops() []*model.Node {
	stops := []*model.Node{f.result.Network.Node(f.result.Source), f.result.Destination}
	for _, leg := range f.way.Legs {
		stops = append(stops, leg.To)
	}
	if lost := f.way.Broken[1]; lost != nil {
		stops = append(stops, lost)
	}
	return stops
}

// drawWay draws each hop as far as the message has come, and the broken link once it has stopped.
func (p *painter) drawWay() {
	for _, leg := range p.way.Legs {
		frame := p.result.Frame(leg.Frame)
		if share, _ := p.during(frame.Start, frame.End); share > 0 {
			p.drawBold(leg.From, leg.To, min(share, 1), wayStroke(p.Theme))
		}
	}
	if from, to := p.way.Broken[0], p.way.Broken[1]; from != nil && to.Position.Set && p.past(p.brokenAt) {
		p.drawBroken(from, to)
	}
	p.drawStops()
}

func (p *painter) drawBold(a, b *model.Node, share float64, s draw.Stroke) (from, to draw.Point) {
	from, to = between(p.Pixel(a.Position.Value), p.Pixel(b.Position.Value), p.Px(8), 0)
	to = from.Toward(to, share)
	casing := p.Scaled(p.Casing(s))
	casing.Dash = 0
	p.List.Line(from, to, casing)
	p.List.Line(from, to, p.Scaled(s))
	if share == 1 && s.Dash == 0 && to.Sub(from).Len() > p.Px(40) {
		p.List.Chevron(from.Toward(to, 0.6), to.Sub(from), p.Px(10), p.Scaled(s))
	}
	return from, to
}

func (p *painter) drawBroken(a, b *model.Node) {
	from, to := p.drawBold(a, b, 1, brokenStroke(p.Theme))
	cross := draw.Symbol{Shape: draw.Cross, RadiusPx: p.Px(11), RimPx: p.Px(2), Fill: ink(LossColour, p.Theme), Rim: p.Theme.Halo}
	p.List.Symbol(from.Toward(to, 0.5), cross)
}
