package relays

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// A chain is found in two steps. Some hundreds of hilltops are the stops of a graph, through which the strongest way
// of each length is grown from A, one relay at a time. The first way that reaches B with nearly the margin is then
// settled: each relay moves to the best place between its neighbours. If that is not enough, the next length is tried.

// promiseDB is how far short a chain of hilltops may fall and still be worth moving about.
const promiseDB = 6

// chainOfAtLeast returns the shortest chain with the wanted margin or, failing that, with a lesser one, or nil.
func (g *gap) chainOfAtLeast(ctx context.Context, leastDB float64, progress work.Progress) (*Route, error) {
	margins := slices.Compact([]float64{g.wantedDB, leastDB})
	for i, marginDB := range margins {
		chain, err := g.findChain(ctx, marginDB, progress.Step(i, len(margins)))
		if err != nil {
			return nil, err
		}
		if chain != nil {
			return g.route(ctx, chain)
		}
	}
	return nil, nil
}

// findChain returns the fewest relays, from two to MaxChain, that join the ends with a margin, or none.
func (g *gap) findChain(ctx context.Context, marginDB float64, progress work.Progress) ([]siting.Candidate, error) {
	floorDB := marginDB - promiseDB
	stops, err := g.stops(ctx, marginDB)
	hearsB := func(s *stop) bool { return s.toEndDB >= floorDB }
	if err != nil || !slices.ContainsFunc(stops, hearsB) {
		return nil, err
	}
	for length := 2; ; length++ {
		part := progress.Step(length-2, MaxChain-1)
		// The last relay must hear B, and few stops do, so those are tried before all the others.
		ways, err := extend(ctx, stops, floorDB, hearsB, part.Part(0, 0.3))
		if err != nil {
			return nil, err
		}
		chain, err := g.settle(ctx, strongest(stops, ways), marginDB)
		if chain != nil || err != nil || length == MaxChain {
			return chain, err
		}
		ways, err = extend(ctx, stops, floorDB, func(*stop) bool { return true }, part.Part(0.3, 1))
		if err != nil {
			return nil, err
		}
		for i, w := range ways {
			stops[i].fresh = w != nil
			stops[i].best = cmp.Or(w, stops[i].best)
		}
	}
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

// hilltops lists the highest ground of each block along the gap, and the highest that each end reaches.
func (g *gap) hilltops(marginDB float64) []orb.Point {
	const blocks, nearEnd, alongLine = 700, 150, 64
	lengthM := g.lengthM()
	detourM := max(lengthM/2, 12_000)
	ellipseM2 := math.Pi / 4 * (lengthM + detourM) * math.Sqrt(detourM*(2*lengthM+detourM))
	blockM := math.Sqrt(ellipseM2 / blocks)
	points := slices.DeleteFunc(g.Peaks(blockM, g.Height), func(p orb.Point) bool {
		return geo.DistanceM(g.a.At, p)+geo.DistanceM(p, g.b.At) > lengthM+detourM
	})
	for end := range g.signals {
		reached := g.Peaks(blockM/2, func(index int) float32 {
			if g.legDB(end, index) >= marginDB {
				return g.Height(index)
			}
			return float32(siting.Unjudged)
		})
		points = append(points, siting.First(nearEnd, reached)...)
	}
	for i := range alongLine + 1 { // on a plain, the straight line is the way
		points = append(points, geo.Between(g.a.At, g.b.At, float64(i)/alongLine))
	}
	return append(points, g.land.Highest(g.land.SmallSites(g.Bound()), blocks)...)
}

func (g *gap) stops(ctx context.Context, marginDB float64) ([]*stop, error) {
	points := g.hilltops(marginDB)
	stops := make([]*stop, len(points))
	fromA := &siting.Search{Land: g.land, Site: g.relay, Rate: siting.WithAll(g.a)}
	err := work.EachWith(ctx, len(points), nil, func(t *link.Tracer, i int) error {
		if c := fromA.Try(t, points[i]); c.Site != nil {
			stops[i] = &stop{
				site: c.Site, toEndDB: siting.MarginDB(t, c.Site, g.b),
				best: &way{site: c.Site, weakestDB: c.Here.MarginDB}, fresh: true, legsDB: map[*stop]float64{},
			}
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
				legDB = siting.MarginDB(t, from.site, to.site)
				to.legsDB[from] = legDB
			}
			if weakestDB := min(from.best.weakestDB, legDB); weakestDB > toBeatDB {
				ways[i] = &way{site: to.site, before: from.best, weakestDB: weakestDB}
				toBeatDB = weakestDB
			}
		}
		return nil
	})
}

// strongest returns the relays of the way that is strongest once it goes on to B, or nil.
func strongest(stops []*stop, ways []*way) (chain []*link.Site) {
	var best *way
	bestDB := siting.Unjudged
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

// settle moves each relay of a chain in turn to the best place between its neighbours. It returns the relays,
// examined, if all then have the margin.
func (g *gap) settle(ctx context.Context, chain []*link.Site, marginDB float64) (settled []siting.Candidate, err error) {
	const rounds = 3
	stops := slices.Concat([]*link.Site{g.a}, chain, []*link.Site{g.b})
	moved := true
	for round := 0; round < rounds && moved; round++ {
		moved = false
		for i := range chain {
			before := stops[i+1]
			local := g.between(stops[i], stops[i+2])
			local.wantedDB = marginDB
			if stops[i+1], err = local.improve(ctx, before); err != nil {
				return nil, err
			}
			moved = moved || geo.DistanceM(before.At, stops[i+1].At) > siting.NearM
		}
	}
	var t link.Tracer
	for i := range chain {
		c := siting.Examine(&t, stops[i+1], siting.WithAll(stops[i], stops[i+2]))
		if c.Near.MarginDB < marginDB {
			return nil, nil
		}
		settled = append(settled, c)
	}
	return settled, nil
}

// quickBest is a smaller search than Find's, for one site close to the line between the ends.
func (s span) quickBest(ctx context.Context, beyondM float64, cells int) ([]siting.Candidate, error) {
	const rivals = 6
	g, err := s.survey(ctx, beyondM, cells, nil)
	if err != nil {
		return nil, err
	}
	return g.bestSites(ctx, 1, rivals, nil)
}

// improve returns a better site for a relay, or the one that it has.
func (s span) improve(ctx context.Context, site *link.Site) (*link.Site, error) {
	const cells = 60_000
	best, err := s.quickBest(ctx, max(s.lengthM()/10, 2000), cells)
	search := s.search()
	if len(best) > 0 && search.Better(best[0], siting.Examine(new(link.Tracer), site, search.Rate)) {
		return best[0].Site, nil
	}
	return site, err
}
