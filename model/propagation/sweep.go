package propagation

import (
	"math"
	"slices"

	"meshplan/model/terrain"
)

// A sweep gives the terrain model's loss to receivers along one radial. It carries the horizons and the sums
// forward from one receiver to the next.
//
// The last NearM before a receiver, the tail, depend on its surroundings and are examined afresh.
// The points before them are settled into hulls.
//
// A receiver may stand well beside the radial, on higher or lower ground. Left as a step, that would be a
// cliff or a wall just before the antenna. So the tail is tilted to meet the receiver's ground, as if the
// path turned off the radial there.

// batchSize is how many paths go through the formulas together. They fit in the processor's nearest cache.
const batchSize = 32

type sweep struct {
	model  *terrainModel
	radial *terrain.Profile
	stepKm float64
	points []point   // of the whole radial
	fits   []moments // up to each of them
	tx     End
	txM    float64 // its antenna above sea level

	settled    int // the last point in the hulls and in txView
	flat, bare hull
	cluttered  skyline
	txView     view
	crossed    shore
	summed     int     // the last point in crossed
	tail       []point // of the latest receiver

	batch     [batchSize]reckoning
	receivers [batchSize]receiver

	// Only ducting asks for these, so they are made when it does.
	ducted   skyline
	whole    whole
	surveyed bool
}

// receiver is a stop's place among the points of a radial. It is the relief of the path to there.
type receiver struct {
	*Stop
	sweep         *sweep
	km            float64
	settled, last int // the last point before the tail, and the last in it
}

func (m *terrainModel) Sweep(radial *terrain.Profile, tx End, stops []Stop) {
	s := &m.sweep
	s.start(m, radial, tx)
	for stops := range slices.Chunk(stops, batchSize) {
		batch, receivers := s.batch[:len(stops)], s.receivers[:len(stops)]
		for i := range stops {
			s.place(&receivers[i], &stops[i])
			s.stand(&batch[i], &receivers[i])
		}
		for i := range stops {
			s.settle(receivers[i].settled)
			s.reduce(&batch[i].path, &receivers[i])
		}
		m.finish(batch)
		for i := range stops {
			stops[i].LossDB = batch[i].loss.TotalDB()
		}
	}
}

func (s *sweep) start(m *terrainModel, radial *terrain.Profile, tx End) {
	heightsM, count := radial.HeightsM, len(radial.HeightsM)
	s.model, s.radial, s.stepKm, s.tx = m, radial, stepKm(radial), tx
	s.points = slices.Grow(s.points[:0], count)[:count]
	readPoints(s.points, radial, 0, m.environment)
	tx.thinClutter(s.points, 0)
	s.fits = slices.Grow(s.fits[:0], count)[:count]
	var fit moments
	for i := 1; i < count; i++ {
		fit = fit.plus(s.points[i-1], s.points[i])
		s.fits[i] = fit
	}

	var terminal Terminal
	ahead := foreground{endM: heightsM[0], heightsM: heightsM[1:], stepKm: s.stepKm, pathKm: 2 * nearKm}
	m.terminal(&terminal, &s.tx, &ahead)
	s.txM, s.txView = heightsM[0]+terminal.RaisedM, emptyView
	for i := range s.batch {
		r := &s.batch[i]
		r.tx, r.loss.Tx, r.path.txGroundM, r.path.relief = &s.tx, terminal, heightsM[0], &s.receivers[i]
		s.receivers[i].sweep = s
	}
	s.flat.start(0)
	s.bare.start(earthCurve)
	s.cluttered.start(1)
	s.ducted.start(0)
	s.crossed, s.settled, s.summed, s.surveyed = shore{}, 0, 0, false
	s.crossed.addPoints(radial, 0, 1, s.stepKm)
}

// place finds a stop among the points. It takes the place of the nearest one.
func (s *sweep) place(at *receiver, stop *Stop) {
	perKm := 1 / s.stepKm
	at.Stop, at.km = stop, stop.DistanceM/1000
	at.last = int(at.km*perKm+0.5) - 1
	at.settled = min(int((at.km-nearKm-slackKm)*perKm), at.last)
}

// stand works out all about a path that needs no horizon.
func (s *sweep) stand(r *reckoning, at *receiver) {
	r.rx = &at.End
	fallM := 0.0
	if at.open() {
		fallM = at.fallM()
	}
	s.model.terminalOver(&r.loss.Rx, r.rx, fallM)
	p, lastInner := &r.path, s.points[at.last]
	p.ray = newRay(at.km, s.txM, at.GroundM+r.loss.Rx.RaisedM)
	p.rxGroundM, p.fit = at.GroundM, s.fits[at.last].plus(lastInner, point{km: at.km, groundM: at.GroundM})

	if !s.radial.NearSea {
		r.climate = climate{latitudeDeg: at.LatitudeDeg, landKm: at.km}
		return
	}
	s.crossed.addPoints(s.radial, s.summed+1, at.last+1, s.stepKm)
	s.summed = at.last
	crossed, afloat := s.crossed, s.radial.Sea(at.last+1)
	crossed.add(at.km-lastInner.km-s.stepKm/2, afloat)
	r.climate = crossed.climate(at.km, at.LatitudeDeg, s.radial.Sea(0), afloat)
}

