package link

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/terrain"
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

func examine(t *testing.T, scene *model.Scene, ground *terrain.Map, a, b *model.Node) *Detail {
	t.Helper()
	d, err := Examine(scene, ground, a, b)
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

func TestBudgetWorkedByHand(t *testing.T) {
	a, b := nodeAt(1, home, 2), nodeAt(2, east(2000), 2)
	a.Antenna = model.Antenna{Kind: model.Yagi, GainDBi: model.Some(12.0), AzimuthDeg: 105, BeamwidthDeg: model.Some(30.0)}
	a.CableLossDB, b.Placement, b.TxPowerDBm, a.NoiseFloorDBm = 1.5, model.Indoors, model.Some(14.0), model.Some(-110.0)
	d := examine(t, classic(), nil, a, b)
	// 31.23 dB at 1 m and 869.525 MHz, and 30·log(2000) = 99.03. The Yagi is 15° off: 12 − 3 dBi.
	near(t, "loss", d.LossDB, 130.26, 0.01)
	near(t, "forward RSSI", d.Forward.RSSIDBm, 22+9+2-130.26-1.5-14, 0.01)
	near(t, "forward margin", d.Forward.MarginDB, -112.76+114+17.5, 0.01)
	near(t, "reverse SNR", d.Reverse.SNRDB, -120.76+110, 0.01)
	near(t, "reverse probability", d.Reverse.Probability(), 0.99195, 0.0001)
	if d.Forward.Grade() != Unknown || d.Reverse.Grade() != Unknown || d.Terrain != Missing {
		t.Errorf("%v, %v, %v", d.Forward.Grade(), d.Reverse.Grade(), d.Terrain)
	}

	set := classic().With(func(s *model.Scene) { s.Exponent, s.ReferenceLossDB = model.Some(4.49), model.Some(13.15) })
	near(t, "loss with both figures set", examine(t, set, nil, a, b).LossDB, 161.37, 0.01)
}

func TestProfileOverARidge(t *testing.T) {
	ridge := land(func(fromHomeM float64) float64 { return 100 + max(0, min(40, 60-math.Abs(fromHomeM-4000)/2)) })
	d := examine(t, model.NewScene(), ridge, nodeAt(1, home, 30), nodeAt(2, east(10_000), 30))
	worst := d.Profile.WorstPoint()
	near(t, "place", worst.DistanceM, 4000, 45)
	near(t, "bulge", worst.BulgeM, 1.41, 0.02)
	near(t, "Fresnel radius", worst.FresnelM, 28.77, 0.1)
	near(t, "clearance", worst.ClearanceM(), 130-140-1.41, 0.05)
	near(t, "position", geo.DistanceM(worst.At, east(worst.DistanceM)), 0, 0.01)
	if d.LineOfSight || d.Terrain != Complete || worst.ClutterM != 10 || d.Profile.Nearest(worst.DistanceM+5) != worst {
		t.Errorf("%v, %v, %+v", d.LineOfSight, d.Terrain, worst)
	}
}

func TestMissingTerrainIsSaidAndNeverAPit(t *testing.T) {
	gap := land(func(fromHomeM float64) float64 {
		if fromHomeM > 3000 && fromHomeM < 7000 {
			return math.NaN()
		}
		return 800
	})
	a, b := nodeAt(1, home, 30), nodeAt(2, east(10_000), 2)
	for ground, want := range map[*terrain.Map]Completeness{gap: Partial, nil: Missing} {
		d := examine(t, model.NewScene(), ground, a, b)
		near(t, "loss, as on flat suburban land", d.LossDB, 141.3, 0.3)
		if d.Terrain != want || d.Profile.Nearest(5000).Known || d.Profile.Points[0].Known != (want == Partial) {
			t.Errorf("terrain %v, want %v", d.Terrain, want)
		}
	}
	if d := examine(t, model.NewScene(), gap, a, nodeAt(2, east(5000), 2)); d.Terrain != Partial || d.Profile.Nearest(5000).GroundM != 800 {
		t.Errorf("an end in the gap: %v at %g m", d.Terrain, d.Profile.Nearest(5000).GroundM)
	}
}

func TestNoClutterStandsOnTheSea(t *testing.T) {
	a, b := geo.At(43.4, 7.5), geo.At(43.4, 7.6)
	bay := terrain.FromFunc(geo.Pad(a.Bound(), 12_000), 90, func(orb.Point) float64 { return -1500 })
	d := examine(t, model.NewScene(), bay, nodeAt(1, a, 30), nodeAt(2, b, 30))
	if p := d.Profile.WorstPoint(); !p.Sea || p.GroundM != 0 || p.ClutterM != 0 || d.DiffractionDB != 0 {
		t.Errorf("%+v, %.1f dB", p, d.DiffractionDB)
	}
}

func TestAwkwardPlaces(t *testing.T) {
	for _, c := range []struct {
		a, b      orb.Point
		distanceM float64
	}{
		{geo.At(51.48, -0.01), geo.At(51.48, 0.01), 1385},
		{geo.At(-16.8, 179.9), geo.At(-16.8, -179.9), 21290},
		{geo.At(59.94, 30.32), geo.At(59.94, 30.32), 0},
		{geo.At(90, 0), geo.At(89.9, 50), 11119},
		{geo.At(10, 20), geo.At(-10, -160), 20_015_087},
	} {
		for _, scene := range []*model.Scene{model.NewScene(), classic()} {
			for _, heightM := range []float64{0, 30, 10_000} {
				d := examine(t, scene, hills, nodeAt(1, c.a, heightM), nodeAt(2, c.b, 0))
				near(t, "distance", d.DistanceM, c.distanceM, 1)
				if _, err := json.Marshal([]any{d.Profile, d.Terms, d.Profile.WorstPoint().ClearanceShare()}); err != nil || d.LossDB < 30 {
					t.Errorf("%v to %v: %.1f dB, %v", c.a, c.b, d.LossDB, err)
				}
			}
		}
	}
}

func TestLossIsTheSameBothWays(t *testing.T) {
	mast, hand := nodeAt(1, geo.At(36.5, -84.35), 30), nodeAt(2, geo.At(36.6, -84.2), 1.5)
	for _, scene := range []*model.Scene{model.NewScene(), classic()} {
		near(t, "loss", examine(t, scene, hills, mast, hand).LossDB, examine(t, scene, hills, hand, mast).LossDB, 0)
	}
}

func TestFloorsOfPresets(t *testing.T) {
	for preset, floorDB := range map[lora.Preset]float64{lora.LongTurbo: -17.5, lora.LongSlow: -20} {
		scene := model.NewScene().With(func(s *model.Scene) { s.Region, s.Radio.Preset = lora.US, model.Some(preset) })
		s := examine(t, scene, nil, nodeAt(1, home, 2), nodeAt(2, east(1000), 2)).Forward
		near(t, preset.String(), s.SNRDB-s.MarginDB, floorDB, 1e-9)
	}
}

func TestCompatibility(t *testing.T) {
	private, err := lora.NewKey([]byte("0123456789abcdef"))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		radio           model.Radio
		hears, decrypts bool
		why             string
	}{
		{model.Radio{CR: model.Some(8)}, true, true, ""},
		{model.Radio{Preset: model.Some(lora.MediumFast)}, false, false, "A uses SF11 at 250 kHz and B uses SF9"},
		{model.Radio{FrequencyMHz: model.Some(869.1)}, false, false, "A is on 869.525 MHz and B is on 869.1 MHz"},
		{model.Radio{Channels: []lora.Channel{{Key: private}}}, true, false, "keys for the channel “LongFast” differ"},
		{model.Radio{Channels: []lora.Channel{{Name: "Club", Key: private}}}, true, false, "does not have the channel “LongFast”"},
		{model.Radio{Channels: []lora.Channel{{Name: "Club", Key: private}, lora.DefaultChannel}}, true, true, ""},
	} {
		b := nodeAt(2, east(500), 10)
		b.Radio = c.radio
		d := examine(t, model.NewScene(), nil, nodeAt(1, home, 10), b)
		why := ""
		if err := Mismatch(&d.A.Station, &d.B.Station); err != nil {
			why = err.Error()
		}
		if d.Forward.Hears != c.hears || d.Forward.Decrypts != c.decrypts || !strings.Contains(why, c.why) || (why == "") != (c.why == "") {
			t.Errorf("%+v: %+v, %q", c.radio, d.Forward, why)
		}
		if d.Usable() != c.hears || (d.Forward.Probability() > 0) != c.hears {
			t.Errorf("%+v: usable %v", c.radio, d.Usable())
		}
	}
}

