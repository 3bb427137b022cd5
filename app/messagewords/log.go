package messagewords

import (
	"fmt"

	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/engine"
)

// PacketName says what a packet is: "message", "ACK" and so on.
func PacketName(p *mesh.Packet) string {
	switch {
	case p.Port == mesh.Routing && p.Error == mesh.NoCause:
		return "ACK"
	case p.Port == mesh.Routing:
		return "NAK"
	case p.Port == mesh.Traceroute && p.Answers != 0:
		return i18n.T("traceroute reply")
	case p.Port == mesh.Traceroute:
		return i18n.T("traceroute")
	case p.Port == mesh.NodeInfo:
		return "NodeInfo"
	}
	return i18n.T("message")
}

// NextHopName names the node that a transmitter means by a last byte.
func (r Message) NextHopName(transmitter int, lastByte byte) string {
	if node := r.Network.NamedBy(transmitter, lastByte); node != nil {
		return node.Label()
	}
	return fmt.Sprintf("!…%02x", lastByte)
}

func (r Message) transmissionText(f *engine.Frame) string {
	p := &f.Packet
	if p.NextHop != 0 {
		return i18n.T("Transmits the %s for the next hop %s: hop %d, hop limit %d, %d bytes, %d ms.",
			PacketName(p), r.NextHopName(f.Node, p.NextHop), p.Hop, p.HopLimit, p.FrameBytes, f.End-f.Start)
	}
	return i18n.T("Transmits the %s: hop %d, hop limit %d, %d bytes, %d ms.", PacketName(p), p.Hop, p.HopLimit, p.FrameBytes, f.End-f.Start)
}

func (r Message) receptionText(f *engine.Frame, reception engine.Reception) string {
	what, from := PacketName(&f.Packet), r.Network.Node(f.Node).Label()
	snr := i18n.Number(float64(reception.SNRDB), 2)
	switch {
	case reception.First:
		return i18n.T("Hears the %s from %s at an SNR of %s dB.", what, from, snr)
	case reception.Outcome == engine.Received:
		return i18n.T("Hears the %s again, from %s at an SNR of %s dB.", what, from, snr)
	case reception.Outcome.Collided():
		return i18n.T("Loses the %s from %s in a collision with a frame from %s.", what, from, r.Network.Node(int(reception.Culprit)).Label())
	case reception.Outcome == engine.Transmitting:
		return i18n.T("Misses the %s from %s while transmitting.", what, from)
	}
	return i18n.T("Misses the %s from %s, with a margin of %s dB.", what, from, i18n.Number(r.Network.Table.MarginDB(f.Node, int(reception.Node)), 1))
}

// refusals words the causes for which a node lets a packet go.
var refusals = map[mesh.Cause]i18n.Msg{
	mesh.HeardDuplicate: i18n.Msg("another node has relayed it"),
	mesh.HeardAnswer:    i18n.Msg("it has been answered"),
	mesh.Upgraded:       i18n.Msg("a copy with more hops left takes its place"),
	mesh.RetriesEnded:   i18n.Msg("its retries have ended"),
	mesh.QueueFull:      i18n.Msg("the transmit queue is full"),
	mesh.DutyCycle:      i18n.Msg("the duty cycle is used up"),
	mesh.TooLarge:       i18n.Msg("it does not fit in a frame"),
	mesh.NoPublicKey:    i18n.Msg("there is no public key for the destination"),
	mesh.IgnoredSender:  i18n.Msg("its sender is ignored"),
	mesh.ModeForbids:    i18n.Msg("the rebroadcast mode forbids it"),
	mesh.Licensing:      i18n.Msg("licensed and unlicensed traffic do not mix"),
	mesh.HopLimitSpent:  i18n.Msg("the hop limit is spent"),
	mesh.Muted:          i18n.Msg("a CLIENT_MUTE never relays"),
	mesh.NotNextHop:     i18n.Msg("another node is the next hop"),
}

func (r Message) eventText(e *engine.Event) string {
	what := PacketName(&e.Packet)
	switch e.Kind {
	case mesh.Created:
		return i18n.T("Creates the %s, with a hop limit of %d.", what, e.Packet.HopStart)
	case mesh.Queued:
		return i18n.T("Queues the %s.", what)
	case mesh.Armed:
		return i18n.T("As %s, sets its timer to %s.", r.restartText(e), r.timerText(e, nil))
	case mesh.MadeLate:
		return i18n.T("Moves the %s to %s.", what, lateText(e.Wait))
	case mesh.Cancelled:
		return i18n.T("Cancels the %s: %s.", what, refusals[e.Cause].String())
	case mesh.Refused, mesh.Filtered:
		return i18n.T("Drops the %s: %s.", what, refusals[e.Cause].String())
	case mesh.NotRelayed:
		return i18n.T("Does not relay the %s: %s.", what, refusals[e.Cause].String())
	case mesh.RouteChanged:
		return r.routeText(e)
	default:
		return deliveryText(e, what)
	}
}

func deliveryText(e *engine.Event, what string) string {
	switch {
	case e.Kind == mesh.Undecodable:
		return i18n.T("Cannot read the %s: it is on another channel or has another key.", what)
	case e.Kind == mesh.ImplicitAck:
		return i18n.T("Hears its own %s relayed, and takes that for an implicit ACK.", what)
	case e.Kind == mesh.Answered:
		return i18n.T("Has its answer: the %s.", what)
	case e.Kind == mesh.Retried && e.Cause == mesh.FallBack:
		return i18n.T("Has no answer, and floods the %s as its last try.", what)
	case e.Kind == mesh.Retried:
		return i18n.T("Has no answer, and tries the %s again.", what)
	case e.Kind == mesh.GaveUp:
		return i18n.T("Gives up on the %s.", what)
	}
	return i18n.T("Receives the %s, after %s.", what, Hops(int(e.Packet.Hop)))
}

func (r Message) routeText(e *engine.Event) string {
	toward := r.Network.Find(e.Toward).Label()
	if e.Via == 0 {
		return i18n.T("Forgets its route to %s.", toward)
	}
	return i18n.T("Learns that the next hop to %s is %s.", toward, r.NextHopName(e.Node, e.Via))
}

// Describe says in one sentence what an entry's node did, without naming that node.
func (r Message) Describe(entry chronicle.Entry) string {
	switch {
	case entry.Reception != nil:
		return r.receptionText(r.Frame(entry.Frame), *entry.Reception)
	case entry.Event.Kind == mesh.Sent:
		return r.transmissionText(r.Frame(entry.Frame))
	}
	return r.eventText(entry.Event)
}

// DescribeSpan says what a span of a node's lane is, for a tooltip.
func (r Message) DescribeSpan(node int, s chronicle.Span) string {
	if s.Delay != nil {
		return sentence(r.Sum(*s.Delay))
	}
	f := r.Frame(s.Frame)
	if s.Activity == chronicle.Transmitting {
		return r.transmissionText(f)
	}
	return r.receptionText(f, receptionAt(f, node))
}
