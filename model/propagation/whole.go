package propagation

import (
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/terrain"
)

// runPoints is the number of neighbouring points that are summed up in one height.
const runPoints = 16

// unitsPerM sets how finely the top of a run is known.
const unitsPerM = 1 << 17

// whole reduces a whole profile to a path.
//
// Most of a long path lies far below its horizons. One quick pass therefore notes the top of each run of
// inner points, and the searches pass over the runs that are too low to matter. Only those that they do
// enter have their clutter looked up.
type whole struct {
	ground      *terrain.Profile
	environment model.Environment
	tx, rx      End
	km, stepKm  float64

	fit    moments
	runs   []run
	points []point // the inner ones; valid in the runs that have been entered
}

type run struct {
	topM    float64 // no ground in the run stands higher
	entered bool
}

// survey makes the quick pass.
func (w *whole) survey(ground *terrain.Profile, environment model.Environment, tx, rx *End) {
	heightsM, last := ground.HeightsM, len(ground.HeightsM)-1
	w.ground, w.environment, w.tx, w.rx = ground, environment, *tx, *rx
	w.km, w.stepKm = lengthKm(ground), stepKm(ground)
	w.points = slices.Grow(w.points[:0], last-1)[:last-1]
	runs := w.runs[:0]
	var sum, sumOfSums float64
	for from := 1; from < last; from += runPoints {
		top := math.MinInt // whole numbers compare without a branch
		for _, heightM := range heightsM[from:min(from+runPoints, last)] {
			top, sum = max(top, int(heightM*unitsPerM)), sum+heightM
			sumOfSums += sum
		}
		runs = append(runs, run{topM: float64(top+1) / unitsPerM})
	}
	w.runs = runs
	// These are the moments of equal steps. The sum of sums counts point i (last − i) times.
	firstM, lastM, steps := heightsM[0], heightsM[last], float64(last)
	w.fit = moments{
		v1: w.stepKm * (firstM + 2*sum + lastM),
		v2: w.stepKm * w.stepKm * (firstM + 6*(steps*sum-sumOfSums) + (3*steps-1)*lastM),
	}
}

// span returns the indexes in the profile of a run's first and last points.
func (w *whole) span(run int) (first, last int) {
	return 1 + run*runPoints, min((run+1)*runPoints, len(w.points))
}

// run returns the points of a run.
func (w *whole) run(index int) []point {
	first, last := w.span(index)
	points := w.points[first-1 : last]
	if !w.runs[index].entered {
		w.runs[index].entered = true
		readPoints(points, w.ground, first, w.environment)
		w.tx.thinClutter(points, 0)
		w.rx.thinClutter(points, w.km)
	}
	return points
}

// reduce returns the path between antennas at these heights above the ground.
func (w *whole) reduce(txHeightM, rxHeightM float64) path {
	txGroundM, rxGroundM := w.ground.HeightsM[0], w.ground.HeightsM[len(w.points)+1]
	p := path{
		ray:       newRay(w.km, txGroundM+txHeightM, rxGroundM+rxHeightM),
		txGroundM: txGroundM, rxGroundM: rxGroundM, tx: emptyView, rx: emptyView, fit: w.fit, relief: w,
	}
	w.look(&p.tx, 0, p.txM)
	if p.intruded() {
		p.intrusionM = w.highestAboveM(1, len(w.points), p.flatSlope, p.txM) - p.txM
	}
	if p.cluttered() {
		w.look(&p.rx, p.km, p.rxM)
		p.edge = p.equivalentEdge()
	} else {
		p.edge = w.worstEdge(p.ray, 1)
	}
	return p
}

// look finds the horizons of an antenna at one end. It works away from the antenna, because near points
// hide far ones.
func (w *whole) look(v *view, fromKm, antennaM float64) {
	first, step := 0, 1
	if fromKm > 0 {
		first, step = len(w.runs)-1, -1
	}
	for i := first; uint(i) < uint(len(w.runs)); i += step {
		riseM := w.runs[i].topM - antennaM
		nearKm, farKm := w.rangeKm(i, fromKm)
		if v.flat.mayRise(riseM, nearKm, farKm) || v.ground.mayRise(riseM-earthCurve*nearKm*nearKm, nearKm, farKm) {
			w.lookAtGround(v, i, fromKm, antennaM)
		}
	}

	// With the ground's horizon known, few runs are left in which clutter could stand higher still.
	v.clutter = v.ground
	clutterM := highestClutterM(w.ground, w.environment)
	for i := first; clutterM > 0 && uint(i) < uint(len(w.runs)); i += step {
		nearKm, farKm := w.rangeKm(i, fromKm)
		belowM := antennaM - clutterM + earthCurve*nearKm*nearKm
		if !v.clutter.mayRise(w.runs[i].topM-belowM, nearKm, farKm) || !w.mayRise(&v.clutter, i, fromKm, belowM) {
			continue
		}
		for _, p := range w.run(i) {
			km := math.Abs(p.km - fromKm)
			v.clutter.raise(p.groundM+p.clutterM-antennaM-earthCurve*km*km, km)
		}
	}
}

