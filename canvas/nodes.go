package canvas

import (
	"image"
	"image/color"
	"math"
	"slices"
	"strconv"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

// drawHalos draws what lies around nodes and under the links: antenna lobes and coarse positions.
func (l *layout) drawHalos(p *Pen, still *Still) {
	for _, m := range l.markers {
		if n := m.nodes[0]; !still.Hide.Boxes && (n.Enabled || len(l.markers) < crowd/8) {
			drawUncertainty(p, n, 0.45)
		}
		for _, n := range m.nodes {
			if n.Enabled && !still.Hide.Lobes {
				drawLobe(p, still.Scene, n)
			}
		}
	}
}

// drawLobe draws a directional antenna's pattern, in field strength.
func drawLobe(p *Pen, scene *model.Scene, n *model.Node) {
	if n.Antenna.Kind == model.Omni {
		return
	}
	centre, peakPx := p.Pixel(n.Position.Value), p.Px(64)
	if !p.List.Sees(centre, peakPx+2) {
		return
	}
	beam, outline := scene.Resolve(n).Beam, make([]draw.Point, 120)
	for i := range outline {
		bearingDeg := beam.AzimuthDeg + float64(i)*3
		share := math.Pow(10, (beam.GainDBi(bearingDeg)-beam.PeakDBi)/20)
		sin, cos := math.Sincos(bearingDeg * math.Pi / 180)
		outline[i] = centre.Add(draw.Point{X: sin, Y: -cos}.Mul(peakPx * share))
	}
	p.List.Fill(outline, draw.Fade(p.Theme.Accent, 0.22))
	p.List.Loop(outline, p.Scaled(draw.Stroke{Colour: draw.Fade(p.Theme.Accent, 0.85), Width: 1.2}))
}

// drawUncertainty outlines the cell somewhere in which a coarsely placed node stands.
func drawUncertainty(p *Pen, n *model.Node, opacity float64) {
	at, halfDeg := n.Position.Value, n.UncertaintyM()/2/geo.MetresPerDegree
	if halfDeg/360*p.worldPx < p.Px(8) {
		return
	}
	south, north, west, east := at.Lat()-halfDeg, at.Lat()+halfDeg, at.Lon()-halfDeg, at.Lon()+halfDeg
	p.Line(draw.Stroke{Colour: draw.Fade(p.Theme.Muted, opacity), Width: 1, Dash: 3},
		geo.At(south, west), geo.At(north, west), geo.At(north, east), geo.At(south, east), geo.At(south, west))
}

// drawMarkers draws the least important first, so that it ends up underneath.
func (l *layout) drawMarkers(p *Pen, still *Still) {
	for _, m := range slices.Backward(l.markers) {
		if at := p.place(m.unit); p.List.Sees(at, p.Px(24)) {
			drawNode(p, still, m.nodes[0], at)
			if m.counted && !still.Dim { // a count would pass for a hop number
				p.badge(at, strconv.Itoa(len(m.nodes)), countColour(p.Theme, m.nodes[0]))
			}
		}
	}
	l.drawNames(p)
}

func (l *layout) drawNames(p *Pen) {
	for _, m := range l.markers {
		if box := m.label.Add(p.place(m.unit).Round()); box.Overlaps(p.List.Clip) {
			drawName(p, m.nodes[0], box.Min)
		}
	}
}

// redraw puts the markers and names at the ends of picked-out links back on top of them.
func (l *layout) redraw(p *Pen, v *View, links []Link) {
	if len(v.Selected) == 2 {
		links = append(links, Link{From: v.Selected[0], To: v.Selected[1]})
	}
	if len(links) == 0 || v.Still.Dim {
		return
	}
	if len(l.markers) < crowd/20 { // so few that all may as well
		l.drawMarkers(p, v.Still)
		return
	}
	var ends layout
	for _, m := range l.markers {
		if id := m.nodes[0].ID; m.nodes[0].Enabled && slices.ContainsFunc(links, func(l Link) bool { return l.touches(id) }) {
			ends.markers = append(ends.markers, m)
		}
	}
	ends.drawMarkers(p, v.Still)
}

func drawNode(p *Pen, still *Still, n *model.Node, at draw.Point) {
	symbol := p.Theme.NodeSymbol(n.Role, n.Enabled, p.Camera.Scale)
	if colour, found := still.NodeColours[n.ID]; found {
		symbol.Fill, symbol.Rim, symbol.RadiusPx, symbol.RimPx = colour, p.Theme.Text, p.Px(7), p.Px(1)
	}
	p.List.Symbol(at, symbol)
	if n.Doubtful() {
		p.List.Ring(at, p.Px(9), p.Scaled(draw.Stroke{Colour: p.Theme.Warning, Width: 1.4, Dash: 1}))
	}
}

func countColour(t *Theme, first *model.Node) color.NRGBA {
	if first.Enabled {
		return t.Client
	}
	return t.Ghost
}

func drawName(p *Pen, n *model.Node, topLeft image.Point) {
	p.List.Sprite(p.Theme.nameStyle(n, p.Camera.Scale).Texture(nameOf(n)), topLeft, draw.White)
}

// drawFocus marks the selected nodes and the one under the pointer. A few get their own symbol and
// name, even from within a shared marker.
func (l *layout) drawFocus(p *Pen, v *View) {
	ring := draw.Symbol{RadiusPx: p.Px(9), RimPx: p.Px(2), Rim: p.Theme.Selection}
	if len(v.Selected) > MaxFocus {
		selected := make(map[*model.Node]bool, len(v.Selected))
		for _, n := range v.Selected {
			selected[n] = true
		}
		ring.RadiusPx, ring.RimPx = p.Px(8), p.Px(1.6)
		for _, m := range l.markers {
			if slices.ContainsFunc(m.nodes, func(n *model.Node) bool { return selected[n] }) {
				p.List.Symbol(p.place(m.unit), ring)
			}
		}
	}
	for _, n := range v.focus() {
		at := p.Pixel(n.Position.Value)
		drawUncertainty(p, n, 1)
		if slices.Contains(v.Still.Lifted, n.ID) {
			drawLobe(p, v.Still.Scene, n)
		}
		p.List.Disc(at, p.Px(9), draw.Fade(p.Theme.Halo, 0.85))
		if ring.Rim = p.Theme.Selection; !slices.Contains(v.Selected, n) {
			ring.Rim = draw.Fade(p.Theme.Selection, 0.5)
		}
		p.List.Symbol(at, ring)
		drawNode(p, v.Still, n, at)
		if !slices.ContainsFunc(l.markers, func(m marker) bool { return m.nodes[0].ID == n.ID && !m.label.Empty() }) {
			size := p.Theme.nameStyle(n, p.Camera.Scale).Size(nameOf(n))
			topLeft := at.Round().Sub(image.Pt(size.X/2, size.Y+int(p.Px(14))))
			p.List.Rect(image.Rectangle{topLeft, topLeft.Add(size)}, draw.Fade(p.Theme.Card, 0.9))
			drawName(p, n, topLeft)
		}
	}
}
