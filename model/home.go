package model

// A node at home is described as its owner knows it: by the floor, and by the way that the window or the
// balcony faces. The figures here are planning defaults, and no measurement stands behind them.

import (
	"math"
	"slices"

	"meshplan/model/geo"
)

// A floor's height, and the antenna's above the floor that it stands on.
const (
	StoreyM = 3
	SillM   = 1.5
)

const topFloor = 200

// FloorHeightM is the height of an antenna on a floor. The ground floor is 1.
func FloorHeightM(floor int) float64 { return float64(floor-1)*StoreyM + SillM }

// OnFloor is the floor that the node's height was given as, until the height is changed another way.
func (n *Node) OnFloor() Opt[int] {
	if n.Floor.Set && n.HeightM == FloorHeightM(n.Floor.Value) {
		return n.Floor
	}
	return Opt[int]{}
}

// The building behind a node costs nothing within OpenDeg of the facing, and all its loss from ShutDeg on.
const (
	OpenDeg               = 90
	ShutDeg               = 120
	DefaultBuildingLossDB = 20
)

// Building is what stands behind a window or a balcony. The zero Building is none.
type Building struct {
	FacingDeg Opt[float64]
	BehindDB  float64
}

func (n *Node) building() Building {
	if !n.FacingDeg.Set {
		return Building{}
	}
	return Building{FacingDeg: n.FacingDeg, BehindDB: n.BuildingLossDB.Or(DefaultBuildingLossDB)}
}

// OffDeg is the angle between the facing and a bearing, from 0 to 180. With no building it is 0.
func (b Building) OffDeg(bearingDeg float64) float64 {
	if !b.FacingDeg.Set {
		return 0
	}
	return math.Abs(geo.WrapLon(bearingDeg - b.FacingDeg.Value))
}

// LossDB is what the building takes from a signal on a bearing.
func (b Building) LossDB(bearingDeg float64) float64 {
	share := (b.OffDeg(bearingDeg) - OpenDeg) / (ShutDeg - OpenDeg)
	return b.BehindDB * min(max(share, 0), 1)
}

// Open reports whether a bearing leads away from the building.
func (b Building) Open(bearingDeg float64) bool { return b.OffDeg(bearingDeg) <= OpenDeg }

// NearestOpenDeg is the bearing itself if it is open, and else the nearer edge of the open side.
func (b Building) NearestOpenDeg(bearingDeg float64) float64 {
	if b.Open(bearingDeg) {
		return bearingDeg
	}
	side := geo.WrapLon(bearingDeg - b.FacingDeg.Value)
	return geo.Compass(b.FacingDeg.Value + math.Copysign(OpenDeg, side))
}

// Mine returns the user's own node, or nil.
func (s *Scene) Mine() *Node {
	for _, n := range s.Nodes {
		if n.Mine {
			return n
		}
	}
	return nil
}

// withOnlyMine takes the mark of the user's own node from all nodes but one.
func (s *Scene) withOnlyMine(id NodeID) *Scene {
	others := func(n *Node) bool { return n.Mine && n.ID != id }
	if !slices.ContainsFunc(s.Nodes, others) {
		return s
	}
	marked := slices.DeleteFunc(slices.Clone(s.Nodes), func(n *Node) bool { return !others(n) })
	return s.Update(IDs(marked), func(n *Node) { n.Mine = false })
}

// withOneMine leaves the mark where it was before an edit, so that a neighbour's file does not take it.
func (s *Scene) withOneMine(before *Scene) *Scene {
	mine := s.Mine()
	if mine == nil {
		return s
	}
	if was := before.Mine(); was != nil {
		if still := s.Node(was.ID); still != nil && still.Mine {
			mine = still
		}
	}
	return s.withOnlyMine(mine.ID)
}
