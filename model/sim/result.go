package sim

import (
	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// Result is what became of one message.
type Result struct {
	Network     *Network
	Request     Request
	Source      int
	Destination *model.Node // nil for a broadcast
	Chain       *Route      // what the message started from, under FromChain

	// Trace holds every frame by its start, with the outcome at each node that could have heard it,
	// and every event. Answers and retries are included: see IsMessage.
	engine.Trace
	End mesh.Time // of the last frame or event

	// Reached, by time, and Missed cover everyone but the source for a broadcast, and else the destination.
	Reached []Arrival
	Missed  []Miss
	Sender  SenderView
	Memory  Memory // for the next message
}

// Arrival is the message reaching a node's application.
type Arrival struct {
	Node  *model.Node
	Via   *model.Node // who transmitted the copy
	Frame int32
	Hops  int // transmissions: A → B → C is 2
	At    mesh.Time
	SNRDB float64 // as the radio reports it
}

// SenderView is what the source's application was told, and when.
type SenderView struct {
	ImplicitAck model.Opt[mesh.Time] // it heard its message relayed (F-74)
	Answer      model.Opt[mesh.Time] // an ACK, a NAK or a traceroute's reply came back
	Failure     model.Opt[mesh.Time] // it gave up, could not send, or got a NAK
	Cause       mesh.Cause           // of the failure; none if it gave up
	// Towards and Back are the stops of a traceroute that returned, each leg without its start.
	Towards, Back []Stop
}

// Stop is one node of a traceroute.
type Stop struct {
	Node  *model.Node // nil for a relay that could not read the traceroute
	SNRDB model.Opt[float64]
}

// Frame returns the frame with a number.
func (r *Result) Frame(number int32) *engine.Frame { return &r.Frames[number-1] }

// Transmitter returns the node that sent a frame.
func (r *Result) Transmitter(frame int32) *model.Node { return r.Network.Node(r.Frame(frame).Node) }

// IsMessage reports whether a packet is the message itself, and not an answer to it.
func (r *Result) IsMessage(p *mesh.Packet) bool { return p.ID == r.Events[0].Packet.ID }

// HopLimit is the limit that the message left with. It allows one hop more than that (F-51).
func (r *Result) HopLimit() int { return int(r.Events[0].Packet.HopStart) }

// FalseAck reports whether the sender saw an implicit ACK although the message never arrived.
func (r *Result) FalseAck() bool { return r.Sender.ImplicitAck.Set && len(r.Reached) == 0 }

// read draws the conclusions from the trace.
func (r *Result) read() {
	r.Sort()
	for i := range r.Frames {
		r.addTooWeak(&r.Frames[i])
		r.End = max(r.End, r.Frames[i].End)
	}
	for i := range r.Events {
		e := &r.Events[i]
		r.End = max(r.End, e.At)
		if e.Kind == mesh.Delivered && r.IsMessage(&e.Packet) {
			r.Reached = append(r.Reached, r.Arrival(e))
		}
		if e.Node == r.Source {
			r.tellSender(e)
		}
	}
	r.Missed = r.explainMisses()
	r.findSwitchedOffRelays()
}

// addTooWeak completes a frame's receptions with the listeners that the medium never troubled.
func (r *Result) addTooWeak(f *engine.Frame) {
	listeners, noticed := r.Network.Field.Listeners(f.Node), f.Receptions
	f.Receptions = make([]engine.Reception, len(listeners))
	for i, l := range listeners {
		if len(noticed) > 0 && noticed[0].Node == l.Node {
			f.Receptions[i], noticed = noticed[0], noticed[1:]
		} else {
			f.Receptions[i] = engine.Reception{Node: l.Node, SNRDB: l.SNRDB, Outcome: engine.TooWeak}
		}
	}
}

// Arrival reads the event of a delivery.
func (r *Result) Arrival(e *engine.Event) Arrival {
	from := r.Frame(e.Heard).Node
	l, _ := r.Network.Field.Listener(from, e.Node)
	return Arrival{
		Node: r.Network.Node(e.Node), Via: r.Network.Node(from), Frame: e.Heard,
		Hops: int(e.Packet.Hop), At: e.At, SNRDB: float64(l.SNRDB),
	}
}

func (r *Result) tellSender(e *engine.Event) {
	view, p, now := &r.Sender, &e.Packet, model.Some(e.At)
	switch {
	case e.Kind == mesh.ImplicitAck && r.IsMessage(p):
		view.ImplicitAck = now
	case (e.Kind == mesh.GaveUp || e.Kind == mesh.Refused) && r.IsMessage(p):
		view.Failure, view.Cause = now, e.Cause
	case e.Kind == mesh.Answered && p.Answers == r.Events[0].Packet.ID && !view.Answer.Set:
		view.Answer, view.Failure, view.Cause = now, model.Opt[mesh.Time]{}, e.Cause
		if e.Cause != mesh.NoCause {
			view.Failure = now
		}
		if p.Port == mesh.Traceroute {
			view.Towards, view.Back = r.stops(p.Towards, p.From), r.stops(p.Back, p.To)
		}
	}
}

func (r *Result) stops(leg mesh.Leg, end model.NodeID) []Stop {
	stops := make([]Stop, len(leg.Relays)+1)
	for i := range stops {
		id := end
		if i < len(leg.Relays) {
			id = leg.Relays[i]
		}
		stops[i].Node = r.Network.Find(id)
		if i < len(leg.SNRs) && leg.SNRs[i] != mesh.UnknownSNR {
			stops[i].SNRDB = model.Some(float64(leg.SNRs[i]) / 4)
		}
	}
	return stops
}
