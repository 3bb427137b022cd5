// Package topology reads the usable links of a mesh as a directed graph: who can reach whom, through
// whom, and with what hop limit.
//
// Nodes are known by their places in the link table's Sites. Links are bit sets, so that a walk costs
// the same whether each node hears ten others or thousands.
package topology

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/mesh/fw27"
	"meshplan/model/plan/bitset"
	"meshplan/model/work"
)

// Graph is the usable links of a table. It never changes, and is safe for concurrent use.
type Graph struct {
	Table          *link.Table
	HeardBy, Hears []bitset.Set // by node
	// Groups holds every node once, the largest group first. Within a group each node can get a message to
	// every other, given enough hops.
	Groups [][]int

	all, relays bitset.Set
	freeAfter   [][]int // by relay, those that pass its copies on without spending a hop (F-52)
}

// Relays reports whether a station passes other nodes' messages on.
func Relays(st *model.Station) bool {
	var c mesh.Config
	c.Role, c.Rebroadcast = st.Node.Role, st.Rebroadcast
	return fw27.NeverRelays(&c) == mesh.NoCause
}

// New works out who can reach whom.
func New(ctx context.Context, table *link.Table) (*Graph, error) {
	count := len(table.Sites)
	g := &Graph{Table: table, all: bitset.New(count), relays: bitset.New(count)}
	for place, site := range table.Sites {
		g.HeardBy, g.Hears = append(g.HeardBy, bitset.New(count)), append(g.Hears, bitset.New(count))
		if g.all.Add(place); Relays(&site.Station) {
			g.relays.Add(place)
		}
	}
	if err := work.Each(ctx, count, nil, g.findListeners); err != nil {
		return nil, err
	}
	for from, listeners := range g.HeardBy {
		for to := range listeners.All() {
			g.Hears[to].Add(from)
		}
	}
	g.findFreeHops()
	g.Groups = distinct(g.groups(g.all), count)
	return g, nil
}

func (g *Graph) findListeners(from int) error {
	sender := g.Table.Sites[from].Tuning
	floorDB := sender.SNRFloorDB()
	for to, site := range g.Table.Sites {
		if to != from && g.Table.SNRDB(from, to) >= floorDB && site.Tuning.Hears(sender) {
			g.HeardBy[from].Add(to)
		}
	}
	return nil
}

// Relays reports whether the node at a place passes packets on.
func (g *Graph) Relays(place int) bool { return g.relays.Has(place) }

// Node returns the node at a place.
func (g *Graph) Node(place int) *model.Node { return g.Table.Sites[place].Node }

// Nodes returns the nodes at some places.
func (g *Graph) Nodes(places []int) []*model.Node {
	nodes := make([]*model.Node, len(places))
	for i, place := range places {
		nodes[i] = g.Node(place)
	}
	return nodes
}

func (g *Graph) set(places ...int) bitset.Set { return bitset.New(len(g.Table.Sites), places...) }

// walk searches breadth first from a relay, among some nodes. It returns those that it comes to, and
// the relays that were first to lead to any of them.
func (g *Graph) walk(links []bitset.Set, start int, among bitset.Set) (reached, leaders []int) {
	left := slices.Clone(among)
	left.Remove(start)
	reached = []int{start}
	for i, most := 0, among.Count(); i < len(reached) && len(reached) < most; i++ {
		if from, before := reached[i], len(reached); g.Relays(from) {
			if reached = left.Take(links[from], reached); len(reached) > before {
				leaders = append(leaders, from)
			}
		}
	}
	return reached, leaders
}

// groups finds the strongly connected parts among some nodes, each in order. A node that does not
// relay joins nothing together, and is listed in every group that it can talk with.
func (g *Graph) groups(among bitset.Set) (groups [][]int) {
	open := slices.Clone(among)
	for start := range g.Table.Sites {
		switch {
		case !open.Has(start):
		case !g.Relays(start):
			groups = append(groups, []int{start})
		default:
			out, _ := g.walk(g.HeardBy, start, open)
			group, _ := g.walk(g.Hears, start, g.set(out...))
			for _, place := range group {
				if g.Relays(place) {
					open.Remove(place)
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
func distinct(groups [][]int, nodes int) [][]int {
	largestFirst := func(a, b []int) int { return bySize(b, a) }
	slices.SortStableFunc(groups, largestFirst)
	taken := bitset.New(nodes)
	for i := range groups {
		groups[i] = slices.DeleteFunc(groups[i], taken.Has)
		for _, place := range groups[i] {
			taken.Add(place)
		}
	}
	slices.SortStableFunc(groups, largestFirst)
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) == 0 })
}

// Backbone returns the relays of a group that it may depend on. The group survives the loss of any other
// node, because two trees span it without passing through that node.
func (g *Graph) Backbone(group []int) []int {
	first := slices.IndexFunc(group, g.Relays)
	if first < 0 {
		return nil
	}
	_, out := g.walk(g.HeardBy, group[first], g.set(group...))
	_, back := g.walk(g.Hears, group[first], g.set(group...))
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(out, back))))
}

// CutOffWithout returns the nodes that a group loses if one of its nodes fails: all but its largest remnant.
func (g *Graph) CutOffWithout(group []int, failed int) []int {
	rest := g.set(group...)
	rest.Remove(failed)
	largest := slices.MaxFunc(append(g.groups(rest), nil), bySize)
	return slices.Collect(rest.Without(g.set(largest...)))
}
