package covering

import (
	"context"
	"slices"

	"github.com/bits-and-blooms/bitset"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// island is existing nodes that relay, and that can get messages to each other.
type island struct {
	sites  []*link.Site
	served *bitset.BitSet
	inside bool // one of them stands in the area to cover
}

// commonestRadio returns the settings that join the most relaying nodes: the scene's, unless more nodes
// share another tuning, as those of an imported mesh may.
func commonestRadio(scene *model.Scene) (radio model.Radio) {
	counts, commonest := map[lora.Tuning]int{}, scene.Tuning()
	for _, n := range scene.Active() {
		if station := scene.Resolve(n); graph.Relays(&station) {
			counts[onAir(station.Tuning)]++
		}
	}
	for _, n := range scene.Active() {
		if tuning := scene.Resolve(n).Tuning; counts[onAir(tuning)] > counts[onAir(commonest)] {
			commonest, radio = tuning, n.Radio
		}
	}
	radio.HopLimit = model.Opt[int]{}
	return radio
}

// onAir keeps of a tuning what decides who hears it.
func onAir(t lora.Tuning) lora.Tuning {
	return lora.Tuning{Modem: lora.Modem{SF: t.SF, BandwidthKHz: t.BandwidthKHz}, FrequencyMHz: t.FrequencyMHz}
}

// relaysByTuning splits the active nodes that relay into those that are tuned as a site is, and the others.
func relaysByTuning(like *link.Site) (alike, others []*model.Node) {
	for _, n := range like.Scene().Active() {
		switch station := like.Scene().Resolve(n); {
		case !graph.Relays(&station):
		case station.Tuning.Hears(like.Tuning):
			alike = append(alike, n)
		default:
			others = append(others, n)
		}
	}
	return alike, others
}

// findIslands groups the relaying nodes that are tuned as the new sites are, in the scene's order.
func findIslands(ctx context.Context, like *link.Site, d *demand, areas []model.Area, progress work.Progress) ([]*island, error) {
	scene := like.Scene().With(func(s *model.Scene) { s.Nodes, _ = relaysByTuning(like) })
	table, err := link.Build(ctx, scene, like.Ground(), nil, progress.Part(0, 0.2))
	if err != nil {
		return nil, err
	}
	islands, islandOf, err := group(ctx, table)
	if err != nil {
		return nil, err
	}
	for _, isle := range islands {
		isle.served = bitset.New(uint(len(d.cells)))
	}
	for i, site := range table.Sites {
		progress.Part(0.2, 1).Report(float64(i) / float64(len(table.Sites)))
		if d.distanceM(site.At) >= ReachM {
			continue
		}
		served, err := d.servedBy(ctx, site)
		if err != nil {
			return nil, err
		}
		isle := islandOf[i]
		isle.served.InPlaceUnion(served)
		isle.inside = isle.inside || slices.ContainsFunc(areas, func(a model.Area) bool { return area.Contains(a, site.At) })
	}
	return islands, nil
}

// group returns the islands of a table, in the order of their first sites, and the island of each site. It
// trusts no link over unknown ground.
func group(ctx context.Context, table *link.Table) (islands, islandOf []*island, err error) {
	mesh, err := graph.Among(ctx, table.Sites, func(from, to int) bool {
		if !table.Usable(from, to) {
			return false
		}
		pair := table.Pair(from, to)
		return pair.Terrain == link.Complete || pair.Forward.Pinned
	})
	if err != nil {
		return nil, nil, err
	}
	islandOf = make([]*island, len(table.Sites))
	for _, places := range slices.SortedFunc(slices.Values(mesh.Groups), slices.Compare) {
		isle := &island{}
		for _, place := range places {
			isle.sites, islandOf[place] = append(isle.sites, table.Sites[place]), isle
		}
		islands = append(islands, isle)
	}
	return islands, islandOf, nil
}

// relaysAcross is the most nodes on the shortest way between two new sites of a mesh, both included.
// It is zero for a mesh too large to trace again, whose hops the new sites hardly decide.
func relaysAcross(added, mesh []*link.Site) (most int) {
	const largestMesh = 150
	switch {
	case len(mesh) > largestMesh:
		return 0
	case len(added) < 2:
		return len(added)
	}
	tracers := make([]link.Tracer, len(mesh))
	// So small a graph takes too little time to be worth cancelling.
	g, _ := graph.Among(context.Background(), mesh, func(from, to int) bool {
		return siting.MarginDB(&tracers[from], mesh[from], mesh[to]) >= 0
	})
	for _, start := range added {
		most = max(most, 1)
		g.Spread([]int{slices.Index(mesh, start)}, func(_, to, hops int) bool {
			if slices.Contains(added, mesh[to]) {
				most = max(most, hops+1)
			}
			return true
		})
	}
	return most
}
