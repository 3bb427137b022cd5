// Package mesh is the contract between a node's firmware and the world that it runs in: packets,
// settings, and the events that a node reports. Each firmware version is a package below this one.
// A firmware knows nothing of radio propagation, and the simulator knows none of its rules.
package mesh

import (
	"math"

	"meshplan/model"
	"meshplan/model/lora"
)

// Time is a moment in milliseconds since every node booted, or a length of time.
type Time int64

// Lengths of time, and a moment that does not come.
const (
	Second Time = 1000
	Minute      = 60 * Second
	Hour        = 60 * Minute
	Never  Time = math.MaxInt64
)

// Seconds is the time in seconds.
func (t Time) Seconds() float64 { return float64(t) / float64(Second) }

// Firmware boots a node.
type Firmware func(config *Config, host Host) Node

// Node is a running firmware: a state machine that acts only when its host calls it.
type Node interface {
	// Submit takes a message from the node's application.
	Submit(now Time, m Message)
	// Transmitted says that the node's own frame has ended.
	Transmitted(now, airtime Time)
	// Received hands over a frame that ended intact. The packet stays the caller's.
	Received(now, airtime Time, p *Packet, snrDB float64)
	// Garbled says that a frame that the radio had locked on to ended corrupt.
	Garbled(now, airtime Time)
	// Wake serves the timers that are due.
	Wake(now Time)
	// NextWake is when Wake is next needed, or Never. Every other call may change it.
	NextWake() Time
	// NextHops returns the learned routes.
	NextHops() NextHops
}

// Host is a node's radio, its source of chance and its log.
type Host interface {
	// Draw is U(n): a uniform integer from 0 to n − 1.
	Draw(n int) int
	// NewPacket returns an id that is not 0 and that no packet has had, and a journey that starts now.
	NewPacket() (id uint32, journey *Journey)
	// Receiving reports whether the radio is part-way through a frame.
	Receiving() bool
	// ChannelBusy runs channel activity detection.
	ChannelBusy() bool
	// Transmit puts a packet on air. The host calls Transmitted when the frame ends.
	Transmit(p Packet)
	// Note reports what the node did.
	Note(e Event)
	// Wants says which kinds of event matter to the host. A node may save itself the others.
	Wants() Kinds
}

// NextHops gives, for a destination, the last byte of the neighbour to send through (F-62).
type NextHops map[model.NodeID]byte

// Profile is what a node's NodeInfo tells the others.
type Profile struct {
	Role     lora.Role
	Licensed bool
}

// Config is a node's settings and what it remembers at boot. A firmware never changes it.
type Config struct {
	ID model.NodeID
	Profile
	Rebroadcast  lora.RebroadcastMode
	Ignored      []model.NodeID
	DutyPct      float64 // 100 where no limit applies
	DatabaseSize int     // entries in the node database (F-62)
	NameBytes    int     // of the long name
	HopLimit     int
	Tuning       lora.Tuning
	DefaultSlot  bool           // whether the frequency is the one that the default channel gives (F-79)
	Channels     []lora.Channel // effective names and keys, the primary first
	Favourites   []model.NodeID

	// Directory holds the NodeInfo of the whole mesh. The node knows all of it, and every public
	// key, except for Strangers.
	Directory map[model.NodeID]Profile
	Strangers []model.NodeID
	NextHops  NextHops

	BackgroundLoadPct float64 // added to the node's own channel utilisation
	AirtimeUsed       Time    // of the hourly duty cycle, at boot

	Introduces bool      // whether NodeInfo is exchanged with strangers (F-76, F-82, F-83)
	Periodic   *Periodic // nil sends no periodic broadcasts
}

// Periodic is what a node broadcasts unasked.
type Periodic struct {
	// Seconds between broadcasts; else the role's (F-78). Zero sends none.
	NodeInfoS, PositionS, TelemetryS model.Opt[int]
	// Phases says how far each kind of broadcast is from due at boot, as a share of its interval.
	Phases [4]float64
	// Online is the number of nodes heard in the two hours before boot (F-81).
	Online int
	// Pace, unless it is zero, multiplies how often they are sent. It is no setting of the firmware, but
	// stands for what a real mesh sends that its feed does not show.
	Pace float64
	// Until ends the broadcasts.
	Until Time
}
