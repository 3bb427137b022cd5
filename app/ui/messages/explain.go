package messages

import (
	"cmp"
	"slices"
	"strings"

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

// question words an explanation, in the language of the moment.
type question func() explanation

// inquiry is the question whose answer is on show.
type inquiry struct {
	asked   question // nil while there is none
	ofChain bool     // it is the route finder's, which follows the scene and the toolbar
}

// explainer is the tab beside the map that shows an explanation, so that the map and the list stay in sight.
type explainer struct {
	*shell.Shell
	*inquiry
	tab    *shell.Page
	reader *kit.Reader
}

func newExplainer(s *shell.Shell) *explainer {
	e := &explainer{Shell: s, inquiry: shell.Kept[inquiry](s), reader: kit.NewReader()}
	e.tab = &shell.Page{ID: "why", Owner: s.Side.Card(), Title: i18n.T("Why?"), Content: e.reader.Content, OnClose: func() {
		*e.inquiry = inquiry{}
		e.reader.Set()
	}}
	s.Reopen(e.tab.ID, func() {
		e.answer()
		e.Side.Show(e.tab)
	})
	s.On(shell.Opened, e.close)
	return e
}

func (e *explainer) show(ask question) {
	*e.inquiry = inquiry{asked: ask}
	e.answer()
	e.Side.Show(e.tab)
}

func (e *explainer) answer() {
	x := e.asked()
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
	e.reader.Set(objects...)
}

func (e *explainer) close() { e.Side.Close(e.tab) }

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
	f.explainer.show(aboutChain(chain))
	f.explainer.ofChain = true
}

// followChain keeps the route finder's answer true, if it is on show.
func (e *explainer) followChain(chain *sim.Route) {
	switch {
	case !e.ofChain:
	case chain == nil:
		e.close()
	default:
		e.asked = aboutChain(chain)
		e.answer()
	}
}

func aboutChain(chain *sim.Route) question {
	return func() explanation {
		return explanation{i18n.T("Route finder"), chain.Summary(), chain.Figures(), [2]*model.Node{chain.Obstacle.At, chain.Obstacle.Other}}
	}
}

// readFormulas gives the keys to the explanation that is open, or else to that of the whole message.
// From there it gives them to the list whose rows open others.
func (f *feature) readFormulas() {
	screen, e := f.Window.Canvas(), f.explainer
	if e.reader.Focused(screen) && f.sent != nil {
		f.focusRows()
		return
	}
	if e.asked == nil {
		e.show(f.sent.aboutAll)
	}
	f.Side.Show(e.tab)
	e.reader.Focus(screen)
}

func (s *sent) title() string {
	to := i18n.T("everyone")
	if s.Destination != nil {
		to = s.Destination.Label()
	}
	return s.Network.Node(s.Source).Label() + " → " + to
}

func (s *sent) aboutAll() explanation {
	return explanation{title: s.title(), text: strings.Join(s.Account(), " "), figures: s.SummaryFigures()}
}

// aboutNode asks how the message reached a node or why it did not. It is nil if the message does not concern the node.
func (s *sent) aboutNode(id model.NodeID) question {
	if i := slices.IndexFunc(s.Missed, func(m sim.Miss) bool { return m.Node.ID == id }); i >= 0 {
		return s.aboutMiss(s.Missed[i])
	}
	if i := slices.IndexFunc(s.Reached, func(a sim.Arrival) bool { return a.Node.ID == id }); i >= 0 {
		return s.aboutArrival(s.Reached[i])
	}
	return nil
}

func (s *sent) aboutMiss(m sim.Miss) question {
	return func() explanation {
		return explanation{m.Node.Label(), s.Why(m), s.MissFigures(m), [2]*model.Node{m.At, cmp.Or(m.Gate, m.Node)}}
	}
}

func (s *sent) aboutArrival(a sim.Arrival) question {
	return func() explanation {
		text := i18n.T("Got the message from %s after %s.", a.Via.Label(), sim.Seconds(a.At))
		return explanation{a.Node.Label(), text, s.ArrivalFigures(a), [2]*model.Node{a.Via, a.Node}}
	}
}

func (s *sent) aboutDelay(d sim.Delay) question {
	return func() explanation {
		return explanation{title: s.Network.Node(d.Node).Label(), text: i18n.T("In the queue: %s.", s.Sum(d)), figures: s.DelayFigures(d)}
	}
}

func (s *sent) aboutEntry(e sim.Entry) question {
	return func() explanation {
		return explanation{s.Network.Node(e.Node).Label(), s.Describe(e), s.EntryFigures(e), s.linkOf(e.Frame, e.Node)}
	}
}

func (s *sent) aboutSpan(node int, span sim.Span) question {
	if span.Delay != nil {
		return s.aboutDelay(*span.Delay)
	}
	return func() explanation {
		return explanation{s.Network.Node(node).Label(), s.DescribeSpan(node, span), s.FrameFigures(span.Frame, node), s.linkOf(span.Frame, node)}
	}
}

// linkOf is the link by which a frame came to a node. Frame 0 came by none.
func (s *sent) linkOf(frame int32, node int) (ends [2]*model.Node) {
	if frame == 0 {
		return ends
	}
	return [2]*model.Node{s.Network.Node(s.Frame(frame).Node), s.Network.Node(node)}
}

func aboutNextHop(h sim.NextHop) question {
	return func() explanation {
		text := i18n.T("Its next hop to %s is %s.", h.Toward.Label(), nextHopLabel(h))
		return explanation{h.Node.Label(), text, h.Figures(), [2]*model.Node{h.Node, h.Via}}
	}
}
