package fw27

import "meshplan/model/mesh"

// acknowledge answers the first copy of a unicast for this node (F-76).
func (n *node) acknowledge(in *incoming) {
	limit := n.responseHopLimit(in)
	switch {
	case n.willReply(in):
	case !in.WantAck:
		if in.NextHop == n.lastByte && in.HopLimit > 0 {
			n.answer(in, mesh.NoCause, 0, false)
		}
	case !in.decoded && in.Hash == 0 && !n.hasKeyOf(in.From):
		n.answer(in, mesh.NoPublicKey, limit, false)
	case !in.decoded:
		n.answer(in, mesh.NoChannel, limit, false)
	case in.Answers == 0:
		n.answer(in, mesh.NoCause, limit, in.Port == mesh.Text)
	case in.HopsAway() == 0 || in.NextHop != 0:
		n.answer(in, mesh.NoCause, 0, false)
	}
}

// answer sends an ACK, or with a cause a NAK.
func (n *node) answer(to *incoming, failure mesh.Cause, hopLimit uint8, wantAck bool) {
	body := &mesh.Body{Port: mesh.Routing, FrameBytes: answerBytes, Answers: to.ID, Error: failure}
	n.originate(mesh.Packet{To: to.From, HopLimit: hopLimit, WantAck: wantAck, Body: body}, n.channels[to.channel], ackPriority)
}

// responseHopLimit gives an answer a little more than the request needed (F-77).
func (n *node) responseHopLimit(request *incoming) uint8 {
	hops := request.HopsAway()
	switch {
	case request.HopStart == 0 && !request.decoded: // hops away is unknown (F-43)
		return uint8(n.HopLimit)
	case request.HopStart == 0:
		return 0
	}
	return uint8(max(hops, min(hops+2, n.HopLimit)))
}

// willReply reports whether a module answers the packet, which takes the place of an ACK.
func (n *node) willReply(in *incoming) bool {
	return in.decoded && in.WantResponse && (in.Port == mesh.Traceroute || n.answersNodeInfoRequest(in.From))
}

// reply answers a request for a traceroute or for NodeInfo (F-76).
func (n *node) reply(request *incoming) {
	var body *mesh.Body
	switch {
	case request.Port == mesh.Traceroute:
		body = &mesh.Body{Port: mesh.Traceroute, Answers: request.ID, Towards: request.Towards}
		body.FrameBytes = tracerouteBytes(body)
	case n.takeNodeInfoRequest(request.From):
		body = n.nodeInfo()
		body.Answers = request.ID
		body.FrameBytes += requestIDBytes
	default:
		return
	}
	p := mesh.Packet{To: request.From, HopLimit: n.responseHopLimit(request), WantAck: request.WantAck, Body: body}
	n.originate(p, n.channels[request.channel], reliablePriority)
}

// handleAnswer learns from an ACK, NAK or reply, and stops work on the packet that it answers
// (F-64, F-67, F-76). The source stops first: if that cancels a queued retry, its own byte leaves
// the list of relayers (F-55) and it learns nothing.
func (n *node) handleAnswer(answer *incoming) {
	p, k := &answer.Packet, answeredKey(&answer.Packet)
	if p.To != n.ID {
		n.learnFromAnswer(p)
		n.cancel(k, mesh.HeardAnswer)
		n.endRetries(k)
		return
	}
	n.note(mesh.Answered, p.Error, p)
	if p.Error == mesh.NoPublicKey {
		n.introduce(answer, mesh.Minute, false)
	}
	n.endRetries(k)
	n.learnFromAnswer(p)
}
