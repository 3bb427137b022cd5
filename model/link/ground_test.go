package link

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

func covered(ground *terrain.Map, cover terrain.CoverFunc) *terrain.Map {
	world := orb.Bound{Min: geo.At(-90, -180), Max: geo.At(90, 180)}
	return ground.WithCover(terrain.CoverSource{Bound: world, Reader: cover})
}

func all(c terrain.Cover) terrain.CoverFunc { return func(orb.Point) terrain.Cover { return c } }

func sceneIn(e model.Environment) *model.Scene {
	return model.NewScene().With(func(s *model.Scene) { s.Environment = e })
}

func inAmerica() *model.Scene {
	return model.NewScene().With(func(s *model.Scene) { s.Region = lora.US })
}

func lossDB(scene *model.Scene, ground *terrain.Map, a, b *model.Node) float64 {
	return new(Tracer).Path(NewSite(scene, ground, a), NewSite(scene, ground, b)).LossDB
}

func TestASummitRampsInAndTheUserOverrulesIt(t *testing.T) {
	// On a cone, the mean ground within 500 m lies a third of a kilometre's slope below the top.
	for slope, want := range map[float64]float64{0.025: 0, 0.06: 0.5, 0.1: 1} {
		cone := land(func(fromHomeM float64) float64 { return 2000 - slope*fromHomeM })
		n := nodeAt(1, home, 2)
		site := NewSite(model.NewScene(), cone, n)
		near(t, fmt.Sprint("open at a slope of ", slope), site.Surroundings.Weights[model.Open], want, 0.08)
		if moved := site.MovedTo(east(3000)); moved.Surroundings.Weights[model.Suburban] != 1 || moved.Assumed() != AsScene {
			t.Errorf("slope %g, down the hill: %+v", slope, moved.Surroundings)
		}
		n.Surroundings = model.Some(model.Urban)
		if site := NewSite(model.NewScene(), cone, n); site.Surroundings.Weights[model.Urban] != 1 || site.Assumed() != SetForNode {
			t.Errorf("slope %g, set to urban: %+v", slope, site.Surroundings)
		}
	}
}

func TestWhatIsAssumedAroundASite(t *testing.T) {
	plain, peak := land(func(float64) float64 { return 100 }), land(func(m float64) float64 { return 3000 - m/5 })
	for _, c := range []struct {
		ground *terrain.Map
		want   Assumption
		chief  model.Environment
	}{
		{plain, AsScene, model.Urban},
		{nil, AsScene, model.Urban},
		{covered(plain, all(terrain.Trees)), AmongTrees, model.Forest},
		{covered(nil, all(terrain.Trees)), AmongTrees, model.Forest},
		{covered(plain, all(terrain.Built)), AmongBuildings, model.Urban},
		{covered(plain, all(terrain.Bare)), OnOpenGround, model.Open},
		{covered(plain, all(terrain.Water)), OnWater, model.Open},
		{covered(peak, all(terrain.Built)), OnSummit, model.Open},
		{covered(peak, all(terrain.Trees)), AmongTrees, model.Forest},
	} {
		site := NewSite(sceneIn(model.Urban), c.ground, nodeAt(1, home, 2))
		if site.Assumed() != c.want || site.Surroundings.Chief() != c.chief {
			t.Errorf("%v and %v, want %v and %v", site.Assumed(), site.Surroundings, c.want, c.chief)
		}
	}
}

func TestTheTableSeesCoverWhereThereIsNoTerrain(t *testing.T) {
	scene := sceneIn(model.Urban).With(func(s *model.Scene) { s.Nodes = []*model.Node{nodeAt(1, home, 30), nodeAt(2, east(3000), 2)} })
	near(t, "across a lake", build(t, scene, covered(nil, all(terrain.Water)), nil).LossDB(0, 1), 115.70, 0.2)
}

