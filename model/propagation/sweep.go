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

	flat, bare, cluttered hull
	skyline               skyline
	fit                   moments
	crossed               shore
	settled, summed       int // the last points in the hulls, and in fit and crossed
	clearTail             []Point
}

// SweepStartM is the least distance at which a Sweep with this step applies. Nearer, the profile
// needs more points, and the transmitter's own terms depend on the distance.
func SweepStartM(stepM float64) float64 { return max(2*NearM, (MinPoints-1)*stepM) }

// Start begins a radial. The model must have been tuned.
func (s *Sweep) Start(radial *Ground, tx End) {
	points := s.Profile(radial, tx, End{Surroundings: model.Suburban})
	s.ground, s.stepKm, s.tx, s.rx = radial, radial.stepKm(), tx, End{}
	s.loss.Tx = s.terminal(tx, fallM(points[0], points[1:], 2*nearKm))
	antennaM, curve := points[0].GroundM+s.loss.Tx.RaisedM, curvature(s.radiusKm)
	s.flat.start(antennaM, 0)
	s.bare.start(antennaM, curve)
	s.cluttered.start(antennaM, curve)
	s.skyline = append(s.skyline[:0], skyline{{}}...)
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
	s.analyse(&s.path, inner, end)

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
	antennaM := s.bare.vertices[0].heightM
	for s.settled < last && s.points[s.settled+1].Km < tailKm {
		s.settled++
		p := s.points[s.settled]
		s.flat.extend(p.Km, p.GroundM)
		s.bare.extend(p.Km, p.GroundM)
		s.cluttered.extend(p.Km, p.GroundM+p.ClutterM)
		s.skyline.extend((p.GroundM+p.ClutterM-antennaM)/p.Km - s.bare.curve*p.Km)
	}
}

// analyse is path.analyse, with the hulls standing in for the settled points.
func (s *Sweep) analyse(p *path, inner []Point, end Point) {
	p.ray = ray{end.Km, s.bare.vertices[0].heightM, end.GroundM + s.loss.Rx.RaisedM, s.bare.curve}
	p.txGroundM, p.rxGroundM = s.points[0].GroundM, end.GroundM
	p.fit = s.fit.over([]Point{inner[len(inner)-1], end})
	p.inner, p.ridge, p.tail = inner, s.bare.vertices, s.tail(inner)
	p.tx.flat, p.tx.ground, p.tx.clutter = s.flat.txHorizon(), s.bare.txHorizon(), s.cluttered.txHorizon()
	p.rx.flat = s.flat.rxHorizon(p.km, p.rxM)
	p.rx.ground = s.bare.rxHorizon(p.km, p.rxM)
	p.rx.clutter = s.cluttered.rxHorizon(p.km, p.rxM)
	p.intrusionM = s.flat.highestM(p.flatSlope()) - p.txM
	p.takeInTail()
	if !p.cluttered() {
		if clear := (edge{rank: -clearNu * clearNu * s.wavelengthM / (0.002 * p.km)}); p.edge.rank < clear.rank {
			p.edge = edge{rank: clear.rank * (1 + 1e-9)} // edges that take nothing need not be found
		}
		p.edge = s.skyline.worstEdge(p.ray, s.stepKm, p.edge)
	}
}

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
