package sim

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/sim/dice"
	"meshplan/model/terrain"
)

// crowdedHills returns the links of enough weak nodes for most pairs to be left untraced.
func crowdedHills(t *testing.T) *link.Table {
	t.Helper()
	scene, random := model.NewScene(), rand.New(rand.NewPCG(1, 2))
	scene.LossOffsetDB, scene.CaptureDB = 10, 10
	for i := range 400 {
		n := model.NewNode(model.NodeID(i+10), "n"+strconv.Itoa(i))
		n.Position = model.Some(geo.At(36.5+0.2*random.Float64(), -84.35+0.2*random.Float64()))
		scene.Nodes = append(scene.Nodes, n)
	}
	table, err := link.Build(t.Context(), scene, terrain.New(terrain.Demo()), nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func untraced(table *link.Table) (pairs int) {
	for b := range table.Sites {
		for a := range b {
			if _, exact := table.MostSNRDB(a, b); !exact {
				pairs++
			}
		}
	}
	return pairs
}

func TestALazyNetworkChangesNoFrame(t *testing.T) {
	whole, err := NewNetwork(t.Context(), crowdedHills(t))
	if err != nil {
		t.Fatal(err)
	}
	lazy, err := NewLazyNetwork(t.Context(), crowdedHills(t))
	if err != nil {
		t.Fatal(err)
	}
	before := untraced(lazy.Table)
	for from := range 20 {
		request := NewRequest(whole.Node(from).ID, model.Broadcast)
		request.HopLimit = model.Some(5)
		want, err := whole.Send(t.Context(), request, Memory{})
		if err != nil {
			t.Fatal(err)
		}
		got, err := lazy.Send(t.Context(), request, Memory{})
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got.Frames, want.Frames) || !reflect.DeepEqual(got.explainMisses(), want.explainMisses()) {
			t.Errorf("a message from node %d went another way", from)
		}
	}
	if after := untraced(lazy.Table); after == 0 || after == before {
		t.Errorf("%d pairs were untraced, and then %d", before, after)
	}

	wantField, err := whole.Field.WithErrors(t.Context(), dice.Run(1, 0), 10, 0)
	if err != nil {
		t.Fatal(err)
	}
	gotField, err := lazy.Field.WithErrors(t.Context(), dice.Run(1, 0), 10, 0)
	if err != nil {
		t.Fatal(err)
	}
	for from := range whole.Table.Sites {
		if !slices.Equal(gotField.Listeners(from), wantField.Listeners(from)) {
			t.Fatalf("with errors, node %d has other listeners", from)
		}
	}
}
