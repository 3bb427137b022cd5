package whatif

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Fate is what a change does to one node.
type Fate uint8

// The fates, from the worst to the best.
const (
	CutOff Fate = iota // it could talk with the main mesh, and no longer can
	Loses
	Unchanged
	Gains
	Joins // it can talk with the main mesh, and could not before
)

// Fates lists every fate.
var Fates = []Fate{CutOff, Loses, Unchanged, Gains, Joins}

func (f Fate) String() string {
	return [...]string{"cut_off", "loses", "unchanged", "gains", "joins"}[f]
}

// Label is the fate for people.
func (f Fate) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("cut off"), i18n.Msg("hears less"), i18n.Msg("no clear change"), i18n.Msg("hears more"), i18n.Msg("joins the mesh")}[f]
}

// rank puts the nodes to which nothing happens last.
func (f Fate) rank() int {
	if f == Unchanged {
		return len(Fates)
	}
	return int(f)
}

// NodeChange is the share of the others' broadcasts that a node receives, before and after a change.
type NodeChange struct {
	Node          *model.Node
	Fate          Fate
	Before, After model.Opt[stats.Estimate]
}

// leastNodeChange keeps the one node in twenty that passes a 95 % test by chance off the map.
const leastNodeChange = 0.05

func compareNodes(before, after *Outcome) (changes []NodeChange) {
	was := mainGroup(before.Graph, nil)
	is := mainGroup(after.Graph, was)
	for _, n := range after.Report.Nodes {
		place, shared := before.Links().Index(n.Node.ID)
		if !shared {
			continue
		}
		c := NodeChange{Node: n.Node, Before: before.Report.Nodes[place].Estimates[study.NodeHears], After: n.Estimates[study.NodeHears]}
		switch id := n.Node.ID; {
		case was[id] && !is[id]:
			c.Fate = CutOff
		case is[id] && !was[id]:
			c.Fate = Joins
		default:
			c.Fate = c.trend()
		}
		changes = append(changes, c)
	}
	slices.SortStableFunc(changes, func(a, b NodeChange) int { return cmp.Or(a.Fate.rank()-b.Fate.rank(), cmp.Compare(a.rise(), b.rise())) })
	return changes
}

// mainGroup is the group that keeps the most of an earlier main group, or else the largest. A node alone is no mesh.
func mainGroup(t *graph.Graph, earlier map[model.NodeID]bool) map[model.NodeID]bool {
	kept := func(group []int) (count int) {
		for _, place := range group {
			if len(group) > 1 && earlier[t.Node(place).ID] {
				count++
			}
		}
		return count
	}
	members := map[model.NodeID]bool{}
	if group := slices.MaxFunc(t.Groups, func(a, b []int) int { return cmp.Compare(kept(a), kept(b)) }); len(group) > 1 {
		for _, place := range group {
			members[t.Node(place).ID] = true
		}
	}
	return members
}

func (c NodeChange) rise() float64 { return c.After.Value.Mean - c.Before.Value.Mean }

// trend takes the two estimates for independent. On common draws that overstates the noise, which is the safe side.
func (c NodeChange) trend() Fate {
	noise := math.Hypot(c.Before.Value.HalfWidth(), c.After.Value.HalfWidth())
	switch rise := c.rise(); {
	case !c.Before.Set || !c.After.Set || math.Abs(rise) <= max(noise, leastNodeChange):
		return Unchanged
	case rise > 0:
		return Gains
	}
	return Loses
}

// With returns the nodes that meet one of these fates.
func (o *Outcome) With(fates ...Fate) (nodes []*model.Node) {
	for _, c := range o.Nodes {
		if slices.Contains(fates, c.Fate) {
			nodes = append(nodes, c.Node)
		}
	}
	return nodes
}

// Astray lists the nodes that a variant cuts off by tuning alone, as a fixed slot does when the default one moves (F-10).
func (o *Outcome) Astray() (nodes []*model.Node) {
	sites := o.Links().Sites
	main := sites[o.Graph.Groups[0][0]].Tuning
	for _, n := range o.With(CutOff) {
		place, _ := o.Links().Index(n.ID)
		if sites[place].Tuning.FrequencyMHz != main.FrequencyMHz {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// NodeReport is how a node fared. It must have taken part.
func (o *Outcome) NodeReport(n *model.Node) study.NodeReport {
	place, _ := o.Links().Index(n.ID)
	return o.Report.Nodes[place]
}
