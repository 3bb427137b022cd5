package fw27

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"

	"meshplan/model"
	"meshplan/model/mesh"
)

const (
	maxLegEntries     = 8
	nodeNumberBytes   = 4
	wantResponseBytes = 2
	requestIDBytes    = 5
)

// editTraceroute adds the node to the leg that the packet is on, and learns from a reply.
func (n *node) editTraceroute(in *incoming) {
	body := *in.Body
	leg := &body.Towards
	if body.Answers != 0 {
		leg = &body.Back
		n.learnFromTraceroute(&in.Packet)
	}
	relays, snrs := slices.Clone(leg.Relays), slices.Clone(leg.SNRs)
	for len(relays) < in.HopsAway() {
		relays, snrs = append(relays, model.Broadcast), append(snrs, mesh.UnknownSNR)
	}
	if in.To != n.ID {
		relays = append(relays, n.ID)
	}
	snrs = append(snrs, int8(4*in.snrDB))
	*leg = mesh.Leg{Relays: relays[:min(len(relays), maxLegEntries)], SNRs: snrs[:min(len(snrs), maxLegEntries)]}
	body.FrameBytes = tracerouteBytes(&body)
	in.Body = &body
}

// learnFromTraceroute routes to the rest of the forward route through the node that follows this one (F-66).
func (n *node) learnFromTraceroute(reply *mesh.Packet) {
	chain := slices.Concat([]model.NodeID{reply.To}, reply.Towards.Relays, []model.NodeID{reply.From})
	here := slices.Index(chain[:len(chain)-1], n.ID)
	if here < 0 || chain[here+1] == model.Broadcast {
		return
	}
	for _, target := range chain[here+1:] {
		if n.knows(target) {
			n.setNextHop(target, chain[here+1].LastByte(), reply)
		}
	}
}

// tracerouteBytes is the frame size of a traceroute or its reply (F-15).
func tracerouteBytes(body *mesh.Body) int {
	size := emptyFrameBytes + fieldBytes(legBytes(body.Towards)+legBytes(body.Back))
	if body.Answers != 0 {
		return size + requestIDBytes
	}
	return size + wantResponseBytes
}

// legBytes counts an SNR as a protobuf int32: one byte, or ten if it is negative.
func legBytes(leg mesh.Leg) int {
	snrBytes := 0
	for _, snr := range leg.SNRs {
		snrBytes += protowire.SizeVarint(uint64(snr))
	}
	return fieldBytes(nodeNumberBytes*len(leg.Relays)) + fieldBytes(snrBytes)
}
