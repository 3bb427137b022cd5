package propagation

import "math"

// horizon is the steepest thing in sight from one end of a path.
type horizon struct {
	slope float64 // against that end's horizontal
	km    float64 // from that end
}

// raise takes in a point that stands riseM above the end's horizontal. It divides only if the horizon rises.
func (h *horizon) raise(riseM, km float64) {
	if riseM > h.slope*km {
		h.slope, h.km = riseM/km, km
	}
}

// mayRise reports whether such a point could raise the horizon from anywhere between two distances.
func (h *horizon) mayRise(riseM, nearKm, farKm float64) bool {
	return riseM > h.slope*nearKm || riseM > h.slope*farKm
}

// view is the three horizons that the method needs from each end.
type view struct {
	flat    horizon // bare ground on a flat earth, which places the smooth surface
	ground  horizon // bare ground, for troposcatter and ducting
	clutter horizon // ground and clutter, for diffraction
}

var (
	noHorizon = horizon{slope: math.Inf(-1)}
	emptyView = view{flat: noHorizon, ground: noHorizon, clutter: noHorizon}
)

// look raises the horizons of the transmitter to take in more points.
func (v *view) look(points []point, antennaM float64) {
	for i := range points {
		p := &points[i]
		riseM := p.groundM - antennaM
		if riseM+p.clutterM <= v.ground.slope*p.km {
			continue // too low to matter, as most points are
		}
		v.flat.raise(riseM, p.km)
		riseM -= earthCurve * p.km * p.km
		v.ground.raise(riseM, p.km)
		v.clutter.raise(riseM+p.clutterM, p.km)
	}
}

// lookBack is look for a receiver at fromKm and the few points just before it. Any of them may well be a
// horizon, so it takes no branch that it can avoid, and leaves out the distances that nothing needs. It
// follows the least dip and not the steepest slope, because min takes half the instructions of max.
func (v *view) lookBack(points []point, fromKm, antennaM float64) {
	flat, ground, clutter, nearest := -v.flat.slope, -v.ground.slope, -v.clutter.slope, -1
	for i := len(points) - 1; i >= 0; i-- {
		p := &points[i]
		km := fromKm - p.km
		perKm := 1 / km
		dip := (antennaM - p.groundM) * perKm
		flat = min(flat, dip)
		dip += earthCurve * km
		clutter = min(clutter, dip-p.clutterM*perKm)
		if dip < ground {
			nearest = i
		}
		ground = min(ground, dip)
	}
	v.flat.slope, v.ground.slope, v.clutter.slope = -flat, -ground, -clutter
	if nearest >= 0 {
		v.ground.km = fromKm - points[nearest].km
	}
}

// moments are the sums v1 and v2, from which the least-squares line through the ground follows.
type moments struct{ v1, v2 float64 }

// plus adds one stretch.
func (m moments) plus(a, b point) moments {
	stepKm, bothM := b.km-a.km, a.groundM+b.groundM
	m.v1 += stepKm * bothM
	m.v2 += stepKm * (bothM*(a.km+b.km) + a.groundM*a.km + b.groundM*b.km)
	return m
}

// line is the height of the fitted line under each end: hst and hsr.
func (m moments) line(km float64) (txM, rxM float64) {
	return (2*m.v1*km - m.v2) / (km * km), (m.v2 - m.v1*km) / (km * km)
}

// path is all that P.1812 needs to know of a profile (its attachment 1). A horizon of the receiver
// is valid only where that of the transmitter hides it.
type path struct {
	ray
	txGroundM, rxGroundM float64
	tx, rx               view
	fit                  moments
	intrusionM           float64 // hobs: how far bare ground rises above the ray on a flat earth
	edge                 edge    // the worst one in sight, or Bullington's equivalent
	relief               relief
}

// relief answers the two further questions about the bare ground that ducting asks. Few paths get that far.
type relief interface {
	// worstBareEdge is the point with the largest ν under a ray that clears them all.
	worstBareEdge(r ray) edge
	// highestM is the height, at the transmitter, of the line with this slope that rests on the ground
	// from one horizon to the other.
	highestM(fromKm, toKm, slope float64) float64
}

// cluttered reports whether ground or clutter hides one antenna from the other.
func (p *path) cluttered() bool { return p.tx.clutter.slope >= p.slope() }

// beyondHorizon reports whether bare ground hides one antenna from the other.
func (p *path) beyondHorizon() bool { return p.tx.ground.slope > p.slope() }

// intruded reports whether bare ground would hide them even on a flat earth.
func (p *path) intruded() bool { return p.tx.flat.slope > p.flatSlope }

// equivalentEdge is Bullington's edge for a cluttered path.
func (p *path) equivalentEdge() edge {
	return crossing(p.tx.clutter.slope-p.slope(), p.rx.clutter.slope-p.reversed().slope())
}

// smoothSurface is the height under each end of the surface that stands for the earth in
// diffraction: hstd and hsrd. It sinks where ground blocks the ray.
func (p *path) smoothSurface() (txM, rxM float64) {
	txM, rxM = p.fit.line(p.km)
	if p.intrusionM > 0 {
		txExcess, rxExcess := p.tx.flat.slope-p.flatSlope, p.rx.flat.slope+p.flatSlope
		if both := txExcess + rxExcess; both > 0 {
			txM -= p.intrusionM * txExcess / both
			rxM -= p.intrusionM * rxExcess / both
		}
	}
	return atMost(txM, p.txGroundM), atMost(rxM, p.rxGroundM)
}

// angles are the elevations of the two horizons, θt and θr. In line of sight each is the other antenna.
func (p *path) angles() (txMrad, rxMrad float64) {
	txSlope, rxSlope := p.slope(), p.reversed().slope()
	if p.beyondHorizon() {
		txSlope, rxSlope = p.tx.ground.slope, p.rx.ground.slope
	}
	return 1000 * atan(txSlope*1e-3), 1000 * atan(rxSlope*1e-3)
}

// horizonsKm are the distances dlt and dlr. In line of sight they meet at the worst edge.
func (p *path) horizonsKm() (txKm, rxKm float64) {
	if p.beyondHorizon() {
		return p.tx.ground.km, p.rx.ground.km
	}
	worst := p.relief.worstBareEdge(p.ray)
	return worst.km, p.km - worst.km
}

// roughnessM is hm: how far the ground between two distances rises above a line.
func (p *path) roughnessM(fromKm, toKm, lineTxM, lineRxM float64) float64 {
	return p.relief.highestM(fromKm, toKm, (lineRxM-lineTxM)/p.km) - lineTxM
}

// slackKm keeps rounding from deciding whether a point lies within a distance.
const slackKm = 1e-9
