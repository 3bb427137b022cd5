package messagewords

import (
	"cmp"
	"slices"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/engine"
)

// SummaryFigures explains the numbers of Summary, SenderSaw and TracerouteLines.
func (r Message) SummaryFigures() []answer.Formula {
	figures := []answer.Formula{r.reachFigure(), r.framesFigure(), limitFigure(r.HopLimit())}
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

func (r Message) stopFigures(from *model.Node, stops []sim.Stop) (figures []answer.Formula) {
	for _, stop := range stops {
		if stop.SNRDB.Set {
			figures = append(figures, linkFigures(r.Network, from, stop.Node, reportedSNR)...)
		}
		from = stop.Node
	}
	return figures
}

// ArrivalFigures explains the hops, the time and the SNR of an arrival.
func (r Message) ArrivalFigures(a sim.Arrival) []answer.Formula {
	return slices.Concat(
		[]answer.Formula{r.hopsFigure(a.Frame, a.Node), r.timeFigure(i18n.T("Arrival"), a.Frame), r.airtimeFigure(r.Frame(a.Frame))},
		linkFigures(r.Network, a.Via, a.Node, "snr", reportedSNR, "margin"))
}

// MissFigures explains what stopped a message, and the link on which it would have gone further.
func (r Message) MissFigures(m sim.Miss) (figures []answer.Formula) {
	node := cmp.Or(m.Gate, m.Node)
	switch m.Cause {
	case sim.HopLimitSpent:
		figures = []answer.Formula{r.hopsFigure(m.Frame, m.At), limitFigure(r.HopLimit())}
	case sim.Collided:
		place, _ := r.Network.Table.Index(node.ID)
		return r.FrameFigures(m.Frame, place)
	case sim.Cancelled, sim.NoFreeChannel:
		figures = r.lastDelayFigures(func(d chronicle.Delay) bool { return r.Network.Node(d.Node) == m.At && r.IsMessage(&d.Packet) })
	default:
	}
	return append(figures, linkFigures(r.Network, m.At, node, "snr", "margin", "probability")...)
}

// EntryFigures explains the numbers in an entry of the log.
func (r Message) EntryFigures(entry chronicle.Entry) []answer.Formula {
	e := entry.Event
	switch {
	case e == nil:
	case e.Kind == mesh.Sent:
		return r.FrameFigures(entry.Frame, e.Node)
	case e.Kind == mesh.Delivered:
		return r.ArrivalFigures(r.Arrival(e))
	case e.Kind == mesh.Created:
		return []answer.Formula{limitFigure(int(e.Packet.HopStart))}
	case e.Cause == mesh.HopLimitSpent:
		return []answer.Formula{r.hopsFigure(e.Heard, r.Network.Node(e.Node)), limitFigure(int(e.Packet.HopStart))}
	case e.Kind == mesh.Armed:
		return []answer.Formula{timerFigure(e, r.timerText(e, nil)), r.slotFigure(e.Node)}
	case e.Kind == mesh.MadeLate:
		return []answer.Formula{timerFigure(e, lateText(e.Wait)), r.slotFigure(e.Node)}
	case e.Kind == mesh.Cancelled:
		return r.lastDelayFigures(func(d chronicle.Delay) bool { return d.Node == e.Node && d.Packet.ID == e.Packet.ID && d.Left == e.At })
	case e.Kind == mesh.Retried || e.Kind == mesh.GaveUp:
		return []answer.Formula{r.timeOutFigure(e), r.slotFigure(e.Node)}
	}
	if entry.Frame == 0 {
		return nil
	}
	return r.FrameFigures(entry.Frame, entry.Node)
}

// FrameFigures explains a frame as one node saw it: the wait before it at its transmitter, and else its signal.
func (r Message) FrameFigures(number int32, node int) (figures []answer.Formula) {
	f, n := r.Frame(number), r.Network
	if node == f.Node {
		own := []answer.Formula{r.hopsFigure(number, nil), limitFigure(int(f.Packet.HopStart))}
		return append(own, r.lastDelayFigures(func(d chronicle.Delay) bool { return d.Frame == number })...)
	}
	if reception := receptionAt(f, node); reception.Outcome.Collided() {
		figures = append(figures, captureFigure(n, f.Node, int(reception.Culprit), node))
	}
	figures = append(figures, linkFigures(n, n.Node(f.Node), n.Node(node), "snr", reportedSNR, "margin", "probability")...)
	return append(figures, r.airtimeFigure(f))
}

func receptionAt(f *engine.Frame, node int) engine.Reception {
	return f.Receptions[slices.IndexFunc(f.Receptions, func(r engine.Reception) bool { return int(r.Node) == node })]
}

func (r Message) lastDelayFigures(suits func(chronicle.Delay) bool) []answer.Formula {
	for _, d := range slices.Backward(chronicle.Delays(r.Result)) {
		if suits(d) {
			return r.DelayFigures(d)
		}
	}
	return nil
}

// DelayFigures explains each term of a delay, the slot that they count in, and the frame that followed.
func (r Message) DelayFigures(d chronicle.Delay) (figures []answer.Formula) {
	const mostRuns = 20 // a busy channel can restart the timer thousands of times
	first := max(len(d.Timers)-mostRuns, 0)
	if first > 0 {
		figures = append(figures, figure(
			i18n.T("Timer runs 1 to %d", first), milliseconds(d.Timers[first].At-d.Queued),
			i18n.T("Their sum. A busy channel or the end of any frame starts the timer afresh."), link.Firmware,
		))
	}
	for run := first; run < len(d.Timers); run++ {
		label, text := i18n.T("Timer run %d", run+1), sentence(r.runText(d, run))
		figures = append(figures, figure(label, milliseconds(d.Spent(run)), text, link.Firmware))
	}
	figures = append(figures, r.slotFigure(d.Node))
	if d.Frame != 0 {
		figures = append(figures, r.airtimeFigure(r.Frame(d.Frame)))
	}
	return figures
}
