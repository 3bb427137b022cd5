package link

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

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
	t.losses, t.terrain = make([]entry, pairIndex(len(was), 0)), make([]Completeness, pairIndex(len(was), 0))
	type run struct{ from, was, length int } // of sites that were neighbours before, too
	var runs []run
	for a, old := range was {
		if old < 0 {
			continue
		}
		for _, r := range runs {
			to := pairIndex(a, r.from)
			if r.was < old { // then the whole run is in that site's earlier row
				losses := earlier.losses[pairIndex(old, r.was):][:r.length]
				for i := range losses {
					t.losses[to+i] = atomic.LoadUint32(&losses[i])
				}
				copy(t.terrain[to:to+r.length], earlier.terrain[pairIndex(old, r.was):])
				continue
			}
			for i := range r.length {
				from := pairIndex(old, r.was+i)
				t.losses[to+i], t.terrain[to+i] = atomic.LoadUint32(&earlier.losses[from]), earlier.terrain[from]
			}
		}
		if a > 0 && old > 0 && was[a-1] == old-1 {
			runs[len(runs)-1].length++
		} else {
			runs = append(runs, run{a, old, 1})
		}
	}
}

// traceChanged traces or bounds every pair with a changed end.
func (t *Table) traceChanged(ctx context.Context, was []int, sieved bool, progress work.Progress) error {
	const sieveShare = 0.2
	var changed, unchanged []int
	for _, site := range t.byNeighbourhood() {
		if was[site] < 0 {
			changed = append(changed, site)
		} else {
			unchanged = append(unchanged, site)
		}
	}
	ground := t.groundInReach()
	var sieve *sieve
	if sieved && t.paysToSieve(ground, len(changed)) {
		var err error
		if sieve, err = t.newSieve(ctx, progress.Part(0, sieveShare)); err != nil {
			return err
		}
		progress = progress.Part(sieveShare, 1)
	}
	type worker struct {
		tracer   Tracer
		scouting scouting
	}
	jobs, beyondM := pairJobs(changed, unchanged), propagation.TraitsOf(t.Scene.Model).BeyondHorizonM
	return work.EachWith(ctx, len(jobs), progress, func(w *worker, i int) error {
		sieve.prepare(&w.scouting, &jobs[i])
		for a, b := range jobs[i].pairs {
			pair, distanceM := pairIndex(a, b), t.Sites[a].distanceM(t.Sites[b])
			if distanceM > t.horizonM[a]+t.horizonM[b]+beyondM {
				t.losses[pair] = exactEntry(OutOfReachDB)
			} else if leastDB, hopeless := sieve.hopeless(&w.scouting, a, b); hopeless {
				t.losses[pair] = boundEntry(leastDB)
			} else {
				path := w.tracer.trace(ground, t.Sites[a], t.Sites[b])
				t.losses[pair], t.terrain[pair] = exactEntry(path.LossDB), path.Terrain
			}
		}
		return nil
	})
}

// pairJob is the paths between two small groups of neighbours, which cross much the same ground and so
// find it in the processor's cache.
type pairJob struct{ from, to []int }

// pairJobs shares out the pairs that have at least one end among some sites.
func pairJobs(sites, others []int) (jobs []pairJob) {
	const groupSize = 32
	groups := slices.Collect(slices.Chunk(others, groupSize))
	for group := range slices.Chunk(sites, groupSize) {
		groups = append(groups, group)
		for _, other := range groups {
			jobs = append(jobs, pairJob{from: group, to: other})
		}
	}
	return jobs
}

func (j *pairJob) pairs(yield func(a, b int) bool) {
	for _, a := range j.from {
		for _, b := range j.to {
			if a == b {
				break // within a group, each site takes those before it
			}
			if !yield(a, b) {
				return
			}
		}
	}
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
