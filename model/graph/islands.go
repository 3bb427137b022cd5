package graph

import (
	"cmp"
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// groups finds the strongly connected parts among some nodes, each in order. A node that does not
// relay joins nothing together, and is listed in every group that it can talk with.
func (g *Graph) groups(among *bitset.BitSet) (groups [][]int) {
	open := among.Clone()
	for start := range g.Sites {
		switch {
		case !open.Test(uint(start)):
		case !g.Relays(start):
			groups = append(groups, []int{start})
		default:
			outward := g.reached(g.heardBy, start, open)
			group := g.reached(g.hears, start, g.set(outward...))
			for _, place := range group {
				if g.Relays(place) {
					open.Clear(uint(place))
				}
			}
			slices.Sort(group)
			groups = append(groups, group)
		}
	}
	return groups
}

func bySize(a, b []int) int { return cmp.Compare(len(a), len(b)) }

// distinct ranks groups by size, and leaves each node in the first that has it.
func (g *Graph) distinct(groups [][]int) [][]int {
	largestFirst := func(a, b []int) int { return bySize(b, a) }
	slices.SortStableFunc(groups, largestFirst)
	taken := make([]bool, len(g.Sites))
	for i := range groups {
		groups[i] = slices.DeleteFunc(groups[i], func(place int) bool { return taken[place] })
		for _, place := range groups[i] {
			taken[place] = true
		}
	}
	slices.SortStableFunc(groups, largestFirst)
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
}

// Backbone returns the relays of a group that it may depend on. The group survives the loss of any other
// node, because two trees span it without passing through that node.
func (g *Graph) Backbone(group []int) []int {
	root := slices.IndexFunc(group, g.Relays)
	if root < 0 {
		return nil
	}
	forks := g.set()
	for _, links := range [][]*bitset.BitSet{g.heardBy, g.hears} {
		g.walk(links, group[root:root+1], g.set(group...), func(from, _, _ int) bool {
			forks.Set(uint(from))
			return true
		})
	}
	return members(forks)
}

// CutOffWithout returns the nodes that a group loses if one of its nodes fails: all but its largest remnant.
func (g *Graph) CutOffWithout(group []int, failed int) []int {
	rest := g.set(group...).Clear(uint(failed))
	largest := slices.MaxFunc(append(g.groups(rest), nil), bySize)
	return members(rest.Difference(g.set(largest...)))
}
