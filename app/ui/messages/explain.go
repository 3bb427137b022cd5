package messages

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// explanation is a thing of the result, opened up.
type explanation struct {
	title, text string
	figures     []sim.Figure
	link        [2]*model.Node // whose profile has more to tell; either end may be nil
}

// explainer is the tab beside the map that shows an explanation, so that the map and the list stay in sight.
type explainer struct {
	*shell.Shell
	tab  *shell.Tab
	page *fyne.Container
}

func newExplainer(s *shell.Shell) *explainer {
	e := &explainer{Shell: s, page: container.NewStack()}
	e.tab = &shell.Tab{Title: i18n.T("Why?"), Content: e.page, OnClose: e.page.RemoveAll}
	return e
}

func (e *explainer) show(x explanation) {
	objects := []fyne.CanvasObject{kit.Inset(4, 2, kit.Heading(x.title)), kit.Paragraph(x.text)}
	if a, b := x.link[0], x.link[1]; a != nil && b != nil && a.ID != b.ID {
		objects = append(objects, container.NewHBox(kit.NewButton(i18n.T("Show the profile"), kit.Icon("mountain"),
			a.Label()+" → "+b.Label(), func() { e.Doc.Select(a.ID, b.ID) })))
	}
	for _, figure := range x.figures {
		value, basis := kit.Heading(figure.Value), i18n.T("Basis: %v", figure.Basis.Label())
		value.Whole = true
		objects = append(objects, widget.NewSeparator(), kit.Inset(4, 0, container.NewBorder(nil, nil, nil, value, kit.NewText(figure.Label))),
			kit.NewNote(figure.Formula, theme.ColorNameForeground), kit.Inset(4, 0, small(basis)))
	}
	kit.Swap(e.page, kit.Column(objects...))
	e.Right.Show(e.tab)
}

func (e *explainer) close() { e.Right.Close(e.tab) }

func small(text string) *kit.Text {
	line := kit.NewText(text)
	line.Colour, line.SizeName = kit.Muted, theme.SizeNameCaptionText
	return line
}

// explainChain gives the route finder's answer for the toolbar's two nodes, with nothing sent.
func (f *feature) explainChain() {
	chain := f.routes.found.chain
	if chain == nil {
		f.Notify(i18n.T("Choose a destination in the toolbar first."))
		return
	}
	f.explainer.show(explanation{i18n.T("Route finder"), chain.Summary(), chain.Figures(), [2]*model.Node{chain.Obstacle.At, chain.Obstacle.Other}})
}

// explainNode says how the message reached a node or why it did not. There may be no message, or it may not concern the node.
func (s *sent) explainNode(id model.NodeID) (x explanation, found bool) {
	if s == nil {
		return x, false
	}
	if i := slices.IndexFunc(s.Missed, func(m sim.Miss) bool { return m.Node.ID == id }); i >= 0 {
		return s.explainMiss(s.Missed[i]), true
	}
	if i := slices.IndexFunc(s.Reached, func(a sim.Arrival) bool { return a.Node.ID == id }); i >= 0 {
		return s.explainArrival(s.Reached[i]), true
	}
	return x, false
}

func (s *sent) explainMiss(m sim.Miss) explanation {
	x := explanation{m.Node.Label(), s.Why(m), s.MissFigures(m), [2]*model.Node{m.At, m.Node}}
	if m.Gate != nil {
		x.link[1] = m.Gate
	}
	return x
}

func (s *sent) explainArrival(a sim.Arrival) explanation {
	text := i18n.T("Got the message from %s after %s.", a.Via.Label(), sim.Seconds(a.At))
	return explanation{a.Node.Label(), text, s.ArrivalFigures(a), [2]*model.Node{a.Via, a.Node}}
}

func (s *sent) explainDelay(d sim.Delay) explanation {
	return explanation{title: s.Network.Node(d.Node).Label(), text: i18n.T("In the queue: %s.", s.Sum(d)), figures: s.DelayFigures(d)}
}

// explainFrame explains something that a node did about a frame, or with 0 about none.
func (s *sent) explainFrame(node int, frame int32, text string) explanation {
	x := explanation{title: s.Network.Node(node).Label(), text: text}
	if frame != 0 {
		x.figures, x.link = s.FrameFigures(frame, node), [2]*model.Node{s.Network.Node(s.Frame(frame).Node), s.Network.Node(node)}
	}
	return x
}

func (s *sent) explainSpan(node int, span sim.Span) explanation {
	if span.Delay != nil {
		return s.explainDelay(*span.Delay)
	}
	return s.explainFrame(node, span.Frame, s.DescribeSpan(node, span))
}
