// Package flight draws a simulated message on the map. Every picture is a pure function of the result
// and a moment, so playing, stepping and scrubbing all show the same thing.
package flight

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/engine"
)

// Flight is a result made ready to draw. It never changes. Nodes are known by their places, as in the result.
type Flight struct {
	result   *sim.Result
	places   []orb.Point
	frames   []transmission // in the result's order
	badges   []badge        // by time
	waits    []chronicle.Delay
	notes    []note // by time
	steps    []mesh.Time
	way      sim.Way
	brokenAt mesh.Time // when the last copy of a lost direct message ended
	airtime  mesh.Time // of the first frame; it is the beat of the animation
}

// transmission is a frame, with the receptions that are worth drawing.
type transmission struct {
	*engine.Frame
	answer bool
	legs   []leg
}

// leg is a frame's way to one receiver.
type leg struct {
	to    int
	part  part
	hadIt bool // the receiver had the packet before the frame ended
}

// part is what a leg did for the packet, from the least to the most.
type part uint8

const (
	repeated  part = iota // the receiver had the packet already
	collided              //
	overheard             // news to the receiver, which neither used it nor passed it on
	carried               // the receiver took delivery of it, or relayed it
	decisive              // on the way that a direct message took, or by which its answer arrived
)

// badge is a node's hop number.
type badge struct {
	node, hops int
	at         mesh.Time
	reached    bool // else the node only relayed
}

// New prepares a result for drawing.
func New(r *sim.Result) *Flight {
	f := &Flight{result: r, way: r.Way(), waits: chronicle.Delays(r), notes: senderNotes(r), steps: []mesh.Time{0, r.End}, airtime: 1}
	for _, site := range r.Network.Table.Sites {
		f.places = append(f.places, site.Node.Position.Value)
	}
	for i := range r.Frames {
		frame := &r.Frames[i]
		f.frames = append(f.frames, transmission{Frame: frame, answer: !r.IsMessage(&frame.Packet), legs: legsOf(frame)})
		f.steps = append(f.steps, frame.Start, frame.End)
		if r.IsMessage(&frame.Packet) {
			f.brokenAt = max(f.brokenAt, frame.End)
		}
	}
	if len(r.Frames) > 0 {
		f.airtime = r.Frames[0].End - r.Frames[0].Start
	}
	for _, n := range f.notes {
		f.steps = append(f.steps, n.at)
	}
	slices.Sort(f.steps)
	f.steps = slices.Compact(f.steps)
	f.markHolders()
	f.markDeliveries()
	f.markRelays()
	slices.SortStableFunc(f.badges, func(a, b badge) int { return cmp.Compare(a.at, b.at) })
	return f
}

// Result returns what the flight shows.
func (f *Flight) Result() *sim.Result { return f.result }

func legsOf(frame *engine.Frame) (legs []leg) {
	for _, reception := range frame.Receptions {
		switch to := int(reception.Node); {
		case reception.Outcome.Collided():
			legs = append(legs, leg{to: to, part: collided})
		case reception.Outcome == engine.Received && reception.First:
			legs = append(legs, leg{to: to, part: overheard})
		case reception.Outcome == engine.Received:
			legs = append(legs, leg{to: to, part: repeated})
		}
	}
	return legs
}

// markHolders finds the legs to a node that had the packet already. A packet's frames are about
// equally long, so they end in the order of their starts.
func (f *Flight) markHolders() {
	holders := map[uint32][]bool{} // by packet and node
	for _, t := range f.frames {
		if holders[t.Packet.ID] == nil {
			holders[t.Packet.ID] = make([]bool, len(f.places))
		}
		holds := holders[t.Packet.ID]
		holds[t.Node] = true
		for i := range t.legs {
			l := &t.legs[i]
			l.hadIt, holds[l.to] = holds[l.to], holds[l.to] || l.part != collided
		}
	}
}

func (f *Flight) promote(frame int32, receiver int, least part) {
	legs := f.frames[frame-1].legs
	if i := slices.IndexFunc(legs, func(l leg) bool { return l.to == receiver }); i >= 0 {
		legs[i].part = max(legs[i].part, least)
	}
}

func (f *Flight) markDeliveries() {
	r := f.result
	for _, a := range r.Reached {
		node, _ := r.Network.Table.Index(a.Node.ID)
		f.badges = append(f.badges, badge{node: node, hops: a.Hops, at: a.At, reached: true})
		f.promote(a.Frame, node, carried)
	}
	for _, leg := range f.way.Legs {
		node, _ := r.Network.Table.Index(leg.To.ID)
		f.promote(leg.Frame, node, decisive)
	}
	answered := func(e engine.Event) bool {
		return e.Kind == mesh.Answered && e.Node == r.Source && e.At == r.Sender.Answer.Value
	}
	if i := slices.IndexFunc(r.Events, answered); i >= 0 {
		f.markWay(r.Events[i].Heard, r.Source)
	}
}

// markWay follows a frame back from a receiver to the packet's origin.
func (f *Flight) markWay(frame int32, to int) {
	for frame != 0 {
		f.promote(frame, to, decisive)
		frame, to = f.frames[frame-1].Follows, f.frames[frame-1].Node
	}
}

// markRelays finds the legs that led to a relay, and numbers the relays that the message was not for.
func (f *Flight) markRelays() {
	numbered := map[int]bool{f.result.Source: true}
	for _, b := range f.badges {
		numbered[b.node] = true
	}
	for _, t := range f.frames {
		if t.Follows == 0 {
			continue
		}
		f.promote(t.Follows, t.Node, carried)
		if heard := f.frames[t.Follows-1]; !t.answer && !numbered[t.Node] {
			numbered[t.Node] = true
			f.badges = append(f.badges, badge{node: t.Node, hops: int(heard.Packet.Hop), at: heard.End})
		}
	}
}
