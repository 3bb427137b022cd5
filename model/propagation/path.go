package propagation

import (
	"math"
	"sort"
)

// horizon is the steepest thing in sight from one end of a path.
type horizon struct {
	slope float64 // against that end's horizontal
	km    float64 // from that end
}

// view is the three horizons that the method needs from each end.
type view struct {
	flat    horizon // bare ground on a flat earth, which places the smooth surface
	ground  horizon // bare ground, for troposcatter and ducting
	clutter horizon // ground and clutter, for diffraction
}

var (
	noHorizon = horizon{slope: math.Inf(-1)}
	emptyView = view{noHorizon, noHorizon, noHorizon}
)

// look raises the horizons of an antenna at fromKm to take in more points. It works away from the
// antenna, because near points hide far ones, and divides only when a horizon rises.
func (v *view) look(points []Point, fromKm, antennaM, curve float64) {
	i, step := 0, 1
	if fromKm > 0 {
		i, step = len(points)-1, -1
	}
	for ; uint(i) < uint(len(points)); i += step {
		p := &points[i]
		km, riseM := math.Abs(p.Km-fromKm), p.GroundM-antennaM
		if riseM+p.ClutterM <= v.ground.slope*km {
			continue // too low to matter, as most points are
		}
		if riseM > v.flat.slope*km {
			v.flat = horizon{riseM / km, km}
		}
		if riseM -= curve * km * km; riseM > v.ground.slope*km {
			v.ground = horizon{riseM / km, km}
		}
		if riseM += p.ClutterM; riseM > v.clutter.slope*km {
			v.clutter = horizon{riseM / km, km}
		}
	}
}

// moments are the sums v1 and v2, from which the least-squares line through the ground follows.
type moments struct{ v1, v2 float64 }

// over adds the stretches between successive points.
func (m moments) over(points []Point) moments {
	a := points[0]
	for _, b := range points[1:] {
		stepKm, bothM := b.Km-a.Km, a.GroundM+b.GroundM
		m.v1 += stepKm * bothM
		m.v2 += stepKm * (bothM*(a.Km+b.Km) + a.GroundM*a.Km + b.GroundM*b.Km)
		a = b
	}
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
	survey
	intrusionM float64 // hobs: how far bare ground rises above the ray on a flat earth
	edge       edge    // the worst one in sight, or Bullington's equivalent

	// The tail is the inner points that are examined one by one: all of a whole profile, and the
	// last few of a Sweep, which answers for the rest.
	tail  []Point
	sweep *Sweep
}

// analyse reduces a whole profile, ends included, to a path.
func (p *path) analyse(points []Point, txHeightM, rxHeightM, radiusKm float64) {
	p.analyseSurveyed(points, survey{fit: moments{}.over(points)}, txHeightM, rxHeightM, radiusKm)
}

func (p *path) analyseSurveyed(points []Point, surveyed survey, txHeightM, rxHeightM, radiusKm float64) {
	first, last, inner := points[0], points[len(points)-1], points[1:len(points)-1]
	*p = path{
		ray:       ray{last.Km, first.GroundM + txHeightM, last.GroundM + rxHeightM, curvature(radiusKm)},
		txGroundM: first.GroundM, rxGroundM: last.GroundM,
		tx: emptyView, rx: emptyView, survey: surveyed, tail: inner,
	}
	p.takeInTail()
}

// takeInTail completes the horizons, the intrusion and the edge with the points of the tail.
func (p *path) takeInTail() {
	p.lookAlong(&p.tx, 0, p.txM)
	flatSlope := p.flatSlope()
	if p.tx.flat.slope > flatSlope {
		p.intrusionM = p.highestAlongM(flatSlope, p.txM+p.intrusionM) - p.txM
	}
	if p.cluttered() {
		p.lookAlong(&p.rx, p.km, p.rxM)
		p.edge = crossing(p.tx.clutter.slope-p.slope(), p.rx.clutter.slope-p.reversed().slope())
		return
	}
	p.edge = p.worstEdge(p.tail, 1)
}

// flatSlope is the slope of the ray on a flat earth.
func (p *path) flatSlope() float64 { return (p.rxM - p.txM) / p.km }

// cluttered reports whether ground or clutter hides one antenna from the other.
func (p *path) cluttered() bool { return p.tx.clutter.slope >= p.slope() }

// beyondHorizon reports whether bare ground hides one antenna from the other.
func (p *path) beyondHorizon() bool { return p.tx.ground.slope > p.slope() }

// highestM is the height, at the transmitter, of the line with this slope that rests on the ground.
func highestM(points []Point, slope float64) float64 {
	highest := math.Inf(-1)
	for _, p := range points {
		if heightM := p.GroundM - slope*p.Km; heightM > highest {
			highest = heightM
		}
	}
	return highest
}

// smoothSurface is the height under each end of the surface that stands for the earth in
// diffraction: hstd and hsrd. It sinks where ground blocks the ray.
func (p *path) smoothSurface() (txM, rxM float64) {
	txM, rxM = p.fit.line(p.km)
	if p.intrusionM > 0 {
		txExcess, rxExcess := p.tx.flat.slope-p.flatSlope(), p.rx.flat.slope+p.flatSlope()
		if both := txExcess + rxExcess; both > 0 {
			txM -= p.intrusionM * txExcess / both
			rxM -= p.intrusionM * rxExcess / both
		}
	}
	return min(txM, p.txGroundM), min(rxM, p.rxGroundM)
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
	worst := p.worstEdge(p.tail, 0)
	if p.sweep != nil {
		worst = p.sweep.bare.worstEdge(p.ray, p.sweep.settledPoints(), worst)
	}
	return worst.km, p.km - worst.km
}

// roughnessM is hm: how far the ground between two distances rises above a line.
func (p *path) roughnessM(fromKm, toKm, lineTxM, lineRxM float64) float64 {
	slope := (lineRxM - lineTxM) / p.km
	fromKm, toKm = fromKm-slackKm, toKm+slackKm
	topM := highestM(between(p.tail, fromKm, toKm), slope)
	switch {
	case p.sweep == nil:
	case p.beyondHorizon():
		topM = max(topM, p.sweep.bare.highestGroundM(fromKm, toKm, slope))
	default: // the span is one point, which need not be on a hull
		topM = max(topM, highestM(between(p.sweep.settledPoints(), fromKm, toKm), slope))
	}
	return topM - lineTxM
}

// slackKm keeps rounding from deciding whether a point lies within a distance.
const slackKm = 1e-9

// between returns the points within a span of distances.
func between(points []Point, fromKm, toKm float64) []Point {
	from := sort.Search(len(points), func(i int) bool { return points[i].Km >= fromKm })
	to := sort.Search(len(points), func(i int) bool { return points[i].Km > toKm })
	return points[from:max(from, to)]
}
