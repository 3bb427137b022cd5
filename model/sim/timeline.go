package sim

import (
	"cmp"
	"slices"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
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

// Lanes returns a lane for each node that did anything, in the order in which they joined in.
func (r *Result) Lanes() []Lane {
	var lanes []Lane
	laneOf := map[int]int{}
	add := func(node int, span Span) {
		if _, known := laneOf[node]; !known {
			laneOf[node], lanes = len(lanes), append(lanes, Lane{Node: node})
		}
		lanes[laneOf[node]].Spans = append(lanes[laneOf[node]].Spans, span)
	}
	for _, f := range r.Frames {
		add(f.Node, Span{Transmitting, f.Start, f.End, f.Packet.Frame, nil})
		for _, reception := range f.Receptions {
			if reception.Outcome == engine.Received {
				add(int(reception.Node), Span{Receiving, f.Start, f.End, f.Packet.Frame, nil})
			} else if reception.Outcome.Collided() {
				add(int(reception.Node), Span{Colliding, f.Start, f.End, f.Packet.Frame, nil})
			}
		}
	}
	for _, d := range r.Delays() {
		span := Span{Waiting, d.Queued, d.Left, d.Frame, &d}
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

// DescribeSpan says what a span of a node's lane is, for a tooltip.
func (r *Result) DescribeSpan(node int, s Span) string {
	if s.Delay != nil {
		return sentence(r.Sum(*s.Delay))
	}
	f := r.Frame(s.Frame)
	if s.Activity == Transmitting {
		return r.transmissionText(f)
	}
	return r.receptionText(f, receptionAt(f, node))
}
