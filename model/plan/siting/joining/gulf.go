package joining

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// gulf is what lies between an island and the mesh.
type gulf struct {
	Request
	graph *graph.Graph
	place int // of the node
	land  *siting.Land
	ways  *Ways

	sources []*link.Site // the island's nodes through which all of it can be joined
	shore   []*link.Site // those of them that come closest to that, the best first
	targets []*link.Site // the mesh's nodes through which all of it can be reached
	// spans are the likeliest links between the two, the strongest first. A measured link is not among them, because
	// the model has been shown wrong there.
	spans []siting.Leg
}

func newGulf(ctx context.Context, table *link.Table, r Request) (g *gulf, err error) {
	place, active := table.Index(r.Node.ID)
	switch {
	case !r.Node.Position.Set:
		return nil, i18n.Errorf("%s has no position, so it has no links", r.Node.Label())
	case !active:
		return nil, i18n.Errorf("the node %s is switched off", r.Node.Label())
	case len(table.Sites) == 1:
		return nil, i18n.Errorf("%s is the only node that is switched on and placed, so there is no mesh to join", r.Node.Label())
	}
	g = &gulf{Request: r, place: place, ways: &Ways{Request: r, Node: table.Sites[place]}}
	if err := siting.CheckTerrain(g.ways.Node); err != nil {
		return nil, err
	}
	if g.graph, err = graph.New(ctx, table); err != nil {
		return nil, err
	}
	island := g.graph.GroupOf(place)
	g.ways.Island = g.sites(island)
	if groups := g.graph.Groups; len(groups) == 1 || len(island) > len(groups[1]) {
		g.noteConnected(island)
		return g, nil
	}
	mesh := g.mesh(island)
	if len(mesh) == 0 {
		other := slices.IndexFunc(table.Sites, func(s *link.Site) bool { return !slices.Contains(g.ways.Island, s) })
		return nil, siting.CheckTuning(g.ways.Node, table.Sites[other])
	}
	g.land = siting.NewLand(table.Scene, table.Ground, r.Anywhere)
	g.ways.Limit = g.land.Limit()
	return g, g.findSpans(g.gateways(island), g.gateways(mesh))
}

func (g *gulf) sites(places []int) []*link.Site {
	sites := make([]*link.Site, len(places))
	for i, place := range places {
		sites[i] = g.graph.Sites[place]
	}
	return sites
}

// tableDB is the margin of the weaker direction, measured or not. It is far below zero for a path too long to trace.
func (g *gulf) tableDB(a, b int) float64 {
	return min(g.graph.Table.Signal(a, b).MarginDB, g.graph.Table.Signal(b, a).MarginDB)
}

func (g *gulf) noteConnected(group []int) {
	others := g.gateways(slices.DeleteFunc(slices.Clone(group), func(place int) bool { return place == g.place }))
	best := slices.MaxFunc(others, func(a, b int) int { return cmp.Compare(g.tableDB(g.place, a), g.tableDB(g.place, b)) })
	g.ways.Connected = true
	g.ways.Now = g.present(g.place, best)
	g.ways.CutOff = g.sites(slices.Concat(g.graph.Groups[1:]...))
}

// present is a link as the scene has it, which may be measured.
func (g *gulf) present(a, b int) siting.Leg {
	leg := siting.NewLeg(g.graph.Sites[a], g.graph.Sites[b])
	if g.pinned(a, b) {
		leg.MarginDB = g.tableDB(a, b)
	}
	return leg
}

func (g *gulf) pinned(a, b int) bool {
	return g.graph.Table.Signal(a, b).Pinned || g.graph.Table.Signal(b, a).Pinned
}

// mesh returns the nodes of the largest other group that is tuned as the island is, or of all that are equally large.
func (g *gulf) mesh(island []int) (mesh []int) {
	size := 0
	for _, group := range g.graph.Groups {
		if group[0] != island[0] && len(group) >= size && g.graph.Sites[group[0]].Tuning.Hears(g.ways.Node.Tuning) {
			mesh, size = append(mesh, group...), len(group)
		}
	}
	return mesh
}

// gateways returns those of some nodes that relay or, if none does, all of them.
func (g *gulf) gateways(places []int) []int {
	relaying := slices.DeleteFunc(slices.Clone(places), func(place int) bool { return !g.graph.Relays(place) })
	if len(relaying) == 0 {
		return places
	}
	return relaying
}

// findSpans takes the pairs that are strongest now, and also the shortest, which one hill may be all that parts.
func (g *gulf) findSpans(sources, targets []int) error {
	const strongest, shortest = 16, 8
	type pair struct {
		a, b                int
		marginDB, distanceM float64
	}
	byMargin := func(p, q pair) int {
		return cmp.Or(cmp.Compare(q.marginDB, p.marginDB), cmp.Compare(p.distanceM, q.distanceM))
	}
	byDistance := func(p, q pair) int { return cmp.Compare(p.distanceM, q.distanceM) }
	var pairs []pair
	for _, a := range sources {
		for _, b := range targets {
			distanceM := geo.DistanceM(g.graph.Sites[a].At, g.graph.Sites[b].At)
			pairs = append(pairs, pair{a: a, b: b, marginDB: g.tableDB(a, b), distanceM: distanceM})
		}
		slices.SortStableFunc(pairs, byMargin)
		if len(pairs) > strongest {
			slices.SortStableFunc(pairs[strongest:], byDistance)
		}
		pairs = siting.First(strongest+shortest, pairs)
	}
	known := false
	for _, p := range pairs {
		leg := g.present(p.a, p.b)
		if leg.Terrain != link.Complete {
			continue
		}
		if !known || leg.MarginDB > g.ways.Now.MarginDB {
			g.ways.Now, known = leg, true
		}
		if !g.pinned(p.a, p.b) {
			g.spans = append(g.spans, leg)
		}
		if !slices.Contains(g.shore, leg.A) {
			g.shore = append(g.shore, leg.A)
		}
	}
	if !known {
		return siting.TerrainMissing(g.graph.Node(pairs[0].a), g.graph.Node(pairs[0].b))
	}
	slices.SortStableFunc(g.spans, func(p, q siting.Leg) int { return cmp.Compare(q.MarginDB, p.MarginDB) })
	g.sources, g.targets = g.sites(sources), g.sites(targets)
	return nil
}
