package capacity

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/terrain"
)

var hubAt = geo.At(49.5, 11.5)

func east(distanceM float64) orb.Point { return geo.Destination(hubAt, 90, distanceM) }

// studyScene has the study's own link budget, no terrain, and members A, B, C… east of a hub.
func studyScene(distancesM ...float64) *Setup {
	scene := model.NewScene()
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(2.7), model.Some(40.0)
	scene.NoiseFloorDBm = -117 + 10*math.Log10(2)
	for i, distanceM := range append([]float64{0}, distancesM...) {
		n := model.NewNode(model.NodeID(100+i), string(rune('@'+i)))
		n.Position, n.TxPowerDBm = model.Some(east(distanceM)), model.Some(13.0) // and 2 dBi at each end
		scene.Nodes = append(scene.Nodes, n)
	}
	scene.Nodes[0].Name = "Hub"
	return &Setup{Inputs: SceneDefaults(scene), Scene: scene, Coordinator: scene.Nodes[0]}
}

func studied(t *testing.T, setup *Setup) *Study {
	t.Helper()
	s, err := setup.Study(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSceneMembersClimbThePublishedLadder(t *testing.T) {
	setup := studyScene(1000, 4000, 8000, 15_000, 500, 600)
	nodes := setup.Scene.Nodes
	nodes[2].Radio.Preset = model.Some(lora.ShortFast)
	nodes[5].Enabled = false
	nodes[6].Position = model.Opt[orb.Point]{}
	s := studied(t, setup)
	if len(s.Cell.Nodes) != 4 {
		t.Fatalf("the cell has %d members", len(s.Cell.Nodes))
	}
	for i, want := range []string{"SF7", "SF8", "SF11", "unreachable"} {
		if got := s.Ladder.Name(s.Ladder.Rung(s.Cell.Nodes[i].SNRDB)); got != want {
			t.Errorf("member %d has %s, want %s", i, got, want)
		}
	}
	near(t, "SNR at 1 km", s.Cell.Nodes[0].SNRDB, 13, 1e-3)
	if gaps, _ := s.TerrainGaps(); s.Cell.Followed != 2 || s.Holdback.Member.Node.Name != "C" || gaps != 4 {
		t.Errorf("following %d, held back by %+v, with %d gaps", s.Cell.Followed, s.Holdback, gaps)
	}
}

func TestTheWeakerDirectionCounts(t *testing.T) {
	for _, quiet := range []int{0, 1} {
		setup := studyScene(1000)
		setup.Scene.Nodes[quiet].TxPowerDBm = model.Some(3.0)
		near(t, "SNR", studied(t, setup).Cell.Nodes[0].SNRDB, 3, 1e-3)
	}
}

// ridge is level ground with a ridge 3 km east of the hub.
func ridge() *terrain.Map {
	return terrain.FromFunc(geo.Pad(hubAt.Bound(), 20_000), 90, func(p orb.Point) float64 {
		return 300 + 150*math.Exp(-math.Pow((p.Lon()-east(3000).Lon())/0.005, 2))
	})
}

func TestARidgeMakesANearMemberTheWeakest(t *testing.T) {
	setup := studyScene(4000, -5000)
	setup.Scene.Model, setup.Ground = model.TerrainModel, ridge()
	if s := studied(t, setup); s.WeakestFirst()[0].Node.Name != "A" || s.Cell.Nodes[0].TerrainMissing {
		t.Errorf("%+v", s.Cell.Nodes)
	}
}

func TestZonesAgreeWithThePublishedLadder(t *testing.T) {
	setup := studyScene(9000)
	setup.Ground = terrain.FromFunc(geo.Pad(hubAt.Bound(), 20_000), 90, func(p orb.Point) float64 {
		if p.Lon() < east(-5000).Lon() {
			return math.NaN()
		}
		return 300
	})
	setup.Coordinator.HeightM = 300 // so that the ground costs nothing
	s := studied(t, setup)
	zones, err := s.Zones(t.Context(), 300, nil)
	if err != nil {
		t.Fatal(err)
	}
	for distanceM, want := range map[float64]int8{2000: 0, 4000: 1, 7500: 4, 11_000: 6, -6000: UnknownRung} {
		if cell, inside := zones.Cell(east(distanceM)); !inside || zones.Rungs[zones.Index(cell)] != want {
			t.Errorf("at %v m the rung is not %d", distanceM, want)
		}
	}
}

func TestAMemberWalksATrackByItsClock(t *testing.T) {
	noon := time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)
	timed := Track{{At: east(1000), Time: noon}, {At: east(1000), Time: noon.Add(time.Hour)}, {At: east(9000), Time: noon.Add(2 * time.Hour)}}
	untimed := Track{{At: east(1000)}, {At: east(1000)}, {At: east(9000)}}
	for _, c := range []struct {
		track Track
		wantM []float64
	}{{timed, []float64{1000, 1000, 1000, 5000, 9000}}, {untimed, []float64{1000, 3000, 5000, 7000, 9000}}} {
		setup := studyScene(500, 2000)
		setup.Track, setup.Follow, setup.Ticks = c.track, 102, 5
		s, err := studied(t, setup).WithSweep(t.Context(), nil)
		if err != nil || !s.Result.Churn {
			t.Fatal(err, s.Result)
		}
		for tick, distanceM := range c.wantM {
			near(t, "SNR on the way", s.History[tick].MeanDB, 94-27*math.Log10(distanceM), 0.01)
		}
	}
}

func TestOnTheDiscEveryoneWalksTheTrack(t *testing.T) {
	setup := &Setup{Inputs: Defaults(), Track: Track{{At: hubAt}, {At: east(20_000)}}}
	setup.FadingDB, setup.Runs = 0, 4
	// SF12 reaches 10 km, which is half of the way.
	near(t, "reach", studied(t, setup).Result.Rules[PerLink].Reach.Mean, 25, 0.5)
}

func TestSetupsThatCannotBeStudied(t *testing.T) {
	for want, change := range map[string]func(*Setup){
		"no node but Hub":     func(s *Setup) { s.Scene.Nodes[1].Enabled = false },
		"Hub has no position": func(s *Setup) { s.Coordinator.Position.Set = false },
		"must be a member":    func(s *Setup) { s.Follow = s.Coordinator.ID },
		"at least two points": func(s *Setup) { s.Track = Track{{At: hubAt}} },
	} {
		setup := studyScene(1000)
		change(setup)
		if _, err := setup.Study(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
