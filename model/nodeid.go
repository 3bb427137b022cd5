package model

import (
	"fmt"
	"hash/fnv"
	"math"
	"strconv"
	"strings"

	"meshplan/model/i18n"
)

// NodeID is a Meshtastic node number.
type NodeID uint32

// Broadcast is the address of everyone (F-14).
const Broadcast NodeID = math.MaxUint32

func (id NodeID) String() string { return fmt.Sprintf("!%08x", uint32(id)) }

// Valid reports whether a node can have this number (F-44).
func (id NodeID) Valid() bool { return id != 0 && id != Broadcast }

// LastByte is the byte that names the node as a relay (F-61).
func (id NodeID) LastByte() byte {
	if byte(id) == 0 {
		return 0xff
	}
	return byte(id)
}

// ParseNodeID reads !da5ce840, 0xda5ce840, da5ce840, or a decimal number, which may be a negative int32.
func ParseNodeID(text string) (NodeID, error) {
	digits, base := strings.ToLower(strings.TrimSpace(text)), 10
	if hex := strings.TrimPrefix(strings.TrimPrefix(digits, "!"), "0x"); hex != digits || strings.ContainsAny(hex, "abcdef") {
		digits, base = hex, 16
	}
	number, err := strconv.ParseInt(digits, base, 64)
	if err != nil || number < math.MinInt32 || number > math.MaxUint32 || !NodeID(number).Valid() {
		return 0, i18n.Errorf("%q is not a node number such as !da5ce840", text)
	}
	return NodeID(number), nil
}

// IDs returns the numbers of the nodes.
func IDs(nodes []*Node) []NodeID {
	ids := make([]NodeID, len(nodes))
	for i, n := range nodes {
		ids[i] = n.ID
	}
	return ids
}

func idSet(ids []NodeID) map[NodeID]bool {
	set := make(map[NodeID]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}

// Numberer invents numbers for nodes that have none. While it can, it gives each a last byte of its
// own, so that a plan shows no next-hop clashes (F-61) that only the invented numbers caused.
type Numberer struct {
	taken     map[NodeID]bool
	lastBytes map[byte]bool
}

// NewNumberer returns a Numberer that avoids the numbers in the scene.
func NewNumberer(s *Scene) *Numberer {
	m := &Numberer{taken: map[NodeID]bool{}, lastBytes: map[byte]bool{}}
	for _, n := range s.Nodes {
		m.Reserve(n.ID)
	}
	return m
}

// Reserve keeps a number from being invented.
func (m *Numberer) Reserve(id NodeID) { m.taken[id], m.lastBytes[id.LastByte()] = true, true }

// Next returns a free number. The same names in the same order get the same numbers.
func (m *Numberer) Next(name string) NodeID {
	hash := fnv.New32a()
	_, _ = fmt.Fprint(hash, len(m.taken), name) // a hash never fails
	id := NodeID(hash.Sum32())
	for !id.Valid() || m.taken[id] || len(m.lastBytes) < 255 && m.lastBytes[id.LastByte()] {
		id++
	}
	m.Reserve(id)
	return id
}
