package covering

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// A plan may count on a link only if it survives its new site being built a few metres off. Finding that out costs
// ten links for one, and a plan uses few of its hundreds of candidates. So every link is believed until its site is
// chosen. Then that site's links are examined, and if one that the plan needs gives way, the plan is made again.

// firmness is how well something holds within siting.NearM of a site.
type firmness uint8

const (
	weak  firmness = iota // it loses the margin that was asked for
	shaky                 // it keeps that margin, but loses more than siting.SteadyDB
	steady
)

// footing is what is known of an option once it has been chosen.
type footing struct {
	rim     []*link.Site
	serving siting.Candidate // by the margin of a typical handheld that it serves
	links   []firmness       // with each option so far
	islands []firmness
}

// firmnessWith judges the link between an option and another site, as the option moves.
func (p *planner) firmnessWith(t *link.Tracer, o *option, other *link.Site) firmness {
	const doubtDB = 1.5 // by which the whole circle may be worse than its rim
	rate := siting.WithAll(other)
	c := siting.NewCandidate(t, o.site, rate)
	if c.Here.MarginDB < p.LinkMarginDB {
		return weak
	}
	for _, moved := range o.footing.rim {
		if marginDB := siting.MarginDB(t, moved, other); marginDB != siting.Unjudged && marginDB < c.Near.MarginDB {
			c.Near = siting.ByMargin(marginDB)
		}
	}
	inDoubt := c.Near.MarginDB < p.LinkMarginDB+doubtDB || c.Steady() && c.LossDB() > siting.SteadyDB-doubtDB
	if c.Near.MarginDB >= p.LinkMarginDB && inDoubt {
		c = c.Examined(t, rate)
	}
	switch {
	case c.Near.MarginDB < p.LinkMarginDB:
		return weak
	case c.Steady():
		return steady
	}
	return shaky
}

// examine brings the footing of some options up to date.
func (p *planner) examine(ctx context.Context, indexes []int) error {
	return work.EachWith(ctx, len(indexes), nil, func(t *link.Tracer, i int) error {
		o := p.options[indexes[i]]
		if o.footing == nil {
			p.newFooting(t, o)
		}
		for k := len(o.footing.links); k < len(p.options) && ctx.Err() == nil; k++ {
			holds := weak
			if p.heard(indexes[i], k) {
				holds = p.firmnessWith(t, o, p.options[k].site)
			}
			o.footing.links = append(o.footing.links, holds)
		}
		return ctx.Err()
	})
}

func (p *planner) newFooting(t *link.Tracer, o *option) {
	o.footing = &footing{islands: make([]firmness, len(p.islands))}
	for _, at := range siting.Rim(o.site.At) {
		o.footing.rim = append(o.footing.rim, o.site.MovedTo(at))
	}
	o.footing.serving = siting.Examine(t, o.site, p.demand.typicalHandheld(o.served))
	for k, isle := range p.islands {
		holds := &o.footing.islands[k]
		for i := 0; i < len(isle.sites) && o.islands.Test(uint(k)) && *holds < steady; i++ {
			*holds = max(*holds, p.firmnessWith(t, o, isle.sites[i]))
		}
	}
}

// heard reports whether two options have the margin where they stand.
func (p *planner) heard(i, k int) bool {
	return i != k && p.options[max(i, k)].earlier.Test(uint(min(i, k)))
}

// usable reports whether nothing is known against an option itself.
func (p *planner) usable(o *option) bool {
	return o.footing == nil || p.least < steady || o.footing.serving.Steady()
}

// linked reports whether two options hear each other, and nothing is known against that link.
func (p *planner) linked(i, k int) bool {
	holds := func(from, to int) bool {
		f := p.options[from].footing
		return f == nil || to >= len(f.links) || f.links[to] >= p.least
	}
	return p.heard(i, k) && holds(i, k) && holds(k, i)
}

// islandsOf returns the islands that an option can be counted on to reach.
func (p *planner) islandsOf(o *option) *bitset.BitSet {
	if o.footing == nil {
		return o.islands
	}
	reached := bitset.New(uint(len(p.islands)))
	for k, holds := range o.footing.islands {
		reached.SetTo(uint(k), holds >= p.least && p.usable(o))
	}
	return reached
}

// solve returns a plan whose sites have all been examined and hold. The hint is such a plan, or nil.
func (p *planner) solve(ctx context.Context, hint []int) ([]int, error) {
	const patience = 12 // attempts, after which examining every option is quicker than trying again
	problem := p.problem()
	for attempt := 1; ; attempt++ {
		chosen, err := problem.Solve(ctx, hint)
		if err != nil {
			return nil, err
		}
		examined := chosen
		if attempt == patience {
			examined = make([]int, len(p.options))
			for i := range examined {
				examined[i] = i
			}
		}
		if err := p.examine(ctx, examined); err != nil {
			return nil, err
		}
		before := problem.Score(chosen)
		problem = p.problem()
		if attempt > patience || problem.Score(chosen) == before && problem.InOrder(chosen) {
			return chosen, nil
		}
	}
}

// firmestLeg returns the best link of a chosen option with any of some sites, and the option examined by it. Those
// of the sites that are new are given with their options.
func (p *planner) firmestLeg(
	t *link.Tracer, o *option, mesh []*link.Site, added map[*link.Site]*option,
) (*link.Site, siting.Candidate) {
	marginsDB := map[*link.Site]float64{}
	for _, site := range mesh {
		marginsDB[site] = siting.MarginDB(t, o.site, site)
	}
	mesh = slices.SortedStableFunc(slices.Values(mesh), func(a, b *link.Site) int { return cmp.Compare(marginsDB[b], marginsDB[a]) })
	best, bestHolds := mesh[0], weak
	for _, site := range mesh {
		if bestHolds == steady || marginsDB[site] < p.LinkMarginDB {
			break
		}
		holds := p.firmnessWith(t, o, site)
		if other := added[site]; other != nil {
			holds = min(holds, p.firmnessWith(t, other, o.site))
		}
		if holds > bestHolds {
			best, bestHolds = site, holds
		}
	}
	return best, siting.Examine(t, o.site, siting.WithAll(best))
}
