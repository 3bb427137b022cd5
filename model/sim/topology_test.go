package sim

import (
	"math/rand/v2"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

func topologyOf(t *testing.T, scene *model.Scene) *Topology {
	network, err := NewNetwork(t.Context(), simtest.Links(t, scene))
	if err != nil {
		t.Fatal(err)
	}
	return network.Topology()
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
		top := topologyOf(t, uneven(seed))
		for from := range top.Table.Sites {
			for to, needed := range top.LimitsNeeded(from) {
				for limit := range 8 {
					if from != to && top.FindRoute(top.Node(from), top.Node(to), model.Some(limit)).Found() != (limit >= needed) {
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
		top := topologyOf(t, uneven(seed))
		if all := slices.Concat(top.Groups...); len(all) != len(top.Table.Sites) {
			t.Fatalf("seed %d: the groups hold %d nodes", seed, len(all))
		}
		main := top.Groups[0]
		for _, a := range main {
			needed := top.LimitsNeeded(a)
			if slices.ContainsFunc(main, func(b int) bool { return needed[b] == Unreachable }) {
				t.Errorf("seed %d: %d cannot reach all of its group", seed, a)
			}
			if len(top.CutOffWithout(main, a)) > 0 {
				if weakPoints++; !slices.Contains(top.Backbone(main), a) {
					t.Errorf("seed %d: the group depends on %d, which is not in its backbone", seed, a)
				}
			}
		}
	}
	if weakPoints == 0 {
		t.Error("no mesh had a weak point to check")
	}
}
