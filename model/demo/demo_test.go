package demo

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/terrain"
)

func TestTheDemoShowsWhatItIsFor(t *testing.T) {
	scene := Scene()
	table, err := link.Build(t.Context(), scene, terrain.New(terrain.Demo()), nil, nil)
	if err != nil || table.Terrain() != link.Complete {
		t.Fatalf("terrain %v, %v", table.Terrain(), err)
	}
	links := slices.Collect(table.Pairs(0))
	for what, holds := range map[string]func(link.Pair) bool{
		"one-way":     func(p link.Pair) bool { return p.OneWay() },
		"undecrypted": func(p link.Pair) bool { return p.Undecrypted() },
		"directional": func(p link.Pair) bool { return p.B.Beam.Directional() },
	} {
		if !slices.ContainsFunc(links, holds) {
			t.Errorf("no %s link", what)
		}
	}
	if slices.ContainsFunc(links, func(p link.Pair) bool { return p.A.Node.ShortName == "HLLW" || p.B.Node.ShortName == "HLLW" }) {
		t.Error("the hollow is not cut off")
	}

	network, err := sim.NewNetwork(t.Context(), table)
	if err != nil {
		t.Fatal(err)
	}
	result, err := network.Send(t.Context(), sim.NewRequest(scene.Nodes[0].ID, model.Broadcast), sim.Memory{})
	if err != nil || !slices.ContainsFunc(result.Reached, func(r sim.Arrival) bool { return r.Hops >= 3 }) {
		t.Errorf("a broadcast takes fewer than three hops: %v", err)
	}
}
