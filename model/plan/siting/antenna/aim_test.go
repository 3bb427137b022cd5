package antenna

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func TestAimBetweenEqualPeersIsTheBisector(t *testing.T) {
	ground := Plain(MidHills, 2000, Level)
	for _, c := range []struct {
		bearings []float64
		wantDeg  float64
	}{{[]float64{123.4}, 123.4}, {[]float64{340, 30}, 5}, {[]float64{100, 110, 160}, 130}} {
		points := geo.Ring(MidHills, 0, 1)
		for _, bearingDeg := range c.bearings {
			points = append(points, geo.Destination(MidHills, bearingDeg, 400))
		}
		scene := SceneAt(points...)
		aim := Must(FindAim(t.Context(), scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Yagi)}))(t)
		if math.Abs(aim.AzimuthDeg-c.wantDeg) > 0.5 {
			t.Errorf("%v: got %v°, want %v°", c.bearings, aim.AzimuthDeg, c.wantDeg)
		}
		turned := Must(aim.Apply(scene))(t)
		if again := Must(FindAim(t.Context(), turned, ground, AimRequest{Node: turned.Nodes[0], Peers: turned.Nodes[1:]}))(t); again.Turns() {
			t.Errorf("after %v° comes %v°", aim.AzimuthDeg, again.AzimuthDeg)
		}
	}
}

func TestAimIsAsGoodAsTryingEveryDegree(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 3 {
		scene := SceneAt(MidHills, Somewhere(random, MidHills, 900), Somewhere(random, MidHills, 900), Somewhere(random, MidHills, 900))
		scene = scene.With(func(s *model.Scene) { s.LossOffsetDB = -40 }) // so that every link works
		aim := Must(FindAim(t.Context(), scene, Hills, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Moxon)}))(t)
		turned := Must(aim.Apply(scene))(t)
		weakestDB := func(s *model.Scene) float64 {
			return min(LinkDB(t, s, Hills, "A", "B"), LinkDB(t, s, Hills, "A", "C"), LinkDB(t, s, Hills, "A", "D"))
		}
		_, promisedDB := siting.Weakest(aim.Links)
		if gotDB := weakestDB(turned); gotDB != promisedDB {
			t.Errorf("%.2f dB was promised, but the weakest link then has %.2f dB", promisedDB, gotDB)
		}
		for deg := range 360 {
			if bruteDB := weakestDB(turned.Update([]model.NodeID{101}, func(n *model.Node) { n.Antenna.AzimuthDeg = float64(deg) })); bruteDB > promisedDB+1e-9 {
				t.Fatalf("%.2f dB was promised, but %d° gives %.2f dB", promisedDB, deg, bruteDB)
			}
		}
	}
}

func TestAimWarnsOfTheLinkBehindIt(t *testing.T) {
	scene := SceneAt(MidHills, geo.Destination(MidHills, 0, 1000), geo.Destination(MidHills, 180, 1000))
	scene.LossOffsetDB = LinkDB(t, scene, nil, "A", "C") - 3
	r := AimRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:2]}
	_, err := FindAim(t.Context(), scene, nil, r)
	WantError(t, err, "same in every direction")
	r.Antenna = model.Some(model.Yagi)
	Expect(t, Must(FindAim(t.Context(), scene, nil, r))(t).Terrain == link.Missing, "the terrain to be missing")

	ground := Plain(MidHills, 2000, Level)
	scene.LossOffsetDB += LinkDB(t, scene, ground, "A", "C") - 3
	Expect(t, Must(FindAim(t.Context(), scene, ground, r))(t).Lost[0].B.Node.Name == "C", "the link with C to be lost")
}

func TestAimLeavesAnAntennaThatIsNearlyRight(t *testing.T) {
	ground := Plain(MidHills, 2000, Level)
	for offDeg, turns := range map[float64]bool{5: false, 14: false, 16: true} { // 3 dB down at half the beamwidth
		scene := SceneAt(MidHills, geo.Destination(MidHills, 90, 1000))
		scene.Nodes[0].Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: 90 + offDeg, BeamwidthDeg: model.Some(30.0)}
		if aim := Must(FindAim(t.Context(), scene, ground, AimRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:]}))(t); aim.Turns() != turns || aim.AzimuthDeg != 90 {
			t.Errorf("%v° off: turns %v, to %v°", offDeg, aim.Turns(), aim.AzimuthDeg)
		}
	}
	scene := SceneAt(append(geo.Ring(MidHills, 0, 1), geo.Ring(MidHills, 300, 4)...)...)
	Expect(t, Must(FindAim(t.Context(), scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Yagi)}))(t).GainDB < 0, "a Yagi to do worse in the middle of a ring")
	Expect(t, Must(FindAim(t.Context(), scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:2], model.Some(model.Yagi)}))(t).Needless(), "a Yagi to be needless at 300 m")
}

// The forty strongest neighbours are to the north, and three times as many that need the beam more are to the south.
func TestAimCountsEveryNeighbour(t *testing.T) {
	points := slices.Concat([]orb.Point{MidHills},
		geo.Ring(geo.Destination(MidHills, 0, 2000), 100, 40), geo.Ring(geo.Destination(MidHills, 180, 2400), 100, 120))
	scene, ground := SceneAt(points...), Plain(MidHills, 4000, Level)
	scene.LossOffsetDB = LinkDB(t, scene, ground, "A", "B") - 7
	aim := Must(FindAim(t.Context(), scene, ground, AimRequest{Node: scene.Nodes[0], Antenna: model.Some(model.Yagi)}))(t)
	working, _ := siting.Having(aim.Links, 0)
	_, solid := siting.Having(aim.Links, link.SolidDB)
	if math.Abs(aim.AzimuthDeg-180) > 3 || working != 160 || solid != 120 {
		t.Errorf("%v° makes %d links solid, of %d that work now", aim.AzimuthDeg, solid, working)
	}
}

func TestAimStaysOnTheOpenSide(t *testing.T) {
	for bearingDeg, wantDeg := range map[float64]float64{200: 200, 70: 90, 300: 270} {
		scene := SceneAt(MidHills, geo.Destination(MidHills, bearingDeg, 400))
		scene = scene.Update(model.IDs(scene.Nodes[:1]), func(n *model.Node) { n.FacingDeg = model.Some(180.0) })
		request := AimRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:], Antenna: model.Some(model.Yagi)}
		aim := Must(FindAim(t.Context(), scene, Plain(MidHills, 2000, Level), request))(t)
		if aim.AzimuthDeg != wantDeg {
			t.Errorf("from a south balcony to a peer at %v°: got %v°, want %v°", bearingDeg, aim.AzimuthDeg, wantDeg)
		}
	}
}
