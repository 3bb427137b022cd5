package fw27

import (
	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/mesh"
)

// Sizes in bytes (F-15, F-28, F-75).
const (
	portBytes        = 2 // the body's port field
	flagsBytes       = 2 // a field that the sender adds after it has set its time-out
	pkiBytes         = 12
	answerBytes      = 29
	localAnswerBytes = answerBytes - flagsBytes
	emptyFrameBytes  = lora.HeaderBytes + portBytes + flagsBytes
)

// fieldBytes is the encoded size of a field with contents of this length. An empty one is left out.
func fieldBytes(length int) int {
	if length == 0 {
		return 0
	}
	return 1 + protowire.SizeBytes(length)
}

// text returns the body of a text. A direct one is encrypted for its destination (F-45, F-48).
func (n *node) text(to model.NodeID, textBytes int) *mesh.Body {
	body := &mesh.Body{Port: mesh.Text, FrameBytes: emptyFrameBytes + fieldBytes(textBytes)}
	if to != model.Broadcast && !n.Licensed {
		body.PKI = true
		body.FrameBytes += pkiBytes
	}
	return body
}

// originate sends a new packet of the node's own (F-50, F-72, F-73).
func (n *node) originate(p mesh.Packet, on channel, priority uint8) {
	p.From, p.HopStart = n.ID, p.HopLimit
	p.ID, p.Journey = n.host.NewPacket()
	if !p.PKI {
		p.Hash, p.Key = on.hash, on.key
	}
	n.note(mesh.Created, mesh.NoCause, &p)

	o := outgoing{Packet: p, own: true, priority: priority}
	n.postponeRetries(n.airtimeOf(o.timedBytes()))
	if p.WantAck {
		n.startRetries(&o, sourceRetries)
	}
	if p.IsBroadcast() {
		n.flood(&o)
	} else {
		n.route(&o)
	}
}

// flood sends a copy that anyone may relay.
func (n *node) flood(o *outgoing) {
	o.Relay, o.NextHop = n.lastByte, 0
	n.remember(&o.Packet)
	n.submit(o)
}

// route sends a unicast through the learned next hop, or floods it if there is none (F-63, F-68).
func (n *node) route(o *outgoing) {
	o.Relay = n.lastByte
	n.remember(&o.Packet)
	o.NextHop = n.database().nextHops[o.To]
	if o.NextHop == n.lastByte {
		o.NextHop = 0
	}
	retriesAlready := o.own && o.WantAck
	if o.NextHop != 0 && !retriesAlready && (o.HopLimit > 0 || o.WantAck) {
		n.startRetries(o, relayRetries)
	}
	n.submit(o)
}

// submit queues a copy, unless it may not go on air.
func (n *node) submit(o *outgoing) {
	if cause := n.refusal(o); cause != mesh.NoCause {
		n.note(mesh.Refused, cause, &o.Packet)
		if o.own {
			n.answerLocally(keyOf(&o.Packet))
		}
		return
	}
	if o.IsBroadcast() { // F-73
		o.WantAck = false
	}
	n.enqueue(o)
}

func (n *node) refusal(o *outgoing) mesh.Cause {
	switch {
	case n.overDuty(1):
		return mesh.DutyCycle
	case o.FrameBytes > lora.MaxFrameBytes:
		return mesh.TooLarge
	case o.own && o.PKI && !n.hasKeyOf(o.To):
		return mesh.NoPublicKey
	}
	return mesh.NoCause
}

// timedBytes is L, the size from which the firmware reckons a time-out (F-28).
func (o *outgoing) timedBytes() int {
	switch {
	case o.own && o.PKI:
		return o.FrameBytes - flagsBytes - pkiBytes
	case o.own:
		return o.FrameBytes - flagsBytes
	case o.opaque:
		return o.FrameBytes + lora.HeaderBytes
	}
	return o.FrameBytes
}

func (n *node) airtimeOf(frameBytes int) mesh.Time { return mesh.Time(n.Tuning.AirtimeMS(frameBytes)) }
