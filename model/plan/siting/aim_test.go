package siting

import (
	"math"
	"math/rand/v2"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
)

func TestAimBetweenEqualPeersIsTheBisector(t *testing.T) {
	ground := plain(midHills, 2000, level)
	for _, c := range []struct {
		bearings []float64
		wantDeg  float64
	}{{[]float64{123.4}, 123.4}, {[]float64{340, 30}, 5}, {[]float64{100, 110, 160}, 130}} {
		points := geo.Ring(midHills, 0, 1)
		for _, bearingDeg := range c.bearings {
			points = append(points, geo.Destination(midHills, bearingDeg, 400))
		}
		scene := sceneAt(points...)
		aim := must(FindAim(scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Yagi)}))(t)
		if math.Abs(aim.AzimuthDeg-c.wantDeg) > 0.5 {
			t.Errorf("%v: got %v°, want %v°", c.bearings, aim.AzimuthDeg, c.wantDeg)
		}
		turned := must(aim.Apply(scene))(t)
		if again := must(FindAim(turned, ground, AimRequest{Node: turned.Nodes[0], Peers: turned.Nodes[1:]}))(t); again.Turns() {
			t.Errorf("after %v° comes %v°", aim.AzimuthDeg, again.AzimuthDeg)
		}
	}
}

func TestAimIsAsGoodAsTryingEveryDegree(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 3 {
		scene := sceneAt(midHills, somewhere(random, midHills, 900), somewhere(random, midHills, 900), somewhere(random, midHills, 900))
		scene = scene.With(func(s *model.Scene) { s.LossOffsetDB = -40 }) // so that every link works
		aim := must(FindAim(scene, hills, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Moxon)}))(t)
		turned := must(aim.Apply(scene))(t)
		weakestDB := func(s *model.Scene) float64 {
			return min(linkDB(t, s, hills, "A", "B"), linkDB(t, s, hills, "A", "C"), linkDB(t, s, hills, "A", "D"))
		}
		_, promisedDB := Weakest(aim.Links)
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
	scene := sceneAt(midHills, geo.Destination(midHills, 0, 1000), geo.Destination(midHills, 180, 1000))
	scene.LossOffsetDB = linkDB(t, scene, nil, "A", "C") - 3
	r := AimRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:2]}
	_, err := FindAim(scene, nil, r)
	wantError(t, err, "same in every direction")
	r.Antenna = model.Some(model.Yagi)
	expect(t, must(FindAim(scene, nil, r))(t).Terrain == link.Missing, "the terrain to be missing")

	ground := plain(midHills, 2000, level)
	scene.LossOffsetDB += linkDB(t, scene, ground, "A", "C") - 3
	expect(t, must(FindAim(scene, ground, r))(t).Lost[0].B.Node.Name == "C", "the link with C to be lost")
}

func TestAimLeavesAnAntennaThatIsNearlyRight(t *testing.T) {
	ground := plain(midHills, 2000, level)
	for offDeg, turns := range map[float64]bool{5: false, 14: false, 16: true} { // 3 dB down at half the beamwidth
		scene := sceneAt(midHills, geo.Destination(midHills, 90, 1000))
		scene.Nodes[0].Antenna = model.Antenna{Kind: model.Yagi, AzimuthDeg: 90 + offDeg, BeamwidthDeg: model.Some(30.0)}
		if aim := must(FindAim(scene, ground, AimRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:]}))(t); aim.Turns() != turns || aim.AzimuthDeg != 90 {
			t.Errorf("%v° off: turns %v, to %v°", offDeg, aim.Turns(), aim.AzimuthDeg)
		}
	}
	scene := sceneAt(append(geo.Ring(midHills, 0, 1), geo.Ring(midHills, 300, 4)...)...)
	expect(t, must(FindAim(scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:], model.Some(model.Yagi)}))(t).GainDB < 0, "a Yagi to do worse in the middle of a ring")
	expect(t, must(FindAim(scene, ground, AimRequest{scene.Nodes[0], scene.Nodes[1:2], model.Some(model.Yagi)}))(t).Needless(), "a Yagi to be needless at 300 m")
}
