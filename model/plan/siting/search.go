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

// Search looks for the places where a site does best, by the link calculation itself.
//
// Places are ranked by what they have at worst within NearM. One that has the wanted margin there comes before one
// that merely works, and that before one that does not. Among places alike in this, a steady one comes first.
type Search struct {
	Land     *Land
	Site     *link.Site
	Rate     Rate
	WantedDB float64
	WithinM  float64 // of the site's own place, unless it is zero
	Daring   bool    // gives a steady place no precedence
}

// What a site is allowed to lose while only part of its circle has been seen. The rest may be a little worse.
const (
	rimSteadyDB      = SteadyDB - 0.8
	examinedSteadyDB = SteadyDB - 0.2
)

// class orders candidates before their scores do.
func (s *Search) class(c Candidate, steadyDB float64) (class int) {
	switch {
	case c.Near.MarginDB >= s.WantedDB:
		class = 4
	case c.Near.MarginDB >= 0:
		class = 2
	}
	if s.Daring || c.LossDB() <= steadyDB {
		class++
	}
	return class - 6*c.Here.Breaks
}

// rank never rises as more of a candidate's circle is seen.
func (s *Search) rank(c Candidate, steadyDB float64) float64 {
	const classDB = 1000
	if c.Here.Score == Unjudged {
		return Unjudged
	}
	return classDB*float64(s.class(c, steadyDB)) + c.Near.Score
}

// Better reports whether one examined candidate comes before another.
func (s *Search) Better(a, b Candidate) bool {
	return s.rank(a, examinedSteadyDB) > s.rank(b, examinedSteadyDB)
}

// Try rates a place, and nowhere near it yet. Where nothing may stand the candidate has no site.
func (s *Search) Try(t *link.Tracer, p orb.Point) Candidate {
	p = s.Land.Snap(p)
	if s.WithinM > 0 && geo.DistanceM(s.Site.At, p) > s.WithinM || !s.Land.Allows(p) {
		return Candidate{Here: ByMargin(Unjudged), Near: ByMargin(Unjudged)}
	}
	return NewCandidate(t, s.Site.MovedTo(p), s.Rate)
}

// TryAll returns a candidate for each point, in their order.
func (s *Search) TryAll(ctx context.Context, points []orb.Point, progress work.Progress) ([]Candidate, error) {
	tried := make([]Candidate, len(points))
	return tried, work.EachWith(ctx, len(points), progress, func(t *link.Tracer, i int) error {
		tried[i] = s.Try(t, points[i])
		return nil
	})
}

// withRim judges a candidate by the rim of its circle, and gives up once it cannot beat a rank.
func (s *Search) withRim(t *link.Tracer, c Candidate, toBeat float64) Candidate {
	if s.rank(c, rimSteadyDB) <= toBeat {
		return c
	}
	for _, p := range Rim(c.Site.At) {
		c.visit(t, p, s.Rate)
		if s.rank(c, rimSteadyDB) <= toBeat {
			break
		}
	}
	return c
}

// ranked returns the candidates that could be judged, the best first.
func (s *Search) ranked(all []Candidate, steadyDB float64) []Candidate {
	judged := slices.DeleteFunc(slices.Clone(all), func(c Candidate) bool { return c.Here.Score == Unjudged })
	slices.SortStableFunc(judged, func(a, b Candidate) int { return cmp.Compare(s.rank(b, steadyDB), s.rank(a, steadyDB)) })
	return judged
}

// spacing asks for a number of candidates that keep a distance from each other.
type spacing struct {
	count  int
	apartM float64
}

// distinct picks from ranked candidates the best for each spacing, and none twice.
func distinct(all []Candidate, spacings ...spacing) (picked []Candidate) {
	taken := map[orb.Point]bool{}
	for _, wanted := range spacings {
		var points []orb.Point
		for _, c := range all {
			if len(points) == wanted.count {
				break
			}
			if slices.ContainsFunc(points, func(p orb.Point) bool { return geo.DistanceM(p, c.Site.At) < wanted.apartM }) {
				continue
			}
			points = append(points, c.Site.At)
			if !taken[c.Site.At] {
				taken[c.Site.At] = true
				picked = append(picked, c)
			}
		}
	}
	return picked
}

