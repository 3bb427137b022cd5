package propagation

import "meshplan/model"

// Sweep is the terrain model for receivers further and further along one radial. It carries the
// horizons and the sums forward, so a receiver costs the same at any distance, and it gives what
// Model.Loss gives for the profile up to there.
//
// The last NearM before a receiver, the tail, depend on its surroundings and are examined afresh.
// The points before them are settled into hulls.
type Sweep struct {
	Model
	ground *Ground
	stepKm float64
	tx, rx End
	path   path // to the latest receiver
	loss   Loss

	flat            hull
	bare, cluttered skyline
	txView          view
	fit             moments
	crossed         shore
	settled, summed int // the last points in the hulls, and in fit and crossed
	clearTail       []Point
}

// SweepStartM is the least distance at which a Sweep with this step applies. Nearer, the profile
// needs more points, and the transmitter's own terms depend on the distance.
func SweepStartM(stepM float64) float64 { return max(2*NearM, (MinPoints-1)*stepM) }

// Start begins a radial. The model must have been tuned.
func (s *Sweep) Start(radial *Ground, tx End) {
	points := s.Profile(radial, tx, End{Surroundings: model.Suburban})
	s.ground, s.stepKm, s.tx, s.rx = radial, radial.stepKm(), tx, End{}
	s.loss.Tx = s.terminal(tx, fallM(points[0], points[1:], 2*nearKm))
	curve := curvature(s.radiusKm)
	s.path = path{ray: ray{txM: points[0].GroundM + s.loss.Tx.RaisedM, curve: curve}, txGroundM: points[0].GroundM, sweep: s}
	s.txView = emptyView
	s.flat.start(0)
	s.bare.start(curve, 0)
	s.cluttered.start(curve, 1)
	s.fit, s.crossed, s.settled, s.summed = moments{}, shore{}, 0, 0
	s.crossed.addPoints(radial, 0, 1)
}

// Spot is a place on a radial.
type Spot struct {
	DistanceM   float64 // from SweepStartM to the radial's length
	GroundM     float64
	LatitudeDeg float64 // halfway there
}

// LossDB is the loss to a receiver that is no nearer than the one before it.
func (s *Sweep) LossDB(at Spot, rx End) float64 {
	end := Point{Km: at.DistanceM / 1000, GroundM: at.GroundM}
	nearest := int(end.Km/s.stepKm + 0.5) // the receiver takes this point's place
	s.advance(nearest-1, end.Km-nearKm-slackKm)
	inner := s.points[1:nearest]
	if rx.Surroundings == model.Open {
		s.rx, s.loss.Rx = rx, s.terminal(rx, fallM(end, inner, end.Km))
	} else if rx != s.rx {
		s.rx, s.loss.Rx = rx, s.terminal(rx, 0)
	}
	s.analyse(inner, end)

	crossed, last := s.crossed, s.points[nearest-1]
	crossed.add(end.Km-last.Km-s.stepKm/2, s.ground.sea(nearest))
	climate := crossed.climate(end.Km, at.LatitudeDeg, s.ground.sea(0), s.ground.sea(nearest))
	s.finish(&s.loss, &s.path, &climate, s.tx, rx)
	return s.loss.TotalDB()
}

// advance carries the sums on to the last inner point, and the hulls on to where the tail begins.
func (s *Sweep) advance(last int, tailKm float64) {
	s.fit = s.fit.over(s.points[s.summed : last+1])
	s.crossed.addPoints(s.ground, s.summed+1, last+1)
	s.summed = last
	from := s.settled + 1
	for s.settled < last && s.points[s.settled+1].Km < tailKm {
		s.settled++
		p := s.points[s.settled]
		s.flat.extend(p.Km, p.GroundM)
		s.bare.extend(p.Km, p.GroundM)
		s.cluttered.extend(p.Km, p.GroundM+p.ClutterM)
	}
	s.txView.look(s.points[from:s.settled+1], 0, s.path.txM, s.path.curve)
}

// analyse is path.analyse, with the hulls standing in for the settled points.
func (s *Sweep) analyse(inner []Point, end Point) {
	p := &s.path
	p.km, p.rxGroundM, p.rxM = end.Km, end.GroundM, end.GroundM+s.loss.Rx.RaisedM
	p.fit = s.fit.over([]Point{inner[len(inner)-1], end})
	p.tx, p.tail = s.txView, s.tail(inner)
	p.rx, p.intrusionM = emptyView, 0
	// Points that hide nothing from the transmitter hide nothing from the receiver.
	if p.cluttered() {
		p.rx.ground, p.rx.clutter = s.bare.rxHorizon(p.km, p.rxM), s.cluttered.rxHorizon(p.km, p.rxM)
	}
	if slope := p.flatSlope(); p.tx.flat.slope > slope {
		p.rx.flat, p.intrusionM = s.flat.rxHorizon(p.km, p.rxM), s.flat.highestM(slope)-p.txM
	}
	p.takeInTail()
	if !p.cluttered() {
		// Edges that take nothing from the signal need not be found.
		p.edge.rank = max(p.edge.rank, -(clearNu*clearNu+1e-6)*s.wavelengthM/(0.002*p.km))
		p.edge = s.cluttered.worstEdge(p.ray, s.settledPoints(), p.edge)
	}
}

func (s *Sweep) settledPoints() []Point { return s.points[1 : s.settled+1] }

// tail returns the inner points that have not settled, without clutter if the receiver is in the open.
func (s *Sweep) tail(inner []Point) []Point {
	tail := inner[s.settled:]
	if s.rx.Surroundings != model.Open || s.clutterM == 0 {
		return tail
	}
	s.clearTail = append(s.clearTail[:0], tail...)
	for i := range s.clearTail {
		s.clearTail[i].ClutterM = 0
	}
	return s.clearTail
}
