package sim

import (
	"cmp"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim/engine"
)

// Cause is why a message missed a node.
type Cause uint8

// The causes. At and Other are the fields of the Miss.
const (
	TooWeak       Cause = iota // even the best link, from At, is below the floor
	Faded                      // the link from At is usable, but this frame was unlucky
	Collided                   // At's frame met Other's
	HalfDuplex                 // the node was transmitting during At's frame
	OtherTuning                // another frequency, bandwidth or spreading factor
	OtherChannel               // heard from At, but not readable
	SwitchedOff                // or without a position
	HopLimitSpent              // at At
	Cancelled                  // At gave way after hearing Other
	NotNextHop                 // At stood by, because the copy named Other
	Muted                      // At is CLIENT_MUTE
	ModeForbids                // At's rebroadcast mode
	Licensing                  // At keeps licensed and unlicensed traffic apart
	DutyCycle                  // At had used its airtime
	QueueFull                  // at At
	NoFreeChannel              // At never found the channel free
	NoPublicKey                // At has no key for a direct message
)

// String is the cause's name in machine-readable output.
func (c Cause) String() string {
	return [...]string{
		"too_weak", "faded", "collided", "half_duplex", "other_tuning", "other_channel", "switched_off", "hop_limit",
		"relay_cancelled", "not_next_hop", "muted", "rebroadcast_mode", "licensing", "duty_cycle", "queue_full",
		"no_free_channel", "no_public_key",
	}[c]
}

// Label is the cause for people.
func (c Cause) Label() i18n.Msg {
	return [...]i18n.Msg{
		TooWeak: i18n.Msg("Signal too weak"), Faded: i18n.Msg("The frame faded"), Collided: i18n.Msg("Collision"),
		HalfDuplex: i18n.Msg("Was transmitting"), OtherTuning: i18n.Msg("Another preset or frequency"),
		OtherChannel: i18n.Msg("Another channel or key"), SwitchedOff: i18n.Msg("Switched off"),
		HopLimitSpent: i18n.Msg("Hop limit spent"), Cancelled: i18n.Msg("Relay cancelled"),
		NotNextHop: i18n.Msg("Routed another way"), Muted: i18n.Msg("The neighbour never relays"),
		ModeForbids: i18n.Msg("The neighbour's rebroadcast mode"), Licensing: i18n.Msg("Licensed and unlicensed nodes"),
		DutyCycle: i18n.Msg("Duty cycle used up"), QueueFull: i18n.Msg("Queue full"),
		NoFreeChannel: i18n.Msg("No free channel"), NoPublicKey: i18n.Msg("No public key"),
	}[c]
}

// Miss is a node that the message did not reach, and why.
type Miss struct {
	Node  *model.Node
	Cause Cause
	// Gate is set if Node is out of range of all that had the message, but could have been reached
	// through this other missed node. The rest of the Miss is then about the gate.
	Gate      *model.Node
	At, Other *model.Node // where the message stopped, and who else had a part; either may be nil
	MarginDB  float64     // of the link from At, for TooWeak and Faded
	Frame     int32       // the frame to look at, or 0
	Off       Stopover    // a relay that is switched off, and would have helped
}

// involvement is how far a node got with the message.
type involvement struct {
	heard, sent int32 // the first frame of each kind
	delivered   bool
	lostFrame   int32 // the strongest frame lost to another transmission
	lost        engine.Reception
	last        *engine.Event // that bears on whether it passed the message on
}

// inquiry reads a trace for the reasons of misses.
type inquiry struct {
	*Result
	nodes   []involvement
	holders []int // the source, and every node that heard the message
}

func newInquiry(r *Result) *inquiry {
	q := &inquiry{Result: r, nodes: make([]involvement, len(r.Network.configs)), holders: []int{r.Source}}
	q.readFrames()
	q.readEvents()
	return q
}

func (r *Result) explainMisses() []Miss {
	if r.Destination != nil && !r.Destination.Active() {
		return []Miss{{Node: r.Destination, Cause: SwitchedOff}}
	}
	q := newInquiry(r)
	all := make([]Miss, len(q.nodes))
	var gates []int
	for place, node := range q.nodes {
		if place != r.Source && !node.delivered {
			all[place] = q.explain(place)
			if node.heard == 0 && all[place].Cause != TooWeak && graph.Relays(&r.Network.Table.Sites[place].Station) {
				gates = append(gates, place)
			}
		}
	}
	q.blameGates(gates, all)

	var missed []Miss
	for _, miss := range all {
		if miss.Node != nil && (r.Destination == nil || miss.Node == r.Destination) {
			missed = append(missed, miss)
		}
	}
	return missed
}

