package cli

import (
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
)

// sendListing is the JSON of one message. Under --repeat it is the last, and holds the earlier ones.
type sendListing struct {
	Reached  []listedArrival `json:"reached"`
	Missed   []listedMiss    `json:"missed"`
	Frames   []listedFrame   `json:"frames"`
	NextHops []listedNextHop `json:"next_hops"`

	HopLimit      int        `json:"hop_limit"`
	ImplicitAckMS *mesh.Time `json:"implicit_ack_ms"`
	AnswerMS      *mesh.Time `json:"answer_ms"`
	FailureMS     *mesh.Time `json:"failure_ms"`
	FalseAck      bool       `json:"false_ack"`
	Terrain       string     `json:"terrain"`
	Warnings      []string   `json:"warnings,omitempty"`

	Towards []listedStop  `json:"route_towards,omitempty"`
	Back    []listedStop  `json:"route_back,omitempty"`
	Events  []listedEvent `json:"events,omitempty"`
	Earlier []sendListing `json:"earlier,omitempty"`
}

type listedArrival struct {
	Name  string    `json:"name"`
	ID    string    `json:"id"`
	Hops  int       `json:"hops"`
	AtMS  mesh.Time `json:"at_ms"`
	Via   string    `json:"via"`
	SNRDB float64   `json:"snr_db"`
}

type listedMiss struct {
	Name   string `json:"name"`
	ID     string `json:"id"`
	Reason string `json:"reason"`
	Cause  string `json:"cause"`
	At     string `json:"at,omitempty"`
}

type listedFrame struct {
	StartMS     mesh.Time `json:"start_ms"`
	EndMS       mesh.Time `json:"end_ms"`
	Transmitter string    `json:"transmitter"`
	Port        string    `json:"port"`
	IsMessage   bool      `json:"is_message"`
	Hop         uint8     `json:"hop"`
	Bytes       int       `json:"bytes"`
	HopLimit    uint8     `json:"hop_limit"`
	WantAck     bool      `json:"want_ack"`
	NextHop     byte      `json:"next_hop"`
	DelayMS     mesh.Time `json:"delay_ms"`
	HeardBy     []string  `json:"heard_by"`
	CollidedAt  []string  `json:"collided_at"`
}

type listedNextHop struct {
	Name   string `json:"name"`
	Toward string `json:"toward"`
	Via    string `json:"via"`
	Byte   byte   `json:"byte"`
}

type listedStop struct {
	Name  string   `json:"name"` // empty for a relay that could not read the traceroute
	SNRDB *float64 `json:"snr_db"`
}

type listedEvent struct {
	AtMS  mesh.Time `json:"at_ms"`
	Name  string    `json:"name"`
	Topic string    `json:"topic"`
	Text  string    `json:"text"`
}

func listSend(r *sim.Result, withEvents bool) sendListing {
	listStop := func(stop sim.Stop) listedStop { return listedStop{labelOrEmpty(stop.Node), orNull(stop.SNRDB)} }
	listing := sendListing{
		Reached: listEach(r.Reached, func(a sim.Arrival) listedArrival {
			return listedArrival{a.Node.Label(), a.Node.ID.String(), a.Hops, a.At, a.Via.Label(), a.SNRDB}
		}),
		Missed: listEach(r.Missed, func(m sim.Miss) listedMiss {
			return listedMiss{m.Node.Label(), m.Node.ID.String(), r.Why(m), m.Cause.String(), labelOrEmpty(m.At)}
		}),
		Frames: listEach(r.Frames, func(f engine.Frame) listedFrame { return listFrame(r, &f) }),
		NextHops: listEach(r.Network.NextHops(r.Memory), func(h sim.NextHop) listedNextHop {
			return listedNextHop{h.Node.Label(), h.Toward.Label(), labelOrEmpty(h.Via), h.Byte}
		}),
		HopLimit: r.HopLimit(), ImplicitAckMS: orNull(r.Sender.ImplicitAck), AnswerMS: orNull(r.Sender.Answer),
		FailureMS: orNull(r.Sender.Failure), FalseAck: r.FalseAck(), Terrain: r.Network.Table.Terrain().String(),
		Warnings: r.Warnings(), Towards: listEach(r.Sender.Towards, listStop), Back: listEach(r.Sender.Back, listStop),
	}
	for _, d := range r.Delays() {
		if d.Frame != 0 {
			listing.Frames[d.Frame-1].DelayMS = d.Left - d.Queued
		}
	}
	if withEvents {
		listing.Events = listEach(r.Log(), func(e sim.Entry) listedEvent {
			return listedEvent{e.At, r.Network.Node(e.Node).Label(), e.Topic.String(), r.Describe(e)}
		})
	}
	return listing
}

func listFrame(r *sim.Result, f *engine.Frame) listedFrame {
	p := &f.Packet
	listed := listedFrame{
		StartMS: f.Start, EndMS: f.End, Transmitter: r.Network.Node(f.Node).Label(), Port: p.Port.String(), IsMessage: r.IsMessage(p),
		Hop: p.Hop, Bytes: p.FrameBytes, HopLimit: p.HopLimit, WantAck: p.WantAck, NextHop: p.NextHop,
		HeardBy: []string{}, CollidedAt: []string{},
	}
	for _, reception := range f.Receptions {
		if name := r.Network.Node(int(reception.Node)).Label(); reception.Outcome == engine.Received {
			listed.HeardBy = append(listed.HeardBy, name)
		} else if reception.Outcome.Collided() {
			listed.CollidedAt = append(listed.CollidedAt, name)
		}
	}
	return listed
}
