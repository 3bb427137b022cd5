package link

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/terrain"
)

var hillsBox = orb.Bound{Min: geo.At(36.43, -84.4), Max: geo.At(36.7, -84.1)} // partly off the terrain

func anywhere(r *rand.Rand, box orb.Bound) orb.Point {
	return geo.At(box.Bottom()+r.Float64()*(box.Top()-box.Bottom()), box.Left()+r.Float64()*(box.Right()-box.Left()))
}

func scatter(r *rand.Rand, box orb.Bound, count int) *model.Scene {
	scene := model.NewScene()
	for i := range count {
		scene.Nodes = append(scene.Nodes, nodeAt(model.NodeID(i+1), anywhere(r, box), 2+20*r.Float64()))
	}
	return scene
}

func build(tb testing.TB, scene *model.Scene, ground *terrain.Map, earlier *Table) *Table {
	tb.Helper()
	table, err := Build(tb.Context(), scene, ground, earlier, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return table
}

func edit(r *rand.Rand, scene *model.Scene) *model.Scene {
	one := func() model.NodeID { return scene.Nodes[r.IntN(len(scene.Nodes))].ID }
	nodeEdits := []func(*model.Node){
		func(n *model.Node) { n.Position = model.Some(anywhere(r, hillsBox)) },
		func(n *model.Node) { n.HeightM = 40 * r.Float64() },
		func(n *model.Node) { n.Enabled = !n.Enabled },
		func(n *model.Node) { n.Surroundings = model.Some(model.Environments[r.IntN(4)]) },
		func(n *model.Node) { n.Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: 360 * r.Float64()} },
		func(n *model.Node) { n.TxPowerDBm = model.Some(5 + 20*r.Float64()) },
		func(n *model.Node) { n.Radio.FrequencyMHz = model.Some(869.4) },
		func(n *model.Node) { n.Radio.Preset = model.Some(lora.MediumFast) },
	}
	sceneEdits := []func(*model.Scene){
		func(s *model.Scene) { s.Model = 1 - s.Model },
		func(s *model.Scene) { s.Environment = model.Environments[r.IntN(4)] },
		func(s *model.Scene) { s.Exponent = model.Some(2 + r.Float64()) },
		func(s *model.Scene) { s.LossOffsetDB = 10 * r.NormFloat64() },
		func(s *model.Scene) { s.Nodes = slices.Concat(s.Nodes[3:], s.Nodes[:3]) },
		func(s *model.Scene) {
			s.Nodes = slices.Clone(s.Nodes)
			r.Shuffle(len(s.Nodes), func(i, j int) { s.Nodes[i], s.Nodes[j] = s.Nodes[j], s.Nodes[i] })
		},
		func(s *model.Scene) { s.Pins = s.WithPin(one(), one(), model.Some(10*r.NormFloat64()-15)).Pins },
	}
	if r.IntN(2) == 0 {
		return scene.With(sceneEdits[r.IntN(len(sceneEdits))])
	}
	return scene.Update([]model.NodeID{one()}, nodeEdits[r.IntN(len(nodeEdits))])
}

func TestAnUpdatedTableAgreesWithSingleLinks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	scene, table := scatter(r, hillsBox, 24), (*Table)(nil)
	for step := range 120 {
		scene = edit(r, scene)
		table = build(t, scene, hills, table)
		var tracer Tracer
		var sites []*Site
		usable := 0
		for b, n := range scene.Active() {
			sites = append(sites, NewSite(scene, hills, n))
			for a := range b {
				want, got := tracer.Link(sites[a], sites[b]), table.Pair(a, b)
				near(t, "forward", got.Forward.MarginDB, want.Forward.MarginDB, 1e-4)
				near(t, "reverse", got.Reverse.MarginDB, want.Reverse.MarginDB, 1e-4)
				if want.Usable() {
					usable++
				}
				if got.Terrain != want.Terrain || t.Failed() {
					t.Fatalf("step %d, sites %d and %d", step, a, b)
				}
			}
		}
		var links []Link
		if err := table.EachLink(t.Context(), func(l Link) error {
			if alone := new(Tracer).Link(l.A, l.B); l != alone {
				t.Errorf("step %d: listed as %+v, and alone %+v", step, l, alone)
			}
			links = append(links, l)
			return nil
		}); err != nil || len(links) != usable {
			t.Fatalf("step %d: %d links, want %d: %v", step, len(links), usable, err)
		}
	}
}

