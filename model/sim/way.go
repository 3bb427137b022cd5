package sim

import (
	"cmp"
	"slices"

	"meshplan/model"
	"meshplan/model/sim/engine"
)

// Way is the path that a direct message really took.
type Way struct {
	// Legs lead from the source to the destination or, if the message was lost, to the node where it stopped.
	Legs []Leg
	// Broken is the link that a lost message did not cross. Both ends are nil if it arrived.
	Broken [2]*model.Node
}

// Leg is one hop of a way.
type Leg struct {
	From, To *model.Node
	Frame    int32
}

// Way follows a direct message. That of a broadcast is empty.
func (r *Result) Way() Way {
	switch {
	case r.Destination == nil:
		return Way{}
	case len(r.Reached) > 0:
		return Way{Legs: r.legs(r.Reached[0].Frame, r.Destination)}
	}
	miss := r.Missed[0]
	last := cmp.Or(miss.Off.From, miss.At, r.Network.Node(r.Source))
	next := cmp.Or(miss.Off.Relay, miss.Gate, miss.Node)
	if last == next { // it heard the message and dropped it
		last = r.Transmitter(r.firstCopy(next))
	}
	return Way{Legs: r.legs(r.firstCopy(last), last), Broken: [2]*model.Node{last, next}}
}

func (r *Result) legs(frame int32, to *model.Node) (legs []Leg) {
	for _, f := range slices.Backward(r.Carriers(frame)) {
		legs = append(legs, Leg{From: r.Network.Node(f.Node), To: to, Frame: f.Packet.Frame})
		to = r.Network.Node(f.Node)
	}
	slices.Reverse(legs)
	return legs
}

// firstCopy returns the frame that first brought the message to a node, or 0 if none did.
func (r *Result) firstCopy(node *model.Node) int32 {
	brought := func(reception engine.Reception) bool {
		return reception.First && r.Network.Node(int(reception.Node)).ID == node.ID
	}
	for i := range r.Frames {
		if f := &r.Frames[i]; r.IsMessage(&f.Packet) && slices.ContainsFunc(f.Receptions, brought) {
			return f.Packet.Frame
		}
	}
	return 0
}

// Carriers lists the frames that carried a copy, from the packet's origin up to this one.
func (r *Result) Carriers(last int32) (frames []*engine.Frame) {
	for number := last; number != 0; number = r.Frame(number).Follows {
		frames = append(frames, r.Frame(number))
	}
	slices.Reverse(frames)
	return frames
}
