package fw27

import (
	"meshplan/model"
	"meshplan/model/mesh"
)

// The size of NodeInfo (F-15), and the limits on sending it (F-41, F-82).
const (
	namelessNodeInfoBytes = 87
	maxNameBytes          = 39
	nodeInfoGap           = 10 * mesh.Minute
	nodeInfoRequestGap    = 12 * mesh.Hour
)

// nodeInfo returns the node's NodeInfo and counts it as sent.
func (n *node) nodeInfo() *mesh.Body {
	n.lastNodeInfo = model.Some(n.now)
	return &mesh.Body{Port: mesh.NodeInfo, FrameBytes: namelessNodeInfoBytes + min(n.NameBytes, maxNameBytes)}
}

func (n *node) maySendNodeInfo(gap mesh.Time) bool {
	return n.utilisationPct() < busyPct && (!n.lastNodeInfo.Set || n.now-n.lastNodeInfo.Value >= gap)
}

// introduce sends the node's NodeInfo to a packet's sender.
func (n *node) introduce(to *incoming, gap mesh.Time, wantResponse bool) {
	if !n.Introduces || !n.maySendNodeInfo(gap) {
		return
	}
	body := n.nodeInfo()
	if wantResponse {
		body.WantResponse = true
		body.FrameBytes += wantResponseBytes
	}
	n.originate(mesh.Packet{To: to.From, HopLimit: uint8(n.HopLimit), Body: body}, n.channels[to.channel], backgroundPriority)
}

// greetStranger asks the unknown sender of a packet who it is (F-83).
func (n *node) greetStranger(in *incoming) {
	if !n.knows(in.From) && !IsInfrastructure(n.Role) && !n.databaseFull() &&
		n.utilisationPct() < politePct && in.HopsAway() <= n.HopLimit+2 {
		n.introduce(in, n.scaled(nodeInfoGap), true)
	}
}

func (n *node) answersNodeInfoRequest(from model.NodeID) bool {
	last, asked := n.lastRequests[from]
	return n.Introduces && (!asked || n.now-last >= nodeInfoRequestGap) && n.maySendNodeInfo(n.scaled(nodeInfoGap))
}

// takeNodeInfoRequest notes a request, and reports whether it gets a reply (F-82).
func (n *node) takeNodeInfoRequest(from model.NodeID) bool {
	answers := n.answersNodeInfoRequest(from)
	if n.lastRequests == nil {
		n.lastRequests = map[model.NodeID]mesh.Time{}
	}
	n.lastRequests[from] = n.now
	return answers
}