func (q *inquiry) readFrames() {
	for i := range q.Frames {
		f := &q.Frames[i]
		if !q.IsMessage(&f.Packet) {
			continue
		}
		q.nodes[f.Node].sent = cmp.Or(q.nodes[f.Node].sent, f.Packet.Frame)
		for _, r := range f.Receptions {
			switch node := &q.nodes[r.Node]; {
			case r.First:
				node.heard, q.holders = f.Packet.Frame, append(q.holders, int(r.Node))
			case r.Outcome != engine.Received && r.Outcome != engine.TooWeak && (node.lostFrame == 0 || r.SNRDB > node.lost.SNRDB):
				node.lostFrame, node.lost = f.Packet.Frame, r
			}
		}
	}
}

func (q *inquiry) readEvents() {
	for i := range q.Events {
		e := &q.Events[i]
		if !q.IsMessage(&e.Packet) {
			continue
		}
		switch e.Kind {
		case mesh.Delivered:
			q.nodes[e.Node].delivered = true
		case mesh.Queued, mesh.Cancelled, mesh.Refused, mesh.Filtered, mesh.NotRelayed:
			q.nodes[e.Node].last = e
		default:
		}
	}
}

// explain finds the nearest cause: at the node itself, or else on its best link from a node that had the message.
func (q *inquiry) explain(place int) Miss {
	network, node := q.Network, &q.nodes[place]
	var miss Miss
	switch {
	case q.nodes[q.Source].sent == 0:
		miss = q.silence(q.Source)
	case !network.Table.Sites[q.Source].Tuning.Hears(network.Table.Sites[place].Tuning):
		miss = Miss{Cause: OtherTuning, At: network.Node(q.Source)}
	case node.heard != 0 && node.last != nil && node.last.Cause == mesh.Licensing:
		miss = q.silence(place)
	case node.heard != 0:
		miss = Miss{Cause: OtherChannel, At: q.Transmitter(node.heard), Frame: node.heard}
	case node.lost.Outcome.Collided():
		miss = Miss{Cause: Collided, At: q.Transmitter(node.lostFrame), Other: network.Node(int(node.lost.Culprit)), Frame: node.lostFrame}
	case node.lostFrame != 0:
		miss = Miss{Cause: HalfDuplex, At: q.Transmitter(node.lostFrame), Frame: node.lostFrame}
	default:
		miss = q.explainBestLink(place)
	}
	miss.Node = network.Node(place)
	return miss
}

func (q *inquiry) explainBestLink(place int) Miss {
	best, marginDB := q.Network.bestLink(q.holders, place)
	miss := Miss{Cause: TooWeak, At: q.Network.Node(best), MarginDB: marginDB, Frame: q.nodes[best].sent}
	switch {
	case miss.MarginDB < 0:
	case miss.Frame == 0:
		return q.silence(best)
	default:
		miss.Cause = Faded
	}
	return miss
}

// silence says why a node that had the message never transmitted it.
func (q *inquiry) silence(place int) Miss {
	miss := Miss{Cause: NoFreeChannel, At: q.Network.Node(place), Frame: q.nodes[place].heard}
	last := q.nodes[place].last
	if last == nil { // only a destination neither relays nor says why not
		miss.Cause = OtherChannel
		return miss
	}
	if cause, known := silences[last.Cause]; known {
		miss.Cause = cause
	}
	switch {
	case last.Kind == mesh.Cancelled && last.Heard != 0 && last.Cause != mesh.QueueFull:
		miss.Cause, miss.Other, miss.Frame = Cancelled, q.Transmitter(last.Heard), last.Heard
	case last.Cause == mesh.NotNextHop:
		miss.Other = q.Network.NamedBy(q.Frame(last.Heard).Node, last.Packet.NextHop)
	}
	return miss
}

var silences = map[mesh.Cause]Cause{
	mesh.HopLimitSpent: HopLimitSpent, mesh.NotNextHop: NotNextHop, mesh.Muted: Muted, mesh.ModeForbids: ModeForbids,
	mesh.Licensing: Licensing, mesh.DutyCycle: DutyCycle, mesh.QueueFull: QueueFull, mesh.NoPublicKey: NoPublicKey,
}

// blameGates gives each node that is out of range the cause of the nearest missed node that leads to it.
func (q *inquiry) blameGates(gates []int, all []Miss) {
	if len(gates) == 0 {
		return
	}
	q.Network.Graph().Spread(slices.Concat(gates, q.holders), func(from, to, _ int) bool {
		if all[to].Cause == TooWeak && all[from].Cause != TooWeak && q.nodes[from].heard == 0 {
			node, gate := all[to].Node, cmp.Or(all[from].Gate, all[from].Node)
			all[to] = all[from]
			all[to].Node, all[to].Gate = node, gate
		}
		return true
	})
}
