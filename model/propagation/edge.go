package propagation

import (
	"math"

	"meshplan/model/terrain"
)

const (
	earthRadiusKm = 6371
	// EffectiveRadiusKm is the radius of an earth over which rays are straight in a standard atmosphere.
	EffectiveRadiusKm = earthRadiusKm * 4.0 / 3
	// earthCurve is how many metres that earth falls away from its tangent, per square km of distance.
	earthCurve = 500 / EffectiveRadiusKm
	// clearNu is the diffraction parameter below which an edge takes nothing from the signal.
	clearNu = -0.78
)

// point is one point of a profile.
type point struct {
	km       float64 // from the transmitter
	groundM  float64 // above sea level
	clutterM float64 // trees and buildings, above the ground
}

// WavelengthM is the wavelength in free space.
func WavelengthM(frequencyMHz float64) float64 { return 299.792458 / frequencyMHz }

// BulgeM is how far the effective earth rises above the chord, at these distances from its two ends.
func BulgeM(fromKm, toKm float64) float64 { return earthCurve * fromKm * toKm }

// FresnelRadiusM is the radius of the first Fresnel zone at these distances from the two ends.
func FresnelRadiusM(wavelengthM, fromKm, toKm float64) float64 {
	return math.Sqrt(1000 * wavelengthM * fromKm * toKm / (fromKm + toKm))
}

// KnifeEdgeDB is J(ν), the loss behind a single edge (P.526, section 4.1).
func KnifeEdgeDB(nu float64) float64 {
	if nu <= clearNu {
		return 0
	}
	return 6.9 + 20*log10(math.Sqrt((nu-0.1)*(nu-0.1)+1)+nu-0.1)
}

// HorizonM is how far an antenna this high above a smooth earth can see.
func HorizonM(heightM float64) float64 { return math.Sqrt(2000 * EffectiveRadiusKm * max(heightM, 0)) }

// ElevationsDeg are the angles above the horizontal at which an antenna sees another that is riseM higher,
// and is seen by it. The earth's curve lowers both.
func ElevationsDeg(riseM, distanceM float64) (there, back float64) {
	const degrees = 180 / math.Pi
	climb, dip := degrees*atan(riseM/atLeast(distanceM, ShortestM)), distanceM*(degrees*earthCurve/1e6)
	return climb - dip, -climb - dip
}

// InSight reports whether antennas at these heights see each other over the bare ground.
func InSight(ground *terrain.Profile, txHeightM, rxHeightM float64) bool {
	heightsM, last := ground.HeightsM, len(ground.HeightsM)-1
	r := newRay(lengthKm(ground), heightsM[0]+txHeightM, heightsM[last]+rxHeightM)
	slope, step := r.slope(), stepKm(ground)
	for i := 1; i < last; i++ {
		if km := float64(i) * step; heightsM[i] > r.txM+(slope+earthCurve*km)*km {
			return false
		}
	}
	return true
}

// ray is the straight line between two antennas above the effective earth.
type ray struct {
	km        float64
	txM, rxM  float64 // above sea level
	flatSlope float64 // what its climb would be on a flat earth
}

func newRay(km, txM, rxM float64) ray {
	return ray{km: km, txM: txM, rxM: rxM, flatSlope: (rxM - txM) / km}
}

// slope is the ray's climb as the transmitter sees it, against its own horizontal.
func (r ray) slope() float64 { return r.flatSlope - earthCurve*r.km }

// reversed is the same ray from the other end.
func (r ray) reversed() ray { return ray{km: r.km, txM: r.rxM, rxM: r.txM, flatSlope: -r.flatSlope} }

// An edge is ranked by H·|H| / (d1·d2), where H is its height above the ray. That orders edges as ν
// does, without a square root for each.
type edge struct{ rank, km float64 }

var noEdge = edge{rank: math.Inf(-1)}

// nu is the edge's diffraction parameter ν.
func (r ray) nu(e edge, wavelengthM float64) float64 {
	return math.Copysign(math.Sqrt(math.Abs(e.rank)*0.002*r.km/wavelengthM), e.rank)
}

// edgeAt is the edge that stands aboveM over the ray.
func (r ray) edgeAt(km, aboveM float64) edge {
	return edge{rank: aboveM * math.Abs(aboveM) / (km * (r.km - km)), km: km}
}

// worstEdge improves on a known edge with the point of the largest ν, counting this share (0 or 1) of the clutter.
func (r ray) worstEdge(points []point, clutterShare float64, worst edge) edge {
	slope := r.slope()
	for _, p := range points {
		aboveM := p.groundM + clutterShare*p.clutterM - r.txM - (slope+earthCurve*p.km)*p.km
		if aboveM*math.Abs(aboveM) >= worst.rank*p.km*(r.km-p.km) {
			worst = r.edgeAt(p.km, aboveM)
		}
	}
	return worst
}

// crossing is Bullington's equivalent edge, where the two horizon rays meet. Each excess is the
// slope of a horizon above the ray; at exact grazing both are zero.
func crossing(txExcess, rxExcess float64) edge { return edge{rank: atLeast(txExcess*rxExcess, 0)} }

// bullingtonDB is the Bullington loss of a path whose equivalent edge has this ν (21).
func bullingtonDB(nu, km float64) float64 {
	if nu <= clearNu {
		return 0
	}
	edgeDB := KnifeEdgeDB(nu)
	return edgeDB + (1-exp(edgeDB*(-1.0/6)))*(10+0.02*km)
}
