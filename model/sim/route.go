package sim

import (
	"slices"

	"meshplan/model"
	"meshplan/model/link"
)

// Route is the chain between two nodes that is likeliest to work, or the reason that there is none.
type Route struct {
	Network     *Network
	From, To    *model.Node
	HopLimit    int
	Path        []*model.Node // both ends included; empty if there is no chain
	Legs        []link.Signal // one fewer than Path
	Chance      float64       // that every leg works at all, given the model's error
	Probability float64       // that one try gets through every leg on a quiet channel, if the margins are exact
	// Obstacle is why there is no chain of usable links, if Obstructed. One with a near miss may still be found.
	Obstacle   Obstacle
	Obstructed bool
}

// Guessed reports whether a leg crosses unknown ground, so that the chance is not known either.
func (r *Route) Guessed() bool {
	return slices.ContainsFunc(r.Legs, func(leg link.Signal) bool { return leg.Guessed })
}

// Found reports whether there is a chain.
func (r *Route) Found() bool { return len(r.Path) > 0 }

// FindRoute looks for the chain that is likeliest to work, through nodes that relay and within the hop
// limit, which is the source's own unless one is given. A leg may fall short by up to the model's error.
// Relays between favourite routers do not count against the limit (F-52).
func (n *Network) FindRoute(from, to *model.Node, hopLimit model.Opt[int]) *Route {
	r := &Route{Network: n, From: from, To: to, HopLimit: hopLimit.Or(n.Table.Scene.Resolve(from).HopLimit)}
	source, sourceOn := n.Table.Index(from.ID)
	target, targetOn := n.Table.Index(to.ID)
	switch {
	case !sourceOn:
		r.Obstacle, r.Obstructed = Obstacle{Cause: SwitchedOff, At: from}, true
		return r
	case !targetOn:
		r.Obstacle, r.Obstructed = Obstacle{Cause: SwitchedOff, At: to}, true
		return r
	case n.Graph().LimitsNeeded(source)[target] > r.HopLimit:
		r.Obstacle, r.Obstructed = n.obstacle(source, target), true
	}
	chain := n.Graph().BestChain(source, target, r.HopLimit, n.legChance)
	if chain == nil {
		return r
	}
	r.Path, r.Chance, r.Probability = n.Graph().Nodes(chain), 1, 1
	for i, place := range chain[1:] {
		leg := n.Table.Signal(chain[i], place)
		r.Legs = append(r.Legs, leg)
		r.Chance *= leg.Chance()
		r.Probability *= leg.Probability()
	}
	return r
}

// surestLeg keeps the last decimals of very strong links from being worth another hop.
const surestLeg = 0.999

func (n *Network) legChance(from, to int) float64 {
	// Most pairs of a large mesh are far out of range, which the field tells at less cost.
	if _, listens := n.Field.Listener(from, to); !listens {
		return 0
	}
	leg := n.Table.Signal(from, to)
	if leg.MarginDB < -link.ModelErrorDB {
		return 0
	}
	return min(leg.Chance(), surestLeg)
}
