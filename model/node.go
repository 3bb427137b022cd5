package model

import (
	"fmt"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/lora"
)

// Node is one radio at one place. What it does not set, it inherits; Scene.Resolve gives the outcome.
type Node struct {
	ID        NodeID
	Name      string
	ShortName string
	Enabled   bool
	Position  Opt[orb.Point]
	HeightM   float64  // of the antenna above the ground
	Floor     Opt[int] // see OnFloor
	Mine      bool     // the user's own; at most one node of a scene

	Status  Opt[SiteStatus]
	Contact string // whom to ask about the site; it is written to no export or report unasked
	Notes   string

	Device          string // a Device's ID
	TxPowerDBm      Opt[float64]
	Antenna         Antenna
	CableLossDB     float64
	Placement       Placement
	PlacementLossDB Opt[float64]     // else the placement's
	FacingDeg       Opt[float64]     // of the window or balcony; else no building stands behind it
	BuildingLossDB  Opt[float64]     // else DefaultBuildingLossDB
	Surroundings    Opt[Environment] // else the scene's, refined by the ground around it
	NoiseFloorDBm   Opt[float64]     // in NoiseBandwidthKHz
	SenderOffsetDB  Opt[float64]     // a calibration, taken from all that the node sends
	Power           Power            // else the device's

	Role              lora.Role
	Rebroadcast       Opt[lora.RebroadcastMode] // else the role's
	Radio             Radio
	Favourites        []NodeID
	Licensed          bool // F-48
	OverrideDutyCycle bool // F-40

	// Seconds between periodic broadcasts; else the role's (F-78). Zero sends none.
	NodeInfoIntervalS, PositionIntervalS, TelemetryIntervalS Opt[int]

	Source  *Source  // nil unless imported
	Assumed []string // keys of the settings that an import had to guess
}

// Radio is the LoRa settings that a scene gives and a node may override.
type Radio struct {
	Preset       Opt[lora.Preset]
	SF           Opt[int] // setting this or the bandwidth leaves the preset (F-4)
	BandwidthKHz Opt[float64]
	CR           Opt[int]
	Slot         Opt[int] // zero derives it from the primary channel's name (F-10)
	FrequencyMHz Opt[float64]
	HopLimit     Opt[int]
	Channels     []lora.Channel // the primary first
}

// Source is where an imported node came from and what was said of it there.
type Source struct {
	Name         string
	Position     Opt[orb.Point]
	UncertaintyM float64 // side of the cell that a coarsened position stands for
	Doubtful     bool    // the position may be spoofed, or is an estimate
	Activity     Activity
	// Values holds the settings as last imported, by key. One that differs from the node's now is
	// the user's own edit, which importing again keeps.
	Values map[string]string
}

// DefaultHeightM is the antenna height of a node that gives none.
const DefaultHeightM = 2

// NewNode returns an unplaced generic client that is switched on.
func NewNode(id NodeID, name string) *Node {
	return &Node{ID: id, Name: name, Enabled: true, HeightM: DefaultHeightM, Device: GenericDevice}
}

// With returns a copy of the node with a change made, under the same terms as Scene.With.
func (n *Node) With(change func(*Node)) *Node {
	next := *n
	change(&next)
	return &next
}

// Active reports whether the node takes part in links and simulations: switched on, and placed.
func (n *Node) Active() bool { return n.Enabled && n.Position.Set }

// Label is what people call the node: its name, else its short name, else its number.
func (n *Node) Label() string {
	switch {
	case n.Name != "":
		return n.Name
	case n.ShortName != "":
		return n.ShortName
	}
	return n.ID.String()
}

// Short is the short name, which like the firmware's defaults to the last four digits of the number.
func (n *Node) Short() string {
	if n.ShortName != "" {
		return n.ShortName
	}
	return fmt.Sprintf("%04x", uint16(n.ID))
}

// Moved reports whether an imported node has left the position that its source gave.
func (n *Node) Moved() bool {
	return n.Source != nil && n.Source.Position.Set && n.Position != n.Source.Position
}

// ReturnToSource puts a moved node back. It is a change for With or Scene.Update.
func (n *Node) ReturnToSource() {
	if n.Moved() {
		n.Position = n.Source.Position
	}
}

// UncertaintyM is the side of the cell that the position stands for. Placing a node by hand ends the doubt.
func (n *Node) UncertaintyM() float64 {
	if n.Source == nil || n.Moved() {
		return 0
	}
	return n.Source.UncertaintyM
}

// CoarseM is the uncertainty of position from which a path's profile may be a different one.
const CoarseM = 50

// Coarse reports whether the position stands for a cell too large to trust its links.
func (n *Node) Coarse() bool { return n.UncertaintyM() >= CoarseM }

// Doubtful reports whether the node stands where its source may have been spoofed or guessed.
func (n *Node) Doubtful() bool { return n.Source != nil && n.Source.Doubtful && !n.Moved() }

// IsAssumed reports whether the setting with this key is a guess that the user has not confirmed.
func (n *Node) IsAssumed(key string) bool { return slices.Contains(n.Assumed, key) }

// Positions returns the positions of the nodes that have one.
func Positions(nodes []*Node) []orb.Point {
	points := make([]orb.Point, 0, len(nodes))
	for _, n := range nodes {
		if n.Position.Set {
			points = append(points, n.Position.Value)
		}
	}
	return points
}
