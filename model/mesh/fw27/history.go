package fw27

import (
	"bytes"
	"slices"

	"meshplan/model"
	"meshplan/model/mesh"
)

// key names a packet: its id, in the high half, and its original sender.
type key uint64

func keyFor(sender model.NodeID, id uint32) key { return key(id)<<32 | key(sender) }

func (k key) id() uint32 { return uint32(k >> 32) }

func keyOf(p *mesh.Packet) key { return keyFor(p.From, p.ID) }

// answeredKey names the packet that an ACK, NAK or reply answers.
func answeredKey(p *mesh.Packet) key { return keyFor(p.To, p.Answers) }

// record is what the history keeps of a packet (F-54).
type record struct {
	firstNextHop    byte
	highestHopLimit uint8
	ownHopLimit     uint8
	relayers        [6]byte // the latest first; 0 is a blank
}

func (r *record) lists(relayer byte) bool {
	return relayer != 0 && bytes.IndexByte(r.relayers[:], relayer) >= 0
}

func (r *record) listsOnly(relayer byte) bool {
	return r.lists(relayer) && !slices.ContainsFunc(r.relayers[:], func(b byte) bool { return b != 0 && b != relayer })
}

func (r *record) enter(relayer byte) {
	if i := bytes.IndexByte(r.relayers[:], relayer); i >= 0 {
		r.relayers[i] = 0
	}
	copy(r.relayers[1:], r.relayers[:])
	r.relayers[0] = relayer
}

func (r *record) strike(relayer byte) {
	if i := bytes.IndexByte(r.relayers[:], relayer); i >= 0 {
		_ = slices.Delete(r.relayers[:], i, i+1) // in place, leaving a blank at the end
	}
}

// remember enters a copy, heard or about to be queued, in the history (F-55). It returns the record
// as it was before.
func (n *node) remember(p *mesh.Packet) (before record, seen bool) {
	r, seen := n.history.touch(keyOf(p))
	if seen {
		before = *r
	} else { // a new record is only written, so nothing waits for it to come into the processor's cache
		r.firstNextHop = p.NextHop
	}
	r.highestHopLimit = max(before.highestHopLimit, p.HopLimit)
	switch {
	case p.Relay == n.lastByte:
		r.ownHopLimit = p.HopLimit
		r.enter(p.Relay)
	case seen && (p.HopLimit == r.ownHopLimit || p.HopLimit+1 == r.ownHopLimit) && r.lists(n.lastByte):
		r.enter(p.Relay)
	}
	return before, seen
}

// recentTexts is the ids of the last texts delivered, which outlast a history full of other packets (F-53).
type recentTexts struct {
	ids    []uint32
	oldest int
}

const textsKept = 50

func (t *recentTexts) add(id uint32) {
	if len(t.ids) < textsKept {
		t.ids = append(t.ids, id)
		return
	}
	t.ids[t.oldest] = id
	t.oldest = (t.oldest + 1) % textsKept
}

// isForgottenText reports whether a packet that is new to the history is a duplicate all the same. No two
// simulated packets share an id, so it takes a text, and a history that has had to let something go.
func (n *node) isForgottenText(p *mesh.Packet) bool {
	return n.history.full() && p.IsBroadcast() && p.Port == mesh.Text && slices.Contains(n.texts.ids, p.ID)
}
