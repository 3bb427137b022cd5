package graph

import (
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model"
	"meshplan/model/mesh"
	"meshplan/model/mesh/firmware"
)

// Unreachable is the hop limit needed where no chain exists.
const Unreachable = math.MaxInt32

func (g *Graph) findFreeHops() {
	if len(g.Sites) == 0 {
		return
	}
	var c mesh.Config
	c.Directory = map[model.NodeID]mesh.Profile{}
	for _, n := range g.Sites[0].Scene().Nodes {
		c.Directory[n.ID] = mesh.Profile{Role: n.Role}
	}
	g.freeAfter = make([][]int, len(g.Sites))
	for to, site := range g.Sites {
		c.Role, c.Favourites = site.Node.Role, site.Node.Favourites
		if len(c.Favourites) == 0 || !g.Relays(to) {
			continue
		}
		for from := range g.Sites {
			if firmware.KeepsHopLimit(&c, g.Node(from).ID.LastByte()) {
				g.freeAfter[from] = append(g.freeAfter[from], to)
			}
		}
	}
}

// LimitsNeeded returns, for each node, the least hop limit with which a message from the source can
// arrive there (F-51, F-52), or Unreachable.
//
// It follows the copies that have spent 0, 1, 2… of their limit. A relay needs a limit above what its
// copy has spent on arrival, even if it then passes it on free of charge.
func (g *Graph) LimitsNeeded(source int) []int {
	needed, left := slices.Repeat([]int{Unreachable}, len(g.Sites)), len(g.Sites)
	unreached, unheard, unsent := g.all.Clone(), g.relays.Clone(), g.relays.Clone()
	var found []int
	reach := func(limit int, senders []int) {
		for _, from := range senders {
			if left == 0 {
				return
			}
			found = take(unreached, g.heardBy[from], found[:0])
			for _, to := range found {
				needed[to] = limit
			}
			left -= len(found)
		}
	}
	unheard.Clear(uint(source))
	unsent.Clear(uint(source))
	senders := []int{source}
	reach(0, senders)
	for spent := 0; len(senders) > 0 && left > 0; spent++ {
		if spent > 0 { // the first hop is never free
			senders = g.withFreeHops(senders, unsent)
		}
		var hearers []int
		for _, from := range senders {
			hearers = take(unheard, g.heardBy[from], hearers)
		}
		reach(spent+1, hearers)
		senders = take(unsent, g.set(hearers...), nil)
	}
	needed[source] = 0
	return needed
}

// withFreeHops adds to some senders the relays that have not sent yet and can do so at no further cost.
func (g *Graph) withFreeHops(senders []int, unsent *bitset.BitSet) []int {
	for i := 0; i < len(senders); i++ {
		for _, to := range g.freeAfter[senders[i]] {
			if unsent.Test(uint(to)) && g.Works(senders[i], to) {
				unsent.Clear(uint(to))
				senders = append(senders, to)
			}
		}
	}
	return senders
}
