package link

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/propagation"
)

// The link budget is summed here and nowhere else. It has a half for each end, because a coverage map and
// the table of links work out one end once for many paths.

// SentDBm is the level that leaves a station through an antenna gain.
func SentDBm(from *model.Station, gainDBi float64) float64 {
	return from.TxPowerDBm + gainDBi - from.LossDB() - from.Node.SenderOffsetDB.Value
}

// ReceivedDBm is the RSSI at a station, of a level that arrives at its antenna.
func ReceivedDBm(to *model.Station, gainDBi, arrivingDBm float64) float64 {
	return arrivingDBm + gainDBi - to.LossDB()
}

// MarginDB is how far an RSSI at one station lies above the least at which it decodes the other.
func MarginDB(from, to *model.Station, rssiDBm float64) float64 {
	return rssiDBm - to.NoiseFloorDBm - from.Tuning.SNRFloorDB()
}

// rssiDBm is the whole sum, across a path with this loss.
func rssiDBm(from, to *Site, lossDB float64) float64 {
	return ReceivedDBm(&to.Station, to.GainToDBi(from), SentDBm(&from.Station, from.GainToDBi(to))-lossDB)
}

// GainToDBi is the antenna's gain towards another site's, in both planes.
func (s *Site) GainToDBi(other *Site) float64 {
	if !propagation.TraitsOf(s.scene.Model).Tilt {
		return s.GainDBi(other.At)
	}
	return s.GainDBi(other.At) - s.Beam.TiltLossDB(s.ElevationDeg(other))
}

// ElevationDeg is the angle above the horizontal of the straight line to another site's antenna.
// Unless the ground is known under both, it is taken as level.
func (s *Site) ElevationDeg(other *Site) float64 {
	riseM := other.HeightM - s.HeightM
	if here, there := s.Around.GroundM, other.Around.GroundM; here.Set && there.Set {
		riseM += there.Value - here.Value
	}
	// The chord serves for the distance, and takes no trigonometry.
	thereDeg, _ := propagation.ElevationsDeg(riseM, s.chordM(other))
	return thereDeg
}

// GainDBi is the antenna's gain on the bearing of a point, in the horizontal plane. A building
// behind the site has taken its loss from that.
func (s *Site) GainDBi(towards orb.Point) float64 {
	if s.Beam.Even() || towards == s.At {
		return s.Beam.PeakDBi
	}
	return s.Beam.GainDBi(geo.BearingDeg(s.At, towards))
}

// BuildingLossDB is the part of GainDBi that a building behind the site takes.
func (s *Site) BuildingLossDB(towards orb.Point) float64 {
	if towards == s.At {
		return 0
	}
	return s.Beam.Building.LossDB(geo.BearingDeg(s.At, towards))
}
