// Package propagation calculates the loss between two isotropic antennas over a ground profile.
//
// It holds the diffraction methods of ITU-R P.526, the path-specific method of P.1812, the terminal
// correction of P.2108, and the two models that Meshplan assembles from them. A whole profile and
// a Sweep along a radial reduce the ground to the same few horizons and sums; one set of formulas
// turns those into a loss.
//
// As in the Recommendations, distances along a path are in km, heights in m, slopes in m per km and
// angles in mrad. Symbols in comments are those of P.1812.
package propagation

import "math"

const (
	earthRadiusKm = 6371
	// EffectiveRadiusKm is the radius of an earth over which rays are straight in a standard atmosphere.
	EffectiveRadiusKm = earthRadiusKm * 4.0 / 3
	// clearNu is the diffraction parameter below which an edge takes nothing from the signal.
	clearNu = -0.78
)

// Point is one point of a profile.
type Point struct {
	Km       float64 // from the transmitter
	GroundM  float64 // above sea level
	ClutterM float64 // trees and buildings, above the ground
}

// WavelengthM is the wavelength in free space.
func WavelengthM(frequencyMHz float64) float64 { return 299.792458 / frequencyMHz }

// BulgeM is how far the effective earth rises above the chord, at these distances from its two ends.
func BulgeM(fromKm, toKm float64) float64 { return curvature(EffectiveRadiusKm) * fromKm * toKm }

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

// curvature is how many metres the earth falls away from its tangent, per square km of distance.
func curvature(radiusKm float64) float64 { return 500 / radiusKm }

// ray is the straight line between two antennas above a curved earth.
type ray struct {
	km       float64
	txM, rxM float64 // above sea level
	curve    float64
}

// slope is the ray's climb as the transmitter sees it, against its own horizontal.
func (r ray) slope() float64 { return (r.rxM-r.txM)/r.km - r.curve*r.km }

// reversed is the same ray from the other end.
func (r ray) reversed() ray { return ray{r.km, r.rxM, r.txM, r.curve} }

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
	return edge{aboveM * math.Abs(aboveM) / (km * (r.km - km)), km}
}

// worstEdge finds the point with the largest ν, counting this share (0 or 1) of the clutter.
func (r ray) worstEdge(points []Point, clutterShare float64) edge {
	worst, slope := noEdge, r.slope()
	for _, p := range points {
		aboveM := p.GroundM + clutterShare*p.ClutterM - r.txM - (slope+r.curve*p.Km)*p.Km
		if aboveM*math.Abs(aboveM) >= worst.rank*p.Km*(r.km-p.Km) {
			worst = r.edgeAt(p.Km, aboveM)
		}
	}
	return worst
}

// crossing is Bullington's equivalent edge, where the two horizon rays meet. Each excess is the
// slope of a horizon above the ray; at exact grazing both are zero.
func crossing(txExcess, rxExcess float64) edge { return edge{rank: max(txExcess*rxExcess, 0)} }

// bullingtonDB is the Bullington loss of a path whose equivalent edge has this ν (P.1812, section 4.3.1).
func bullingtonDB(nu, km float64) float64 {
	if nu <= clearNu {
		return 0
	}
	edgeDB := KnifeEdgeDB(nu)
	return edgeDB + (1-exp(edgeDB*(-1.0/6)))*(10+0.02*km)
}
