// Package model describes a planned mesh: the scene, its nodes and their settings.
//
// A *Scene and its *Nodes never change once shared. An edit returns a new scene that shares every
// node it did not touch, so undo is a list of pointers, background work needs no locks, and
// comparing pointers finds what changed.
package model

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// MaxNodes is the most nodes that a scene holds, switched on or not.
const MaxNodes = 200_000

// Scene is everything that a scene file holds.
type Scene struct {
	Name   string
	Region lora.Region
	// RegionChosen keeps the first nodes from giving the scene their country's region; see Settled.
	RegionChosen bool
	// Centre is where the scene was started. It stands for the nodes until there are some.
	Centre Opt[orb.Point]

	Radio    Radio // what nodes inherit; its Preset, HopLimit and Channels are always set
	Seed     uint64
	Nodes    []*Node
	Devices  []Device // the user's own, beside the catalogue
	Pins     []Pin
	Measured []Measurement
	Areas    []Area
	Terrain  []TerrainBlob

	Environment     Environment
	Model           PropagationModel
	Exponent        Opt[float64] // of the classic model; else the environment's
	ReferenceLossDB Opt[float64] // of the classic model at 1 m; else free space
	LossOffsetDB    float64      // a calibration, added to every path loss
	NoiseFloorDBm   float64      // in NoiseBandwidthKHz
	SNRCapDB        float64      // F-23

	BackgroundLoadPct float64
	CaptureDB         float64
	IdealChannel      bool

	Guessing Guessing
}

// TerrainBlob is some heights, a map or land cover packed into a scene. Only storage reads Data.
type TerrainBlob struct {
	Name string
	Data []byte
}

// NewScene returns an empty scene with the default settings.
func NewScene() *Scene {
	return &Scene{
		Region:        defaultRegion,
		Radio:         factoryRadio,
		Seed:          1,
		Environment:   Suburban,
		NoiseFloorDBm: -114,
		SNRCapDB:      12,
		CaptureDB:     6,
		Guessing:      usualGuessing,
	}
}

// factoryRadio is the settings of a new device.
var factoryRadio = Radio{Preset: Some(lora.LongFast), HopLimit: Some(3), Channels: []lora.Channel{lora.DefaultChannel}}

// Change is an edit that an answer offers. It touches only its own settings, so it may be made to a
// later version of the scene than the one that was studied.
type Change func(*Scene) (*Scene, error)

// With returns a copy of the scene with a change made. The change may assign any field, but must
// not write into a slice that it has not cloned.
func (s *Scene) With(change func(*Scene)) *Scene {
	next := *s
	change(&next)
	return &next
}

// Node returns the node with this number, or nil.
func (s *Scene) Node(id NodeID) *Node {
	for _, n := range s.Nodes {
		if n.ID == id {
			return n
		}
	}
	return nil
}

// Active returns the nodes that take part in links and simulations, in the scene's order.
func (s *Scene) Active() []*Node {
	var active []*Node
	for _, n := range s.Nodes {
		if n.Active() {
			active = append(active, n)
		}
	}
	return active
}

// Placed returns the nodes that have a position, switched on or not.
func (s *Scene) Placed() []*Node {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !n.Position.Set })
}

// Pick returns the nodes with these numbers, in the scene's order.
func (s *Scene) Pick(ids ...NodeID) []*Node {
	wanted, picked := idSet(ids), make([]*Node, 0, len(ids))
	for _, n := range s.Nodes {
		if wanted[n.ID] {
			picked = append(picked, n)
		}
	}
	return picked
}

// Add returns the scene with new nodes at the end. Their numbers must be free.
func (s *Scene) Add(nodes ...*Node) (*Scene, error) {
	if total := len(s.Nodes) + len(nodes); total > MaxNodes {
		return nil, i18n.Errorf("a scene holds at most %d nodes, and this would make %d", MaxNodes, total)
	}
	taken := idSet(IDs(s.Nodes))
	for _, n := range nodes {
		if taken[n.ID] || !n.ID.Valid() {
			return nil, i18n.Errorf("the node number %v is taken", n.ID)
		}
		taken[n.ID] = true
	}
	return s.With(func(s *Scene) { s.Nodes = slices.Concat(s.Nodes, nodes) }), nil
}

// Remove returns the scene without these nodes, and without the favourites and pins that name them.
func (s *Scene) Remove(ids ...NodeID) *Scene {
	gone := idSet(ids)
	return s.renumbered(func(id NodeID) NodeID {
		if gone[id] {
			return 0
		}
		return id
	})
}

// Renumber returns the scene with a node's number changed wherever it is used.
func (s *Scene) Renumber(from, to NodeID) (*Scene, error) {
	if from != to && s.Node(to) != nil {
		return nil, i18n.Errorf("the node number %v is taken", to)
	}
	return s.renumbered(func(id NodeID) NodeID {
		if id == from {
			return to
		}
		return id
	}), nil
}

// renumbered maps every node number in the scene. Zero removes the node.
func (s *Scene) renumbered(to func(NodeID) NodeID) *Scene {
	next := *s
	next.Nodes, next.Pins, next.Measured = nil, nil, slices.Clone(s.Measured)
	moved := func(id NodeID) bool { return to(id) != id }
	for _, old := range s.Nodes {
		n := old
		if moved(n.ID) || slices.ContainsFunc(n.Favourites, moved) {
			n = old.With(func(n *Node) { n.ID, n.Favourites = to(n.ID), nil })
			for _, id := range old.Favourites {
				if to(id) != 0 {
					n.Favourites = append(n.Favourites, to(id))
				}
			}
		}
		if n.ID != 0 {
			next.Nodes = append(next.Nodes, n)
		}
	}
	for _, pin := range s.Pins {
		pin.From, pin.To = to(pin.From), to(pin.To)
		if pin.From != 0 && pin.To != 0 {
			next.Pins = append(next.Pins, pin)
		}
	}
	for i := range next.Measured {
		// A measurement outlives its nodes.
		for _, id := range []*NodeID{&next.Measured[i].From, &next.Measured[i].To} {
			if to(*id) != 0 {
				*id = to(*id)
			}
		}
	}
	return &next
}

// Update returns the scene with a change made to a copy of each of these nodes.
func (s *Scene) Update(ids []NodeID, change func(*Node)) *Scene {
	wanted := idSet(ids)
	return s.With(func(s *Scene) {
		s.Nodes = slices.Clone(s.Nodes)
		for i, n := range s.Nodes {
			if wanted[n.ID] {
				s.Nodes[i] = n.With(change)
			}
		}
	})
}

// Enabled returns the nodes that are switched on, placed or not, in the scene's order.
func (s *Scene) Enabled() []*Node {
	return slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !n.Enabled })
}
