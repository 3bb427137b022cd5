package engine

import (
	"slices"

	"meshplan/model/mesh"
)

// Frame is one transmission. Nodes are named by their places in the list that the engine was given.
type Frame struct {
	Node       int
	Start, End mesh.Time
	Packet     mesh.Packet // its Frame is this frame's number, and its Hop this frame's hop
	Follows    int32       // the number of the frame that this one relays, or 0
	Luck       uint64      // names its draw of fading, among those of its sender
	Receptions []Reception // complete once the frame has ended
	Overlaps   []Overlap   // every other frame that shares time with it, anywhere; complete once it has ended
}

// Places lists the Receptions whose outcome is no worse than one, in the memory of scratch. Outcomes
// are a toss of a coin to the processor, so a loop over these is much faster than one that tests each.
func (f *Frame) Places(worst Outcome, scratch []int32) []int32 {
	receptions := f.Receptions
	places, count := slices.Grow(scratch[:0], len(receptions))[:len(receptions)], 0
	for i := range receptions {
		places[count] = int32(i) // writing first and keeping afterwards needs no branch
		if receptions[i].Outcome <= worst {
			count++
		}
	}
	return places[:count]
}

// Overlap is another frame's time on air.
type Overlap struct {
	Node       int
	Start, End mesh.Time
}

// Outcome is what became of a frame at a receiver.
type Outcome uint8

// The outcomes, the best first. Only the first two reach the receiver's firmware.
const (
	Received     Outcome = iota
	Garbled              // locked on to, and destroyed by interference
	Masked               // never locked on to, because of another frame
	Transmitting         // the receiver was itself on air
	TooWeak
)

// Collided reports whether another node's frame is to blame.
func (o Outcome) Collided() bool { return o == Garbled || o == Masked }

// String is the outcome's name in machine-readable output.
func (o Outcome) String() string {
	return [...]string{"received", "collided", "collided", "transmitting", "too_weak"}[o]
}

// Reception is a frame's fate at one node.
type Reception struct {
	Node    int32
	Culprit int32   // whose frame it collided with
	SNRDB   float32 // as the radio reports it to the firmware
	Outcome Outcome
	First   bool // whether this is the node's first intact copy of the packet
}

// Medium decides who hears what.
type Medium interface {
	// Begin is told of a frame that starts, and may list its Receptions.
	Begin(f *Frame)
	// End settles the Receptions of a frame that ends.
	End(f *Frame)
	// Receiving reports whether a node's radio is part-way through a frame.
	Receiving(node int, now mesh.Time, onAir []*Frame) bool
	// Busy reports whether a node's channel activity detection finds a signal.
	Busy(node int, now mesh.Time, onAir []*Frame) bool
}

// Event is something that a node's firmware did.
type Event struct {
	At    mesh.Time
	Node  int
	Heard int32 // the number of the frame that the node was handling, or 0
	mesh.Event
}

// Observer reads the trace as it happens. What it is given is reused after the call.
type Observer interface {
	// Frame is called as a frame ends, before any node handles it.
	Frame(f *Frame)
	Event(e *Event)
	// Wants says which kinds of event the observer needs. It may be given others too.
	Wants() mesh.Kinds
}
