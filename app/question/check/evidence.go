package check

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
)

func (f finding) explain() answer.Evidence {
	nodes := slices.Concat(f.Nodes, f.Affected)
	for _, pair := range f.Pairs[:min(len(f.Pairs), mostPairs)] {
		nodes = append(nodes, pair[:]...)
	}
	e := answer.Evidence{Title: f.title, Lines: f.lines(), Overlay: marking(f.Finding), Extent: model.Positions(nodes)}
	if f.Fix != nil {
		apply := simulated.Apply(f.Fix.Variant)
		apply.AskAgain = true
		e.Actions = append(e.Actions, apply)
	}
	e.Actions = append(e.Actions, f.actions...)
	return e
}

// about is the button that asks a question about one node.
func about(label, name string, n *model.Node) answer.Action {
	return answer.Action{Label: label, Ask: name, With: question.Values{"NODE": {n.ID.String()}}}
}

// between is the button that asks a question about two nodes.
func between(label, name string, a, b *model.Node) answer.Action {
	return answer.Action{Label: label, Ask: name, With: question.Values{"A": {a.ID.String()}, "B": {b.ID.String()}}}
}

func findRelay(a, b *model.Node) answer.Action { return between(i18n.T("Find a relay"), "relay", a, b) }

func raiseMast(a, b *model.Node) answer.Action { return between(i18n.T("Raise a mast"), "mast", a, b) }

func selecting(nodes ...*model.Node) answer.Action {
	label := i18n.T("Select these nodes")
	if len(nodes) == 1 {
		label = i18n.T("Select the node")
	}
	return answer.Action{Label: label, Select: model.IDs(nodes)}
}

// mostPairs keeps a finding about thousands of links legible.
const mostPairs = 60

// marking shows where a fault lies, and whom it affects.
func marking(f *diagnose.Finding) canvas.Overlay {
	m := simulated.NewMarking(i18n.T("Check-up"))
	m.Paint(f.Affected, simulated.Bad, i18n.T("affected"))
	m.Paint(f.Nodes, simulated.Worst, i18n.T("where the fault is"))
	stroke := draw.Stroke{Colour: simulated.Worst, Width: 2.5, Dash: 7}
	directed := f.Kind == diagnose.OneWay || f.Kind == diagnose.BeyondLimit
	if len(f.Pairs) > 0 {
		m.Legend.Entries = append(m.Legend.Entries, canvas.LegendEntry{Label: i18n.T("the pairs in question"), Stroke: stroke, Arrow: directed})
	}
	m.Over = func(p *canvas.Pen) {
		for _, pair := range f.Pairs[:min(len(f.Pairs), mostPairs)] {
			if from, to := pair[0].Position.Value, pair[1].Position.Value; directed {
				p.Arrow(stroke, from, to)
			} else {
				p.Line(stroke, from, to)
			}
		}
		simulated.Ring(p, f.Nodes, simulated.Worst)
		p.Names()
	}
	return m.Overlay
}
