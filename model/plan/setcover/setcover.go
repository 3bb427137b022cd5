// Package setcover chooses the fewest sites that cover enough cells and are connected to each other.
//
// The problem is NP-hard. The solver adds the path of sites that gains most for its length, swaps
// single sites while that helps, and then tries to do with one site fewer, from several first sites.
package setcover

import (
	"cmp"
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model/work"
)

// Reach is what some sites achieve.
type Reach struct {
	Cells *bitset.BitSet // of which enough must be covered
	Musts *bitset.BitSet // of which all must be
}

func (r Reach) clone() Reach { return Reach{r.Cells.Clone(), r.Musts.Clone()} }

func (r Reach) merge(other Reach) {
	r.Cells.InPlaceUnion(other.Cells)
	r.Musts.InPlaceUnion(other.Musts)
}

// scoreWith rates the union with another reach. One must outweighs all the cells.
func (r Reach) scoreWith(other Reach) int {
	return int(r.Cells.UnionCardinality(other.Cells) + r.Musts.UnionCardinality(other.Musts)*(r.Cells.Len()+1))
}

func (r Reach) score() int { return r.scoreWith(r) }

// Site is a candidate.
type Site struct {
	Reach
	Links    *bitset.BitSet // the sites that it is connected to; the relation is symmetric
	Anchored bool           // it is connected to what is there already
}

// Problem is sites to choose from, and when they are enough.
type Problem struct {
	Sites []Site
	Given Reach // by what is there already
	// Rooted requires every chosen site to lead to an anchored one. Otherwise they need only lead to
	// each other.
	Rooted       bool
	Cells, Musts int // to be covered
	MaxSites     int
}

