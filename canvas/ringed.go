package canvas

// A ring says "this node", and the name beside it is read as that node's. But a shared marker has the name of its
// first node, and a router's marker may have stepped aside. So rings go where the layout shows a node, and every
// frame ends by putting the right names to them.

import (
	"image"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model"
)

// RingNode rings a placed node's marker, which then carries that node's name.
func (p *Pen) RingNode(n *model.Node, radius float64, s draw.Stroke) {
	p.List.Ring(p.PickOut(n), p.Px(radius), p.Scaled(s))
}

// PickOut is NodePixel for a layer that draws a ring of its own there. The marker then carries that node's name.
func (p *Pen) PickOut(n *model.Node) draw.Point {
	p.ringed = append(p.ringed, n)
	return p.NodePixel(n)
}

// NodePixel is where a placed node shows: at its own marker if it has one, and else at its position.
func (p *Pen) NodePixel(n *model.Node) draw.Point {
	if m := p.layout.markerOf(n); m != nil && m.nodes[0].ID == n.ID {
		return p.place(m.unit)
	}
	return p.Pixel(n.Position.Value)
}

// markerOf returns the marker that holds a node, or nil.
func (l *layout) markerOf(n *model.Node) *marker {
	if l.byNode == nil {
		l.byNode = make(map[model.NodeID]*marker, len(l.markers))
		for i, m := range l.markers {
			for _, held := range m.nodes {
				l.byNode[held.ID] = &l.markers[i]
			}
		}
	}
	return l.byNode[n.ID]
}

// nameRinged puts a ringed node's name over another's on its marker. Those of the focus that get no such place,
// and the other ringed ones while they are few, have theirs above them.
func (l *layout) nameRinged(p *Pen, v *View, focus, ringed []*model.Node) {
	all := slices.Concat(focus, ringed)
	named, settled := map[model.NodeID]bool{}, map[*marker]bool{}
	for _, id := range p.named {
		named[id] = true
	}
	for _, n := range all {
		if m := l.markerOf(n); m != nil && m.nodes[0].ID == n.ID && !m.label.Empty() {
			named[n.ID], settled[m] = true, true
		}
	}
	few := len(ringed) <= MaxFocus && !v.Still.Hide.Names
	for i, n := range all {
		if named[n.ID] {
			continue
		}
		named[n.ID] = true
		m := l.markerOf(n)
		switch {
		case m != nil && !m.label.Empty() && !settled[m] && !p.nameless:
			settled[m] = true
			rename(p, m, n)
		case i < len(focus) || few:
			nameAbove(p, n)
		}
	}
}

// rename covers a marker's name with that of another of its nodes.
func rename(p *Pen, m *marker, n *model.Node) {
	old := m.label.Add(p.place(m.unit).Round())
	own := image.Rectangle{Max: p.Theme.nameStyle(n, p.Camera.Scale).Size(nameOf(n))}.Add(old.Min)
	if m.label.Max.X < 0 { // on the left of the marker, so it grows away from it
		own = own.Add(image.Pt(old.Max.X-own.Max.X, 0))
	}
	p.List.Rect(old.Union(own), p.Theme.Card)
	drawName(p, n, own.Min)
}

func nameAbove(p *Pen, n *model.Node) {
	size := p.Theme.nameStyle(n, p.Camera.Scale).Size(nameOf(n))
	topLeft := p.NodePixel(n).Round().Sub(image.Pt(size.X/2, size.Y+int(p.Px(14))))
	p.List.Rect(image.Rectangle{Min: topLeft, Max: topLeft.Add(size)}, draw.Fade(p.Theme.Card, 0.9))
	drawName(p, n, topLeft)
}