func TestBuildingsAreNoObstacles(t *testing.T) {
	r, town := rand.New(rand.NewPCG(1, 1)), covered(hills, all(terrain.Built))
	box := orb.Bound{Min: geo.At(36.55, -84.3), Max: geo.At(36.62, -84.2)}
	for i := range 300 {
		scene := sceneIn([]model.Environment{model.Suburban, model.Urban, model.DenseUrban}[i%3])
		a, b := nodeAt(1, anywhere(r, box), 30*r.Float64()), nodeAt(2, anywhere(r, box), 30*r.Float64())
		near(t, "all built, against no cover", lossDB(scene, town, a, b), lossDB(scene, hills, a, b), 1e-6)
	}
}

func TestCoverChangesNothingUnderTheClassicModel(t *testing.T) {
	a, b := nodeAt(1, geo.At(36.5, -84.35), 30), nodeAt(2, geo.At(36.6, -84.2), 0.2)
	a.Antenna.GainDBi = model.Some(12.0)
	with, without := examine(t, classic(), refground.UnderPatchwork(hills), a, b), examine(t, classic(), hills, a, b)
	near(t, "loss", with.LossDB, without.LossDB, 0)
	near(t, "gain", with.A.GainToDBi(with.B), 12, 0)
}

// The ground of a slope changes by little in a short step, so the loss must too.
func TestAShortStepNeverMakesTheLossJump(t *testing.T) {
	r, worstDB := rand.New(rand.NewPCG(2, 2)), 0.0
	box := orb.Bound{Min: geo.At(36.5, -84.35), Max: geo.At(36.68, -84.15)}
	var tracer Tracer
	for i := range 40 {
		scene, ground := sceneIn(model.Environments[i%5]), []*terrain.Map{hills, refground.UnderPatchwork(hills)}[i%2]
		far, walker := NewSite(scene, ground, nodeAt(1, anywhere(r, box), 10)), NewSite(scene, ground, nodeAt(2, anywhere(r, box), 3))
		bearingDeg, beforeDB := 360*r.Float64(), tracer.Path(far, walker).LossDB
		for range 800 {
			walker = walker.MovedTo(geo.Destination(walker.At, bearingDeg, 0.25))
			nowDB := tracer.Path(far, walker).LossDB
			worstDB, beforeDB = max(worstDB, math.Abs(nowDB-beforeDB)), nowDB
		}
	}
	t.Logf("the largest change in 25 cm is %.1f dB", worstDB)
	if worstDB > 5 {
		t.Errorf("the loss jumps by %.1f dB", worstDB)
	}
}

func TestNoJumpAtTheEdgeOfASummit(t *testing.T) {
	ground, far := refground.SRTM(t, "N49E011.hgt.zip"), nodeAt(2, geo.At(49.80341, 11.17831), 10)
	hereDB := lossDB(model.NewScene(), ground, nodeAt(1, geo.At(49.7197, 11.1506), 4), far)
	near(t, "7 m further west", lossDB(model.NewScene(), ground, nodeAt(1, geo.At(49.7197, 11.1505), 4), far), hereDB, 3)
}

// resampled is the same ground on a finer grid.
func resampled(ground *terrain.Map, box orb.Bound, resolutionM float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(box, 700), resolutionM, func(p orb.Point) float64 {
		heightM, _ := ground.HeightM(p)
		return heightM
	})
}

func TestFinerTerrainOfTheSameGroundLosesTheSame(t *testing.T) {
	ground := refground.SRTM(t, "N44W072.hgt")
	a, b := geo.At(44.5262981, -71.5027488), geo.At(44.5157434, -71.4617891)
	wantDB := lossDB(inAmerica(), ground, nodeAt(1, a, 2), nodeAt(2, b, 2))
	for _, resolutionM := range []float64{31, 10, 5} {
		fine := resampled(ground, a.Bound().Extend(b), resolutionM)
		gotDB := lossDB(inAmerica(), fine, nodeAt(1, a, 2), nodeAt(2, b, 2))
		t.Logf("at %g m the loss moves by %.1f dB", resolutionM, gotDB-wantDB)
		near(t, fmt.Sprint("at ", resolutionM, " m"), gotDB, wantDB, 1.5)
	}
}