// Solve returns the indexes of the fewest sites found that are enough or, failing that, of those that
// achieve most. Each is connected to what comes before it, and adds the most that such a site can.
// The answer is no worse than the hint, which is an earlier answer or nil.
func (p *Problem) Solve(ctx context.Context, hint []int) ([]int, error) {
	firstSites := 12
	if len(hint) > firstSites {
		firstSites = 1 // a long plan owes little to its first site, and costs much to make again
	}
	starts := [][]int{hint}
	for _, path := range p.paths(nil) {
		if len(starts) <= firstSites && !p.Enough(nil) {
			starts = append(starts, path)
		}
	}
	err := work.Each(ctx, len(starts), nil, func(i int) error {
		starts[i] = p.shrink(ctx, p.grow(ctx, starts[i]))
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return p.order(slices.MinFunc(starts, p.compare)), nil
}

// Score is what a choice achieves: the cells that it covers, and more than all of them for each must.
func (p *Problem) Score(chosen []int) int { return p.reach(chosen).score() }

// InOrder reports whether each site of a choice is connected to what comes before it.
func (p *Problem) InOrder(chosen []int) bool {
	for i, site := range chosen {
		if !p.joins(chosen[:i], site) {
			return false
		}
	}
	return true
}

// compare puts the better choice first.
func (p *Problem) compare(a, b []int) int {
	byScore, bySize := p.reach(b).score()-p.reach(a).score(), len(a)-len(b)
	switch enoughA, enoughB := p.Enough(a), p.Enough(b); {
	case enoughA && enoughB:
		return cmp.Or(bySize, byScore)
	case enoughA:
		return -1
	case enoughB:
		return 1
	}
	return cmp.Or(byScore, bySize)
}

func (p *Problem) reach(chosen []int) Reach {
	r := p.Given.clone()
	for _, site := range chosen {
		r.merge(p.Sites[site].Reach)
	}
	return r
}

// Enough reports whether a choice covers what is asked.
func (p *Problem) Enough(chosen []int) bool {
	r := p.reach(chosen)
	return int(r.Cells.Count()) >= p.Cells && int(r.Musts.Count()) >= p.Musts
}

// joins reports whether a site is connected to a connected choice.
func (p *Problem) joins(chosen []int, site int) bool {
	if p.Rooted && p.Sites[site].Anchored || !p.Rooted && len(chosen) == 0 {
		return true
	}
	return slices.ContainsFunc(chosen, func(other int) bool { return p.Sites[site].Links.Test(uint(other)) })
}

func (p *Problem) connected(chosen []int) bool {
	sites := slices.Clone(chosen)
	for joined := range sites {
		next := slices.IndexFunc(sites[joined:], func(site int) bool { return p.joins(sites[:joined], site) })
		if next < 0 {
			return false
		}
		sites[joined], sites[joined+next] = sites[joined+next], sites[joined]
	}
	return true
}

// paths lists, for each site that gains something, a shortest run of sites that connects it to a
// choice and fits beside it. Those that gain most for their length come first.
func (p *Problem) paths(chosen []int) [][]int {
	type path struct {
		sites []int
		gain  int
	}
	have, seen := p.reach(chosen), bitset.New(uint(len(p.Sites)))
	for _, site := range chosen {
		seen.Set(uint(site))
	}
	var all []path
	for layer, length := []path{{}}, 1; len(layer) > 0 && len(chosen)+length <= p.MaxSites; length++ {
		var next []path
		for _, from := range layer {
			before := p.reach(slices.Concat(chosen, from.sites))
			for site := range p.Sites {
				if !seen.Test(uint(site)) && (length == 1 && p.joins(chosen, site) || length > 1 && p.Sites[site].Links.Test(uint(from.sites[length-2]))) {
					seen.Set(uint(site))
					next = append(next, path{append(slices.Clone(from.sites), site), before.scoreWith(p.Sites[site].Reach) - have.score()})
				}
			}
		}
		slices.SortStableFunc(next, func(a, b path) int { return b.gain - a.gain })
		all, layer = append(all, next...), next
	}
	slices.SortStableFunc(all, func(a, b path) int { return b.gain*len(a.sites) - a.gain*len(b.sites) })
	var gainful [][]int
	for _, path := range all {
		if path.gain > 0 {
			gainful = append(gainful, path.sites)
		}
	}
	return gainful
}

// grow adds sites until they are enough, or no more can help.
func (p *Problem) grow(ctx context.Context, chosen []int) []int {
	if len(chosen) > 1 { // a lone first site would only be swapped for the greedy one
		chosen = p.improve(chosen)
	}
	for !p.Enough(chosen) && ctx.Err() == nil {
		paths := p.paths(chosen)
		if len(paths) == 0 {
			break
		}
		chosen = p.improve(slices.Concat(chosen, paths[0]))
	}
	return chosen
}

// improve swaps one site for another while that achieves more. A choice that is not connected takes
// any swap that connects it.
func (p *Problem) improve(chosen []int) []int {
	chosen = slices.Clone(chosen)
	best := -1
	if p.connected(chosen) {
		best = p.reach(chosen).score()
	}
	for slot, idle := 0, 0; idle < len(chosen); slot, idle = (slot+1)%len(chosen), idle+1 {
		others, kept := p.reach(without(chosen, slot)), chosen[slot]
		for site := range p.Sites {
			if score := others.scoreWith(p.Sites[site].Reach); score > best && !slices.Contains(chosen, site) {
				chosen[slot] = site
				if p.connected(chosen) {
					best, kept, idle = score, site, 0
				}
				chosen[slot] = kept
			}
		}
	}
	return chosen
}

// shrink drops sites while the others can be rearranged to do as well without them.
func (p *Problem) shrink(ctx context.Context, chosen []int) []int {
	for slot := len(chosen) - 1; slot >= 0 && ctx.Err() == nil; slot-- {
		if fewer := p.improve(without(chosen, slot)); p.connected(fewer) && p.compare(fewer, chosen) < 0 {
			chosen, slot = fewer, len(fewer)
		}
	}
	return chosen
}

func without(chosen []int, slot int) []int { return slices.Concat(chosen[:slot], chosen[slot+1:]) }

// order arranges a connected choice as one would build it.
func (p *Problem) order(chosen []int) (built []int) {
	for len(chosen) > 0 {
		have, best, bestScore := p.reach(built), 0, -1
		for slot, site := range chosen {
			if score := have.scoreWith(p.Sites[site].Reach); score > bestScore && p.joins(built, site) {
				best, bestScore = slot, score
			}
		}
		built, chosen = append(built, chosen[best]), without(chosen, best)
	}
	return built
}
