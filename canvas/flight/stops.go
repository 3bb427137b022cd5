package flight

import (
	"image"
	"slices"
	"strconv"

	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
)

// stop is a node of a direct message's way, as one moment shows it.
type stop struct {
	node   *model.Node
	mark   string // empty until the message comes to it
	name   string // empty where the map names it
	colour chart.Colour
}

// named lists the nodes whose names the flight draws in place of the map.
func (f *Flight) named() []*model.Node {
	isEnd := func(n *model.Node) bool { return n.ID == f.result.Request.From || n.ID == f.result.Request.To }
	return slices.DeleteFunc(f.Stops(), func(n *model.Node) bool { return !f.Veiled() && !isEnd(n) && n.Enabled })
}

// stops lists the two ends, and then the other nodes of the way.
func (p *painter) stops() []stop {
	source, destination := p.result.Network.Node(p.result.Source), p.result.Destination
	last := stop{node: destination, mark: "?", name: i18n.T("To: %s", destination.Label()), colour: CancelledColour}
	switch {
	case len(p.result.Reached) > 0 && p.past(p.result.Reached[0].At):
		last.mark, last.colour = strconv.Itoa(len(p.way.Legs)), MessageColour
	case len(p.result.Reached) == 0 && p.past(p.brokenAt):
		last.colour = LossColour
	}
	stops := []stop{{node: source, mark: "0", name: i18n.T("From: %s", source.Label()), colour: MessageColour}, last}
	for i, leg := range p.way.Legs {
		if leg.To != destination {
			stops = append(stops, p.relay(leg.To, strconv.Itoa(i+1), MessageColour, p.past(p.result.Frame(leg.Frame).End)))
		}
	}
	if lost := p.way.Broken[1]; lost != nil && lost != destination {
		s := p.relay(lost, "!", LossColour, p.past(p.brokenAt))
		if !lost.Enabled {
			s.name = i18n.T("%s, which is switched off", lost.Label())
		}
		stops = append(stops, s)
	}
	return slices.DeleteFunc(stops, func(s stop) bool { return !s.node.Position.Set })
}

func (p *painter) relay(n *model.Node, mark string, colour chart.Colour, reached bool) stop {
	s := stop{node: n, colour: CancelledColour}
	if reached {
		s.mark, s.colour = mark, colour
	}
	if p.Veiled() {
		s.name = n.Label()
	}
	return s
}

// drawStops numbers the nodes of the way as the message comes to them. Their names are there from the start.
func (p *painter) drawStops() {
	stops := p.stops()
	offsets := p.placeNames(stops)
	for i, s := range slices.Backward(stops) { // the ends on top
		if s.mark != "" {
			p.Badge(s.node.Position.Value, draw.Point{}, s.mark, ink(s.colour, p.Theme))
		}
		if s.name != "" {
			p.Label(s.node.Position.Value, offsets[i], s.name, ink(s.colour, p.Theme))
		}
	}
}

// placeNames gives each name the nearest side of its stop that hides no badge, no earlier name and not the sender's note.
func (p *painter) placeNames(stops []stop) []draw.Point {
	const badgeUnits, noteUnits, lineUnits = 16, 90, 15
	box := func(n *model.Node, offset draw.Point, size image.Point) image.Rectangle {
		corner := p.Pixel(n.Position.Value).Add(offset.Mul(p.Camera.Scale)).Round().Sub(size.Div(2))
		return image.Rectangle{Min: corner, Max: corner.Add(size)}
	}
	taken := []image.Rectangle{box(stops[0].node, noteOffset, image.Pt(int(p.Px(noteUnits)), int(p.Px(lineUnits))))}
	for _, s := range stops {
		taken = append(taken, box(s.node, draw.Point{}, image.Pt(1, 1).Mul(int(p.Px(badgeUnits)))))
	}
	offsets := make([]draw.Point, len(stops))
	for i, s := range stops {
		if s.name == "" {
			continue
		}
		size := p.LabelSize(s.name)
		aside := float64(size.X)/2/p.Camera.Scale + 13
		sides := []draw.Point{{Y: 21}, {X: aside}, {X: -aside}, {Y: -21}, {Y: 42}, {Y: -48}, {Y: 63}}
		free := slices.IndexFunc(sides, func(side draw.Point) bool { return !slices.ContainsFunc(taken, box(s.node, side, size).Overlaps) })
		offsets[i] = sides[max(free, 0)]
		taken = append(taken, box(s.node, offsets[i], size))
	}
	return offsets
}
