package sim

import (
	"math"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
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
		if near = append(near, to); to == target {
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

// Summary gives the chain, or the reason that there is none, in a sentence or two.
func (r *Route) Summary() string {
	o := r.Obstacle
	switch {
	case r.Found():
		return r.chainSummary()
	case o.Cause == SwitchedOff:
		return i18n.T("No route: %s is switched off or has no position.", o.At.Label())
	case o.Cause == OtherTuning:
		return i18n.T("No route: %s and %s use different frequencies or presets.", r.From.Label(), r.To.Label())
	case o.Cause == HopLimitSpent:
		return i18n.T("No route: the shortest chain takes %s, and a hop limit of %d allows %s.", Hops(o.Hops), r.HopLimit, Hops(r.HopLimit+1))
	case o.Cause == Muted:
		return i18n.T("No route: the way leads through %s, which does not relay.", o.At.Label())
	}
	return i18n.T("No route: the best link across the gap, from %s to %s, is too weak by %s dB.",
		o.At.Label(), o.Other.Label(), i18n.Number(max(-o.MarginDB, 0.1), 1))
}

func (r *Route) chainSummary() string {
	text := i18n.T("%s: %s, and the chance that it works is %s.", r.Names(), Hops(len(r.Legs)), i18n.Chance(r.Chance))
	if r.Guessed() {
		text = i18n.T("%s: %s. The chance that it works is unknown, because terrain is missing or too coarse.", r.Names(), Hops(len(r.Legs)))
	}
	for i, leg := range r.Legs {
		if !leg.Usable() {
			text += " " + i18n.T("From %s to %s it is %s dB short.", r.Path[i].Label(), r.Path[i+1].Label(), i18n.Number(max(-leg.MarginDB, 0.1), 1))
		}
	}
	switch o := r.Obstacle; {
	case r.Obstructed && o.Cause == HopLimitSpent:
		text += " " + i18n.T("A chain without a gap takes %s, which the hop limit does not allow.", Hops(o.Hops))
	case r.Obstructed && o.Cause == Muted:
		text += " " + i18n.T("A chain without a gap leads through %s, which does not relay.", o.At.Label())
	}
	return text
}

// Names is the chain as "A → B → C".
func (r *Route) Names() string {
	names := make([]string, len(r.Path))
	for i, node := range r.Path {
		names[i] = node.Label()
	}
	return strings.Join(names, " → ")
}
