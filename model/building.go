package model

// A node at a window or on a balcony has a building behind it, which its owner describes by the way that
// they face. The figures here are planning defaults, and no measurement stands behind them.

import (
	"math"

	"meshplan/model/geo"
)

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
