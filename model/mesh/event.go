package mesh

import (
	"meshplan/model"
	"meshplan/model/lora"
)

// Event is one thing that a node did with a packet.
type Event struct {
	Kind    Kind
	Cause   Cause
	Via     byte         // the next hop, for RouteChanged; 0 erases the route
	Toward  model.NodeID // the destination, for RouteChanged
	Packet  Packet
	Wait    *Wait    // for Armed and MadeLate
	TimeOut *TimeOut // for Retried and GaveUp
}

// Kind says what a node did.
type Kind uint8

// The kinds of event.
const (
	Created      Kind = iota // made a packet of its own
	Queued                   // put a copy in the transmit queue
	Armed                    // set the transmit timer, for the packet at the head of the queue
	MadeLate                 // moved a queued copy to the late window (F-60)
	Sent                     // began to transmit a copy
	Cancelled                // took a copy out of the queue unsent
	Refused                  // could not queue a copy
	Duplicate                // heard a packet again
	Undecodable              // heard a broadcast, or a packet for itself, that it cannot read
	Filtered                 // dropped a packet on reception
	NotRelayed               // heard a packet and does not pass it on
	Delivered                // gave a packet to its application
	ImplicitAck              // heard its own packet relayed (F-74)
	Answered                 // received an ACK, NAK or reply
	Retried                  // had no answer in time and tries again
	GaveUp                   // has no retries left
	RouteChanged             // learned or erased a next hop
)

// Kinds is a set of kinds, with bit 1 << kind for each.
type Kinds uint32

// AllKinds holds every kind.
const AllKinds = ^Kinds(0)

// Has reports whether a kind is in the set.
func (s Kinds) Has(kind Kind) bool { return s&(1<<kind) != 0 }

// Cause is the reason for an event, where it has one.
type Cause uint8

// The causes, grouped by the kinds of event that they explain.
const (
	NoCause Cause = iota

	// Armed.
	FrameEnded  // F-31
	ChannelBusy // F-32
	NotYetDue   // F-32

	// Cancelled.
	HeardDuplicate // F-59
	HeardAnswer    // F-67
	Upgraded       // F-57
	RetriesEnded   // F-71

	// Refused, and for QueueFull also Cancelled.
	QueueFull   // F-37
	DutyCycle   // F-40
	TooLarge    // F-15
	NoPublicKey // F-45; also a NAK

	// Filtered.
	IgnoredSender // F-44
	ModeForbids   // F-46; also NotRelayed
	Licensing     // F-48

	// NotRelayed (F-51).
	HopLimitSpent
	Muted
	NotNextHop

	// A NAK (F-76).
	NoChannel

	// Retried.
	FallBack // to flooding (F-69)
)

// Wait is a setting of the transmit timer, with the terms that gave it.
type Wait struct {
	Until Time
	lora.Backoff
	DrawnSlots int
	SlotMS     int
	Basis      float64 // of the window: the SNR in dB for a relay, else channel utilisation in percent
	Late       bool    // Until follows from the late window (F-34, F-60), and not from the draw alone
}

// Drawn is the length of the random backoff.
func (w Wait) Drawn() Time { return Time((w.FixedSlots + w.DrawnSlots) * w.SlotMS) }

// TimeOut is the terms from which a node reckoned its wait for an answer (F-28).
type TimeOut struct {
	Since          Time
	FrameBytes     int
	UtilisationPct float64
}
