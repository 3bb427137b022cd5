package sim

import (
	"math"

	"meshplan/model"
)

// Obstacle is why two nodes have no chain.
type Obstacle struct {
	// Cause is SwitchedOff (At), OtherTuning, HopLimitSpent (the shortest chain has Hops), Muted (At
	// would close the gap if it relayed) or TooWeak (the narrowest gap is from At to Other).
	Cause     Cause
	At, Other *model.Node
	Hops      int
	MarginDB  float64
}

func (n *Network) obstacle(source, target int) Obstacle {
	if !n.Table.Signal(source, target).Hears {
		return Obstacle{Cause: OtherTuning}
	}
	near, hopsToTarget := []int{source}, 0
	n.Graph().Spread([]int{source}, func(_, to, hops int) bool {
		near = append(near, to)
		if to == target {
			hopsToTarget = hops
		}
		return to != target
	})
	if hopsToTarget > 0 {
		return Obstacle{Cause: HopLimitSpent, Hops: hopsToTarget}
	}
	return n.gap(near, n.Graph().Feeders(target, near))
}

// gap finds the best link from the source's side to the target's. If it is usable, its sender is
// a node that does not relay.
func (n *Network) gap(near, far []int) Obstacle {
	gap := Obstacle{Cause: TooWeak, MarginDB: math.Inf(-1)}
	for _, to := range far {
		if from, marginDB := n.bestLink(near, to); marginDB > gap.MarginDB {
			gap.At, gap.Other, gap.MarginDB = n.Node(from), n.Node(to), marginDB
		}
	}
	if gap.MarginDB >= 0 {
		gap.Cause = Muted
	}
	return gap
}
