package siting

import (
	"cmp"
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/work"
)

// search looks for the places where a site scores best, by the link calculation itself.
type search struct {
	land  *land
	site  *link.Site
	score func(t *link.Tracer, trial *link.Site) float64
}

// candidate is a place that has been tried.
type candidate struct {
	site  *link.Site
	score float64
}

func (s *search) try(t *link.Tracer, p orb.Point) candidate {
	if p = s.land.snap(p); !s.land.allows(p) {
		return candidate{score: unjudged}
	}
	trial := s.site.MovedTo(p)
	return candidate{trial, s.score(t, trial)}
}

// tryAll returns a candidate for each point, in their order.
func (s *search) tryAll(ctx context.Context, points []orb.Point, progress work.Progress) ([]candidate, error) {
	tried := make([]candidate, len(points))
	return tried, work.EachWith(ctx, len(points), progress, func(t *link.Tracer, i int) error {
		tried[i] = s.try(t, points[i])
		return nil
	})
}

// ranked returns the candidates that could be judged, the best first.
func ranked(all []candidate) []candidate {
	judged := slices.DeleteFunc(slices.Clone(all), func(c candidate) bool { return c.score == unjudged })
	slices.SortStableFunc(judged, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return judged
}

// distinct picks, from ranked candidates, up to a number that keep their distance from each other.
func distinct(all []candidate, count int, apartM float64) []candidate {
	var picked []candidate
	for _, c := range all {
		if len(picked) == count {
			break
		}
		if !slices.ContainsFunc(picked, func(p candidate) bool { return geo.DistanceM(p.site.At, c.site.At) < apartM }) {
			picked = append(picked, c)
		}
	}
	return picked
}

// finestStepM ends a climb. Neither the terrain nor a phone's position is known any better.
const finestStepM = 3

// climb moves a candidate to better ground close by, in ever smaller steps.
func (s *search) climb(t *link.Tracer, c candidate, stepM float64) candidate {
	const directions, maxRounds, worthwhile = 8, 24, 0.01
	for round := 0; round < maxRounds && stepM >= finestStepM; round++ {
		before := c.score
		for _, p := range geo.Ring(c.site.At, stepM, directions) {
			if next := s.try(t, p); next.score > c.score {
				c = next
			}
		}
		if c.score < before+worthwhile {
			stepM /= 2
		}
	}
	return c
}

// best climbs from the most promising of the tried candidates, which stand about stepM apart, and
// returns up to a number of distinct sites.
func (s *search) best(ctx context.Context, tried []candidate, stepM float64, count int, apartM float64, progress work.Progress) ([]candidate, error) {
	const rivals = 32 // for first place, where a close second often overtakes
	tried = ranked(tried)
	starts := slices.Concat(distinct(tried, rivals, stepM), distinct(tried, 2*count, apartM))
	err := work.EachWith(ctx, len(starts), progress, func(t *link.Tracer, i int) error {
		starts[i] = s.climb(t, starts[i], 0.7*stepM)
		return nil
	})
	return distinct(ranked(starts), count, apartM), err
}