// mayRise reports whether the ground of any point in a run, less a height, would raise a horizon. That is
// quicker to tell than the run's clutter is to look up.
func (w *whole) mayRise(h *horizon, run int, fromKm, belowM float64) bool {
	first, last := w.span(run)
	for i, heightM := range w.ground.HeightsM[first : last+1] {
		if heightM-belowM > h.slope*math.Abs(float64(first+i)*w.stepKm-fromKm) {
			return true
		}
	}
	return false
}

// rangeKm returns the least and the greatest distance of a run from one end.
func (w *whole) rangeKm(run int, fromKm float64) (nearKm, farKm float64) {
	first, last := w.span(run)
	if fromKm > 0 {
		return fromKm - float64(last)*w.stepKm, fromKm - float64(first)*w.stepKm
	}
	return float64(first) * w.stepKm, float64(last) * w.stepKm
}

// lookAtGround raises the two bare horizons to take in a run.
func (w *whole) lookAtGround(v *view, run int, fromKm, antennaM float64) {
	first, last := w.span(run)
	heightsM, flat, ground := w.ground.HeightsM[first:last+1], v.flat, v.ground
	km, _ := w.rangeKm(run, fromKm)
	i, step := 0, 1
	if fromKm > 0 {
		i, step = len(heightsM)-1, -1
	}
	for ; uint(i) < uint(len(heightsM)); i, km = i+step, km+w.stepKm {
		riseM := heightsM[i] - antennaM
		flat.raise(riseM, km)
		ground.raise(riseM-earthCurve*km*km, km)
	}
	v.flat, v.ground = flat, ground
}

// worstEdge finds the point with the largest ν, counting this share (0 or 1) of the clutter.
func (w *whole) worstEdge(r ray, clutterShare float64) edge {
	worst, slope := noEdge, r.slope()
	clutterM := clutterShare * highestClutterM(w.ground, w.environment)
	for i := range w.runs {
		// No point of the run is nearer the ray than its top would be to the ray's lowest, in the widest zone.
		nearKm, farKm := w.rangeKm(i, 0)
		clearM := r.txM + min(slope*nearKm, slope*farKm) + earthCurve*nearKm*nearKm - w.runs[i].topM - clutterM
		if clearM <= 0 || -clearM*clearM >= worst.rank*farKm*(r.km-nearKm) {
			worst = r.worstEdge(w.run(i), clutterShare, worst)
		}
	}
	return worst
}

func (w *whole) worstBareEdge(r ray) edge { return w.worstEdge(r, 0) }

// nearest is the index of the point at a distance.
func (w *whole) nearest(km float64) int { return int(km/w.stepKm + 0.5) }

func (w *whole) highestM(fromKm, toKm, slope float64) float64 {
	return w.highestAboveM(w.nearest(fromKm), w.nearest(toKm), slope, math.Inf(-1))
}

// highestAboveM is highestM over the points from..to, or floorM if that is higher.
func (w *whole) highestAboveM(from, to int, slope, floorM float64) float64 {
	if from > to {
		return floorM
	}
	// Over level ground an end is the answer, and then no run need be entered.
	stepM, heightsM := slope*w.stepKm, w.ground.HeightsM
	floorM = max(floorM, heightsM[from]-stepM*float64(from), heightsM[to]-stepM*float64(to))
	for run := (from - 1) / runPoints; run <= (to-1)/runPoints; run++ {
		first, last := w.span(run)
		topM := w.runs[run].topM - 1.0/unitsPerM // rounded down, so that level ground does not seem higher
		if topM-stepM*float64(first) <= floorM && topM-stepM*float64(last) <= floorM {
			continue
		}
		for i := max(first, from); i <= min(last, to); i++ {
			if heightM := heightsM[i] - stepM*float64(i); heightM > floorM {
				floorM = heightM
			}
		}
	}
	return floorM
}
