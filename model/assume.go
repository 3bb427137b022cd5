package model

// No feed says how high an antenna stands, or what it is inside. Left at 2 m in the street, the nodes of
// a city hardly hear each other. So a listed node stands where its role makes likeliest: a router on a
// mast, and any other at a window halfway up a building. These values stay marked as assumed, and follow
// the scene's buildings until the user sets them. The figures were tuned on Berlin (docs/city.md).

import (
	"slices"

	"meshplan/model/lora"
)

// Guessing is what a scene assumes of the nodes that feeds list.
type Guessing struct {
	BuildingHeightM Opt[float64] // else the environment's
	RoofSharePct    float64      // of the clients
	TrafficScale    float64      // multiplies the rate of their periodic broadcasts
	Redraw          bool         // each run of a study draws what is unknown afresh
}

var usualGuessing = Guessing{RoofSharePct: 10, TrafficScale: 1, Redraw: true}

// Limits of Guessing.TrafficScale.
const (
	LeastTrafficScale = 0.05
	MostTrafficScale  = 20
)

const (
	mastAboveRoofsM    = 20
	antennaAboveRoofsM = 5
	// listedTelemetryS stands for all that real nodes send beyond the firmware's defaults.
	listedTelemetryS = 3600
)

// Perch is the kind of site that a listed node is taken to have.
type Perch uint8

// The perches.
const (
	OnMast Perch = iota
	OnRoof
	InBuilding
)

// BuildingHeightM is the height of the roofs that listed nodes are taken to stand under or on.
func (s *Scene) BuildingHeightM() float64 { return s.Guessing.BuildingHeightM.Or(s.Environment.TopM()) }

// Listed reports whether a list of a real mesh has described the node. A name in a log is not enough.
func (n *Node) Listed() bool {
	return n.Source != nil && (n.Source.Values["role"] != "" || !n.Source.Activity.LastHeard.IsZero())
}

// ListedRole is the role that the node's list gave it. Its site is guessed from that, because a change
// of role takes no antenna down from its mast.
func (n *Node) ListedRole() lora.Role {
	if n.Source == nil {
		return lora.Client
	}
	for _, role := range lora.Roles {
		if role.String() == n.Source.Values["role"] {
			return role
		}
	}
	return lora.Client
}

// HeightGuessed reports whether the node's height is ours to guess.
func (n *Node) HeightGuessed() bool { return n.IsAssumed("height_m") && n.Listed() }

// TelemetryS is the seconds between the node's telemetry broadcasts, unless its role decides.
func (n *Node) TelemetryS() Opt[int] {
	if n.Listed() {
		return n.TelemetryIntervalS.Else(Some(listedTelemetryS))
	}
	return n.TelemetryIntervalS
}

// Guess gives a listed node that is not shared yet the best single guess of its site.
func (s *Scene) Guess(n *Node) {
	const halfway = 0.5
	perch := InBuilding
	if n.ListedRole().IsRouter() {
		perch = OnMast
	}
	s.Seat(n, perch, halfway)
}

// Seat puts a listed node that is not shared yet on a perch, and in a building so far up, from 0 to 1.
// It changes only what is assumed, and gives way to what the user has set.
func (s *Scene) Seat(n *Node, perch Perch, up float64) {
	if !n.Listed() {
		return
	}
	roofsM := s.BuildingHeightM()
	if !n.IsAssumed("placement") {
		switch n.Placement {
		case Outdoors: // at any height
		case Balcony, AtWindow, Indoors:
			perch = InBuilding
		case InVehicle, Basement:
			perch, up = InBuilding, 0
		}
	}
	if n.IsAssumed("height_m") {
		n.HeightM = [...]float64{
			OnMast:     roofsM + mastAboveRoofsM,
			OnRoof:     roofsM + antennaAboveRoofsM,
			InBuilding: DefaultHeightM + up*(roofsM-DefaultHeightM),
		}[perch]
	}
	if n.IsAssumed("placement") {
		n.Placement = Outdoors
		if perch == InBuilding && n.HeightM <= roofsM {
			n.Placement = AtWindow
		}
	}
}

// guessedAnew returns the scene with its listed nodes among the buildings that it has now.
func (s *Scene) guessedAnew() *Scene {
	if !slices.ContainsFunc(s.Nodes, (*Node).Listed) {
		return s
	}
	nodes := slices.Clone(s.Nodes)
	for i, n := range nodes {
		if n.Listed() {
			nodes[i] = n.With(s.Guess)
		}
	}
	return s.WithOtherGuesses(nodes)
}

// WithOtherGuesses returns the scene with its nodes guessed to stand elsewhere. The real ones have not
// moved, so the pins that held still do.
func (s *Scene) WithOtherGuesses(nodes []*Node) *Scene {
	next := s.With(func(next *Scene) { next.Nodes, next.Pins = nodes, slices.Clone(s.Pins) })
	were, are := s.stationsOf(s.Pins), next.stationsOf(s.Pins)
	for i, pin := range s.Pins {
		from, to := are[pin.From], are[pin.To]
		if !pin.Setup.Set || from == nil || to == nil {
			continue
		}
		if _, lapse := pin.Now(were[pin.From], were[pin.To]); lapse == PinHolds {
			then, now := pin.Setup.Value, setupOf(from, to)
			now.FrequencyMHz, now.BandwidthKHz, now.TxPowerDBm = then.FrequencyMHz, then.BandwidthKHz, then.TxPowerDBm
			next.Pins[i].Setup = Some(now)
		}
	}
	return next
}
