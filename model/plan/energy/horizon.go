package energy

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// How far the ground is searched for what hides the sun. Within NearHorizonM it must be known, for the
// answer to count as complete; beyond that a ridge 1,000 m up stands under 6°.
const (
	NearHorizonM = 10_000
	farHorizonM  = 40_000
)

// bearings is the number of directions in which a horizon is known.
const bearings = 120

// Horizon is how high the land stands around a panel. The zero value is a level one.
type Horizon struct {
	Angles [bearings]float64 // above the level, in radians, clockwise from north
	Gaps   bool              // some terrain nearby is missing, so it may stand higher
}

// FindHorizon looks around from a height above the ground.
func FindHorizon(ground *terrain.Map, at orb.Point, heightM float64) *Horizon {
	groundM, known := ground.HeightM(at)
	h := &Horizon{Gaps: !known}
	if !known {
		return h
	}
	var profile terrain.Profile
	for i := range h.Angles {
		var slope, fromM float64
		for _, toM := range []float64{2000, NearHorizonM, farHorizonM} { // in steps of 20, 80 and 300 m
			const steps = 100
			ground.SampleN(&profile, geo.Destination(at, BearingDeg(i), fromM), geo.Destination(at, BearingDeg(i), toM), steps+1)
			for step, landM := range profile.HeightsM[1:] {
				distanceM := fromM + (toM-fromM)*float64(step+1)/steps
				if rise := (landM-groundM-heightM)/distanceM - distanceM/(2*geo.EarthRadiusM); rise > slope { // never for NaN
					slope = rise
				}
			}
			h.Gaps, fromM = h.Gaps || toM <= NearHorizonM && profile.Unknown > 0, toM
		}
		h.Angles[i] = math.Atan(slope)
	}
	return h
}

// BearingDeg is the direction of one of a horizon's Angles.
func BearingDeg(index int) float64 { return 360 * float64(index) / bearings }

// hides reports whether the land stands before the sun. Both angles are in radians.
func (h *Horizon) hides(azimuth, elevation float64) bool {
	place := (azimuth/(2*math.Pi) + 1) * bearings
	i := int(place)
	before, after := h.Angles[i%bearings], h.Angles[(i+1)%bearings]
	return elevation < before+(after-before)*(place-float64(i))
}

// skyView is the light that a tilted panel gets from an even sky above this horizon, as a share of what
// a flat one gets in the open. Both angles are in radians.
func (h *Horizon) skyView(tilt, facing float64) (share float64) {
	for i, angle := range h.Angles {
		lean := math.Sin(tilt) * math.Cos(BearingDeg(i)*math.Pi/180-facing)
		angle = max(angle, math.Atan2(-lean, math.Cos(tilt))) // the sky behind the panel gives nothing
		sin, cos := math.Sincos(angle)
		share += (math.Cos(tilt)*cos*cos + lean*(math.Pi/2-angle-sin*cos)) / bearings
	}
	return share
}
