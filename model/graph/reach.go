package graph

import (
	"slices"

	"github.com/bits-and-blooms/bitset"
)

// Spread walks outward from some nodes, hop by hop and through nodes that relay. It calls visit once for
// each node that it comes to, and goes no further once visit returns false.
func (g *Graph) Spread(starts []int, visit func(from, to, hops int) bool) {
	g.walk(g.heardBy, starts, g.all, visit)
}

// Feeders lists a node and those that can get a message to it, without passing through some others.
// One that does not relay is listed, but no message passes through it.
func (g *Graph) Feeders(target int, avoided []int) []int {
	return g.reached(g.hears, target, g.all.Difference(g.set(avoided...)))
}

// walk searches breadth first among some nodes, along the links or against them.
func (g *Graph) walk(links []*bitset.BitSet, starts []int, among *bitset.BitSet, visit func(from, to, hops int) bool) {
	unseen := among.Difference(g.set(starts...))
	left := int(unseen.Count())
	var found []int
	for layer, hops := slices.Clone(starts), 1; len(layer) > 0; hops++ {
		var next []int
		for _, from := range layer {
			if left == 0 {
				return
			}
			found = take(unseen, links[from], found[:0])
			left -= len(found)
			for _, to := range found {
				if !visit(from, to, hops) {
					return
				}
				if g.Relays(to) {
					next = append(next, to)
				}
			}
		}
		layer = next
	}
}

// reached lists the start of a walk and all that it comes to.
func (g *Graph) reached(links []*bitset.BitSet, start int, among *bitset.BitSet) []int {
	places := []int{start}
	g.walk(links, []int{start}, among, func(_, to, _ int) bool {
		places = append(places, to)
		return true
	})
	return places
}
