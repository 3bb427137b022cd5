package sim

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// Figure is a number of a result, opened up to show how it came about.
type Figure struct {
	Label, Value, Formula string
	Basis                 link.Basis
}

// SummaryFigures explains the numbers of Summary, SenderSaw and TracerouteLines.
func (r *Result) SummaryFigures() []Figure {
	figures := []Figure{r.reachFigure(), r.framesFigure(), limitFigure(r.HopLimit())}
	if len(r.Reached) > 0 {
		figures = append(figures, r.timeFigure(i18n.T("Last arrival"), r.Reached[len(r.Reached)-1].Frame))
	}
	for i := range r.Events {
		switch e := &r.Events[i]; {
		case e.Node != r.Source:
		case e.Kind == mesh.ImplicitAck && r.IsMessage(&e.Packet):
			figures = append(figures, r.timeFigure(i18n.T("Implicit ACK"), e.Heard))
		case e.Kind == mesh.Answered && e.At == r.Sender.Answer.Value:
			figures = append(figures, r.timeFigure(i18n.T("Answer"), e.Heard))
		case (e.Kind == mesh.Retried || e.Kind == mesh.GaveUp) && r.IsMessage(&e.Packet):
			figures = append(figures, r.timeOutFigure(e))
		}
	}
	return slices.Concat(figures, r.stopFigures(r.Network.Node(r.Source), r.Sender.Towards), r.stopFigures(r.Destination, r.Sender.Back))
}

func (r *Result) stopFigures(from *model.Node, stops []Stop) (figures []Figure) {
	for _, stop := range stops {
		if stop.SNRDB.Set {
			figures = append(figures, r.Network.linkFigures(from, stop.Node, reportedSNR)...)
		}
		from = stop.Node
	}
	return figures
}

// ArrivalFigures explains the hops, the time and the SNR of an arrival.
func (r *Result) ArrivalFigures(a Arrival) []Figure {
	return slices.Concat(
		[]Figure{r.hopsFigure(a.Frame, a.Node), r.timeFigure(i18n.T("Arrival"), a.Frame), r.airtimeFigure(r.Frame(a.Frame))},
		r.Network.linkFigures(a.Via, a.Node, "snr", reportedSNR, "margin"))
}

// MissFigures explains what stopped a message, and the link on which it would have gone further.
func (r *Result) MissFigures(m Miss) (figures []Figure) {
	node := cmp.Or(m.Gate, m.Node)
	switch m.Cause {
	case HopLimitSpent:
		figures = []Figure{r.hopsFigure(m.Frame, m.At), limitFigure(r.HopLimit())}
	case Collided:
		place, _ := r.Network.Table.Index(node.ID)
		return r.FrameFigures(m.Frame, place)
	case Cancelled, NoFreeChannel:
		figures = r.lastDelayFigures(func(d Delay) bool { return r.Network.Node(d.Node) == m.At && r.IsMessage(&d.Packet) })
	default:
	}
	return append(figures, r.Network.linkFigures(m.At, node, "snr", "margin", "probability")...)
}

// EntryFigures explains the numbers in an entry of the log.
func (r *Result) EntryFigures(entry Entry) []Figure {
	e := entry.event
	switch {
	case e == nil:
	case e.Kind == mesh.Sent:
		return r.FrameFigures(entry.Frame, e.Node)
	case e.Kind == mesh.Delivered:
		return r.ArrivalFigures(r.arrival(e))
	case e.Kind == mesh.Created:
		return []Figure{limitFigure(int(e.Packet.HopStart))}
	case e.Cause == mesh.HopLimitSpent:
		return []Figure{r.hopsFigure(e.Heard, r.Network.Node(e.Node)), limitFigure(int(e.Packet.HopStart))}
	case e.Kind == mesh.Armed:
		return []Figure{timerFigure(e, r.timerText(e, nil)), r.slotFigure(e.Node)}
	case e.Kind == mesh.MadeLate:
		return []Figure{timerFigure(e, lateText(e.Wait)), r.slotFigure(e.Node)}
	case e.Kind == mesh.Cancelled:
		return r.lastDelayFigures(func(d Delay) bool { return d.Node == e.Node && d.Packet.ID == e.Packet.ID && d.Left == e.At })
	case e.Kind == mesh.Retried || e.Kind == mesh.GaveUp:
		return []Figure{r.timeOutFigure(e), r.slotFigure(e.Node)}
	}
	if entry.Frame == 0 {
		return nil
	}
	return r.FrameFigures(entry.Frame, entry.Node)
}

