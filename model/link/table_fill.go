package link

import (
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// carryOver allocates the pairs, and copies those between unchanged sites from an earlier table.
func (t *Table) carryOver(earlier *Table, was []int) {
	t.lossDB, t.terrain = make([]float32, pairIndex(len(was), 0)), make([]Terrain, pairIndex(len(was), 0))
	type run struct{ from, was, length int } // of sites that were neighbours before, too
	var runs []run
	for a, old := range was {
		if old < 0 {
			continue
		}
		for _, r := range runs {
			to := pairIndex(a, r.from)
			if r.was < old { // then the whole run is in that site's earlier row
				copy(t.lossDB[to:to+r.length], earlier.lossDB[pairIndex(old, r.was):])
				copy(t.terrain[to:to+r.length], earlier.terrain[pairIndex(old, r.was):])
				continue
			}
			for i := range r.length {
				t.lossDB[to+i], t.terrain[to+i] = earlier.lossDB[pairIndex(old, r.was+i)], earlier.terrain[pairIndex(old, r.was+i)]
			}
		}
		if a > 0 && old > 0 && was[a-1] == old-1 {
			runs[len(runs)-1].length++
		} else {
			runs = append(runs, run{a, old, 1})
		}
	}
}

// tableWorker is one core's buffers.
type tableWorker struct {
	tracer Tracer
	others []int
}

// traceChanged traces every pair with a changed end. The paths of a few sites are split into
// sectors, so that even one keeps all cores busy.
func (t *Table) traceChanged(ctx context.Context, was []int, progress work.Progress) error {
	var changed []int
	for a, old := range was {
		if old < 0 {
			changed = append(changed, a)
		}
	}
	const leastJobs = 8
	sectors, ground := max(leastJobs/max(len(changed), 1), 1), t.groundInReach()
	return work.EachWith(ctx, len(changed)*sectors, progress, func(w *tableWorker, job int) error {
		a, sector := changed[job/sectors], job%sectors
		w.others = t.byBearing(w.others[:0], a, was)
		for _, b := range w.others[len(w.others)*sector/sectors : len(w.others)*(sector+1)/sectors] {
			t.lossDB[pairIndex(a, b)], t.terrain[pairIndex(a, b)] = t.trace(&w.tracer, ground, a, b)
		}
		return nil
	})
}

// byBearing lists the sites whose path to a changed one is for it to trace. In order of bearing,
// each path finds the ground of the last in the cache.
func (t *Table) byBearing(others []int, a int, was []int) []int {
	from := t.Sites[a].At
	for b, other := range t.Sites {
		// Changed sites take turns at their pairs, so each has about as many.
		if b != a && (was[b] >= 0 || (b < a) == ((a+b)%2 == 0)) {
			east, north := other.At[0]-from[0], other.At[1]-from[1]
			turn := math.Copysign(1-east/(math.Abs(east)+math.Abs(north)+1e-12), north) // rises with the angle
			others = append(others, int(1000*(2+turn))*MaxNodes+b)
		}
	}
	slices.Sort(others)
	for i := range others {
		others[i] %= MaxNodes
	}
	return others
}

// groundInReach is the table's ground, or nil if no path could touch any, which is quicker to ask.
func (t *Table) groundInReach() *terrain.Map {
	if len(t.Sites) == 0 {
		return nil
	}
	const rimM = 10_000 // ground reaches a cell past its extent
	box := geo.Bound(model.Positions(t.Scene.Active()))
	box = geo.Pad(box, rimM+(box.Right()-box.Left())*geo.MetresPerDegree/2) // great circles bow out of it
	for _, extent := range t.Ground.Extents() {
		for _, turnDeg := range []float64{0, -360, 360} {
			if box.Intersects(orb.Bound{Min: geo.At(extent.Bottom(), extent.Left()+turnDeg), Max: geo.At(extent.Top(), extent.Right()+turnDeg)}) {
				return t.Ground
			}
		}
	}
	return nil
}

func (t *Table) trace(tracer *Tracer, ground *terrain.Map, a, b int) (lossDB float32, known Terrain) {
	from, to := t.Sites[a], t.Sites[b]
	if t.Scene.Model == model.TerrainModel && geo.DistanceM(from.At, to.At) > t.horizonM[a]+t.horizonM[b]+beyondHorizonM {
		return OutOfReachDB, Complete
	}
	path := tracer.trace(t.Scene, ground, from.Place, to.Place, frequencyMHz(from, to))
	return float32(path.LossDB), path.Terrain
}
