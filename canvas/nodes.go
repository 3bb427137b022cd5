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
		if !still.Hide.Boxes && l.boxed(m.nodes[0]) {
			drawUncertainty(p, m.nodes[0], 0.45)
		}
		for _, n := range m.nodes {
			if !still.Hide.Lobes {
				drawLobe(p, still.Scene, n)
			}
		}
	}
}

func (l *layout) boxed(n *model.Node) bool { return n.Enabled || len(l.markers) < crowd/8 }

func boxShows(n *model.Node, view projection, scale float64) bool {
	return n.UncertaintyM()/2/geo.MetresPerDegree/360*view.worldPx >= 8*scale
}

func hasLobe(n *model.Node) bool {
	return n.Enabled && (n.Antenna.Kind != model.Omni || n.FacingDeg.Set)
}

func moved(n *model.Node) bool { return n.Position.Set && n.Moved() }

func (l *layout) drawOrigins(p *Pen, still *Still) {
	for _, m := range l.markers {
		for _, n := range m.nodes {
			drawOrigin(p, still, n)
		}
	}
}

// drawOrigin leaves a ghost where a moved node's source has it.
func drawOrigin(p *Pen, still *Still, n *model.Node) {
	if still.Hide.Origins || !moved(n) {
		return
	}
	origin := n.Source.Position.Value
	p.Line(draw.Stroke{Colour: p.Theme.Ghost, Width: 1.4, Dash: 3}, origin, n.Position.Value)
	p.List.Symbol(p.Pixel(origin), p.Theme.originSymbol(p.Camera.Scale))
}

// drawLobe draws a directional antenna's pattern, or the open side of a balcony, in field strength.
func drawLobe(p *Pen, scene *model.Scene, n *model.Node) {
	if !hasLobe(n) {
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
	if !boxShows(n, p.projection, p.Camera.Scale) {
		return
	}
	south, north, west, east := at.Lat()-halfDeg, at.Lat()+halfDeg, at.Lon()-halfDeg, at.Lon()+halfDeg
	p.Line(p.Theme.boxStroke(opacity),
		geo.At(south, west), geo.At(north, west), geo.At(north, east), geo.At(south, east), geo.At(south, west))
}

// drawMarkers draws the least important first, so that it ends up underneath.
func (l *layout) drawMarkers(p *Pen, still *Still) {
	for _, m := range slices.Backward(l.markers) {
		at := p.place(m.unit)
		if !p.List.Sees(at, p.Px(32)) {
			continue
		}
		counted := len(m.counted) > 0 && !still.Dim // a count would pass for a hop number
		if counted && m.key {
			p.badge(at.Add(draw.Point{X: -p.Px(10), Y: p.Px(11)}), strconv.Itoa(len(m.counted)), p.countColour(m.counted))
		}
		drawNode(p, still, m.nodes[0], at)
		if counted && !m.key {
			p.badge(at, strconv.Itoa(len(m.counted)), p.countColour(m.counted))
		}
	}
	l.drawNames(p)
}

func (l *layout) drawNames(p *Pen) {
	for _, m := range slices.Backward(l.markers) {
		if m.label.Empty() || p.nameless || slices.Contains(p.named, m.nodes[0].ID) {
			continue
		}
		at := p.place(m.unit)
		box := m.label.Add(at.Round())
		if m.far {
			nearest := draw.At(image.Pt(min(max(0, m.label.Min.X), m.label.Max.X), min(max(0, m.label.Min.Y), m.label.Max.Y)))
			start := at.Add(nearest.Mul(p.Px(7) / nearest.Len()))
			p.List.Line(start, at.Add(nearest), p.Scaled(draw.Stroke{Colour: p.Theme.Text, Width: 1}))
		}
		if box.Overlaps(p.List.Clip) {
			drawName(p, m.nodes[0], box.Min)
		}
	}
}

func drawNode(p *Pen, still *Still, n *model.Node, at draw.Point) {
	symbol := p.Theme.NodeSymbol(n.Role, n.Enabled, p.Camera.Scale)
	if n.Mine {
		p.List.Symbol(at, p.Theme.mineSymbol(p.Camera.Scale))
	}
	if colour, found := p.tintOf(n); found && still.NodeColours == nil {
		symbol.Fill = colour
	}
	if colour, found := still.NodeColours[n.ID]; found {
		symbol.Fill, symbol.Rim, symbol.RadiusPx, symbol.RimPx = colour, p.Theme.Text, p.Px(7), p.Px(1)
	}
	p.List.Symbol(at, symbol)
	if n.Doubtful() {
		p.List.Ring(at, p.Px(9), p.Scaled(draw.Stroke{Colour: p.Theme.Warning, Width: 1.4, Dash: 1}))
	}
}

func (p *Pen) tintOf(nodes ...*model.Node) (color.NRGBA, bool) {
	if p.tint == nil {
		return color.NRGBA{}, false
	}
	return p.tint(nodes)
}

func (p *Pen) countColour(nodes []*model.Node) color.NRGBA {
	if colour, found := p.tintOf(nodes...); found {
		return colour
	}
	if nodes[0].Enabled {
		return p.Theme.Client
	}
	return p.Theme.Ghost
}

func drawName(p *Pen, n *model.Node, topLeft image.Point) {
	name := p.Theme.nameStyle(n, p.Camera.Scale).Texture(nameOf(n))
	if n.Mine {
		p.List.Rect(name.Image.Rect.Add(topLeft), p.Theme.Mine)
	}
	p.List.Sprite(name, topLeft, draw.White)
}

// drawFocus marks the selected nodes and the one under the pointer. A few get their own symbol, even
// from within a shared marker.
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
		at := p.NodePixel(n)
		drawUncertainty(p, n, 1)
		if slices.Contains(v.Still.Lifted, n.ID) {
			drawLobe(p, v.Still.Scene, n)
			drawOrigin(p, v.Still, n)
		}
		own := ring
		if !slices.Contains(v.Selected, n) {
			own.Rim = draw.Fade(p.Theme.Selection, 0.5)
		}
		if n.Mine {
			own.RadiusPx = p.Px(mineUnits + 3)
		}
		p.List.Disc(at, p.Px(9), draw.Fade(p.Theme.Halo, 0.85))
		p.List.Symbol(at, own)
		drawNode(p, v.Still, n, at)
	}
}
