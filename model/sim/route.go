package sim

import (
	"container/heap"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/mesh/fw27"
)

// Route is the most reliable chain between two nodes, or the reason that there is none.
type Route struct {
	From, To    *model.Node
	HopLimit    int
	Path        []*model.Node // both ends included; empty if there is no chain
	Legs        []link.Signal // one fewer than Path
	Probability float64       // that one try gets through every leg on a quiet channel
	Obstacle    Obstacle      // if there is no chain

	network *Network
}

// Found reports whether there is a chain.
func (r *Route) Found() bool { return len(r.Path) > 0 }

// FindRoute looks for the chain of usable links on which a direct message is likeliest to arrive,
// through nodes that relay and within the hop limit, which is the source's own unless one is given.
// Relays between favourite routers do not count against the limit (F-52).
func (n *Network) FindRoute(from, to *model.Node, hopLimit model.Opt[int]) *Route {
	r := &Route{network: n, From: from, To: to, HopLimit: hopLimit.Or(n.Table.Scene.Resolve(from).HopLimit)}
	source, sourceOn := n.Table.Index(from.ID)
	target, targetOn := n.Table.Index(to.ID)
	switch {
	case !sourceOn:
		r.Obstacle = Obstacle{Cause: SwitchedOff, At: from}
	case !targetOn:
		r.Obstacle = Obstacle{Cause: SwitchedOff, At: to}
	default:
		chain := n.bestChain(source, target, r.HopLimit)
		if chain == nil {
			r.Obstacle = n.obstacle(source, target)
			break
		}
		r.Path, r.Probability = []*model.Node{from}, 1
		for i, place := range chain[1:] {
			leg := n.Table.Signal(chain[i], place)
			r.Path, r.Legs, r.Probability = append(r.Path, n.Node(place)), append(r.Legs, leg), r.Probability*leg.Probability()
		}
	}
	return r
}

// hopCost breaks ties between chains that are as good as certain, in favour of the shorter.
const hopCost = 1e-9

// step is a copy of a message leaving a node, or arriving at the target.
type step struct {
	node, spent int     // spent is how much of the hop limit it has used
	cost        float64 // minus the logarithm of the probability
	previous    *step
}

// bestChain is Dijkstra's search over pairs of a node and the hop limit spent.
func (n *Network) bestChain(source, target, hopLimit int) []int {
	best := slices.Repeat([]float64{math.Inf(1)}, len(n.configs)*(hopLimit+1))
	leastSpent := slices.Repeat([]int{hopLimit + 1}, len(n.configs)) // by a copy that has left the node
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
		for _, l := range n.Field.Listeners(here.node) {
			to, spent := int(l.Node), here.spent
			if l.MarginDB < 0 || to == source || to != target && (spent == hopLimit || !n.relays(to)) {
				continue
			}
			if to != target && (spent == 0 || !fw27.KeepsHopLimit(&n.configs[to], n.configs[here.node].ID.LastByte())) {
				spent++
			}
			known := &best[to*(hopLimit+1)+spent]
			if here.cost+hopCost >= *known { // even a certain leg would not do, which spares the logarithm
				continue
			}
			if cost := here.cost + hopCost - math.Log(link.Probability(float64(l.MarginDB))); cost < *known {
				*known = cost
				heap.Push(open, &step{to, spent, cost, here})
			}
		}
	}
	return nil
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
