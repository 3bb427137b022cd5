package messages

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
)

// explanation is a thing of the result, opened up.
type explanation struct {
	title, text string
	formulas    []answer.Formula
	link        [2]*model.Node // whose profile has more to tell; either end may be nil
}

// subject is something that happened at a node. It is worded when it is shown, in the language of the moment.
type subject struct {
	node    *model.Node
	moment  time.Duration
	explain func() explanation
}

// onShow is what the explainer has open.
type onShow struct{ explain func() explanation }

// explainer is the page that shows an explanation. It is a detail of the message's page, so the map
// and the drawer stay as they are.
type explainer struct {
	*shell.Shell
	*onShow
	tab    *shell.Page
	reader *kit.Reader
}

func newExplainer(s *shell.Shell, message *shell.Page) *explainer {
	e := &explainer{Shell: s, onShow: shell.Kept[onShow](s), reader: kit.NewReader()}
	e.tab = &shell.Page{ID: "why", Owner: message, Title: i18n.T("Why?"), Content: e.reader.Content, OnClose: func() {
		e.explain = nil
		e.reader.Set()
	}}
	s.Reopen(e.tab.ID, func() { e.show(e.explain) })
	return e
}

func (e *explainer) show(explain func() explanation) {
	e.explain = explain
	x := explain()
	objects := []fyne.CanvasObject{kit.Inset(4, 2, kit.Heading(x.title)), kit.Paragraph(x.text)}
	if a, b := x.link[0], x.link[1]; a != nil && b != nil && a.ID != b.ID {
		profile := kit.NewButton(i18n.T("Show the profile"), kit.Icon("mountain"), a.Label()+" → "+b.Label(), func() {
			e.Doc.Select(a.ID, b.ID)
			e.Side.ShowCard()
		})
		objects = append(objects, container.NewHBox(profile))
	}
	e.reader.Set(append(objects, ask.Formulas(x.formulas)...)...)
	e.Side.Show(e.tab)
}

func (e *explainer) close() { e.Side.Close(e.tab) }

func small(text string) *kit.Text {
	line := kit.NewText(text)
	line.Colour, line.SizeName = kit.Muted, theme.SizeNameCaptionText
	return line
}

// readFormulas gives the keys to the explanation that is open, or else to that of the whole message.
// From there it gives them to the list whose rows open others.
func (f *feature) readFormulas() {
	screen, e := f.Window.Canvas(), f.explainer
	if e.reader.Focused(screen) {
		f.page.tabs.focusRows()
		return
	}
	if e.explain == nil {
		e.show(f.sent().aboutAll)
	}
	f.Side.Show(e.tab)
	e.reader.Focus(screen)
}

func (s *sent) aboutAll() explanation {
	return explanation{title: s.Title(), text: strings.Join(s.Account(), " "), formulas: s.SummaryFigures()}
}

// aboutNode tells how the message reached a node or why it did not, if the message concerns that node.
func (s *sent) aboutNode(id model.NodeID) (_ subject, concerned bool) {
	if i := slices.IndexFunc(s.Missed, func(m sim.Miss) bool { return m.Node.ID == id }); i >= 0 {
		return s.aboutMiss(s.Missed[i]), true
	}
	if i := slices.IndexFunc(s.Reached, func(a sim.Arrival) bool { return a.Node.ID == id }); i >= 0 {
		return s.aboutArrival(s.Reached[i]), true
	}
	return subject{}, false
}

func (s *sent) aboutMiss(m sim.Miss) subject {
	moment := s.flight.Length()
	if m.Frame != 0 && s.Destination == nil { // the broken link of a direct message shows only at the end
		moment = flight.Moment(s.Frame(m.Frame).End)
	}
	return subject{node: m.Node, moment: moment, explain: func() explanation {
		ends := [2]*model.Node{m.At, cmp.Or(m.Gate, m.Node)}
		return explanation{title: m.Node.Label(), text: s.Why(m), formulas: s.MissFigures(m), link: ends}
	}}
}

func (s *sent) aboutArrival(a sim.Arrival) subject {
	return subject{node: a.Node, moment: flight.Moment(a.At), explain: func() explanation {
		text := i18n.T("Got the message from %s after %s.", a.Via.Label(), messagewords.Seconds(a.At))
		return explanation{title: a.Node.Label(), text: text, formulas: s.ArrivalFigures(a), link: [2]*model.Node{a.Via, a.Node}}
	}}
}

func (s *sent) aboutLeg(leg sim.Leg) subject {
	frame := s.Frame(leg.Frame)
	return s.aboutArrival(sim.Arrival{Node: leg.To, Via: leg.From, Frame: leg.Frame, At: frame.End})
}

func (s *sent) aboutDelay(d chronicle.Delay) subject {
	node := s.Network.Node(d.Node)
	return subject{node: node, moment: flight.Moment(d.Left), explain: func() explanation {
		return explanation{title: node.Label(), text: i18n.T("In the queue: %s.", s.Sum(d)), formulas: s.DelayFigures(d)}
	}}
}

func (s *sent) aboutEntry(e chronicle.Entry) subject {
	node := s.Network.Node(e.Node)
	return subject{node: node, moment: flight.Moment(e.At), explain: func() explanation {
		return explanation{title: node.Label(), text: s.Describe(e), formulas: s.EntryFigures(e), link: s.linkOf(e.Frame, node)}
	}}
}

func (s *sent) aboutSpan(place int, span chronicle.Span) subject {
	if span.Delay != nil {
		return s.aboutDelay(*span.Delay)
	}
	node := s.Network.Node(place)
	return subject{node: node, moment: flight.Moment(span.End), explain: func() explanation {
		formulas := s.FrameFigures(span.Frame, place)
		return explanation{title: node.Label(), text: s.DescribeSpan(place, span), formulas: formulas, link: s.linkOf(span.Frame, node)}
	}}
}

// linkOf is the link by which a frame came to a node. Frame 0 came by none.
func (s *sent) linkOf(frame int32, node *model.Node) (ends [2]*model.Node) {
	if frame == 0 {
		return ends
	}
	return [2]*model.Node{s.Transmitter(frame), node}
}

func (s *sent) aboutNextHop(h sim.NextHop) subject {
	return subject{node: h.Node, moment: s.flight.Length(), explain: func() explanation {
		text := i18n.T("Its next hop to %s is %s.", h.Toward.Label(), nextHopLabel(h))
		return explanation{title: h.Node.Label(), text: text, formulas: messagewords.NextHopFigures(h), link: [2]*model.Node{h.Node, h.Via}}
	}}
}
