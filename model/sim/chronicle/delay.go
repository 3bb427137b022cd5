// Package chronicle sets out in time what became of one message: every wait in a queue, a log of
// events, and a lane for each node.
package chronicle

import (
	"slices"

	"meshplan/model/mesh"
	"meshplan/model/sim"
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

	Timers []*engine.Event // every setting of the timer that it waited on
	Late   *engine.Event   // that moved it to the late window, or nil
}

// Delays lists every stay in a queue, in the order in which they began.
func Delays(r *sim.Result) []Delay {
	var delays []Delay
	var frames int32
	waiting := make([][]int, len(r.Network.Table.Sites)) // places in delays, by node
	timers := make([]*engine.Event, len(r.Network.Table.Sites))
	for i := range r.Events {
		e := &r.Events[i]
		queue := &waiting[e.Node]
		first := slices.IndexFunc(*queue, func(d int) bool { return delays[d].Packet.ID == e.Packet.ID })
		switch e.Kind {
		case mesh.Queued:
			*queue = append(*queue, len(delays))
			delays = append(delays, newDelay(r, i, timers[e.Node]))
		case mesh.Armed:
			timers[e.Node] = e
			for _, d := range *queue {
				delays[d].Timers = append(delays[d].Timers, e)
			}
		case mesh.MadeLate:
			delays[(*queue)[first]].Late = e
		case mesh.Sent, mesh.Cancelled:
			d := &delays[(*queue)[first]]
			*queue = slices.Delete(*queue, first, first+1)
			d.Left, d.Cancelled = e.At, e.Kind == mesh.Cancelled
			if !d.Cancelled {
				frames++
				d.Frame = frames
			} else if last := len(d.Timers) - 1; last > 0 && d.Timers[last].At == e.At {
				d.Timers = d.Timers[:last] // set by the very frame that cancels it
			}
		default:
		}
	}
	return delays
}

// newDelay begins a stay. Unless queuing armed the timer, the copy inherits the running one (F-30).
func newDelay(r *sim.Result, queued int, running *engine.Event) Delay {
	e := &r.Events[queued]
	d := Delay{Node: e.Node, Packet: e.Packet, Relay: e.Packet.From != r.Network.Node(e.Node).ID, Queued: e.At, Left: r.End}
	if next := queued + 1; next == len(r.Events) || r.Events[next].Kind != mesh.Armed || r.Events[next].Cause != mesh.NoCause {
		d.Timers = append(d.Timers, running)
	}
	return d
}

// Spent is how much of the delay went by under one of its Timers. Together they make up the whole.
func (d Delay) Spent(timer int) mesh.Time {
	end := d.Left
	if timer+1 < len(d.Timers) {
		end = d.Timers[timer+1].At
	}
	return end - max(d.Timers[timer].At, d.Queued)
}
