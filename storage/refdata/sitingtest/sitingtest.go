// Package sitingtest is the grounds, scenes and checks that the tests of the siting searches share.
package sitingtest

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

// The demo's ground, its middle, and two nodes there that cannot hear each other.
var (
	Hills    = terrain.New(terrain.Demo())
	MidHills = geo.At(36.59, -84.245)
	FarApart = SceneAt(geo.At(36.55, -84.29), geo.At(36.61, -84.21))
)

// Must fails a test on an error, and else gives the value.
func Must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

// WantError checks that an error names its cause.
func WantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error that holds %q", err, cause)
	}
}

// Expect checks one fact.
func Expect(t *testing.T, holds bool, what string) {
	t.Helper()
	if !holds {
		t.Error("want " + what)
	}
}

// SceneAt returns a scene with nodes A, B, … at these points, 2 m up.
func SceneAt(points ...orb.Point) *model.Scene {
	return model.NewScene().With(func(s *model.Scene) {
		for i, p := range points {
			n := model.NewNode(model.NodeID(101+i), string(rune('A'+i)))
			n.Position = model.Some(p)
			s.Nodes = append(s.Nodes, n)
		}
	})
}

// EastBy is the place so many kilometres east of MidHills.
func EastBy(km float64) orb.Point { return geo.Destination(MidHills, 90, 1000*km) }

// Line returns a scene with nodes A, B, … so many kilometres east of MidHills, in which a link reaches about 1.7 km.
func Line(kms ...float64) *model.Scene {
	var points []orb.Point
	for _, km := range kms {
		points = append(points, EastBy(km))
	}
	return SceneAt(points...).With(func(s *model.Scene) {
		s.Model, s.Exponent, s.ReferenceLossDB = model.ClassicModel, model.Some(6.0), model.Some(-36.0)
	})
}

// Somewhere is a random point of a disc.
func Somewhere(random *rand.Rand, centre orb.Point, withinM float64) orb.Point {
	return geo.Destination(centre, 360*random.Float64(), withinM*math.Sqrt(random.Float64()))
}

// Square is an area around a point.
func Square(purpose model.AreaPurpose, centre orb.Point, sideM float64) model.Area {
	return model.Area{Purpose: purpose, Outline: geo.Pad(centre.Bound(), sideM/2).ToRing()[:4]}
}

// WithAreas returns a scene with these areas alone.
func WithAreas(scene *model.Scene, areas ...model.Area) *model.Scene {
	return scene.With(func(s *model.Scene) { s.Areas = areas })
}

// Lattice lists the points of a box at multiples of a step.
func Lattice(box orb.Bound, stepDeg float64) (points []orb.Point) {
	for y := math.Ceil(box.Bottom() / stepDeg); y*stepDeg <= box.Top(); y++ {
		for x := math.Ceil(box.Left() / stepDeg); x*stepDeg <= box.Right(); x++ {
			points = append(points, geo.At(y*stepDeg, x*stepDeg))
		}
	}
	return points
}

// GenericAt is a generic node made as a user would make it, not as a search does.
func GenericAt(scene *model.Scene, ground *terrain.Map, at orb.Point, heightM float64) *link.Site {
	n := model.NewNode(999, "Trial")
	n.Position, n.HeightM = model.Some(at), heightM
	return link.NewSite(scene, ground, n)
}

// LinkDB is the margin that the link between two nodes of a scene shows.
func LinkDB(tb testing.TB, scene *model.Scene, ground *terrain.Map, a, b string) float64 {
	tb.Helper()
	return Must(link.Examine(scene, ground, Must(scene.Find(a))(tb), Must(scene.Find(b))(tb)))(tb).Weaker().MarginDB
}

// Plain is level ground around a point, with whatever a function of metres east and north adds to it.
func Plain(centre orb.Point, radiusM float64, riseM func(eastM, northM float64) float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(centre.Bound(), radiusM), 100, func(p orb.Point) float64 {
		eastM := geo.WrapLon(p.Lon()-centre.Lon()) * geo.MetresPerDegree * math.Cos(centre.Lat()*math.Pi/180)
		return 100 + riseM(eastM, (p.Lat()-centre.Lat())*geo.MetresPerDegree)
	})
}

// Level adds nothing to a Plain.
func Level(_, _ float64) float64 { return 0 }

// WorstNearDB moves a node of a scene, as a user would, to points all over the circle in which a site is judged. It
// returns the least margin of its links with some other nodes.
func WorstNearDB(tb testing.TB, scene *model.Scene, ground *terrain.Map, name string, others ...string) float64 {
	tb.Helper()
	const points, goldenDeg = 60, 137.508 // a sunflower's spiral, which shares no point with a search's rings
	n, worstDB := Must(scene.Find(name))(tb), math.Inf(1)
	for i := range points {
		at := geo.Destination(n.Position.Value, goldenDeg*float64(i), 15*math.Sqrt(float64(i)/(points-1)))
		moved := scene.Update([]model.NodeID{n.ID}, func(n *model.Node) { n.Position.Value = at })
		for _, other := range others {
			worstDB = min(worstDB, LinkDB(tb, moved, ground, name, other))
		}
	}
	return worstDB
}

// Terrain is a real ground with a point in it.
type Terrain struct {
	Name        string
	Ground      func(testing.TB) *terrain.Map // skips the test if it is not there
	Centre      orb.Point
	Environment model.Environment
}

// Scene returns SceneAt in the terrain's environment.
func (t Terrain) Scene(points ...orb.Point) *model.Scene {
	return SceneAt(points...).With(func(s *model.Scene) { s.Environment = t.Environment })
}

func tile(name string) func(testing.TB) *terrain.Map {
	return func(tb testing.TB) *terrain.Map { return refground.SRTM(tb, name) }
}

func demoHills(testing.TB) *terrain.Map { return Hills }

// Terrains is hills, mountains and an upland, in every kind of environment.
var Terrains = []Terrain{
	{Name: "Tennessee", Ground: demoHills, Centre: MidHills, Environment: model.Suburban},
	{Name: "Tennessee, dense", Ground: demoHills, Centre: geo.At(36.55, -84.2), Environment: model.DenseUrban},
	{Name: "White Mountains", Ground: tile("N44W072.hgt"), Centre: geo.At(44.3, -71.4), Environment: model.Open},
	{Name: "Franconia", Ground: tile("N49E011.hgt.zip"), Centre: geo.At(49.78, 11.25), Environment: model.Urban},
}
