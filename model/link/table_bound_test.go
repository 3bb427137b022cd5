package link

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

// motley is a scene that is just large enough to be sieved, with nodes of every kind.
func motley(r *rand.Rand, box orb.Bound, environment model.Environment) *model.Scene {
	scene := scatter(r, box, 250)
	scene.Environment, scene.LossOffsetDB = environment, 10*r.Float64()
	for range 60 {
		n := scene.Nodes[r.IntN(len(scene.Nodes))]
		switch r.IntN(6) {
		case 0:
			n.HeightM = 100 * r.Float64() * r.Float64()
		case 1:
			n.Surroundings = model.Some(model.Environments[r.IntN(len(model.Environments))])
		case 2:
			n.Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: 360 * r.Float64()}
		case 3:
			n.Radio.Preset = model.Some(lora.ShortFast)
		case 4:
			n.Radio.FrequencyMHz = model.Some(433.5)
		case 5:
			scene = scene.WithPin(n.ID, n.ID%250+1, model.Some(-5.0))
		}
	}
	return scene
}

// checkBounds holds a table against every one of its paths traced alone, and returns the share that it bounded.
func checkBounds(t *testing.T, scene *model.Scene, ground *terrain.Map) (share float64) {
	t.Helper()
	table := build(t, scene, ground, nil)
	var tracer Tracer
	whole := *table
	whole.losses = make([]entry, len(table.losses))
	for b, to := range table.Sites {
		for a, from := range table.Sites[:b] {
			pair, path := pairIndex(a, b), tracer.trace(ground, from, to)
			leastDB, exact := table.leastDB(pair)
			whole.losses[pair] = exactEntry(path.LossDB)
			if exact && leastDB == OutOfReachDB {
				whole.losses[pair] = table.losses[pair]
				continue
			}
			if !exact {
				share += 1 / float64(len(table.losses))
			}
			if !exact && leastDB > path.LossDB || table.terrain[pair] != path.Terrain {
				t.Fatalf("%v to %v loses %.2f dB over %v ground; the table has %.2f dB and %v",
					from.Place, to.Place, path.LossDB, path.Terrain, leastDB, table.terrain[pair])
			}
			if table.Usable(a, b) != whole.Usable(a, b) || table.Usable(b, a) != whole.Usable(b, a) {
				t.Fatalf("sites %d and %d are wrongly judged", a, b)
			}
		}
	}
	// With more power and a node less, the bounds are carried over, and many no longer settle anything.
	louder := scene.Remove(7).With(func(s *model.Scene) { s.LossOffsetDB -= 15 })
	got, want := build(t, louder, ground, table), build(t, louder, ground, &whole)
	pairs := 0
	for range want.Pairs(-ModelErrorDB) {
		pairs++
	}
	for range got.Pairs(-ModelErrorDB) {
		pairs--
	}
	if pairs != 0 {
		t.Errorf("%d pairs are not listed", pairs)
	}
	for other := 1; other < len(table.Sites); other++ {
		if table.Pair(0, other) != whole.Pair(0, other) {
			t.Errorf("pair %d is %+v, want %+v", other, table.Pair(0, other), whole.Pair(0, other))
		}
	}
	if err := table.TraceDownTo(t.Context(), math.Inf(-1)); err != nil || !slices.Equal(table.losses, whole.losses) {
		t.Errorf("once all is traced, the losses differ: %v", err)
	}
	return share
}

func TestBoundsChangeNoAnswer(t *testing.T) {
	// Ridges with the sea between some of them, where ducts are common, on the antimeridian and far north.
	waves := func(p orb.Point) float64 { return max(0, 150+200*math.Sin(150*p.Lat())*math.Cos(2*math.Pi*20*p.Lon())) }
	around := func(lat, lon float64) orb.Bound { return geo.Pad(geo.At(lat, lon).Bound(), 15_000) }
	tropics, middle, north := around(1, -30), around(50, 10), around(70, 179.9)
	holed := func(p orb.Point) float64 {
		if geo.DistanceM(p, middle.Max) < 4000 {
			return math.NaN()
		}
		return waves(p)
	}
	layered := terrain.New(
		terrain.FuncSource("fine", geo.Pad(middle.Min.Bound(), 6000), 40, func(p orb.Point) float64 { return waves(p) / 2 }),
		terrain.FuncSource("holed", middle, 60, holed), terrain.FuncSource("coarse", middle, 400, waves),
	)
	for _, c := range []struct {
		name        string
		ground      *terrain.Map
		box         orb.Bound
		environment model.Environment
	}{
		{"hills", hills, hillsBox, model.Suburban},
		{"land cover", refground.UnderPatchwork(hills), hillsBox, model.Urban},
		{"tropics", terrain.FromFunc(tropics, 200, waves), tropics, model.Open},
		{"layers", layered, middle, model.Forest},
		{"north", terrain.FromFunc(north, 200, waves), north, model.Suburban},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if share := checkBounds(t, motley(rand.New(rand.NewPCG(3, uint64(c.environment))), c.box, c.environment), c.ground); share < 0.02 {
				t.Errorf("only %.1f %% of the pairs were bounded", 100*share)
			}
		})
	}
}

func TestBoundsChangeNoAnswerOnRealTerrain(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct {
		tile   string
		corner orb.Point
	}{{"N42E001.hgt.zip", geo.At(42, 1)}, {"N43E007.hgt.zip", geo.At(43, 7)}, {"N49E011.hgt.zip", geo.At(49, 11)}} {
		box := orb.Bound{Min: c.corner, Max: geo.At(c.corner.Lat()+1, c.corner.Lon()+1)}
		scene := motley(r, box, model.Environments[r.IntN(len(model.Environments))])
		t.Logf("%s: %.0f %% bounded", c.tile, 100*checkBounds(t, scene, refground.SRTM(t, c.tile)))
	}
}
