package adviceplot

import (
	"image/color"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/energy"
	"meshplan/model/plan/whatif"
)

// Marking is what an answer puts on the map.
type Marking struct {
	Colours map[model.NodeID]color.NRGBA
	Legend  *canvas.Legend
	Layer   canvas.Layer
}

// Overlay is the marking as the map takes it.
func (m Marking) Overlay() canvas.Overlay {
	return canvas.Overlay{NodeColours: m.Colours, Legend: m.Legend, Over: m.Layer, DimLinks: m.Legend != nil}
}

// These differ in lightness as well as hue, and the two extremes also get a ring.
var (
	worst   = draw.RGB(0xC2261C)
	bad     = draw.RGB(0xF5A73A)
	neutral = draw.RGB(0x9AA3AD)
	good    = draw.RGB(0x62B8EE)
	best    = draw.RGB(0x1565C9)
)

const ringRadius = 12

func newMarking(title string) Marking {
	return Marking{Colours: map[model.NodeID]color.NRGBA{}, Legend: &canvas.Legend{Title: title}}
}

// paint colours some nodes, and explains the colour if there are any.
func (m Marking) paint(nodes []*model.Node, colour color.NRGBA, label string) {
	for _, n := range nodes {
		m.Colours[n.ID] = colour
	}
	if len(nodes) > 0 {
		m.Legend.Entries = append(m.Legend.Entries, canvas.LegendEntry{Label: label, Colour: colour})
	}
}

func ring(p *canvas.Pen, nodes []*model.Node, colour color.NRGBA) {
	for _, n := range nodes {
		p.Ring(n.Position.Value, ringRadius, draw.Stroke{Colour: colour, Width: 2.5})
	}
}

// Fates shows who gains from a variant, who loses and who is cut off.
func Fates(o *whatif.Outcome) Marking {
	m, colours := newMarking(o.Label()), [...]color.NRGBA{worst, bad, neutral, good, best}
	for _, fate := range whatif.Fates {
		m.paint(o.With(fate), colours[fate], fate.Label().String())
	}
	cutOff, joined := o.With(whatif.CutOff), o.With(whatif.Joins)
	m.Layer = func(p *canvas.Pen) {
		ring(p, cutOff, worst)
		ring(p, joined, best)
		p.Names()
	}
	return m
}

// Crowd shows where the newcomers of a saturated mesh were imagined.
func Crowd(s *whatif.Saturation) Marking {
	var newcomers []*model.Node
	for _, n := range s.Saturated().Report.Nodes {
		if _, known := s.Baseline.Links().Index(n.Node.ID); !known {
			newcomers = append(newcomers, n.Node)
		}
	}
	if len(newcomers) == 0 {
		return Marking{}
	}
	m := newMarking(i18n.T("Saturation"))
	m.paint(newcomers, bad, i18n.T("imagined nodes"))
	m.Layer = func(p *canvas.Pen) {
		for _, n := range newcomers {
			p.Marker(n.Position.Value, draw.Circle, 3, bad)
		}
		p.Names()
	}
	return m
}

// mostPairs keeps a finding about thousands of links legible.
const mostPairs = 60

// Finding shows where a fault lies, and whom it affects.
func Finding(f *diagnose.Finding) Marking {
	m := newMarking(i18n.T("Check-up"))
	m.paint(f.Affected, bad, i18n.T("affected"))
	m.paint(f.Nodes, worst, i18n.T("where the fault is"))
	stroke := draw.Stroke{Colour: worst, Width: 2.5, Dash: 7}
	directed := f.Kind == diagnose.OneWay || f.Kind == diagnose.BeyondLimit
	if len(f.Pairs) > 0 {
		m.Legend.Entries = append(m.Legend.Entries, canvas.LegendEntry{Label: i18n.T("the pairs in question"), Stroke: stroke, Arrow: directed})
	}
	m.Layer = func(p *canvas.Pen) {
		for _, pair := range f.Pairs[:min(len(f.Pairs), mostPairs)] {
			if from, to := pair[0].Position.Value, pair[1].Position.Value; directed {
				p.Arrow(stroke, from, to)
			} else {
				p.Line(stroke, from, to)
			}
		}
		ring(p, f.Nodes, worst)
		p.Names()
	}
	return m
}

// Supplies colours each node by how its power supply fares.
func Supplies(r *energy.Report) Marking {
	m, colours := newMarking(i18n.T("Winter")), [...]color.NRGBA{worst, bad, best, good, neutral}
	for _, verdict := range energy.Verdicts {
		m.paint(r.With(verdict), colours[verdict], verdict.Label().String())
	}
	return m
}
