package tune

import (
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// flood is what became of one broadcast. Nodes are known by their places.
type flood struct {
	firstFrom []int16 // by node, who gave it its first copy, or nobody
	twice     *bitset.BitSet
	sent      *bitset.BitSet
	held      []holding
}

const nobody = -1

// holding is a node that had a broadcast and did not pass it on.
type holding struct {
	node     int16
	silencer int16 // whose copy made it cancel, or nobody
	hopsLeft uint8 // the further relays that its copy would have allowed
	cause    mesh.Cause
}

// watcher reads the floods from the trace of one run.
type watcher struct {
	nodes     int
	floods    []*flood
	byJourney map[*mesh.Journey]*flood
	senders   map[int32]int16 // of the frames of floods, by their numbers
}

func newWatcher(nodes int) *watcher {
	return &watcher{nodes: nodes, byJourney: map[*mesh.Journey]*flood{}, senders: map[int32]int16{}}
}

func (w *watcher) Wants() mesh.Kinds { return 1<<mesh.Created | 1<<mesh.Cancelled | 1<<mesh.NotRelayed }

func (w *watcher) Event(e *engine.Event) {
	// What a very long run goes on to send adds nothing to the picture.
	const mostCells = 1 << 21
	p := &e.Packet
	if e.Kind == mesh.Created && p.IsBroadcast() && p.Answers == 0 && len(w.floods)*w.nodes < mostCells {
		f := &flood{
			firstFrom: slices.Repeat([]int16{nobody}, w.nodes),
			twice:     bitset.New(uint(w.nodes)), sent: bitset.New(uint(w.nodes)),
		}
		f.firstFrom[e.Node] = int16(e.Node)
		f.twice.Set(uint(e.Node))
		w.floods, w.byJourney[p.Journey] = append(w.floods, f), f
	}
	held := holding{node: int16(e.Node), silencer: nobody, cause: e.Cause}
	switch {
	case e.Kind == mesh.Cancelled && e.Cause == mesh.HeardDuplicate:
		held.silencer, held.hopsLeft = w.senders[e.Heard], p.HopLimit
	case e.Kind == mesh.NotRelayed && e.Cause == mesh.Muted && p.HopLimit > 0:
		held.hopsLeft = p.HopLimit - 1
	case e.Kind != mesh.NotRelayed || e.Cause != mesh.HopLimitSpent:
		return
	}
	if f := w.byJourney[p.Journey]; f != nil {
		f.held = append(f.held, held)
	}
}

func (w *watcher) Frame(frame *engine.Frame) {
	f := w.byJourney[frame.Packet.Journey]
	if f == nil {
		return
	}
	w.senders[frame.Packet.Frame] = int16(frame.Node)
	f.sent.Set(uint(frame.Node))
	for _, r := range frame.Receptions {
		switch {
		case r.Outcome != engine.Received:
		case f.firstFrom[r.Node] == nobody:
			f.firstFrom[r.Node] = int16(frame.Node)
		default:
			f.twice.Set(uint(r.Node))
		}
	}
}
