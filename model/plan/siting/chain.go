package siting

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/work"
)

// promiseDB is how far short a chain of candidates may fall and still be worth moving about.
const promiseDB = 6

// findChain returns the fewest relays, from two to MaxChain, that join the ends of a gap with a
// margin, or none. It finds the strongest chain of each length through some hundreds of hilltops,
// and then moves each relay to the best place between its neighbours.
func findChain(ctx context.Context, g *gap, wantedDB float64, progress work.Progress) ([]*link.Site, error) {
	floorDB := wantedDB - promiseDB
	stops, err := g.stops(ctx, floorDB)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(stops, func(s *stop) bool { return s.toEndDB >= floorDB }) {
		return nil, nil
	}
	for length := 2; length <= MaxChain; length++ {
		part := progress.Part(float64(length-2)/(MaxChain-1), float64(length-1)/(MaxChain-1))
		// The last relay must hear B, and few stops do, so those are tried before all the others.
		ways, err := extend(ctx, stops, floorDB, func(s *stop) bool { return s.toEndDB >= floorDB }, part.Part(0, 0.3))
		if err != nil {
			return nil, err
		}
		if chain := strongest(stops, ways); chain != nil {
			if ok, err := g.settle(ctx, chain, wantedDB); ok || err != nil {
				return chain, err
			}
		}
		if length == MaxChain {
			break
		}
		if ways, err = extend(ctx, stops, floorDB, func(*stop) bool { return true }, part.Part(0.3, 1)); err != nil {
			return nil, err
		}
		for i, w := range ways {
			if stops[i].fresh = w != nil; w != nil {
				stops[i].best = w
			}
		}
	}
	return nil, nil
}

// stop is a place where a relay of a chain may stand.
type stop struct {
	site    *link.Site
	toEndDB float64           // the margin with B
	best    *way              // the strongest way here from A so far
	fresh   bool              // that way was found in the last round, so it has not been extended yet
	legsDB  map[*stop]float64 // the margins calculated so far
}

// way is a chain from A, from its last relay backwards.
type way struct {
	site      *link.Site
	before    *way
	weakestDB float64
}

// stops lists the highest ground of each block along the gap, and the highest that each end reaches.
func (g *gap) stops(ctx context.Context, floorDB float64) ([]*stop, error) {
	const blocks, nearEnd, alongLine = 700, 150, 64
	a, b, lengthM := g.ends[0], g.ends[1], g.lengthM()
	detourM := max(lengthM/2, 12_000)
	blockM := math.Sqrt(math.Pi / 4 * (lengthM + detourM) * math.Sqrt(detourM*(2*lengthM+detourM)) / blocks) // of an ellipse
	points := slices.DeleteFunc(g.peaks(blockM, g.height), func(p orb.Point) bool {
		return geo.DistanceM(a.At, p)+geo.DistanceM(p, b.At) > lengthM+detourM
	})
	for end := range g.ends {
		points = append(points, first(nearEnd, g.peaks(blockM/2, func(index int) float32 {
			if g.legDB(end, index) >= floorDB+promiseDB {
				return g.height(index)
			}
			return float32(unjudged)
		}))...)
	}
	for i := range alongLine + 1 { // on a plain, the straight line is the way
		points = append(points, geo.Between(a.At, b.At, float64(i)/alongLine))
	}
	points = append(points, g.land.highest(g.land.smallSites(g.Bound()), blocks)...)

	stops := make([]*stop, len(points))
	fromA := &search{g.land, g.relay, func(t *link.Tracer, trial *link.Site) float64 { return marginDB(t, a, trial) }}
	err := work.EachWith(ctx, len(points), nil, func(t *link.Tracer, i int) error {
		if c := fromA.try(t, points[i]); c.site != nil {
			stops[i] = &stop{c.site, marginDB(t, c.site, b), &way{c.site, nil, c.score}, true, map[*stop]float64{}}
		}
		return nil
	})
	return slices.DeleteFunc(stops, func(s *stop) bool { return s == nil }), err
}

// extend returns, for each wanted stop, a way that is one relay longer and stronger than its best, or nil.
func extend(ctx context.Context, stops []*stop, floorDB float64, wanted func(*stop) bool, progress work.Progress) ([]*way, error) {
	sources := slices.DeleteFunc(slices.Clone(stops), func(s *stop) bool { return !s.fresh || s.best.weakestDB < floorDB })
	slices.SortStableFunc(sources, func(p, q *stop) int { return cmp.Compare(q.best.weakestDB, p.best.weakestDB) })
	ways := make([]*way, len(stops))
	return ways, work.EachWith(ctx, len(stops), progress, func(t *link.Tracer, i int) error {
		to := stops[i]
		toBeatDB := max(to.best.weakestDB, floorDB)
		for _, from := range sources {
			if from.best.weakestDB <= toBeatDB || !wanted(to) {
				break
			}
			legDB, known := to.legsDB[from]
			if !known {
				legDB = marginDB(t, from.site, to.site)
				to.legsDB[from] = legDB
			}
			if weakestDB := min(from.best.weakestDB, legDB); weakestDB > toBeatDB {
				ways[i], toBeatDB = &way{to.site, from.best, weakestDB}, weakestDB
			}
		}
		return nil
	})
}

// strongest returns the relays of the way that is strongest once it goes on to B, or nil.
func strongest(stops []*stop, ways []*way) (chain []*link.Site) {
	var best *way
	bestDB := unjudged
	for i, w := range ways {
		if w != nil && min(w.weakestDB, stops[i].toEndDB) > bestDB {
			best, bestDB = w, min(w.weakestDB, stops[i].toEndDB)
		}
	}
	for ; best != nil; best = best.before {
		chain = append(chain, best.site)
	}
	slices.Reverse(chain)
	return chain
}

// settle moves each relay of a chain in turn to the best place between its neighbours, and reports
// whether every leg then has the margin. No move weakens the weakest leg.
func (g *gap) settle(ctx context.Context, chain []*link.Site, wantedDB float64) (bool, error) {
	const rounds, cells, worthwhileDB = 3, 60_000, 0.3
	var t link.Tracer
	stops := slices.Concat(g.ends[:1], chain, g.ends[1:])
	for round, moved := 0, true; round < rounds && moved; round++ {
		moved = false
		for i := range chain {
			before, after := stops[i], stops[i+2]
			local, err := newGap(ctx, g.land, before, g.relay, after, max(geo.DistanceM(before.At, after.At)/10, 2000), cells, nil)
			if err != nil {
				return false, err
			}
			best, err := local.bestSites(ctx, 1, nil)
			if err != nil {
				return false, err
			}
			if nowDB := between(g.land, before, g.relay, after).score(&t, chain[i]); len(best) > 0 && best[0].score > nowDB {
				chain[i], stops[i+1], moved = best[0].site, best[0].site, moved || best[0].score > nowDB+worthwhileDB
			}
		}
	}
	for i, to := range stops[1:] {
		if marginDB(&t, stops[i], to) < wantedDB {
			return false, nil
		}
	}
	return true, nil
}