// FrameFigures explains a frame as one node saw it: the wait before it at its transmitter, and else its signal.
func (r *Result) FrameFigures(number int32, node int) (figures []Figure) {
	f, n := r.Frame(number), r.Network
	if node == f.Node {
		own := []Figure{r.hopsFigure(number, nil), limitFigure(int(f.Packet.HopStart))}
		return append(own, r.lastDelayFigures(func(d Delay) bool { return d.Frame == number })...)
	}
	if reception := receptionAt(f, node); reception.Outcome.Collided() {
		figures = append(figures, n.captureFigure(f.Node, int(reception.Culprit), node))
	}
	figures = append(figures, n.linkFigures(n.Node(f.Node), n.Node(node), "snr", reportedSNR, "margin", "probability")...)
	return append(figures, r.airtimeFigure(f))
}

func receptionAt(f *engine.Frame, node int) engine.Reception {
	return f.Receptions[slices.IndexFunc(f.Receptions, func(r engine.Reception) bool { return int(r.Node) == node })]
}

func (r *Result) lastDelayFigures(suits func(Delay) bool) []Figure {
	for _, d := range slices.Backward(r.Delays()) {
		if suits(d) {
			return r.DelayFigures(d)
		}
	}
	return nil
}

// DelayFigures explains each term of a delay, the slot that they count in, and the frame that followed.
func (r *Result) DelayFigures(d Delay) (figures []Figure) {
	const mostRuns = 20 // a busy channel can restart the timer thousands of times
	terms := r.Terms(d)
	if last := &terms[len(terms)-1]; d.Cancelled {
		last.Text = i18n.T("%s; then %s", last.Text, i18n.T("the copy was cancelled"))
	}
	first := max(len(terms)-mostRuns, 0)
	if first > 0 {
		var spent mesh.Time
		for _, term := range terms[:first] {
			spent += term.Spent
		}
		figures = append(figures, Figure{
			i18n.T("Timer runs 1 to %d", first), milliseconds(spent),
			i18n.T("Their sum. A busy channel or the end of any frame starts the timer afresh (F-31, F-32)."), link.Firmware,
		})
	}
	for i, term := range terms[first:] {
		figures = append(figures, Figure{i18n.T("Timer run %d", first+i+1), milliseconds(term.Spent), sentence(term.Text), link.Firmware})
	}
	if figures = append(figures, r.slotFigure(d.Node)); d.Frame != 0 {
		figures = append(figures, r.airtimeFigure(r.Frame(d.Frame)))
	}
	return figures
}

// Figures explains the chance of a chain and of each of its legs, or the link that is too weak for one.
func (r *Route) Figures() (figures []Figure) {
	if !r.Found() {
		return append(r.network.linkFigures(r.Obstacle.At, r.Obstacle.Other, "snr", "margin"), limitFigure(r.HopLimit))
	}
	var chances []string
	for i, leg := range r.Legs {
		chances = append(chances, i18n.Number(leg.Chance(), 3))
		figures = append(figures, r.network.linkFigures(r.Path[i], r.Path[i+1], "chance")...)
	}
	whole := Figure{
		Label: i18n.T("The whole chain"), Value: i18n.Chance(r.Chance), Basis: link.Model,
		Formula: i18n.T("The product of the hops' chances: %s. If their margins are exact, %s of first tries get through on a quiet channel.",
			strings.Join(chances, " × "), percent(r.Probability)),
	}
	if r.Guessed() {
		whole.Value = "?"
	}
	return slices.Insert(figures, 0, whole)
}
