package propagation

import (
	"math"
	"slices"
	"sort"

	"meshplan/model/terrain"
)

// sweep is the terrain model's Sweep. It carries the horizons and the sums forward from one receiver to
// the next.
//
// The last NearM before a receiver, the tail, depend on its surroundings and are examined afresh.
// The points before them are settled into hulls.
//
// A receiver may stand well beside the radial, on higher or lower ground. Left as a step, that would be a
// cliff or a wall just before the antenna. So the tail is tilted to meet the receiver's ground, as if the
// path turned off the radial there.
type sweep struct {
	model  *terrainModel
	radial *terrain.Profile
	stepKm float64
	points []point // of the whole radial
	tail   []point // with the clutter that the latest receiver leaves them
	tx     End
	path   path // to the latest receiver
	loss   TerrainLoss

	flat            hull
	bare, cluttered skyline
	txView          view
	fit             moments
	crossed         shore
	settled, summed int // the last points in the hulls, and in fit and crossed
}

func (s *sweep) start(m *terrainModel, radial *terrain.Profile, tx End) {
	heightsM := radial.HeightsM
	s.model, s.radial, s.stepKm, s.tx = m, radial, stepKm(radial), tx
	s.points = slices.Grow(s.points[:0], len(heightsM))[:len(heightsM)]
	for first := 0; first < len(s.points); first += runPoints {
		readPoints(s.points[first:min(first+runPoints, len(s.points))], radial, first, m.environment)
	}
	tx.thinClutter(s.points, 0)

	txSide := foreground{endM: heightsM[0], heightsM: heightsM[1:], firstKm: s.stepKm, stepKm: s.stepKm, pathKm: 2 * nearKm}
	m.terminal(&s.loss.Tx, &s.tx, &txSide)
	s.path = path{ray: ray{txM: heightsM[0] + s.loss.Tx.RaisedM, curve: earthCurve}, txGroundM: heightsM[0], relief: s}
	s.txView = emptyView
	s.flat.start(0, len(heightsM))
	s.bare.start(earthCurve, 0, len(heightsM))
	s.cluttered.start(earthCurve, 1, len(heightsM))
	s.fit, s.crossed, s.settled, s.summed = moments{}, shore{}, 0, 0
	s.crossed.addPoints(radial, 0, 1, s.stepKm)
}

func (s *sweep) LossDB(at Stop, rx *End) float64 {
	end := point{km: at.DistanceM / 1000, groundM: at.GroundM}
	nearest := int(end.km/s.stepKm + 0.5) // the receiver takes this point's place
	s.advance(nearest-1, end.km-nearKm-slackKm)
	lastStepKm := end.km - s.points[nearest-1].km
	rxSide := foreground{
		endM:     end.groundM - at.AboveRadialM/2, // on average, the tilt lifts the foreground by half
		heightsM: s.radial.HeightsM[1:nearest], backward: true,
		firstKm: lastStepKm, stepKm: s.stepKm, pathKm: end.km,
	}
	s.model.terminal(&s.loss.Rx, rx, &rxSide)
	s.tail = append(s.tail[:0], s.points[s.settled+1:nearest]...)
	for i := 0; at.AboveRadialM != 0 && i < len(s.tail); i++ {
		s.tail[i].groundM += at.AboveRadialM * (1 - (end.km-s.tail[i].km)*(1/nearKm))
	}
	rx.thinClutter(s.tail, end.km)
	s.reduce(s.points[nearest-1], end)

	crossed, afloat := s.crossed, s.radial.Sea(nearest)
	crossed.add(lastStepKm-s.stepKm/2, afloat)
	climate := crossed.climate(end.km, at.LatitudeDeg, s.radial.Sea(0), afloat)
	s.model.finish(&s.loss, &s.path, &climate, &s.tx, rx)
	return s.loss.TotalDB()
}

// advance carries the sums on to the last inner point, and the hulls on to where the tail begins.
func (s *sweep) advance(last int, tailKm float64) {
	s.fit = s.fit.over(s.points[s.summed : last+1])
	s.crossed.addPoints(s.radial, s.summed+1, last+1, s.stepKm)
	s.summed = last
	from := s.settled + 1
	for s.settled < last && s.points[s.settled+1].km < tailKm {
		s.settled++
		p := s.points[s.settled]
		s.flat.extend(p.km, p.groundM)
		s.bare.extend(p.km, p.groundM)
		s.cluttered.extend(p.km, p.groundM+p.clutterM)
	}
	s.txView.look(s.points[from:s.settled+1], s.path.txM)
}

// reduce brings the path on to a new end. The hulls stand in for the settled points.
func (s *sweep) reduce(lastInner, end point) {
	p := &s.path
	p.km, p.rxGroundM, p.rxM = end.km, end.groundM, end.groundM+s.loss.Rx.RaisedM
	p.fit = s.fit.plus(lastInner, end)
	p.tx, p.rx, p.intrusionM = s.txView, emptyView, 0

	// Settled points that hide nothing from the transmitter hide nothing from the receiver.
	if p.cluttered() {
		p.rx.ground, p.rx.clutter = s.bare.rxHorizon(p.km, p.rxM), s.cluttered.rxHorizon(p.km, p.rxM)
	}
	if p.intruded() {
		p.rx.flat, p.intrusionM = s.flat.rxHorizon(p.km, p.rxM), s.flat.highestM(p.flatSlope())-p.txM
	}

	p.tx.look(s.tail, p.txM)
	if p.intruded() {
		p.intrusionM = atLeast(p.intrusionM, highestM(s.tail, p.flatSlope())-p.txM)
	}
	if p.cluttered() {
		p.rx.lookBack(s.tail, p.km, p.rxM)
		p.edge = p.equivalentEdge()
		return
	}
	// Edges that take nothing from the signal need not be found.
	harmless := edge{rank: -(clearNu*clearNu + 1e-6) * s.model.wavelengthM / (0.002 * p.km)}
	p.edge = s.cluttered.worstEdge(p.ray, s.settledPoints(), p.worstEdge(s.tail, 1, harmless))
}

func (s *sweep) settledPoints() []point { return s.points[1 : s.settled+1] }

func (s *sweep) worstBareEdge(r ray) edge {
	return s.bare.worstEdge(r, s.settledPoints(), r.worstEdge(s.tail, 0, noEdge))
}

func (s *sweep) highestM(fromKm, toKm, slope float64) float64 {
	fromKm, toKm = fromKm-slackKm, toKm+slackKm
	topM := highestM(between(s.tail, fromKm, toKm), slope)
	if s.path.beyondHorizon() {
		return max(topM, s.bare.highestGroundM(fromKm, toKm, slope))
	}
	// In line of sight the span is one point, which need not be on a hull.
	return max(topM, highestM(between(s.settledPoints(), fromKm, toKm), slope))
}

// highestM is the height, at the transmitter, of the line with this slope that rests on the ground.
func highestM(points []point, slope float64) float64 {
	highest := math.Inf(-1)
	for _, p := range points {
		if heightM := p.groundM - slope*p.km; heightM > highest {
			highest = heightM
		}
	}
	return highest
}

// between returns the points within a span of distances.
func between(points []point, fromKm, toKm float64) []point {
	from := sort.Search(len(points), func(i int) bool { return points[i].km >= fromKm })
	to := sort.Search(len(points), func(i int) bool { return points[i].km > toKm })
	return points[from:max(from, to)]
}
