package siting

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// MaxPeers is the most nodes that a user may name for a move or an aim.
const MaxPeers = 40

// WithPeers resolves a node and the peers that the user named.
func WithPeers(scene *model.Scene, ground *terrain.Map, n *model.Node, peers []*model.Node) (*link.Site, []*link.Site, error) {
	if len(peers) > MaxPeers {
		return nil, nil, i18n.Errorf("name at most %d other nodes", MaxPeers)
	}
	sites, err := Placed(scene, ground, slices.Concat([]*model.Node{n}, peers)...)
	if err != nil {
		return nil, nil, err
	}
	return sites[0], sites[1:], CheckTuning(sites[0], sites[1:]...)
}

// Neighbours returns a leg from a site to every active node that is tuned as it is, over known terrain, the
// strongest first.
func Neighbours(ctx context.Context, site *link.Site) ([]Leg, error) {
	nodes := site.Scene().Active()
	legs := make([]Leg, len(nodes))
	err := work.EachWith(ctx, len(nodes), nil, func(t *link.Tracer, i int) error {
		legs[i].MarginDB = Unjudged
		if nodes[i].ID == site.Node.ID || geo.DistanceM(site.At, nodes[i].Position.Value) > MaxGapM {
			return nil
		}
		if peer := link.NewSite(site.Scene(), site.Ground(), nodes[i]); peer.Tuning.Hears(site.Tuning) {
			legs[i] = Leg{A: site, B: peer, MarginDB: MarginDB(t, site, peer)}
		}
		return nil
	})
	legs = slices.DeleteFunc(legs, func(l Leg) bool { return l.MarginDB == Unjudged })
	slices.SortStableFunc(legs, func(a, b Leg) int { return cmp.Compare(b.MarginDB, a.MarginDB) })
	return legs, err
}

// NoNeighbour is the error of a question about a node's links where it can have none.
func NoNeighbour(n *model.Node) error {
	return i18n.Errorf("no node that is switched on and tuned as %s is within its reach over known terrain; name the nodes that it should hear", n.Label())
}

// FarEnds lists the sites that some legs lead to.
func FarEnds(legs []Leg) []*link.Site {
	sites := make([]*link.Site, len(legs))
	for i, leg := range legs {
		sites[i] = leg.B
	}
	return sites
}

// Change is what a proposal does to one of a node's links.
type Change struct {
	Leg              // as it would be; B is the peer
	BeforeDB float64 // the margin now
}

// Breaks reports whether the link works now, and would not.
func (c Change) Breaks() bool { return c.BeforeDB >= 0 && c.MarginDB < 0 }

// Changes compares a site's links with some peers before and after a proposal.
func Changes(before, after *link.Site, peers []*link.Site) []Change {
	all := make([]Change, len(peers))
	for i, peer := range peers {
		all[i] = Change{Leg: NewLeg(after, peer), BeforeDB: NewLeg(before, peer).MarginDB}
	}
	return all
}

// Weakest returns the least margin of some links, before and after.
func Weakest(all []Change) (beforeDB, afterDB float64) {
	beforeDB, afterDB = math.Inf(1), math.Inf(1)
	for _, c := range all {
		beforeDB, afterDB = min(beforeDB, c.BeforeDB), min(afterDB, c.MarginDB)
	}
	return beforeDB, afterDB
}

// Having counts the links that have a margin, before and after.
func Having(all []Change, marginDB float64) (before, after int) {
	for _, c := range all {
		if c.BeforeDB >= marginDB {
			before++
		}
		if c.MarginDB >= marginDB {
			after++
		}
	}
	return before, after
}

// Bystanders returns those of a site's present links that a proposal breaks, but for the ones with some peers.
func Bystanders(now []Leg, after *link.Site, peers []*link.Site) (broken []Change) {
	isPeer := map[model.NodeID]bool{}
	for _, peer := range peers {
		isPeer[peer.Node.ID] = true
	}
	for _, leg := range now {
		if leg.MarginDB < 0 || isPeer[leg.B.Node.ID] {
			continue
		}
		if change := (Change{Leg: NewLeg(after, leg.B), BeforeDB: leg.MarginDB}); change.Breaks() {
			broken = append(broken, change)
		}
	}
	return broken
}
