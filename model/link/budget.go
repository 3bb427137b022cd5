package link

import (
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
)

// The link budget is summed here and nowhere else. It has a half for each end, because a coverage map and
// the table of links work out one end once for many paths.

// SentDBm is the level that leaves a station through an antenna gain.
func SentDBm(from *model.Station, gainDBi float64) float64 {
	return from.TxPowerDBm + gainDBi - from.LossDB()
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
	return ReceivedDBm(&to.Station, to.GainDBi(from.At), SentDBm(&from.Station, from.GainDBi(to.At))-lossDB)
}

// GainDBi is the antenna's gain towards a point.
func (s *Site) GainDBi(towards orb.Point) float64 {
	if !s.Beam.Directional() || towards == s.At {
		return s.Beam.PeakDBi
	}
	return s.Beam.GainDBi(geo.BearingDeg(s.At, towards))
}
