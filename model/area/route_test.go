package area

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"meshplan/model"
	"meshplan/model/geo"
)

func TestPaceKeepsBothEndsAndEvenSteps(t *testing.T) {
	// A degree of the equator and of a meridian are each 111,194.9 m, and the first side crosses the antimeridian.
	route := model.Area{Purpose: model.Route, Outline: []orb.Point{{179.5, 0}, {-179.5, 0}, {-179.5, 0}, {-179.5, 1}}}
	if got := LengthM(route); math.Abs(got-222_389.9) > 0.1 {
		t.Errorf("the length is %v", got)
	}
	points := Pace(route, 56_000)
	want := []orb.Point{{179.5, 0}, {180, 0}, {-179.5, 0}, {-179.5, 0.5}, {-179.5, 1}}
	if len(points) != len(want) {
		t.Fatalf("got %v", points)
	}
	for i := range want {
		if geo.DistanceM(points[i], want[i]) > 0.01 {
			t.Errorf("point %d is %v, not %v", i, points[i], want[i])
		}
	}
}

// wander is a walk at the equator in steps of a metre, where degrees are the same length both ways.
func wander(random *rand.Rand, points int, turn float64) []orb.Point {
	track, heading := []orb.Point{{30, 0}}, 0.0
	for len(track) < points {
		heading += turn * random.NormFloat64()
		last := track[len(track)-1]
		track = append(track, orb.Point{last[0] + math.Cos(heading)/geo.MetresPerDegree, last[1] + math.Sin(heading)/geo.MetresPerDegree})
	}
	return track
}

func TestASimplifiedTrackStaysNearEveryPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		track := wander(random, 2+random.IntN(2000), random.Float64())
		route, withinM := Simplify(track)
		if route[0] != track[0] || route[len(route)-1] != track[len(track)-1] {
			t.Fatal("an end has moved")
		}
		for _, p := range track {
			if offM := planar.DistanceFrom(orb.LineString(route), p) * geo.MetresPerDegree; offM > withinM+0.01 {
				t.Fatalf("a point is %.2f m from the route, which claims %v", offM, withinM)
			}
		}
	}
}

func TestAMillionPointsAreSimplifiedOrRefused(t *testing.T) {
	const million = 1_000_000
	route, _ := Simplify(wander(rand.New(rand.NewPCG(3, 4)), million, 0.2))
	if err := CheckRoute(model.Area{Purpose: model.Route, Outline: route}); err != nil {
		t.Error(err)
	}
	zigzag := make([]orb.Point, 2*MaxRoutePoints)
	for i := range zigzag {
		zigzag[i] = orb.Point{30 + float64(i)*1e-5, float64(i%2) * 1e-3}
	}
	route, _ = Simplify(zigzag)
	if CheckRoute(model.Area{Purpose: model.Route, Outline: route}) == nil {
		t.Error("a track whose every point matters was taken")
	}
}
