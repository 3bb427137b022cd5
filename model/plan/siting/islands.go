package siting

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/bitset"
	"meshplan/model/plan/topology"
	"meshplan/model/work"
)

// island is existing nodes that relay, and that reach each other through links that work both ways.
type island struct {
	sites  []*link.Site
	served bitset.Set
	inside bool // one of them stands in the area to cover
}

// commonestRadio returns the settings that join the most relaying nodes: the scene's, unless more nodes
// share another tuning, as those of an imported mesh may.
func commonestRadio(scene *model.Scene) (radio model.Radio) {
	counts, commonest := map[lora.Tuning]int{}, scene.Tuning()
	for _, n := range scene.Active() {
		if station := scene.Resolve(n); topology.Relays(&station) {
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
		case !topology.Relays(&station):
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
	islands, islandOf := group(table)
	for _, isle := range islands {
		isle.served = bitset.New(len(d.cells))
	}
	for i, site := range table.Sites {
		progress.Part(0.2, 1).Report(float64(i) / float64(len(table.Sites)))
		if d.distanceM(site.At) >= reachM {
			continue
		}
		served, err := d.servedBy(ctx, site)
		if err != nil {
			return nil, err
		}
		isle := islandOf[i]
		isle.served.Merge(served)
		isle.inside = isle.inside || slices.ContainsFunc(areas, func(a model.Area) bool { return AreaContains(a, site.At) })
	}
	return islands, nil
}

// group returns the islands of a table, and the island of each of its sites.
func group(table *link.Table) (islands, islandOf []*island) {
	// A union-find, because a dense mesh has too many links to keep as a graph. A leader is its island's first site.
	leaders := make([]int, len(table.Sites))
	for i := range leaders {
		leaders[i] = i
	}
	leader := func(i int) int {
		for ; leaders[i] != i; i = leaders[i] {
			leaders[i] = leaders[leaders[i]]
		}
		return i
	}
	for pair := range table.Pairs(0) {
		if !pair.OneWay() && (pair.Terrain == link.Complete || pair.Weaker().Pinned) {
			a, _ := table.Index(pair.A.Node.ID)
			b, _ := table.Index(pair.B.Node.ID)
			a, b = leader(a), leader(b)
			leaders[max(a, b)] = min(a, b)
		}
	}
	islandOf = make([]*island, len(table.Sites))
	for i, site := range table.Sites {
		if islandOf[i] = islandOf[leader(i)]; islandOf[i] == nil {
			islandOf[i] = &island{}
			islands = append(islands, islandOf[i])
		}
		islandOf[i].sites = append(islandOf[i].sites, site)
	}
	return islands, islandOf
}

// strongestLeg returns the best link between a site and any of some others. Its margin is unjudged
// if there is none over known terrain.
func strongestLeg(t *link.Tracer, site *link.Site, others []*link.Site) Leg {
	best := Leg{MarginDB: unjudged}
	for _, other := range others {
		if legDB := marginDB(t, site, other); legDB > best.MarginDB {
			best = Leg{site, other, legDB}
		}
	}
	return best
}

// relaysAcross is the most nodes on the shortest way between two new sites of a mesh, both included.
// It is zero for a mesh too large to trace again, whose hops the new sites hardly decide.
func relaysAcross(added, mesh []*link.Site) (most int) {
	const largestMesh = 150
	if len(mesh) > largestMesh {
		return 0
	}
	var t link.Tracer
	isNew := func(s *link.Site) bool {
		return slices.Contains(added, s)
	}
	for _, start := range added {
		layer, unreached := []*link.Site{start}, slices.DeleteFunc(slices.Clone(mesh), func(s *link.Site) bool { return s == start })
		for count := 1; len(layer) > 0; count++ {
			if slices.ContainsFunc(layer, isNew) {
				most = max(most, count)
			}
			if !slices.ContainsFunc(unreached, isNew) {
				break
			}
			var next []*link.Site
			unreached = slices.DeleteFunc(unreached, func(to *link.Site) bool {
				heard := slices.ContainsFunc(layer, func(from *link.Site) bool { return marginDB(&t, from, to) >= 0 })
				if heard {
					next = append(next, to)
				}
				return heard
			})
			layer = next
		}
	}
	return most
}
