package link

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/propagation"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// carryOver allocates the pairs, and copies those between unchanged sites from an earlier table.
func (t *Table) carryOver(earlier *Table, was []int) {
	t.lossDB, t.terrain = make([]float32, pairIndex(len(was), 0)), make([]Completeness, pairIndex(len(was), 0))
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

// traceChanged traces every pair with a changed end. A job takes the paths between two small groups
// of neighbours, which cross much the same ground and so find it in the processor's cache.
func (t *Table) traceChanged(ctx context.Context, was []int, progress work.Progress) error {
	const groupSize = 32
	var changed, unchanged []int
	for _, site := range t.byNeighbourhood() {
		if was[site] < 0 {
			changed = append(changed, site)
		} else {
			unchanged = append(unchanged, site)
		}
	}
	type job struct{ from, to []int }
	var jobs []job
	others := slices.Collect(slices.Chunk(unchanged, groupSize))
	for group := range slices.Chunk(changed, groupSize) {
		others = append(others, group)
		for _, other := range others {
			jobs = append(jobs, job{group, other})
		}
	}
	ground := t.groundInReach()
	return work.EachWith(ctx, len(jobs), progress, func(tracer *Tracer, i int) error {
		for _, a := range jobs[i].from {
			for _, b := range jobs[i].to {
				if a == b {
					break // within a group, each site takes those before it
				}
				t.lossDB[pairIndex(a, b)], t.terrain[pairIndex(a, b)] = t.trace(tracer, ground, a, b)
			}
		}
		return nil
	})
}

// byNeighbourhood lists the sites in Z-order, which keeps most neighbours together.
func (t *Table) byNeighbourhood() []int {
	const zoom = 20
	order, keys := make([]int, len(t.Sites)), make([]uint64, len(t.Sites))
	for i, site := range t.Sites {
		order[i], keys[i] = i, maptile.At(site.At, zoom).Quadkey()
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}

// groundInReach is the table's ground, or nil if no path could touch any, which is quicker to ask.
func (t *Table) groundInReach() *terrain.Map {
	if len(t.Sites) == 0 {
		return nil
	}
	const rimM = 10_000 // ground reaches a cell past its extent
	box := geo.Bound(model.Positions(t.Scene.Active()))
	box = geo.Pad(box, rimM+(box.Right()-box.Left())*geo.MetresPerDegree/2) // great circles bow out of it
	if len(t.Ground.CoverSources(box)) > 0 {
		return t.Ground
	}
	for _, extent := range t.Ground.Extents() {
		for _, turnDeg := range []float64{0, -360, 360} {
			if box.Intersects(orb.Bound{Min: geo.At(extent.Bottom(), extent.Left()+turnDeg), Max: geo.At(extent.Top(), extent.Right()+turnDeg)}) {
				return t.Ground
			}
		}
	}
	return nil
}

func (t *Table) trace(tracer *Tracer, ground *terrain.Map, a, b int) (lossDB float32, known Completeness) {
	from, to := t.Sites[a], t.Sites[b]
	reachM := t.horizonM[a] + t.horizonM[b] + propagation.TraitsOf(t.Scene.Model).BeyondHorizonM
	if !math.IsInf(reachM, 1) && geo.DistanceM(from.At, to.At) > reachM {
		return OutOfReachDB, Complete
	}
	path := tracer.trace(ground, from, to)
	return float32(path.LossDB), path.Terrain
}
