package graph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/graph"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

func graphOf(t *testing.T, scene *model.Scene) *graph.Graph {
	g, err := graph.New(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// uneven is a sparse mesh with silent nodes, favourite routers and, from uneven powers, one-way links.
func uneven(seed uint64) *model.Scene {
	scene, random := simtest.Scatter(25, 7, seed), rand.New(rand.NewPCG(seed, 1))
	ids := model.IDs(scene.Nodes)
	return scene.Update(ids, func(n *model.Node) {
		n.Role = []lora.Role{lora.Client, lora.ClientMute, lora.Router, lora.Router}[random.IntN(4)]
		n.TxPowerDBm, n.Favourites = model.Some(14+10*random.Float64()), ids[:random.IntN(len(ids))]
	})
}

func TestLimitsNeededAgreeWithTheRouteFinder(t *testing.T) {
	for seed := range uint64(8) {
		top := graphOf(t, uneven(seed))
		usable := func(from, to int) float64 {
			if top.Works(from, to) {
				return 0.9
			}
			return 0
		}
		for from := range top.Table.Sites {
			for to, needed := range top.LimitsNeeded(from) {
				for limit := range 8 {
					if from != to && (top.BestChain(from, to, limit, usable) != nil) != (limit >= needed) {
						t.Fatalf("seed %d: %d to %d needs %d, but the route finder disagrees at %d", seed, from, to, needed, limit)
					}
				}
			}
		}
	}
}

func TestGroupsCanTalkAndDependOnlyOnTheirBackbone(t *testing.T) {
	weakPoints := 0
	for seed := range uint64(30) {
		top := graphOf(t, uneven(seed))
		if all := slices.Concat(top.Groups...); len(all) != len(top.Table.Sites) {
			t.Fatalf("seed %d: the groups hold %d nodes", seed, len(all))
		}
		main := top.Groups[0]
		for _, a := range main {
			needed := top.LimitsNeeded(a)
			if slices.ContainsFunc(main, func(b int) bool { return needed[b] == graph.Unreachable }) {
				t.Errorf("seed %d: %d cannot reach all of its group", seed, a)
			}
			if len(top.CutOffWithout(main, a)) > 0 {
				weakPoints++
				if !slices.Contains(top.Backbone(main), a) {
					t.Errorf("seed %d: the group depends on %d, which is not in its backbone", seed, a)
				}
			}
		}
	}
	if weakPoints == 0 {
		t.Error("no mesh had a weak point to check")
	}
}

// A chain of 150 spans three words of a bit set.
func TestAChainNeedsALimitForEachRelayAndBreaksAnywhere(t *testing.T) {
	const count = 150
	scene := simtest.Scatter(count, 1, 1)
	for i, n := range scene.Nodes {
		n.Position = model.Some(geo.At(0, float64(i)))
		if i > 0 {
			scene.Pins = append(scene.Pins, model.Pin{From: n.ID - 1, To: n.ID, SNRDB: 5}, model.Pin{From: n.ID, To: n.ID - 1, SNRDB: 5})
		}
	}
	g := graphOf(t, scene)
	for to, needed := range g.LimitsNeeded(0) {
		if needed != max(to-1, 0) {
			t.Fatalf("node %d needs %d", to, needed)
		}
	}
	for failed := range count {
		if lost := len(g.CutOffWithout(g.Groups[0], failed)); lost != min(failed, count-1-failed) {
			t.Fatalf("without %d the chain loses %d", failed, lost)
		}
	}
}

// Thinning must leave every two relays as well joined as they were, which Floyd's method tells.
func TestThinningKeepsTheBestWayBetweenRelays(t *testing.T) {
	for seed := range uint64(10) {
		table := simtest.Links(t, uneven(seed))
		all, total, _ := graph.Thin(t.Context(), table, -30, 1000, nil)
		few, _, _ := graph.Thin(t.Context(), table, -30, 10, nil)
		spanning, _ := graph.Spanning(t.Context(), table, -60)
		if len(all) != total || len(few) > 2*len(table.Sites) || total < 100 {
			t.Fatalf("seed %d: %d and %d links of %d", seed, len(all), len(few), total)
		}
		want := bottlenecks(table, all)
		if !slices.Equal(bottlenecks(table, few), want) || !slices.Equal(bottlenecks(table, spanning), want) {
			t.Errorf("seed %d: a way between relays was lost", seed)
		}
	}
}

// bottlenecks gives for each two relays the weakest link on the best way through relays, or −20 dB if that is less.
func bottlenecks(table *link.Table, edges []graph.Edge) []float32 {
	n := len(table.Sites)
	best := slices.Repeat([]float32{-20}, n*n)
	for _, e := range edges {
		a, b := int(e.A), int(e.B)
		if graph.Relays(&table.Sites[a].Station) && graph.Relays(&table.Sites[b].Station) {
			best[a*n+b], best[b*n+a] = max(e.MarginDB, -20), max(e.MarginDB, -20)
		}
	}
	for via := range n {
		for i := range best {
			best[i] = max(best[i], min(best[i/n*n+via], best[via*n+i%n]))
		}
	}
	return best
}