// FinestStepM ends a climb. Neither the terrain nor a phone's position is known any better.
const FinestStepM = 3

// climb moves a candidate to better ground close by, in ever smaller steps.
func (s *Search) climb(t *link.Tracer, c Candidate, stepM float64) Candidate {
	const directions, maxRounds, worthwhileDB = 8, 20, 0.05
	around := make([]Candidate, directions)
	for round := 0; round < maxRounds && stepM >= FinestStepM; round++ {
		before := s.rank(c, rimSteadyDB)
		for i, p := range geo.Ring(c.Site.At, stepM, directions) {
			around[i] = s.Try(t, p)
		}
		for _, next := range s.ranked(around, rimSteadyDB) { // the likeliest first, so that the rest give up early
			toBeat := s.rank(c, rimSteadyDB)
			next = s.withRim(t, next, toBeat)
			if s.rank(next, rimSteadyDB) > toBeat {
				c = next
			}
		}
		if s.rank(c, rimSteadyDB) < before+worthwhileDB {
			stepM /= 2
		}
	}
	return c
}

// Effort says what a search starts from and is to return.
type Effort struct {
	StepM  float64 // between the places that were tried
	Rivals int     // for first place that climb, because a close second often overtakes
	Count  int     // of sites to return, at most
	ApartM float64 // between those
}

// Best climbs from the most promising of the tried candidates, and returns distinct, examined sites, the best first.
// All are of the class of the best, so that a site on an edge is offered only where there is no choice.
func (s *Search) Best(ctx context.Context, tried []Candidate, e Effort, progress work.Progress) ([]Candidate, error) {
	rimmed, err := s.refine(ctx, tried, progress.Step(0, 3),
		func(t *link.Tracer, c Candidate) Candidate { return s.withRim(t, c, Unjudged) },
		spacing{count: 5 * e.Rivals, apartM: e.StepM / 2}, spacing{count: 3 * e.Count, apartM: e.ApartM})
	if err != nil {
		return nil, err
	}
	climbed, err := s.refine(ctx, rimmed, progress.Step(1, 3),
		func(t *link.Tracer, c Candidate) Candidate { return s.climb(t, c, 0.7*e.StepM) },
		spacing{count: e.Rivals, apartM: e.StepM}, spacing{count: e.Count + (e.Count+1)/2, apartM: e.ApartM})
	if err != nil {
		return nil, err
	}
	// On smooth ground all climbs end at one place, so their starts stay in the running.
	tried, err = s.refine(ctx, slices.Concat(climbed, rimmed), progress.Step(2, 3),
		func(t *link.Tracer, c Candidate) Candidate { return c.Examined(t, s.Rate) },
		spacing{count: 2 + e.Rivals/4, apartM: FinestStepM}, spacing{count: e.Count + 3, apartM: e.ApartM})
	if err != nil {
		return nil, err
	}
	tried = s.ranked(tried, examinedSteadyDB)
	best := distinct(tried, spacing{count: e.Count, apartM: e.ApartM})
	return slices.DeleteFunc(best, func(c Candidate) bool {
		return s.class(c, examinedSteadyDB) < s.class(tried[0], examinedSteadyDB)
	}), nil
}

// refine takes a step with the best of some candidates, on all cores.
func (s *Search) refine(
	ctx context.Context, all []Candidate, progress work.Progress, step func(*link.Tracer, Candidate) Candidate, picks ...spacing,
) ([]Candidate, error) {
	picked := distinct(s.ranked(all, rimSteadyDB), picks...)
	return picked, work.EachWith(ctx, len(picked), progress, func(t *link.Tracer, i int) error {
		picked[i] = step(t, picked[i])
		return nil
	})
}
