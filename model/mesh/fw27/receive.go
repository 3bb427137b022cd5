package fw27

import (
	"slices"

	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// incoming is a received copy, with what the node has made of it.
type incoming struct {
	mesh.Packet
	snrDB   float64
	decoded bool
	channel int // the place among the node's channels of the one on which to answer
}

// receive takes a frame through the stages of F-42.
func (n *node) receive(in *incoming, airtime mesh.Time) {
	p := &in.Packet
	if p.HopStart == 0 { // F-43
		p.NextHop, p.Relay = 0, 0
	}
	if slices.Contains(n.Ignored, p.From) { // F-44
		n.note(mesh.Filtered, mesh.IgnoredSender, p)
		return
	}
	if p.From == n.ID && n.retryIndex(keyOf(p)) >= 0 { // F-74
		n.note(mesh.ImplicitAck, mesh.NoCause, p)
		n.answerLocally(keyOf(p))
	}
	n.postponeRetries(airtime)
	if before, seen := n.remember(p); seen {
		n.handleDuplicate(in, &before)
		return
	}
	if n.isForgottenText(p) {
		n.handleDuplicate(in, &record{highestHopLimit: p.HopLimit})
		return
	}
	n.decode(in)
	if cause := n.filter(in); cause != mesh.NoCause {
		n.note(mesh.Filtered, cause, p)
		return
	}
	n.handleFirstCopy(in)
}

func (n *node) handleFirstCopy(in *incoming) {
	p := &in.Packet
	if p.To == n.ID {
		n.acknowledge(in)
	}
	if in.decoded && p.Answers != 0 {
		n.handleAnswer(in)
	}
	n.relay(in)
	if p.To == n.ID || p.IsBroadcast() {
		n.deliver(in)
	}
}

// decode tries the node's keys, and adds the node to a traceroute that it can read (F-13, F-45, F-46).
func (n *node) decode(in *incoming) {
	switch {
	case n.Rebroadcast == lora.RebroadcastKnownOnly && !n.knows(in.From):
	case in.PKI:
		in.decoded = in.To == n.ID && !n.Licensed && n.hasKeyOf(in.From)
	case in.Port == mesh.Text && in.To == n.ID && !n.Licensed:
	default:
		in.channel, in.decoded = n.channelOf(in.Body)
	}
	if !in.decoded {
		return
	}
	n.markHeard(in.From)
	if in.Port == mesh.Traceroute {
		n.editTraceroute(in)
	}
}

// channelOf finds the channel that decodes a body. Without one it gives the primary.
func (n *node) channelOf(body *mesh.Body) (place int, found bool) {
	for i := range n.channels {
		if n.channels[i].hash == body.Hash && n.channels[i].key == body.Key {
			return i, true
		}
	}
	return 0, false
}

// filter applies the rebroadcast mode and the licensing rules (F-46 to F-48).
func (n *node) filter(in *incoming) mesh.Cause {
	if !in.decoded {
		localOnly := n.Rebroadcast == lora.RebroadcastLocalOnly || n.Rebroadcast == lora.RebroadcastKnownOnly
		mayBePKI := !in.IsBroadcast() && in.Hash == 0 && (n.knows(in.From) || n.knows(in.To))
		if localOnly && !mayBePKI {
			return mesh.ModeForbids
		}
		return mesh.NoCause
	}
	switch {
	case n.Rebroadcast == lora.RebroadcastCorePortsOnly && in.Port == mesh.ATAK:
		return mesh.ModeForbids
	case n.Licensed && (n.hasKeyOf(in.From) || n.hasKeyOf(in.To)),
		in.Port == mesh.NodeInfo && n.Directory[in.From].Licensed != n.Licensed:
		return mesh.Licensing
	}
	return mesh.NoCause
}

// deliver gives a packet to the application, and lets the node's modules reply.
func (n *node) deliver(in *incoming) {
	if !in.decoded {
		n.note(mesh.Undecodable, mesh.NoCause, &in.Packet)
		return
	}
	if in.Port != mesh.Routing {
		n.note(mesh.Delivered, mesh.NoCause, &in.Packet)
	}
	if in.Port == mesh.Text {
		n.texts.add(in.ID)
	}
	if in.Port == mesh.NodeInfo {
		n.meet(in.From)
	}
	n.greetStranger(in)
	if in.WantResponse && in.To == n.ID {
		n.reply(in)
	}
}
