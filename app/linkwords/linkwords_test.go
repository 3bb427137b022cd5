package linkwords

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

var (
	hills = terrain.New(terrain.Demo())
	home  = geo.At(45, 10)
)

func nodeAt(id model.NodeID, at orb.Point, heightM float64) *model.Node {
	n := model.NewNode(id, string(rune('A'+id-1)))
	n.Position, n.HeightM = model.Some(at), heightM
	return n
}

func east(distanceM float64) orb.Point { return geo.Destination(home, 90, distanceM) }

func classic() *model.Scene {
	return model.NewScene().With(func(s *model.Scene) { s.Model = model.ClassicModel })
}

// land is terrain around home whose height depends on the distance from it.
func land(heightM func(fromHomeM float64) float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(home.Bound(), 12_000), 30, func(p orb.Point) float64 { return heightM(geo.DistanceM(home, p)) })
}

func examine(t *testing.T, scene *model.Scene, ground *terrain.Map, a, b *model.Node) *link.Detail {
	t.Helper()
	d, err := link.Examine(scene, ground, a, b)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.4f, want %.4f ± %g", what, got, want, tolerance)
	}
}

func warns(t *testing.T, d *link.Detail, text string) {
	t.Helper()
	if all := strings.Join(Warnings(d), "\n"); !strings.Contains(all, text) {
		t.Errorf("no warning holds %q: %q", text, all)
	}
}

func TestBudgetLinesAddUpInBothLanguages(t *testing.T) {
	defer i18n.SetLanguage(i18n.English)
	for i, scene := range []*model.Scene{model.NewScene(), classic(), model.NewScene().WithPin(1, 2, model.Some(-4.0))} {
		i18n.SetLanguage(i18n.Languages[i%2])
		scene = scene.With(func(s *model.Scene) { s.Environment, s.LossOffsetDB = model.Environments[i], float64(i) })
		a, b := nodeAt(1, geo.At(36.5, -84.35), 12), nodeAt(2, geo.At(36.65, -84.15), 1.5)
		a.Antenna.Kind, b.Placement, b.CableLossDB = model.Moxon, model.AtWindow, 2
		b.FacingDeg = model.Opt[float64]{Value: 45, Set: i > 0} // away from A
		sums, named := map[Rank][2]float64{}, map[string]Line{}
		for _, line := range Budget(examine(t, scene, hills, a, b)) {
			sums[line.Rank] = [2]float64{sums[line.Rank][0] + line.Forward.Value, sums[line.Rank][1] + line.Reverse.Value}
			named[line.Key] = line
			if text := line.Label + line.Forward.Text + line.Forward.Formula + line.Reverse.Formula; line.Reverse.Formula == "" || strings.Contains(text, "%!") {
				t.Errorf("line %s: %q", line.Key, text)
			}
		}
		near(t, "forward terms", sums[Term][0], named["rssi"].Forward.Value, 1e-9)
		near(t, "reverse terms", sums[Term][1], named["rssi"].Reverse.Value, 1e-9)
		near(t, "building", named["rx_building"].Forward.Value, -20*float64(min(i, 1)), 0)
		near(t, "parts", sums[Part][1], named["path_loss"].Reverse.Value, 1e-3)
	}
}

func TestPowerAndGainSayWhereTheyComeFrom(t *testing.T) {
	for want, change := range map[string]func(*model.Node){
		"22 dBm of most boards is assumed":             func(*model.Node) {},
		"set to 30 dBm. The limit of EU_868 is 27 dBm": func(n *model.Node) { n.TxPowerDBm = model.Some(30.0) },
		"the most that it may. The limit of Heltec":    func(n *model.Node) { n.Device = "heltec-v3" },
		"The gain set for A":                           func(n *model.Node) { n.Antenna.GainDBi = model.Some(5.0) },
		"a typical antenna of its kind is assumed":     func(*model.Node) {},
	} {
		lines := Budget(examine(t, classic(), nil, nodeAt(1, home, 2).With(change), nodeAt(2, east(2000), 2)))
		if got := lines[0].Forward.Formula + lines[2].Forward.Formula; !strings.Contains(got, want) {
			t.Errorf("%q does not hold %q", got, want)
		}
	}
}

func TestClassicModelOwnsUpToAMissedObstacle(t *testing.T) {
	wall := land(func(fromHomeM float64) float64 { return 100 + max(0, 90-1.2*math.Abs(fromHomeM-4700)) })
	d := examine(t, classic(), wall, nodeAt(1, home, 40), nodeAt(2, east(9400), 40))
	near(t, "diffraction", d.DiffractionDB, 0, 0)
	warns(t, d, "its loss is too low")
}

func TestGeometryOverARidge(t *testing.T) {
	ridge := land(func(fromHomeM float64) float64 { return 100 + max(0, min(40, 60-math.Abs(fromHomeM-4000)/2)) })
	d := examine(t, model.NewScene(), ridge, nodeAt(1, home, 30), nodeAt(2, east(10_000), 30))
	want := map[string]float64{"length": 10_000, "bearing": 90, "frequency": 869.525, "clearance": -11.41, "ray": 130, "ground": 140, "bulge": 1.41, "fresnel": 28.77, "clear_share": -0.4}
	for _, line := range Geometry(d) {
		near(t, line.Key, line.Forward.Value, want[line.Key], 0.1)
	}
	for _, c := range []struct {
		environment model.Environment
		heightM     float64
		want        string
	}{
		{model.Open, 30, "No line of sight"},
		{model.Open, 45, "the ground leaves only 12 %"},
		{model.Open, 60, "Fresnel zone clear"},
		{model.Suburban, 45, "runs through assumed trees or buildings"},
		{model.Suburban, 60, "buildings leave only 30 %"},
	} {
		scene := model.NewScene().With(func(s *model.Scene) { s.Environment = c.environment })
		d := examine(t, scene, ridge, nodeAt(1, home, c.heightM), nodeAt(2, east(10_000), c.heightM))
		if got := Sight(d); !strings.Contains(got, c.want) {
			t.Errorf("%v at %g m: %q", c.environment, c.heightM, got)
		}
	}
}

