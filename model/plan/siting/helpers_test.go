package siting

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
	"meshplan/storage/elevation"
	"meshplan/storage/refdata"
)

var (
	hills    = terrain.New(terrain.Demo())
	midHills = geo.At(36.59, -84.245)
)

// srtm returns the ground of one reference tile.
func srtm(tb testing.TB, name string) *terrain.Map {
	tb.Helper()
	store := must(elevation.Open(tb.TempDir()))(tb)
	must(store.Add(tb.Context(), []string{refdata.Path(tb, "terrain/srtm/"+name)}, nil))(tb)
	return must(store.Map(nil))(tb)
}

func must[T any](value T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return value
	}
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want an error that holds %q", err, cause)
	}
}

func expect(t *testing.T, holds bool, what string) {
	t.Helper()
	if !holds {
		t.Error("want " + what)
	}
}

// sceneAt returns a scene with nodes A, B, … at these points, 2 m up.
func sceneAt(points ...orb.Point) *model.Scene {
	return model.NewScene().With(func(s *model.Scene) {
		for i, p := range points {
			n := model.NewNode(model.NodeID(101+i), string(rune('A'+i)))
			n.Position = model.Some(p)
			s.Nodes = append(s.Nodes, n)
		}
	})
}

func somewhere(random *rand.Rand, centre orb.Point, withinM float64) orb.Point {
	return geo.Destination(centre, 360*random.Float64(), withinM*math.Sqrt(random.Float64()))
}

func square(purpose model.AreaPurpose, centre orb.Point, sideM float64) model.Area {
	return model.Area{Purpose: purpose, Outline: geo.Pad(centre.Bound(), sideM/2).ToRing()[:4]}
}

func withAreas(scene *model.Scene, areas ...model.Area) *model.Scene {
	return scene.With(func(s *model.Scene) { s.Areas = areas })
}

// lattice lists the points of a box at multiples of a step.
func lattice(box orb.Bound, stepDeg float64) (points []orb.Point) {
	for y := math.Ceil(box.Bottom() / stepDeg); y*stepDeg <= box.Top(); y++ {
		for x := math.Ceil(box.Left() / stepDeg); x*stepDeg <= box.Right(); x++ {
			points = append(points, geo.At(y*stepDeg, x*stepDeg))
		}
	}
	return points
}

// genericAt is a generic node made as a user would make it, not as a search does.
func genericAt(scene *model.Scene, ground *terrain.Map, at orb.Point, heightM float64) *link.Site {
	n := model.NewNode(999, "Trial")
	n.Position, n.HeightM = model.Some(at), heightM
	return link.NewSite(scene, ground, n)
}

// linkDB is the margin that the link between two nodes of a scene shows.
func linkDB(tb testing.TB, scene *model.Scene, ground *terrain.Map, a, b string) float64 {
	tb.Helper()
	return must(link.Examine(scene, ground, must(scene.Find(a))(tb), must(scene.Find(b))(tb)))(tb).Weaker().MarginDB
}

// plain is level ground around a point, with whatever a function of metres east and north adds to it.
func plain(centre orb.Point, radiusM float64, riseM func(eastM, northM float64) float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(centre.Bound(), radiusM), 100, func(p orb.Point) float64 {
		eastM := geo.WrapLon(p.Lon()-centre.Lon()) * geo.MetresPerDegree * math.Cos(centre.Lat()*math.Pi/180)
		return 100 + riseM(eastM, (p.Lat()-centre.Lat())*geo.MetresPerDegree)
	})
}

func level(_, _ float64) float64 { return 0 }
