package chronicle

import (
	"cmp"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
)

// Activity is what a node does during a span of its lane.
type Activity uint8

// The activities. Draw them in this order, since a node receives while it waits.
const (
	Waiting       Activity = iota
	WaitingInVain          // for a transmission that was cancelled at the end of the span
	Receiving
	Colliding
	Transmitting
)

// Activities lists every activity, for a legend.
var Activities = []Activity{Waiting, WaitingInVain, Receiving, Colliding, Transmitting}

// Label is the activity for people.
func (a Activity) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Waiting"), i18n.Msg("Cancelled"), i18n.Msg("Receiving"), i18n.Msg("Collided"), i18n.Msg("Transmitting")}[a]
}

// Span is a stretch of one activity.
type Span struct {
	Activity   Activity
	Start, End mesh.Time
	Frame      int32  // on air or waited for; 0 if it never went out
	Delay      *Delay // of a wait
}

// Lane is one node's part in a message.
type Lane struct {
	Node  int
	Spans []Span // by activity, then by time
}

// Lanes returns a lane for each node that did anything. The way of a direct message comes first, then
// the other transmitters, and last the nodes that only listened, each in the order in which they joined in.
func Lanes(r *sim.Result) []Lane {
	var lanes []Lane
	laneOf := map[int]int{}
	open := func(node int) *Lane {
		if _, known := laneOf[node]; !known {
			laneOf[node] = len(lanes)
			lanes = append(lanes, Lane{Node: node})
		}
		return &lanes[laneOf[node]]
	}
	add := func(node int, span Span) {
		lane := open(node)
		lane.Spans = append(lane.Spans, span)
	}
	open(r.Source)
	for _, leg := range r.Way().Legs {
		place, _ := r.Network.Table.Index(leg.To.ID)
		open(place)
	}
	for i := range r.Frames {
		add(r.Frames[i].Node, spanOf(&r.Frames[i], Transmitting))
	}
	for i := range r.Frames {
		for _, reception := range r.Frames[i].Receptions {
			if reception.Outcome == engine.Received {
				add(int(reception.Node), spanOf(&r.Frames[i], Receiving))
			} else if reception.Outcome.Collided() {
				add(int(reception.Node), spanOf(&r.Frames[i], Colliding))
			}
		}
	}
	for _, d := range Delays(r) {
		span := Span{Activity: Waiting, Start: d.Queued, End: d.Left, Frame: d.Frame, Delay: &d}
		if d.Cancelled {
			span.Activity = WaitingInVain
		}
		add(d.Node, span)
	}
	for _, lane := range lanes {
		slices.SortStableFunc(lane.Spans, func(a, b Span) int { return cmp.Compare(a.Activity, b.Activity) })
	}
	return lanes
}

func spanOf(f *engine.Frame, activity Activity) Span {
	return Span{Activity: activity, Start: f.Start, End: f.End, Frame: f.Packet.Frame}
}