// fallM is foreground.fallM from the sums of the fit, whose v1 is twice the area under the ground.
func (at *receiver) fallM() float64 {
	points, fits := at.sweep.points, at.sweep.fits
	end := point{km: at.km, groundM: at.GroundM - at.AboveRadialM/2} // on average, the tilt lifts the foreground by half
	before, after := points[at.settled], end
	if at.settled < at.last {
		after = points[at.settled+1]
	}
	start := point{km: at.km - nearKm}
	start.groundM = before.groundM + (after.groundM-before.groundM)*(start.km-before.km)/(after.km-before.km)
	areaMKm := (fits[at.last].plus(points[at.last], end).v1 - fits[at.settled].plus(before, start).v1) / 2
	return end.groundM - areaMKm/nearKm
}

// settle carries the hulls and the transmitter's horizons on to a point.
func (s *sweep) settle(last int) {
	fresh := s.points[s.settled+1 : last+1]
	for _, p := range fresh {
		s.flat.extend(p.km, p.groundM)
		s.bare.extend(p.km, p.groundM)
		s.cluttered.extend(p.km, p.groundM+p.clutterM)
	}
	s.txView.look(fresh, s.txM)
	s.settled = last
}

// tail returns the points of the tail, tilted, and with the clutter that the receiver leaves them. They last
// until the next receiver's.
func (at *receiver) tail() []point {
	s, points := at.sweep, at.sweep.points[at.settled+1:at.last+1]
	s.tail = slices.Grow(s.tail[:0], len(points))
	tail := s.tail[:len(points)]
	endKm, aboveM, cleared := at.km, at.AboveRadialM, at.Surroundings.Cleared
	for i, p := range points {
		km := endKm - p.km
		p.groundM += aboveM * (1 - km*(1/nearKm))
		p.clutterM *= clutterLeft(km, cleared)
		tail[i] = p
	}
	return tail
}

// reduce finds the horizons and the edge of the path to a receiver. The hulls stand in for the settled points.
func (s *sweep) reduce(p *path, at *receiver) {
	p.tx, p.rx, p.intrusionM = s.txView, emptyView, 0

	// Settled points that hide nothing from the transmitter hide nothing from the receiver.
	if p.cluttered() {
		p.rx.ground, p.rx.clutter = s.bare.rxHorizon(p.km, p.rxM), s.cluttered.rxHorizon(p.km, p.rxM)
	}
	if p.intruded() {
		p.rx.flat, p.intrusionM = s.flat.rxHorizon(p.km, p.rxM), s.flat.highestM(p.flatSlope)-p.txM
	}

	tail := at.tail()
	p.tx.look(tail, p.txM)
	if p.intruded() {
		p.intrusionM = atLeast(p.intrusionM, highestM(tail, p.flatSlope)-p.txM)
	}
	if p.cluttered() {
		p.rx.lookBack(tail, p.km, p.rxM)
		p.edge = p.equivalentEdge()
		return
	}
	// Edges that take nothing from the signal need not be found.
	harmless := edge{rank: -(clearNu*clearNu + 1e-6) * s.model.wavelengthM / (0.002 * p.km)}
	p.edge = s.cluttered.worstEdge(p.ray, s.points[1:at.settled+1], p.worstEdge(tail, 1, harmless))
}

func (at *receiver) worstBareEdge(r ray) edge {
	s := at.sweep
	for _, p := range s.points[s.ducted.points+1 : at.settled+1] {
		s.ducted.extend(p.km, p.groundM)
	}
	return s.ducted.worstEdge(r, s.points[1:at.settled+1], r.worstEdge(at.tail(), 0, noEdge))
}

func (at *receiver) highestM(fromKm, toKm, slope float64) float64 {
	s := at.sweep
	if !s.surveyed {
		s.whole.survey(s.radial, s.model.environment, &s.tx, &s.tx) // its clutter is never asked for
		s.surveyed = true
	}
	from, to := s.whole.nearest(fromKm), s.whole.nearest(toKm)
	topM := math.Inf(-1)
	if to > at.settled {
		topM = highestM(at.tail()[max(from-at.settled-1, 0):to-at.settled], slope)
	}
	return s.whole.highestAboveM(from, min(to, at.settled), slope, topM)
}

// highestM is the height, at the transmitter, of the line with this slope that rests on the ground.
func highestM(points []point, slope float64) float64 {
	lowest := math.Inf(1)
	for _, p := range points {
		lowest = min(lowest, slope*p.km-p.groundM)
	}
	return -lowest
}
