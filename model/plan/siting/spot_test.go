package siting

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
)

func TestSpotIsWithinADecibelOfBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 9))
	for range 3 {
		home := somewhere(random, midHills, 5000)
		scene := sceneAt(home, somewhere(random, home, 4000), somewhere(random, home, 4000))
		spot := must(FindSpot(t.Context(), scene, hills, SpotRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:], RadiusM: 300}, nil))(t)
		moved := must(spot.Apply(scene))(t)
		gotDB := min(linkDB(t, moved, hills, "A", "B"), linkDB(t, moved, hills, "A", "C"))
		if _, promisedDB := Weakest(spot.Links); gotDB != promisedDB || geo.DistanceM(home, moved.Nodes[0].Position.Value) > 300 {
			t.Errorf("%.2f dB was promised, but the weakest link then has %.2f", promisedDB, gotDB)
		}
		var tracer link.Tracer
		_, gotDB = Weakest(changes(spot.From, spot.Best, spot.Peers))
		for _, p := range lattice(geo.Pad(home.Bound(), 300), 0.0001) {
			trial := genericAt(scene, hills, p, 2)
			if bruteDB := min(tracer.MarginDB(trial, spot.Links[0].B), tracer.MarginDB(trial, spot.Links[1].B)); bruteDB > gotDB+1 && geo.DistanceM(home, p) <= 300 {
				t.Fatalf("found %.2f dB, and %v has %.2f", gotDB, p, bruteDB)
			}
		}
	}
}

func TestSpotWithNoPeersLosesNoLink(t *testing.T) {
	random, moves := rand.New(rand.NewPCG(2, 2)), 0
	for range 2 {
		home := somewhere(random, midHills, 4000)
		scene := sceneAt(append(geo.Ring(home, 0, 1), geo.Ring(somewhere(random, home, 500), 1200, 5)...)...)
		spot := must(FindSpot(t.Context(), scene, hills, SpotRequest{Node: scene.Nodes[0], RadiusM: 300}, nil))(t)
		moved := must(spot.Apply(scene))(t)
		for _, peer := range scene.Nodes[1:] {
			if linkDB(t, scene, hills, "A", peer.Name) >= 0 && linkDB(t, moved, hills, "A", peer.Name) < 0 {
				t.Errorf("the move loses %s", peer.Name)
			}
		}
		if spot.Moves() {
			moves++
		}
	}
	if moves == 0 {
		t.Error("no node was moved")
	}
}

func TestSpotLeavesWellAloneAndRefusesTheImpossible(t *testing.T) {
	scene, ground := sceneAt(midHills, geo.Destination(midHills, 90, 8000)), plain(midHills, 9000, level)
	r := SpotRequest{Node: scene.Nodes[0], RadiusM: 20}
	if spot := must(FindSpot(t.Context(), scene, ground, r, nil))(t); spot.Moves() || slices.ContainsFunc(spot.Links, func(c Change) bool { return c.MarginDB != c.BeforeDB }) {
		t.Errorf("on a plain it moves to %v", spot.To.At)
	}
	_, err := FindSpot(t.Context(), withAreas(scene, square(model.NoGoArea, midHills, 500)), ground, r, nil)
	wantError(t, err, "nowhere to move")
	_, err = FindSpot(t.Context(), scene, nil, r, nil)
	wantError(t, err, "no terrain under A")
	_, err = FindSpot(t.Context(), scene.Remove(102), ground, r, nil)
	wantError(t, err, "name the nodes")
	r.Peers = scene.Nodes[1:]
	_, err = FindSpot(t.Context(), scene, plain(midHills, 3000, level), r, nil)
	wantError(t, err, "terrain is missing between A and B")
}

func TestSpotStaysUnlessTheGainIsWorthIt(t *testing.T) {
	scene := sceneAt(midHills, geo.Destination(midHills, 90, 1000))
	ground := plain(midHills, 2000, level)
	nowDB := linkDB(t, scene, ground, "A", "B")
	for _, c := range []struct {
		marginDB, radiusM float64
		want              Worth
	}{{0, 50, TooSmall}, {0, 700, Worthwhile}, {25, 700, Needless}, {-60, 700, Hopeless}} {
		scene := scene.With(func(s *model.Scene) { s.LossOffsetDB = nowDB - c.marginDB })
		spot := must(FindSpot(t.Context(), scene, ground, SpotRequest{Node: scene.Nodes[0], Peers: scene.Nodes[1:], RadiusM: c.radiusM}, nil))(t)
		if spot.Worth != c.want || spot.Moves() != (c.want == Worthwhile) {
			t.Errorf("at %v dB within %v m: %v", c.marginDB, c.radiusM, spot.Worth)
		}
	}
}

func TestAGainOnEveryLinkReadsAsItself(t *testing.T) {
	links := []Change{{BeforeDB: 30}, {BeforeDB: 2}, {BeforeDB: -8}, {BeforeDB: -70}}
	for _, gainDB := range []float64{-12.5, 0, 0.6, 25.3} {
		var after odds
		for _, c := range links {
			after.add(c.BeforeDB + gainDB)
		}
		if gotDB := newGainScale(links).gainDB(after); math.Abs(gotDB-gainDB) > 0.05 {
			t.Errorf("%v dB reads as %.2f", gainDB, gotDB)
		}
	}
}

func TestSpotSaysWhatRestsOnAnOpenSummit(t *testing.T) {
	scene := sceneAt(geo.Destination(midHills, 0, 280), geo.Destination(midHills, 0, 14_000))
	knoll := plain(midHills, 15_000, func(eastM, northM float64) float64 { return max(60-0.25*math.Hypot(eastM, northM), 0) })
	expect(t, must(FindSpot(t.Context(), scene, knoll, SpotRequest{Node: scene.Nodes[0], RadiusM: 300}, nil))(t).SummitDB >= 1, "part of the gain to rest on the summit")
}

func TestAMoveIsJudgedByWhatItWins(t *testing.T) {
	change := func(beforeDB, afterDB float64) Change { return Change{Leg{MarginDB: afterDB}, beforeDB} }
	if got := judgeMove(3.7, []Change{change(-1, 30), change(-1, -1), change(-1, -1)}, false); got != Worthwhile {
		t.Errorf("a first solid link is %v", got)
	}
	if got := judgeMove(25, []Change{change(-58, -33), change(2, 9)}, true); got != Hopeless {
		t.Errorf("a move for a named peer that stays far out of reach is %v", got)
	}
}