// Finer points also find the tops of these steep hills better, which adds a little.
func TestTheMeanLossDoesNotDependOnTheGrid(t *testing.T) {
	box := orb.Bound{Min: geo.At(36.56, -84.29), Max: geo.At(36.62, -84.21)}
	for _, resolutionM := range []float64{31, 10} {
		const links = 600
		r, fine, sumDB := rand.New(rand.NewPCG(3, 3)), resampled(hills, box, resolutionM), 0.0
		for i := range links {
			scene := sceneIn(model.Environments[i%5])
			a, b := nodeAt(1, anywhere(r, box), 2), nodeAt(2, anywhere(r, box), 10)
			sumDB += lossDB(scene, fine, a, b) - lossDB(scene, hills, a, b)
		}
		t.Logf("at %g m the mean loss moves by %.2f dB", resolutionM, sumDB/links)
		near(t, fmt.Sprint("the mean change at ", resolutionM, " m"), sumDB/links, 0, 0.6)
	}
}

func TestBoatsAreInTheOpenWhateverTheScene(t *testing.T) {
	ground := refground.SRTM(t, "N43E007.hgt.zip")
	for _, e := range model.Environments {
		d := examine(t, sceneIn(e), ground, nodeAt(1, geo.At(43.55, 7.40), 3), nodeAt(2, geo.At(43.55, 7.45), 3))
		near(t, e.String(), d.LossDB, 126.6, 0.1)
		if d.A.Assumed() != OnWater {
			t.Errorf("%v: %v", e, d.A.Assumed())
		}
	}
}

func TestAPolderIsNotSea(t *testing.T) {
	a, b := nodeAt(1, geo.At(43.4, 7.5), 30), nodeAt(2, geo.Destination(geo.At(43.4, 7.5), 90, 3000), 2)
	low := terrain.FromFunc(geo.Pad(a.Position.Value.Bound(), 6000), 50, func(orb.Point) float64 { return -3 })
	for cover, wantDB := range map[terrain.Cover]float64{terrain.Built: 128.9, terrain.Water: 115.7, terrain.UnknownCover: 115.7} {
		ground := covered(low, all(cover))
		d := examine(t, model.NewScene(), ground, a, b)
		near(t, cover.String(), d.LossDB, wantDB, 0.2)
		here, _ := ground.Elevation(d.B.At)
		if d.Profile.Nearest(1500).Sea == cover.Land() || here.Sea == cover.Land() {
			t.Errorf("%v: %+v", cover, d.Profile.Nearest(1500))
		}
	}
}

func TestAntennasLoseGainAboveAndBelowTheirBeam(t *testing.T) {
	slope := land(func(fromHomeM float64) float64 { return 4000 - fromHomeM*math.Tan(17*math.Pi/180) })
	for _, c := range []struct {
		antenna model.Antenna
		lossDB  float64
	}{
		{model.Antenna{GainDBi: model.Some(2.0)}, 0.75},
		{model.Antenna{GainDBi: model.Some(12.0)}, 15},
		{model.Antenna{GainDBi: model.Some(-3.0)}, 12 * 17 * 17 / (90.0 * 90)},
		{model.Antenna{Kind: model.Yagi, AzimuthDeg: 90}, 12 * 17 * 17 / (62.0 * 62)}, // 31,000 / 10 / 50°
	} {
		top, foot := nodeAt(1, east(1000), 10), nodeAt(2, east(4000), 10)
		top.Antenna = c.antenna
		scene := model.NewScene().With(func(s *model.Scene) { s.Nodes = []*model.Node{top, foot} })
		d := examine(t, scene, slope, top, foot)
		near(t, "elevation", d.A.ElevationDeg(d.B), -17, 0.02)
		near(t, "gain", d.A.GainToDBi(d.B), d.A.Beam.PeakDBi-c.lossDB, 0.01)
		wantDBm := 22 + d.A.Beam.PeakDBi - c.lossDB + 2 - 0.75 - d.LossDB
		near(t, "RSSI", d.Forward.RSSIDBm, wantDBm, 0.02)
		near(t, "RSSI in the table", build(t, scene, slope, nil).Signal(1, 0).RSSIDBm, wantDBm, 0.02)
	}
}