func TestOnlyChangedPathsAreTraced(t *testing.T) {
	scene := scatter(rand.New(rand.NewPCG(2, 2)), hillsBox, 10)
	first := build(t, scene, hills, nil)
	for i := range first.losses {
		first.losses[i] = 1 // marks what is carried over
	}
	traced := func(scene *model.Scene, ground *terrain.Map) int {
		return len(slices.DeleteFunc(slices.Clone(build(t, scene, ground, first).losses), func(loss entry) bool { return loss == 1 }))
	}
	change := func(edit func(*model.Node)) *model.Scene { return scene.Update([]model.NodeID{4}, edit) }
	got := []int{
		traced(change(func(n *model.Node) { n.Name, n.Role, n.TxPowerDBm = "Tower", lora.Router, model.Some(10.0) }), hills),
		traced(scene.With(func(s *model.Scene) { s.Radio.Preset, s.LossOffsetDB = model.Some(lora.ShortFast), 3 }), hills),
		traced(scene.Remove(4), hills),
		traced(change(func(n *model.Node) { n.Position.Value[0] += 0.01 }), hills),
		traced(scene, nil),
	}
	if want := []int{0, 0, 0, 9, 45}; !slices.Equal(got, want) {
		t.Errorf("traced %v paths, want %v", got, want)
	}
}

func TestSNRDBIsThatOfTheSignal(t *testing.T) {
	scene := classic()
	for i, radio := range []model.Radio{
		{}, {}, {Preset: model.Some(lora.ShortFast)}, {FrequencyMHz: model.Some(869.4)}, {FrequencyMHz: model.Some(868.0)}, {},
	} {
		scene.Nodes = append(scene.Nodes, nodeAt(model.NodeID(i+1), east([]float64{0, 20e3, 1e3, 1e3, 1e3, 200e3}[i]), 2))
		scene.Nodes[i].Radio = radio
	}
	scene.Pins = []model.Pin{{From: 1, To: 2, SNRDB: -3}}
	table := build(t, scene, nil, nil)
	for from := range table.Sites {
		for to := range from {
			if got, want := table.SNRDB(from, to), table.Signal(from, to).SNRDB; got != want {
				t.Errorf("%d to %d: %v dB, want %v", from, to, got, want)
			}
		}
	}
	if got := table.SNRDB(0, 1); got != -3 {
		t.Errorf("the pinned link has %v dB", got)
	}
}

func TestPathsThatAreNotTracedCouldNotCarryASignal(t *testing.T) {
	var tracer Tracer
	for _, heightM := range []float64{2, 100, 3000} {
		for distanceM := 100e3; ; distanceM += 5e3 {
			scene := model.NewScene().With(func(s *model.Scene) {
				s.Environment, s.Nodes = model.Open, []*model.Node{nodeAt(1, home, heightM), nodeAt(2, east(distanceM), heightM)}
			})
			if table := build(t, scene, nil, nil); table.LossDB(0, 1) == OutOfReachDB {
				if lossDB := tracer.Path(table.Sites[0], table.Sites[1]).LossDB; lossDB < 180 {
					t.Errorf("at %g m over %g m the loss is only %.1f dB", heightM, distanceM, lossDB)
				}
				break
			}
		}
	}
}

func TestLimitCountsOnlyActiveNodes(t *testing.T) {
	scene := scatter(rand.New(rand.NewPCG(3, 3)), hillsBox, MaxNodes+1)
	if _, err := Build(t.Context(), scene, nil, nil, nil); err == nil || !strings.Contains(err.Error(), "at most 5,000") {
		t.Errorf("got %v", err)
	}
	table := build(t, scene.Update(model.IDs(scene.Nodes[3:]), func(n *model.Node) { n.Enabled = false }), nil, nil)
	if _, ok := table.Index(4); ok || len(table.Sites) != 3 || table.Terrain() != Missing {
		t.Errorf("%d sites, terrain %v", len(table.Sites), table.Terrain())
	}
}

func TestCancelledWorkGivesNoTable(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	table, err := Build(ctx, scatter(rand.New(rand.NewPCG(4, 4)), hillsBox, 50), hills, nil, func(float64) { cancel() })
	if table != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
