package sim

import (
	"meshplan/model"
	"meshplan/model/link"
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
		chain := n.Graph().BestChain(source, target, r.HopLimit, func(from, to int) float64 {
			if !n.Graph().Works(from, to) {
				return 0
			}
			return n.Table.Signal(from, to).Probability()
		})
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
