package send

import (
	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/engine"
)

// listing is the JSON of one message. Under --repeat it is the last, and holds the earlier ones.
type listing struct {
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
	Earlier []listing     `json:"earlier,omitempty"`

	Path   []string `json:"path,omitempty"`
	Broken []string `json:"broken_link,omitempty"`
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
	Off    string `json:"switched_off_relay,omitempty"`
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

// labelOrEmpty names a node that may be nil.
func labelOrEmpty(n *model.Node) string {
	if n == nil {
		return ""
	}
	return n.Label()
}

func list(r messagewords.Message) listing {
	listMiss := func(m sim.Miss) listedMiss {
		return listedMiss{
			Name: m.Node.Label(), ID: m.Node.ID.String(), Reason: r.Why(m), Cause: m.Cause.String(),
			At: labelOrEmpty(m.At), Off: labelOrEmpty(m.Off.Relay),
		}
	}
	listed := listing{
		Reached: answer.Each(r.Reached, listArrival), Missed: answer.Each(r.Missed, listMiss),
		Frames:   answer.Each(r.Frames, func(f engine.Frame) listedFrame { return listFrame(r, &f) }),
		NextHops: answer.Each(r.Network.NextHops(r.Memory), listNextHop), HopLimit: r.HopLimit(),
		ImplicitAckMS: answer.OrNull(r.Sender.ImplicitAck), AnswerMS: answer.OrNull(r.Sender.Answer),
		FailureMS: answer.OrNull(r.Sender.Failure), FalseAck: r.FalseAck(),
		Terrain: r.Network.Table.Terrain().String(), Warnings: r.Warnings(),
		Towards: answer.Each(r.Sender.Towards, listStop), Back: answer.Each(r.Sender.Back, listStop),
	}
	for _, d := range chronicle.Delays(r.Result) {
		if d.Frame != 0 {
			listed.Frames[d.Frame-1].DelayMS = d.Left - d.Queued
		}
	}
	way := r.Way()
	if r.Destination != nil {
		listed.Path = []string{r.Network.Node(r.Source).Label()}
	}
	for _, leg := range way.Legs {
		listed.Path = append(listed.Path, leg.To.Label())
	}
	if way.Broken[0] != nil {
		listed.Broken = answer.Labels(way.Broken[:])
	}
	return listed
}

func listArrival(a sim.Arrival) listedArrival {
	return listedArrival{Name: a.Node.Label(), ID: a.Node.ID.String(), Hops: a.Hops, AtMS: a.At, Via: a.Via.Label(), SNRDB: a.SNRDB}
}

func listNextHop(h sim.NextHop) listedNextHop {
	return listedNextHop{Name: h.Node.Label(), Toward: h.Toward.Label(), Via: labelOrEmpty(h.Via), Byte: h.Byte}
}

func listStop(stop sim.Stop) listedStop {
	return listedStop{Name: labelOrEmpty(stop.Node), SNRDB: answer.OrNull(stop.SNRDB)}
}

func listEvents(r messagewords.Message) []listedEvent {
	return answer.Each(chronicle.Log(r.Result), func(e chronicle.Entry) listedEvent {
		return listedEvent{AtMS: e.At, Name: r.Network.Node(e.Node).Label(), Topic: e.Topic.String(), Text: r.Describe(e)}
	})
}

func listFrame(r messagewords.Message, f *engine.Frame) listedFrame {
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
