package relays

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// Bridge asks for a relay between any node of one group and any of another.
type Bridge struct {
	From, To []*link.Site // From is a few, and To may be a whole mesh
	Relay    *link.Site   // the equipment
	Land     *siting.Land
	WantedDB float64
}

// Single returns the best route through one relay, however weak, or nil. It tries the hilltops that each of From
// reaches against all of To that are near or high, and then searches between the pairs that did best.
func (b Bridge) Single(ctx context.Context, progress work.Progress) (*Route, error) {
	const pairsSearched, cells = 2, 150_000
	spans, err := b.likeliest(ctx, progress.Part(0, 0.4))
	if err != nil {
		return nil, err
	}
	var chosen span
	var best []siting.Candidate
	for i, s := range siting.First(pairsSearched, spans) {
		found, err := s.quickBest(ctx, min(max(s.lengthM()/2, 6000), 15_000), cells)
		if err != nil {
			return nil, err
		}
		if len(found) > 0 && (best == nil || s.search().Better(found[0], best[0])) {
			chosen, best = s, found
		}
		progress.Part(0.4, 1).Report(float64(i+1) / pairsSearched)
	}
	if best == nil {
		return nil, nil
	}
	return chosen.route(ctx, best)
}

// Chain returns the shortest chain between two sites that has the wanted margin, or else that works, or nil.
func (b Bridge) Chain(ctx context.Context, from, to *link.Site, progress work.Progress) (*Route, error) {
	const cells = 200_000
	s := b.span(from, to)
	g, err := s.survey(ctx, max(s.lengthM()/4, 6000), cells, nil)
	if err != nil {
		return nil, err
	}
	return g.chainOfAtLeast(ctx, min(b.WantedDB, 0), progress)
}

func (b Bridge) span(from, to *link.Site) span {
	return span{a: from, b: to, relay: b.Relay, land: b.Land, wantedDB: b.WantedDB}
}

// likeliest ranks pairs of sites by the best hilltop between them.
func (b Bridge) likeliest(ctx context.Context, progress work.Progress) (spans []span, err error) {
	marginsDB := map[span]float64{}
	for i, from := range b.From {
		targets := nearOrHigh(from, b.To)
		if len(targets) == 0 {
			continue
		}
		tops, err := b.vantages(ctx, from, geo.DistanceM(from.At, targets[0].At))
		if err != nil {
			return nil, err
		}
		bestDB := make([]float64, len(targets))
		err = work.EachWith(ctx, len(targets), progress.Step(i, len(b.From)), func(t *link.Tracer, k int) error {
			bestDB[k] = siting.Unjudged
			for _, top := range tops {
				if top.Here.MarginDB > bestDB[k] {
					bestDB[k] = max(bestDB[k], min(top.Here.MarginDB, siting.MarginDB(t, top.Site, targets[k])))
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		for k, target := range targets {
			spans = append(spans, b.span(from, target))
			marginsDB[b.span(from, target)] = bestDB[k]
		}
	}
	slices.SortStableFunc(spans, func(p, q span) int { return cmp.Compare(marginsDB[q], marginsDB[p]) })
	return spans, nil
}

// nearOrHigh returns the sites nearest to one, the very nearest first, and then the highest of the next nearest.
func nearOrHigh(from *link.Site, all []*link.Site) []*link.Site {
	const nearest, highest, among = 24, 16, 200
	distanceM := func(s *link.Site) float64 { return geo.DistanceM(from.At, s.At) }
	all = slices.DeleteFunc(slices.Clone(all), func(s *link.Site) bool { return distanceM(s) > siting.MaxGapM })
	slices.SortStableFunc(all, func(p, q *link.Site) int { return cmp.Compare(distanceM(p), distanceM(q)) })
	all = siting.First(among, all)
	topM := func(s *link.Site) float64 { return siting.GroundM(s) + s.HeightM }
	slices.SortStableFunc(all[min(nearest, len(all)):], func(p, q *link.Site) int { return cmp.Compare(topM(q), topM(p)) })
	return siting.First(nearest+highest, all)
}

// vantages returns the highest places that a site reaches, each rated by its link with that site.
func (b Bridge) vantages(ctx context.Context, from *link.Site, nearestM float64) ([]siting.Candidate, error) {
	const cells, blocksAcross, most = 100_000, 24, 120
	radiusM := min(nearestM+6000, 40_000)
	grid := coverage.TerrainGrid(from, geo.Pad(from.At.Bound(), radiusM), cells)
	signals, err := coverage.Trace(ctx, from, grid, radiusM, coverage.Receiver{HeightM: b.Relay.HeightM}, nil)
	if err != nil {
		return nil, err
	}
	survey, err := b.Land.Survey(ctx, grid)
	if err != nil {
		return nil, err
	}
	points := b.Land.Highest(b.Land.SmallSites(grid.Bound()), most)
	for _, marginDB := range []float64{b.WantedDB, b.WantedDB - link.ModelErrorDB} {
		reached := survey.Peaks(2*radiusM/blocksAcross, func(index int) float32 {
			if estimateDB(signals, siting.CellAt(grid, index), b.Relay) >= marginDB {
				return survey.Height(index)
			}
			return float32(siting.Unjudged)
		})
		points = append(points, siting.First(most/2, reached)...)
	}
	search := &siting.Search{Land: b.Land, Site: b.Relay, Rate: siting.WithAll(from)}
	return search.TryAll(ctx, points, nil)
}