func TestPinsAndCoarsePositions(t *testing.T) {
	a, b := nodeAt(1, home, 2), nodeAt(2, east(40_000), 2)
	b.Source = &model.Source{Position: b.Position, UncertaintyM: 5800}
	d := examine(t, model.NewScene().WithPin(2, 1, model.Some(-7.5)), nil, a, b)
	if d.Reverse != (Signal{RSSIDBm: -121.5, SNRDB: -7.5, MarginDB: 10, Hears: true, Decrypts: true, Pinned: true}) || d.Forward.Pinned || !d.OneWay() || !d.Uncertain() {
		t.Errorf("%+v", d.Pair)
	}
	if Between(d.A.RaisedTo(9), d.B).Reverse.Pinned {
		t.Error("a pin holds at another height")
	}
}

func TestALinkNeedsTwoPlacedNodes(t *testing.T) {
	a := nodeAt(1, home, 2)
	for _, b := range []*model.Node{a, model.NewNode(2, "Lost")} {
		if _, err := Examine(model.NewScene(), nil, a, b); err == nil {
			t.Errorf("a link to %s", b.Label())
		}
	}
}

// The figures are the default model's over flat suburbs at 869 MHz, from a 30 m mast to 2 m.
func TestWithoutTerrainTheLossIsThatOfFlatLand(t *testing.T) {
	for distanceM, wantDB := range map[float64]float64{1000: 113.9, 3000: 128.9, 10_000: 141.3} {
		mast := geo.At(45, 5)
		d, err := Examine(model.NewScene(), nil, nodeAt(1, mast, 30), nodeAt(2, geo.Destination(mast, 0, distanceM), 2))
		if err != nil {
			t.Fatal(err)
		}
		if math.Abs(d.LossDB-wantDB) > 0.2 {
			t.Errorf("%.0f m: %.2f dB, want %.1f", distanceM, d.LossDB, wantDB)
		}
	}
}
