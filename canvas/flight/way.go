package flight

// A direct message floods like any other, and in a city its own few hops would be lost among hundreds.
// So everything else is drawn faint, and the way that it took is drawn last, at full size however
// crowded the map is.

import (
	"strconv"

	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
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

// drawStops numbers the nodes of the way as the message comes to them. The two ends are named from the start.
func (p *painter) drawStops() {
	source, destination := p.result.Network.Node(p.result.Source), p.result.Destination
	for i, leg := range p.way.Legs {
		if p.past(p.result.Frame(leg.Frame).End) && leg.To != destination {
			p.drawStop(leg.To, strconv.Itoa(i+1), p.relayName(leg.To), MessageColour)
		}
	}
	if lost := p.way.Broken[1]; lost != nil && lost != destination && p.past(p.brokenAt) {
		name := p.relayName(lost)
		if !lost.Enabled {
			name = i18n.T("%s, which is switched off", lost.Label())
		}
		p.drawStop(lost, "!", name, LossColour)
	}
	p.drawStop(source, "0", i18n.T("From: %s", source.Label()), MessageColour)
	mark, colour := "?", CancelledColour
	switch {
	case len(p.result.Reached) > 0 && p.past(p.result.Reached[0].At):
		mark, colour = strconv.Itoa(len(p.way.Legs)), MessageColour
	case len(p.result.Reached) == 0 && p.past(p.brokenAt):
		colour = LossColour
	}
	p.drawStop(destination, mark, i18n.T("To: %s", destination.Label()), colour)
}

// relayName is empty where the map has room to name the nodes itself.
func (p *painter) relayName(n *model.Node) string {
	if !p.crowded {
		return ""
	}
	return n.Label()
}

func (p *painter) drawStop(n *model.Node, mark, name string, colour chart.Colour) {
	if !n.Position.Set {
		return
	}
	p.Badge(n.Position.Value, draw.Point{}, mark, ink(colour, p.Theme))
	offset := draw.Point{Y: -18} // the ends are named below, so that a relay beside one does not hide its name
	if n.ID == p.result.Request.From || n.ID == p.result.Request.To {
		offset.Y = 19
	}
	if name != "" {
		p.Label(n.Position.Value, offset, name, ink(colour, p.Theme))
	}
}
