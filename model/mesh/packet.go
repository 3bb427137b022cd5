package mesh

import (
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// Limits on what an application may send (F-14, F-15).
const (
	MaxHopLimit           = 7
	MaxBroadcastTextBytes = 232
	MaxDirectTextBytes    = 220
)

// Message is what an application asks its node to send.
type Message struct {
	To         model.NodeID // or model.Broadcast
	Traceroute bool         // in place of a text
	TextBytes  int
	WantAck    bool
	HopLimit   model.Opt[int] // else the node's own
}

// Check refuses a message that no application could submit.
func (m Message) Check(from model.NodeID) error {
	longest := MaxDirectTextBytes
	if m.To == model.Broadcast {
		longest = MaxBroadcastTextBytes
	}
	switch {
	case m.To == from:
		return i18n.Errorf("a node cannot send a message to itself")
	case m.HopLimit.Value < 0 || m.HopLimit.Value > MaxHopLimit:
		return i18n.Errorf("a hop limit is from 0 to %d, not %d", MaxHopLimit, m.HopLimit.Value)
	case m.Traceroute && m.To == model.Broadcast:
		return i18n.Errorf("a traceroute needs a destination")
	case m.TextBytes < 0:
		return i18n.Errorf("the length of a text cannot be negative")
	case m.TextBytes > longest:
		return i18n.Errorf("the text is too long: %d bytes, where at most %d fit", m.TextBytes, longest)
	}
	return nil
}

// Port says what a packet carries.
type Port uint8

// The ports that a simulated mesh uses. Routing carries ACKs and NAKs.
const (
	Text Port = iota
	Routing
	Traceroute
	NodeInfo
	Position
	Telemetry
	ATAK
)

// String is the port's name in machine-readable output.
func (p Port) String() string {
	return [...]string{"text", "routing", "traceroute", "nodeinfo", "position", "telemetry", "atak"}[p]
}

// Packet is one copy of a packet: the header (F-14), which relays change, and the shared body.
type Packet struct {
	From, To           model.NodeID
	ID                 uint32
	HopLimit, HopStart uint8
	NextHop, Relay     byte
	WantAck            bool

	// Hop counts the transmissions that have carried this copy, and Frame numbers the last of them
	// from 1. The simulator keeps both; they are not on air.
	Hop   uint8
	Frame int32

	*Body
}

// IsBroadcast reports whether the packet is for everyone.
func (p *Packet) IsBroadcast() bool { return p.To == model.Broadcast }

// HopsAway is the number of relays as the firmware counts them.
func (p *Packet) HopsAway() int { return int(p.HopStart) - int(p.HopLimit) }

// Body is the encrypted part of a packet. A relay that edits it makes a copy.
type Body struct {
	Port         Port
	FrameBytes   int  // on air, header included (F-15)
	PKI          bool // encrypted for the destination alone (F-45)
	Hash         byte // of the channel; 0 with PKI
	Key          lora.Key
	WantResponse bool
	Answers      uint32 // the id of the packet that an ACK, NAK or reply answers
	Error        Cause  // what makes an answer a NAK
	Towards      Leg    // of a traceroute
	Back         Leg
	Journey      *Journey
}

// Leg is one direction of a traceroute.
type Leg struct {
	Relays []model.NodeID // model.Broadcast stands for a relay that could not decode
	SNRs   []int8         // in quarters of a dB at each relay and at the end, or UnknownSNR
}

// UnknownSNR is a traceroute's entry for a relay that could not decode.
const UnknownSNR = -128

// Journey is what an observer knows of a packet and no node does. It lives as long as a copy of the
// packet, so statistics need no table that grows with time.
type Journey struct {
	CreatedAt Time
	// Nodes are given by their places in the simulation.
	Source           int
	Heard, Delivered Set
	Sent             Set // kept only in a run with paired luck
}

// Set is a set of small numbers. Its zero value is empty.
type Set []uint64

// NewSet returns an empty set with room for the numbers below a limit.
func NewSet(limit int) Set { return make(Set, (limit+63)/64) }

// Add puts a number in, and reports whether it is new.
func (s *Set) Add(number int) bool {
	word, bit := number/64, uint64(1)<<(number%64)
	if word >= len(*s) {
		*s = append(*s, make(Set, word+1-len(*s))...)
	}
	fresh := (*s)[word]&bit == 0
	(*s)[word] |= bit
	return fresh
}