func TestNeighboursLoseLittleMoreThanFreeSpace(t *testing.T) {
	for distanceM, wantDB := range map[float64]float64{0: 31.6, 1: 31.6, 20: 64.6, 50: 83.8} {
		got := lossDB(model.NewScene(), nil, nodeAt(1, home, 1.5), nodeAt(2, east(distanceM), 1.5))
		near(t, fmt.Sprint(distanceM, " m"), got, wantDB, 0.2)
	}
}

func TestRaisingTheMastsNeverRaisesTheObstacle(t *testing.T) {
	// A bump 150 m from the first mast, and a ridge at 6 km.
	ground := land(func(m float64) float64 { return 100 + max(0, 22-math.Abs(m-150)/4, 60-math.Abs(m-6000)/20) })
	beforeM := math.Inf(1)
	for heightM := 2.0; heightM < 55; heightM++ {
		p := examine(t, model.NewScene(), ground, nodeAt(1, home, heightM), nodeAt(2, east(10_000), heightM)).Profile
		if aboveM := -p.Obstacle.GapM(); p.Obstacle.View != BlockedView || aboveM >= beforeM {
			t.Fatalf("masts of %g m: %+v", heightM, p.Obstacle)
		}
		beforeM = -p.Obstacle.GapM()
		near(t, "the highest obstacle", p.Obstacle.DistanceM, 6000, 30)
		if bump := p.Costliest.Set && p.Costliest.Value.DistanceM < 200; heightM < 15 && !bump || heightM > 30 && p.Costliest.Set {
			t.Errorf("masts of %g m: the costliest is %+v", heightM, p.Costliest)
		}
	}
}

func TestAViewIsWhatTheProfileShows(t *testing.T) {
	plain := land(func(float64) float64 { return 100 })
	for _, c := range []struct {
		cover   terrain.Cover
		heightM float64
		want    View
		clutter bool
	}{
		{terrain.Trees, 5, ThroughClutter, true}, {terrain.Built, 5, ThroughClutter, true},
		{terrain.UnknownCover, 5, ThroughClutter, true}, {terrain.Trees, 15, NarrowedView, true},
		{terrain.Water, 5, NarrowedView, false}, {terrain.Bare, 15, ClearView, false}, {terrain.Built, 25, ClearView, true},
	} {
		a, b := nodeAt(1, home, c.heightM), nodeAt(2, east(3000), c.heightM)
		o := examine(t, model.NewScene(), covered(plain, all(c.cover)), a, b).Profile.Obstacle
		if o.View != c.want || o.Clutter() != c.clutter || o.Cover != c.cover || c.clutter && o.ClutterKind != c.cover {
			t.Errorf("%v under %g m: %+v", c.cover, c.heightM, o)
		}
	}
}

func TestCollinearsMissEachOtherDownAMountain(t *testing.T) {
	top, foot := nodeAt(1, geo.At(44.2706, -71.3033), 10), nodeAt(2, geo.At(44.2572, -71.2530), 10)
	top.Antenna.GainDBi, foot.Antenna.GainDBi = model.Some(12.0), model.Some(12.0)
	d := examine(t, inAmerica(), refground.SRTM(t, "N44W072.hgt"), top, foot)
	near(t, "elevation", d.B.ElevationDeg(d.A), 17, 0.5)
	near(t, "RSSI", d.Forward.RSSIDBm, 22+2*(12-15)-d.LossDB, 1e-9)
}
