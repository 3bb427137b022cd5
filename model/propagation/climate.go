package propagation

import (
	"math"

	"meshplan/model/terrain"
)

// climate is where a path lies (section 3.6). All land is taken as inland, and an end as far from the
// coast unless it is afloat.
type climate struct {
	latitudeDeg        float64 // of the path's centre
	seaShare           float64 // ω
	landKm             float64 // dtm and dlm: the longest unbroken stretch
	txAfloat, rxAfloat bool
}

// climateOf is the climate of a whole profile.
func climateOf(ground *terrain.Profile) climate {
	km, last := lengthKm(ground), len(ground.HeightsM)-1
	if !ground.NearSea {
		return climate{latitudeDeg: ground.LatitudeDeg, landKm: km}
	}
	var crossed shore
	crossed.addPoints(ground, 0, last, stepKm(ground))
	crossed.add(stepKm(ground)/2, ground.Sea(last))
	return crossed.climate(km, ground.LatitudeDeg, ground.Sea(0), ground.Sea(last))
}

// inlandness is τ, which rises from 0 to 1 with the longest inland stretch (3).
func (c *climate) inlandness() float64 { return 1 - exp(-4.12e-4*power(c.landKm, 2.41)) }

// anomalousPct is β0, the share of time with strongly refracting air near the ground (5).
func (c *climate) anomalousPct() float64 {
	tau, latitude := c.inlandness(), math.Abs(c.latitudeDeg)
	logMu1 := min(0, 0.2*log10(exp10(-c.landKm/(16-6.6*tau))+exp10(-5*(0.496+0.354*tau))))
	if latitude > 70 {
		return 4.17 * exp10(1.3*logMu1)
	}
	return exp10(1.67 - 0.015*latitude + (0.065+0.0176*latitude)*logMu1)
}

// shore tallies sea and land along a path.
type shore struct{ seaKm, landKm, longestLandKm float64 }

func (s *shore) add(km float64, sea bool) {
	if sea {
		s.seaKm, s.landKm = s.seaKm+km, 0
		return
	}
	s.landKm += km
	if s.landKm > s.longestLandKm {
		s.longestLandKm = s.landKm
	}
}

// addPoints adds the points from..to-1. Each owns a step, and the first of a profile half of one.
func (s *shore) addPoints(ground *terrain.Profile, from, to int, stepKm float64) {
	if !ground.NearSea && from > 0 {
		s.add(float64(to-from)*stepKm, false)
		return
	}
	for i := from; i < to; i++ {
		if i == 0 {
			s.add(stepKm/2, ground.Sea(0))
		} else {
			s.add(stepKm, ground.Sea(i))
		}
	}
}

func (s *shore) climate(km, latitudeDeg float64, txAfloat, rxAfloat bool) climate {
	return climate{
		latitudeDeg: latitudeDeg, seaShare: atMost(s.seaKm/km, 1), landKm: s.longestLandKm,
		txAfloat: txAfloat, rxAfloat: rxAfloat,
	}
}
