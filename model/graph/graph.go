// Package graph is the one meaning of "connected". It reads the usable links of a mesh as a directed
// graph, in which a message passes only through nodes that relay: who reaches whom and with what hop
// limit, the best chain between two nodes, the islands, and the links that hold them together.
//
// Nodes are known by their places in Sites. Links are bit sets, so that a walk costs the same whether
// each node hears ten others or thousands.
package graph

import (
	"context"
	"math/bits"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/mesh/firmware"
	"meshplan/model/work"
)

// Graph is who hears whom among some sites. It never changes, and is safe for concurrent use.
type Graph struct {
	Sites []*link.Site
	Table *link.Table // of the Sites; nil in a graph that Among made
	// Groups holds every node once, the largest group first. Within a group each node can get a message to
	// every other, given enough hops. All but the first are islands.
	Groups [][]int

	heardBy, hears []*bitset.BitSet // by node
	all, relays    *bitset.BitSet
	freeAfter      [][]int // by relay, those that would pass its copies on without spending a hop (F-52)
}

// Relays reports whether a station passes other nodes' messages on.
func Relays(st *model.Station) bool {
	var c mesh.Config
	c.Role, c.Rebroadcast = st.Node.Role, st.Rebroadcast
	return firmware.NeverRelays(&c) == mesh.NoCause
}

// New is the graph of a table's usable links.
func New(ctx context.Context, table *link.Table) (*Graph, error) {
	g, err := Among(ctx, table.Sites, table.Usable)
	if err != nil {
		return nil, err
	}
	g.Table = table
	return g, nil
}

// Among is the graph of any sites of one scene, trial ones too, with the links that the caller
// accepts. Works is called from several goroutines, but from only one for each sender.
func Among(ctx context.Context, sites []*link.Site, works func(from, to int) bool) (*Graph, error) {
	g := &Graph{Sites: sites}
	g.all, g.relays = g.set().SetAll(), g.set()
	for place, site := range sites {
		g.heardBy, g.hears = append(g.heardBy, g.set()), append(g.hears, g.set())
		g.relays.SetTo(uint(place), Relays(&site.Station))
	}
	err := work.Each(ctx, len(sites), nil, func(from int) error {
		for to := range sites {
			if to != from && works(from, to) {
				g.heardBy[from].Set(uint(to))
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for from, listeners := range g.heardBy {
		for to := range listeners.EachSet() {
			g.hears[to].Set(uint(from))
		}
	}
	g.findFreeHops()
	g.Groups = g.distinct(g.groups(g.all))
	return g, nil
}

// Relays reports whether the node at a place passes packets on.
func (g *Graph) Relays(place int) bool { return g.relays.Test(uint(place)) }

// Works reports whether one node's frames reach another.
func (g *Graph) Works(from, to int) bool { return g.heardBy[from].Test(uint(to)) }

// Listeners lists in order the nodes that hear a node.
func (g *Graph) Listeners(from int) []int { return members(g.heardBy[from]) }

// Senders lists in order the nodes that a node hears.
func (g *Graph) Senders(to int) []int { return members(g.hears[to]) }

// OneWayListeners lists in order the nodes that hear a node, and that it does not hear.
func (g *Graph) OneWayListeners(from int) []int {
	return members(g.heardBy[from].Difference(g.hears[from]))
}

// ShareSender reports whether two nodes both hear some third one.
func (g *Graph) ShareSender(a, b int) bool { return g.hears[a].IntersectionCardinality(g.hears[b]) > 0 }

// Node returns the node at a place.
func (g *Graph) Node(place int) *model.Node { return g.Sites[place].Node }

// Nodes returns the nodes at some places.
func (g *Graph) Nodes(places []int) []*model.Node {
	nodes := make([]*model.Node, len(places))
	for i, place := range places {
		nodes[i] = g.Node(place)
	}
	return nodes
}

func (g *Graph) set(places ...int) *bitset.BitSet {
	s := bitset.New(uint(len(g.Sites)))
	for _, place := range places {
		s.Set(uint(place))
	}
	return s
}

func members(s *bitset.BitSet) (places []int) {
	for place := range s.EachSet() {
		places = append(places, int(place))
	}
	return places
}

// take removes from a set the nodes that another has too, and appends them in order to a list. It is the
// inner step of every walk, so it makes one pass and allocates nothing.
func take(from, wanted *bitset.BitSet, taken []int) []int {
	left := from.Words()
	for i, word := range wanted.Words() {
		word &= left[i]
		left[i] &^= word
		for ; word != 0; word &= word - 1 {
			taken = append(taken, 64*i+bits.TrailingZeros64(word))
		}
	}
	return taken
}

// Main returns the main mesh, which is the largest group. A node alone is no mesh, so it may be nil.
func (g *Graph) Main() []int {
	if len(g.Groups) == 0 || len(g.Groups[0]) < 2 {
		return nil
	}
	return g.Groups[0]
}

// GroupOf returns the one of the Groups that holds a node.
func (g *Graph) GroupOf(place int) []int {
	return g.Groups[slices.IndexFunc(g.Groups, func(group []int) bool { return slices.Contains(group, place) })]
}
