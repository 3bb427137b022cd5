package simulated

import (
	"image/color"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
)

// The colours of nodes on the map. They differ in lightness as well as hue, and the two extremes also get a ring.
var (
	Worst   = draw.RGB(0xC2261C)
	Bad     = draw.RGB(0xF5A73A)
	Neutral = draw.RGB(0x9AA3AD)
	Good    = draw.RGB(0x62B8EE)
	Best    = draw.RGB(0x1565C9)
)

// Marking is an overlay that colours nodes.
type Marking struct{ canvas.Overlay }

// NewMarking returns one that colours none yet.
func NewMarking(title string) Marking {
	return Marking{canvas.Overlay{NodeColours: map[model.NodeID]color.NRGBA{}, Legend: &canvas.Legend{Title: title}, DimLinks: true}}
}

// Paint colours some nodes, and explains the colour if there are any.
func (m Marking) Paint(nodes []*model.Node, colour color.NRGBA, label string) {
	for _, n := range nodes {
		m.NodeColours[n.ID] = colour
	}
	if len(nodes) > 0 {
		m.Legend.Entries = append(m.Legend.Entries, canvas.LegendEntry{Label: label, Colour: colour})
	}
}

// Ring draws a ring around each of some nodes.
func Ring(p *canvas.Pen, nodes []*model.Node, colour color.NRGBA) {
	const radius = 12
	for _, n := range nodes {
		p.RingNode(n, radius, draw.Stroke{Colour: colour, Width: 2.5})
	}
}
