package sim

import (
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// Delay is the stay of one copy of a packet in a node's transmit queue.
type Delay struct {
	Node         int
	Packet       mesh.Packet
	Relay        bool // else the packet is the node's own
	Queued, Left mesh.Time
	Frame        int32 // in which it went out; 0 if it was cancelled or was still waiting at the end
	Cancelled    bool

	timers []*engine.Event // every setting of the timer that it waited on
	late   *engine.Event
}

// Term is one part of a delay. The terms of a delay add up to it.
type Term struct {
	Spent mesh.Time
	Text  string
}

// Delays lists every stay in a queue, in the order in which they began.
func (r *Result) Delays() []Delay {
	var delays []Delay
	var frames int32
	waiting := make([][]int, len(r.Network.configs)) // places in delays, by node
	timers := make([]*engine.Event, len(r.Network.configs))
	for i := range r.Events {
		e := &r.Events[i]
		queue := &waiting[e.Node]
		first := slices.IndexFunc(*queue, func(d int) bool { return delays[d].Packet.ID == e.Packet.ID })
		switch e.Kind {
		case mesh.Queued:
			*queue = append(*queue, len(delays))
			delays = append(delays, r.newDelay(i, timers[e.Node]))
		case mesh.Armed:
			timers[e.Node] = e
			for _, d := range *queue {
				delays[d].timers = append(delays[d].timers, e)
			}
		case mesh.MadeLate:
			delays[(*queue)[first]].late = e
		case mesh.Sent, mesh.Cancelled:
			d := &delays[(*queue)[first]]
			*queue = slices.Delete(*queue, first, first+1)
			if d.Left, d.Cancelled = e.At, e.Kind == mesh.Cancelled; !d.Cancelled {
				frames++
				d.Frame = frames
			} else if last := len(d.timers) - 1; last > 0 && d.timers[last].At == e.At {
				d.timers = d.timers[:last] // set by the very frame that cancels it
			}
		default:
		}
	}
	return delays
}

// newDelay begins a stay. Unless queuing armed the timer, the copy inherits the running one (F-30).
func (r *Result) newDelay(queued int, running *engine.Event) Delay {
	e := &r.Events[queued]
	d := Delay{Node: e.Node, Packet: e.Packet, Relay: e.Packet.From != r.Network.Node(e.Node).ID, Queued: e.At, Left: r.End}
	if next := queued + 1; next == len(r.Events) || r.Events[next].Kind != mesh.Armed || r.Events[next].Cause != mesh.NoCause {
		d.timers = append(d.timers, running)
	}
	return d
}

// Terms breaks a delay into the runs of the transmit timer.
func (r *Result) Terms(d Delay) []Term {
	terms := make([]Term, len(d.timers))
	for i, timer := range d.timers {
		end, text := d.Left, r.timerText(timer, d.late)
		if i+1 < len(d.timers) {
			end = d.timers[i+1].At
			text = i18n.T("%s; then %s", text, r.restartText(d.timers[i+1]))
		}
		if timer.At < d.Queued || timer.Packet.ID != d.Packet.ID {
			text = i18n.T("the timer of an earlier packet, %s", text)
		}
		terms[i] = Term{end - max(timer.At, d.Queued), text}
	}
	return terms
}

// Sum gives a delay in one line: "1,344 ms: (16 + 32) slots × 28 ms, …".
func (r *Result) Sum(d Delay) string {
	terms := r.Terms(d)
	last, total := terms[len(terms)-1], d.Left-d.Queued
	text := i18n.T("%d ms: %s", total, last.Text)
	if last.Spent < total {
		text = i18n.T("%d ms = %d ms lost as the timer started again (×%d) + %d ms: %s", total, total-last.Spent, len(terms)-1, last.Spent, last.Text)
	}
	if d.Cancelled {
		return i18n.T("cancelled after %s", text)
	}
	return text
}

// timerText is the formula behind one setting of the timer.
func (r *Result) timerText(timer, late *engine.Event) string {
	w := timer.Wait
	switch {
	case timer.Cause == mesh.NotYetDue && late != nil:
		return lateText(late.Wait)
	case timer.Cause == mesh.NotYetDue:
		return i18n.T("waiting for the late window (F-32)")
	case w.Late:
		return i18n.T("the late window, put off by a fresh draw of %d ms but no further than twice its offset (F-34)", w.Drawn())
	case timer.Packet.From == r.Network.Node(timer.Node).ID:
		return i18n.T("%d × %d ms, drawn from 0 to %d slots at a channel utilisation of %s %% (F-24)",
			w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 0))
	case w.FixedSlots == 0:
		return i18n.T("%d × %d ms, drawn from 0 to %d slots for a ROUTER at an SNR of %s dB (F-25)",
			w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 2))
	}
	return i18n.T("(%d + %d) × %d ms: the routers' head start, and a draw from 0 to %d slots at an SNR of %s dB (F-26)",
		w.FixedSlots, w.DrawnSlots, w.SlotMS, w.Choices-1, i18n.Number(w.Basis, 2))
}

func lateText(w mesh.Wait) string {
	return i18n.T("the late window, (%d + %d) × %d ms after the duplicate, at an SNR of %s dB (F-27)",
		lora.RouterSlots, w.FixedSlots-lora.RouterSlots, w.SlotMS, i18n.Number(w.Basis, 2))
}

// restartText says why the timer was set anew.
func (r *Result) restartText(timer *engine.Event) string {
	switch {
	case timer.Cause == mesh.FrameEnded && timer.Heard != 0:
		return i18n.T("a frame from %s ended", r.transmitter(timer.Heard).Label())
	case timer.Cause == mesh.FrameEnded:
		return i18n.T("its own frame ended")
	case timer.Cause == mesh.ChannelBusy:
		return i18n.T("the channel was busy")
	case timer.Cause == mesh.NotYetDue:
		return i18n.T("the late window had not come")
	}
	return i18n.T("a packet was queued")
}