func TestSurroundingsSayWhatWasAssumed(t *testing.T) {
	wood := terrain.CoverFunc(func(p orb.Point) terrain.Cover {
		if p.Lon() > home.Lon() {
			return terrain.Trees
		}
		return terrain.Bare
	})
	ground := terrain.New().WithCover(terrain.CoverSource{Bound: geo.Pad(home.Bound(), 5000), Reader: wood})
	for eastM, want := range map[float64]string{
		1000:   "Forest (among trees)",
		100:    "Forest 49 %, suburban 42 %, open country 9 % (among trees)",
		-1000:  "Open country (on open ground)",
		50_000: "Suburban (as the scene)",
	} {
		site := link.NewSite(model.NewScene(), ground, nodeAt(1, east(eastM), 2))
		if got := strings.ReplaceAll(Surroundings(site), "\u00a0", " "); got != want {
			t.Errorf("at %g m: %q", eastM, got)
		}
	}
}

func TestWhatWasAssumedIsSaid(t *testing.T) {
	a, b := nodeAt(1, home, 2), nodeAt(2, east(40_000), 2)
	warns(t, examine(t, classic(), nil, a, b), "no diffraction is added")
	a.Surroundings, b.Source = model.Some(model.Urban), &model.Source{Position: b.Position, UncertaintyM: 5800}
	d := examine(t, model.NewScene().WithPin(2, 1, model.Some(-7.5)), nil, a, b)
	warns(t, d, "hills")
	warns(t, d, "only to within 5.8")
	if got := Surroundings(d.A); got != "Urban (set for this node)" {
		t.Error(got)
	}
}

func TestAwkwardPlacesHaveFiniteFigures(t *testing.T) {
	for _, ends := range [][2]orb.Point{{home, home}, {geo.At(90, 0), geo.At(89.9, 50)}, {geo.At(10, 20), geo.At(-10, -160)}} {
		for _, scene := range []*model.Scene{model.NewScene(), classic()} {
			for _, heightM := range []float64{0, 30, 10_000} {
				d := examine(t, scene, hills, nodeAt(1, ends[0], heightM), nodeAt(2, ends[1], 0))
				if _, err := json.Marshal(append(Budget(d), Geometry(d)...)); err != nil {
					t.Errorf("%v: %v", ends, err)
				}
			}
		}
	}
}

func TestASummaryLeadsWithTheGradeAndTheOdds(t *testing.T) {
	a, b := nodeAt(1, home, 2), nodeAt(2, east(2000), 2)
	d := examine(t, model.NewScene(), nil, a, b)
	calculated := func(marginDB float64) link.Signal { return link.Signal{MarginDB: marginDB, Hears: true} }
	measured := link.Signal{MarginDB: 5, Hears: true, Pinned: true}
	for want, signals := range map[string][2]link.Signal{
		"Marginal: the chance that it works is 75 %, with a margin of 7.5 dB. Test": {calculated(7.5), calculated(9)},
		"Solid: the chance that it works is > 99 %":                                 {calculated(40), calculated(40)},
		"Solid: the chance that it works is 94 %, with a measured margin of 5.0":    {measured, measured},
		"Unlikely: the chance that it works is 25 %":                                {calculated(-7.5), calculated(-7.5)},
		"Unlikely: the chance that it works both ways is 46 %. A hears B":           {calculated(-1.2), calculated(3)},
		"Unknown: terrain is missing":                                               {d.Forward, measured},
	} {
		if got := Summary(&link.Pair{A: d.A, B: d.B, Forward: signals[0], Reverse: signals[1]}); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTheBudgetAddsUpUnderCoverOnShortAndSteepPaths(t *testing.T) {
	ground, centre := refground.UnderPatchwork(hills), geo.At(36.6, -84.25)
	for i := range 100 {
		scene := model.NewScene().With(func(s *model.Scene) { s.Environment = model.Environments[i%5] })
		a := nodeAt(1, geo.Destination(centre, float64(37*i), 2000), float64(i%25))
		a.Antenna.GainDBi = model.Some(9.0)
		b := nodeAt(2, geo.Destination(a.Position.Value, float64(53*i), 5*math.Pow(1.07, float64(i))), 2)
		d := examine(t, scene, ground, a, b)
		var termsDB, partsDB float64
		for _, line := range Budget(d) {
			switch line.Rank {
			case Term:
				termsDB += line.Forward.Value
			case Part:
				partsDB += line.Forward.Value
			case Aside, Total:
			}
		}
		near(t, "the terms", termsDB, d.Forward.RSSIDBm, 0.001)
		near(t, "the parts of the loss", partsDB, -d.LossDB, 0.001)
	}
}
