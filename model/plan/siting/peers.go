package siting

import (
	"cmp"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// MaxPeers is the most nodes that a move or an aim is judged by.
const MaxPeers = 40

// withPeers resolves a node and the peers that the user named.
func withPeers(scene *model.Scene, ground *terrain.Map, n *model.Node, peers []*model.Node) (*link.Site, []*link.Site, error) {
	if len(peers) > MaxPeers {
		return nil, nil, i18n.Errorf("name at most %d other nodes", MaxPeers)
	}
	sites, err := placed(scene, ground, slices.Concat([]*model.Node{n}, peers)...)
	if err != nil {
		return nil, nil, err
	}
	return sites[0], sites[1:], checkTuning(sites[0], sites[1:]...)
}

// neighbours returns the active nodes that are tuned as a site is and rate best, the best first.
// Those that the rating leaves unjudged are left out.
func neighbours(site *link.Site, rate func(t *link.Tracer, peer *link.Site) float64) ([]*link.Site, error) {
	var t link.Tracer
	var all []candidate
	for _, n := range site.Scene().Active() {
		if n.ID == site.Node.ID || geo.DistanceM(site.At, n.Position.Value) > MaxGapM {
			continue
		}
		if peer := link.NewSite(site.Scene(), site.Ground(), n); peer.Tuning.Hears(site.Tuning) {
			all = append(all, candidate{peer, rate(&t, peer)})
		}
	}
	var peers []*link.Site
	for _, c := range first(MaxPeers, ranked(all)) {
		peers = append(peers, c.site)
	}
	if len(peers) == 0 {
		return nil, i18n.Errorf("no node that is switched on and tuned as %s is within its reach over known terrain; name the nodes that it should hear", site.Node.Label())
	}
	return peers, nil
}

// Change is what a proposal does to one of a node's links.
type Change struct {
	Leg              // as it would be; B is the peer
	BeforeDB float64 // the margin now
}

func changes(before, after *link.Site, peers []*link.Site) []Change {
	all := make([]Change, len(peers))
	for i, peer := range peers {
		all[i] = Change{NewLeg(after, peer), NewLeg(before, peer).MarginDB}
	}
	return all
}

// Weakest returns the least margin of some links, before and after.
func Weakest(all []Change) (beforeDB, afterDB float64) {
	return slices.MinFunc(all, func(a, b Change) int { return cmp.Compare(a.BeforeDB, b.BeforeDB) }).BeforeDB,
		slices.MinFunc(all, func(a, b Change) int { return cmp.Compare(a.MarginDB, b.MarginDB) }).MarginDB
}

// Working counts the links that work both ways, before and after.
func Working(all []Change) (before, after int) {
	for _, c := range all {
		if c.BeforeDB >= 0 {
			before++
		}
		if c.MarginDB >= 0 {
			after++
		}
	}
	return before, after
}

// bystanders returns the changes to the links that a site has now, other than those with some peers,
// if the proposal breaks them.
func bystanders(before, after *link.Site, peers []*link.Site) []Change {
	// Having no neighbours is the only error, and then there is nothing to lose.
	others, _ := neighbours(before, func(t *link.Tracer, other *link.Site) float64 {
		isPeer := slices.ContainsFunc(peers, func(p *link.Site) bool { return p.Node.ID == other.Node.ID })
		if nowDB := marginDB(t, before, other); !isPeer && nowDB >= 0 && t.MarginDB(after, other) < 0 {
			return nowDB
		}
		return unjudged
	})
	return changes(before, after, others)
}

// notable sorts links from the strongest down, and drops those that are hopeless both before and
// after, but never the last one.
func notable(all []Change) []Change {
	slices.SortStableFunc(all, func(a, b Change) int { return cmp.Compare(b.MarginDB, a.MarginDB) })
	return append(all[:1], slices.DeleteFunc(all[1:], func(c Change) bool { return max(c.BeforeDB, c.MarginDB) < -link.ModelErrorDB })...)
}
