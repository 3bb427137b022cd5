package nearby

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func TestSpotWithNoPeersLosesNoLink(t *testing.T) {
	random, moves := rand.New(rand.NewPCG(2, 2)), 0
	for range 2 {
		home := Somewhere(random, MidHills, 4000)
		scene := SceneAt(append(geo.Ring(home, 0, 1), geo.Ring(Somewhere(random, home, 500), 1200, 5)...)...)
		spot := Must(Find(t.Context(), scene, Hills, Request{Node: scene.Nodes[0], RadiusM: 300}, nil))(t)
		moved := Must(spot.Apply(scene))(t)
		for _, peer := range scene.Nodes[1:] {
			if LinkDB(t, scene, Hills, "A", peer.Name) >= 0 && LinkDB(t, moved, Hills, "A", peer.Name) < 0 {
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
	scene, ground := SceneAt(MidHills, geo.Destination(MidHills, 90, 8000)), Plain(MidHills, 9000, Level)
	r := Request{Node: scene.Nodes[0], RadiusM: 20}
	if spot := Must(Find(t.Context(), scene, ground, r, nil))(t); spot.Moves() || slices.ContainsFunc(spot.Links, func(c siting.Change) bool { return c.MarginDB != c.BeforeDB }) {
		t.Errorf("on a plain it moves to %v", spot.To.At)
	}
	_, err := Find(t.Context(), WithAreas(scene, Square(model.NoGoArea, MidHills, 500)), ground, r, nil)
	WantError(t, err, "nowhere to move")
	_, err = Find(t.Context(), scene, nil, r, nil)
	WantError(t, err, "no terrain under A")
	_, err = Find(t.Context(), scene.Remove(102), ground, r, nil)
	WantError(t, err, "name the nodes")
	r.Peers = scene.Nodes[1:]
	_, err = Find(t.Context(), scene, Plain(MidHills, 3000, Level), r, nil)
	WantError(t, err, "terrain is missing between A and B")
}

func TestSpotStaysUnlessTheGainIsWorthIt(t *testing.T) {
	scene := SceneAt(MidHills, geo.Destination(MidHills, 90, 1000))
	ground := Plain(MidHills, 2000, Level)
	nowDB := LinkDB(t, scene, ground, "A", "B")
	for _, c := range []struct {
		marginDB, radiusM float64
		want              Worth
	}{{0, 50, TooSmall}, {0, 700, Worthwhile}, {25, 700, Needless}, {-60, 700, Hopeless}} {
		scene := scene.With(func(s *model.Scene) { s.LossOffsetDB = nowDB - c.marginDB })
		spot := Must(Find(t.Context(), scene, ground, Request{Node: scene.Nodes[0], Peers: scene.Nodes[1:], RadiusM: c.radiusM}, nil))(t)
		if spot.Worth != c.want || spot.Moves() != (c.want == Worthwhile) {
			t.Errorf("at %v dB within %v m: %v", c.marginDB, c.radiusM, spot.Worth)
		}
	}
}

func TestSpotSaysWhatRestsOnAnOpenSummit(t *testing.T) {
	scene := SceneAt(geo.Destination(MidHills, 0, 280), geo.Destination(MidHills, 0, 14_000))
	knoll := Plain(MidHills, 15_000, func(eastM, northM float64) float64 { return max(60-0.25*math.Hypot(eastM, northM), 0) })
	Expect(t, Must(Find(t.Context(), scene, knoll, Request{Node: scene.Nodes[0], RadiusM: 300}, nil))(t).SummitDB >= 1, "part of the gain to rest on the summit")
}

func TestAMoveIsJudgedByWhatItWins(t *testing.T) {
	change := func(beforeDB, afterDB float64) siting.Change {
		return siting.Change{Leg: siting.Leg{MarginDB: afterDB}, BeforeDB: beforeDB}
	}
	if got := judgeMove(3.7, []siting.Change{change(-1, 30), change(-1, -1), change(-1, -1)}, false); got != Worthwhile {
		t.Errorf("a first solid link is %v", got)
	}
	if got := judgeMove(25, []siting.Change{change(-58, -33), change(2, 9)}, true); got != Hopeless {
		t.Errorf("a move for a named peer that stays far out of reach is %v", got)
	}
}

func TestSpotsAreSteadyAndWithinADecibelOfBruteForce(t *testing.T) {
	for _, c := range Terrains {
		t.Run(c.Name, func(t *testing.T) {
			ground, random := c.Ground(t), rand.New(rand.NewPCG(5, 9))
			for range 2 {
				home := Somewhere(random, c.Centre, 4000)
				scene := c.Scene(home, Somewhere(random, home, 3000), Somewhere(random, home, 3000))
				// The node must leave its place, so that the best is proposed whatever it gains.
				scene = WithAreas(scene, Square(model.NoGoArea, home, 4))
				spot := Must(Find(t.Context(), scene, ground, Request{Node: scene.Nodes[0], Peers: scene.Nodes[1:], RadiusM: 300}, nil))(t)
				moved := Must(spot.Apply(scene))(t)
				hereDB := min(LinkDB(t, moved, ground, "A", "B"), LinkDB(t, moved, ground, "A", "C"))
				worstDB, saidDB := WorstNearDB(t, moved, ground, "A", "B", "C"), spot.Footing.Near.MarginDB
				Expect(t, hereDB == spot.Footing.Here.MarginDB && geo.DistanceM(home, spot.To.At) <= 300, "what was promised, within the radius")
				if hereDB-worstDB > 6 || worstDB < saidDB-1 || worstDB > saidDB+2 {
					t.Errorf("%v has %.1f dB, and %.1f within 15 m, where %.1f was promised", spot.To.At, hereDB, worstDB, saidDB)
				}
				checkNoneBetter(t, spot, saidDB+1)
			}
		})
	}
}

// checkNoneBetter tries a lattice of 11 m for a steady place with a margin at worst.
func checkNoneBetter(t *testing.T, spot *Spot, toBeatDB float64) {
	t.Helper()
	var tracer link.Tracer
	weakestDB := func(at orb.Point) float64 {
		trial := GenericAt(spot.From.Scene(), spot.From.Ground(), at, 2)
		return min(tracer.MarginDB(trial, spot.Peers[0]), tracer.MarginDB(trial, spot.Peers[1]))
	}
	for _, p := range Lattice(geo.Pad(spot.From.At.Bound(), 300), 0.0001) {
		hereDB := weakestDB(p)
		if hereDB <= toBeatDB || geo.DistanceM(spot.From.At, p) > 300 {
			continue
		}
		worstDB := hereDB
		for _, at := range slices.Concat(geo.Ring(p, 15, 24), geo.Ring(p, 8, 12)) {
			worstDB = min(worstDB, weakestDB(at))
		}
		if worstDB > toBeatDB && hereDB-worstDB <= 5 {
			t.Fatalf("%v has %.2f dB at worst, and the search found %.2f", p, worstDB, spot.Footing.Near.MarginDB)
		}
	}
}

func TestANodeInANoGoAreaGetsTheBestAllowedSpotAndItsCost(t *testing.T) {
	knoll := Plain(MidHills, 9000, func(eastM, northM float64) float64 { return max(80-0.2*math.Hypot(eastM, northM), 0) })
	for _, sideM := range []float64{400, 1000} { // the second leaves nothing within the usual radius
		noGo := Square(model.NoGoArea, MidHills, sideM)
		scene := WithAreas(SceneAt(MidHills, geo.Destination(MidHills, 90, 8000)), noGo)
		spot := Must(Find(t.Context(), scene, knoll, Request{Node: scene.Nodes[0], RadiusM: DefaultRadiusM, Widen: true}, nil))(t)
		costDB := LinkDB(t, scene, knoll, "A", "B") - LinkDB(t, Must(spot.Apply(scene))(t), knoll, "A", "B")
		if spot.Worth != Required || area.Contains(noGo, spot.To.At) || costDB <= 0 || math.Abs(spot.GainDB+costDB) > 0.1 {
			t.Errorf("%v to %v, gaining %.1f dB where the link loses %.1f", spot.Worth, spot.To.At, spot.GainDB, costDB)
		}
	}
}

func TestASpotCountsAllOfManyNeighbours(t *testing.T) {
	scene := SceneAt(append([]orb.Point{MidHills}, geo.Ring(MidHills, 500, 90)...)...)
	spot := Must(Find(t.Context(), scene, Plain(MidHills, 2000, Level), Request{Node: scene.Nodes[0], RadiusM: 20}, nil))(t)
	if before, after := siting.Having(spot.Links, 0); before != 90 || after != 90 {
		t.Errorf("%d links before and %d after, of 90", before, after)
	}
}
