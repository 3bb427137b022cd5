package graph

import (
	"container/heap"
	"math"
	"slices"
)

// hopCost breaks ties between chains that are as good as certain, in favour of the shorter.
const hopCost = 1e-9

// step is a copy of a message leaving a node, or arriving at the target.
type step struct {
	node, spent int     // spent is how much of the hop limit it has used
	cost        float64 // minus the logarithm of the chance
	previous    *step
}

// BestChain returns the chain, both ends included, whose legs have the greatest product of chances, or
// nil. It passes only through nodes that relay, and keeps within the hop limit, which relays between
// favourite routers do not spend (F-52). A leg whose chance is zero is never taken.
//
// It is Dijkstra's search over pairs of a node and the hop limit spent.
func (g *Graph) BestChain(source, target, hopLimit int, chance func(from, to int) float64) []int {
	best := slices.Repeat([]float64{math.Inf(1)}, len(g.Sites)*(hopLimit+1))
	leastSpent := slices.Repeat([]int{hopLimit + 1}, len(g.Sites)) // by a copy that has left the node
	for open := (&steps{{node: source}}); open.Len() > 0; {
		here := heap.Pop(open).(*step)
		if here.node == target {
			return here.chain()
		}
		// An earlier copy was no less likely, so this one is of use only with more of the limit left.
		if here.spent >= leastSpent[here.node] {
			continue
		}
		leastSpent[here.node] = here.spent
		for to := range g.Sites {
			spent, allowed := g.spentAt(here, to, target, hopLimit)
			if !allowed || to == source || to == here.node {
				continue
			}
			known := &best[to*(hopLimit+1)+spent]
			if here.cost+hopCost >= *known { // even a certain leg would not do
				continue
			}
			cost := here.cost + hopCost - math.Log(chance(here.node, to))
			if cost < *known {
				*known = cost
				heap.Push(open, &step{node: to, spent: spent, cost: cost, previous: here})
			}
		}
	}
	return nil
}

// spentAt is how much of the hop limit a copy has used when it leaves the next node, if it may.
func (g *Graph) spentAt(here *step, next, target, hopLimit int) (spent int, allowed bool) {
	switch {
	case next == target:
		return here.spent, true
	case here.spent == hopLimit || !g.Relays(next):
		return 0, false
	case here.spent > 0 && slices.Contains(g.freeAfter[here.node], next):
		return here.spent, true
	}
	return here.spent + 1, true
}

func (s *step) chain() (places []int) {
	for ; s != nil; s = s.previous {
		places = append(places, s.node)
	}
	slices.Reverse(places)
	return places
}

// steps is a heap, the cheapest first.
type steps []*step

func (s *steps) Len() int           { return len(*s) }
func (s *steps) Less(i, j int) bool { return (*s)[i].cost < (*s)[j].cost }
func (s *steps) Swap(i, j int)      { (*s)[i], (*s)[j] = (*s)[j], (*s)[i] }
func (s *steps) Push(item any)      { *s = append(*s, item.(*step)) }

func (s *steps) Pop() any {
	last := (*s)[len(*s)-1]
	*s = (*s)[:len(*s)-1]
	return last
}
