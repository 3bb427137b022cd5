package propagation

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/terrain"
)

// MinPoints is the fewest points of a profile for the terrain model.
const MinPoints = 5

// Ground is a profile of evenly spaced points, both ends included.
type Ground struct {
	LengthM     float64 // at least 1
	HeightM     []float64
	NearSea     bool    // if so, terrain.IsSea tells which heights are sea
	LatitudeDeg float64 // of the centre
}

func (g *Ground) sea(i int) bool { return g.NearSea && terrain.IsSea(g.HeightM[i]) }

func (g *Ground) stepKm() float64 { return g.LengthM / 1000 / float64(len(g.HeightM)-1) }

// Loss is the terrain model's result, as terms that add up.
type Loss struct {
	Basic
	Tx, Rx   Terminal
	Nu       float64 // of the Bullington edge
	StreetDB float64 // Okumura-Hata's excess, for an antenna below the roofs of a city
}

// TotalDB is the path loss.
func (l *Loss) TotalDB() float64 { return l.Basic.TotalDB() + l.Tx.LossDB + l.Rx.LossDB + l.StreetDB }

// Model is the terrain model at one frequency: P.1812 between antennas raised out of their clutter,
// P.2108 for each end, and Okumura-Hata in city streets. It reuses a buffer, so each goroutine
// needs its own.
type Model struct {
	method
	clutterM, logMHz float64
	points           []Point
	surveyed         survey
}

// Tune prepares the model for a frequency and for what stands on the ground along paths.
func (m *Model) Tune(frequencyMHz float64, environment model.Environment) {
	m.clutterM = PathClutterM(environment)
	if ghz := frequencyMHz / 1000; ghz != m.FrequencyGHz {
		m.method = newMethod(Conditions{FrequencyGHz: ghz, TimePct: 50, LapseRate: 157.0 / 4, Refractivity: 325})
		m.logMHz = log10(frequencyMHz)
	}
}

// Loss is the median loss over a profile. It is the same in both directions.
func (m *Model) Loss(g *Ground, tx, rx End) Loss {
	points := m.Profile(g, tx, rx)
	last, inner := len(points)-1, points[1:len(points)-1]
	km := points[last].Km
	l := Loss{Tx: m.terminal(tx, fallM(points[0], inner, km)), Rx: m.terminal(rx, fallM(points[last], inner, km))}
	var p path
	m.surveyed.take(g, m.clutterM)
	p.analyseSurveyed(points, m.surveyed, l.Tx.RaisedM, l.Rx.RaisedM, m.radiusKm)
	var crossed shore
	if g.NearSea {
		crossed.addPoints(g, 0, last)
		crossed.add(g.stepKm()/2, g.sea(last))
	} else {
		crossed.add(km, false)
	}
	climate := crossed.climate(km, g.LatitudeDeg, g.sea(0), g.sea(last))
	m.finish(&l, &p, &climate, tx, rx)
	l.Nu = p.nu(p.edge, m.wavelengthM)
	return l
}

// finish fills in the terms of a loss that follow from its terminals and its path.
func (m *Model) finish(l *Loss, p *path, climate *Climate, tx, rx End) {
	l.Basic, l.StreetDB = m.median(p, climate), 0
	if tx.Surroundings >= model.Urban || rx.Surroundings >= model.Urban {
		lossDB, climbM := l.TotalDB(), p.rxGroundM-p.txGroundM
		l.StreetDB = max(m.streetExcessDB(tx, rx.HeightM+max(climbM, 0), p.km, lossDB),
			m.streetExcessDB(rx, tx.HeightM+max(-climbM, 0), p.km, lossDB))
	}
}

// Profile stands the clutter on the ground: on inner points, but neither on sea nor near an open
// end. The result lasts until the model's next use.
func (m *Model) Profile(g *Ground, tx, rx End) []Point {
	points := slices.Grow(m.points[:0], len(g.HeightM))[:len(g.HeightM)]
	stepKm, clutterM, last := g.stepKm(), m.clutterM, len(points)-1
	for i, heightM := range g.HeightM {
		points[i] = Point{float64(i) * stepKm, heightM, clutterM}
	}
	for i := 0; g.NearSea && i < last; i++ {
		if g.sea(i) {
			points[i].ClutterM = 0
		}
	}
	for i := range min(tx.clearPoints(stepKm), last) + 1 {
		points[i].ClutterM = 0
	}
	for i := range min(rx.clearPoints(stepKm), last) + 1 {
		points[last-i].ClutterM = 0
	}
	m.points = points
	return points
}

// clearPoints is how many points beside the end carry no clutter.
func (e End) clearPoints(stepKm float64) int {
	if e.Surroundings != model.Open {
		return 0
	}
	return int((nearKm + slackKm) / stepKm)
}

// shore tallies sea and land along a path.
type shore struct{ seaKm, landKm, longestLandKm float64 }

func (s *shore) add(km float64, sea bool) {
	if sea {
		s.seaKm, s.landKm = s.seaKm+km, 0
		return
	}
	if s.landKm += km; s.landKm > s.longestLandKm {
		s.longestLandKm = s.landKm
	}
}

// addPoints adds the points from..to-1. Each owns a step, and the first of a profile half of one.
func (s *shore) addPoints(g *Ground, from, to int) {
	stepKm := g.stepKm()
	for i := from; i < to; i++ {
		if i == 0 {
			s.add(stepKm/2, g.sea(0))
		} else {
			s.add(stepKm, g.sea(i))
		}
	}
}

// climate takes all land as inland, and an end as far from the coast unless it is afloat.
func (s *shore) climate(km, latitudeDeg float64, txAfloat, rxAfloat bool) Climate {
	c := Climate{latitudeDeg, min(s.seaKm/km, 1), s.longestLandKm, s.longestLandKm, 500, 500}
	if txAfloat {
		c.TxCoastKm = 0
	}
	if rxAfloat {
		c.RxCoastKm = 0
	}
	return c
}

// HorizonM is how far an antenna this high above a smooth earth can see.
func HorizonM(heightM float64) float64 { return math.Sqrt(2000 * EffectiveRadiusKm * max(heightM, 0)) }

// InSight reports whether antennas at these heights see each other over the bare ground.
func (g *Ground) InSight(txHeightM, rxHeightM float64) bool {
	last := len(g.HeightM) - 1
	r := ray{g.LengthM / 1000, g.HeightM[0] + txHeightM, g.HeightM[last] + rxHeightM, curvature(EffectiveRadiusKm)}
	slope, stepKm := r.slope(), g.stepKm()
	for i := 1; i < last; i++ {
		if km := float64(i) * stepKm; g.HeightM[i] > r.txM+(slope+r.curve*km)*km {
			return false
		}
	}
	return true
}
