package area

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
)

var centres = []orb.Point{geo.At(36.59, -84.245), geo.At(-16.8, 180), geo.At(51.5, 0)}

func somewhere(random *rand.Rand, centre orb.Point, withinM float64) orb.Point {
	return geo.Destination(centre, 360*random.Float64(), withinM*math.Sqrt(random.Float64()))
}

func TestPaintAgreesWithContainsEvenAcrossTheAntimeridian(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, centre := range centres {
		var outline []orb.Point
		for range 9 { // it crosses itself, as a careless drawing does
			outline = append(outline, somewhere(random, centre, 5000))
		}
		polygon, grid := NewPolygon(outline), coverage.NewGrid(geo.Pad(centre.Bound(), 4000), 150)
		painted := make([]bool, grid.Len())
		if polygon.Paint(grid, painted, true) == 0 {
			t.Errorf("%v: nothing is inside", centre)
		}
		for i, inside := range painted {
			at := grid.Centre(grid.Rect.Min.Add(image.Pt(i%grid.Rect.Dx(), i/grid.Rect.Dx())))
			if inside != polygon.Contains(at) {
				t.Fatalf("%v is painted %v", at, inside)
			}
		}
		if gotKm2 := Km2(model.Area{Outline: geo.Ring(centre, 1000, 360)}); math.Abs(gotKm2-math.Pi) > 0.001 {
			t.Errorf("a circle of 1 km around %v has %.4f km²", centre, gotKm2)
		}
	}
}

func TestASetFindsWhatAskingEveryPolygonFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, centre := range centres {
		var polygons []Polygon
		for range 300 {
			polygons = append(polygons, NewPolygon(geo.Ring(somewhere(random, centre, 5000), 400*random.Float64(), 5)))
		}
		set, inside := NewSet(polygons), 0
		for range 1000 {
			at := somewhere(random, centre, 5500)
			index, found := set.Find(at)
			want := slices.ContainsFunc(polygons, func(p Polygon) bool { return p.Contains(at) })
			if found != want || found && !polygons[index].Contains(at) {
				t.Fatalf("%v: found %v, want %v", at, found, want)
			}
			if found {
				inside++
			}
		}
		if inside < 100 || inside > 900 {
			t.Errorf("%d of 1000 points are inside, which tests only one outcome", inside)
		}
	}
}

func TestEditingAreasLeavesTheOldSceneAlone(t *testing.T) {
	put := func(scene *model.Scene, index int, a model.Area) *model.Scene {
		t.Helper()
		scene, err := Put(scene, index, a)
		if err != nil {
			t.Fatal(err)
		}
		return scene
	}
	one := put(model.NewScene(), 0, model.Area{Outline: geo.Ring(centres[0], 100, 4)})
	two := put(one, 1, model.Area{Purpose: model.NoGoArea, Outline: geo.Ring(centres[0], 50, 4)})
	changed := put(two, 1, model.Area{Name: " Roof ", Purpose: model.PermittedArea, Outline: centres[:1]})
	if index, _ := Find(changed, "roof"); len(one.Areas) != 1 || two.Areas[1].Name != "Area 2" || index != 1 {
		t.Errorf("got %v, %v and %v", one.Areas, two.Areas, changed.Areas)
	}
	if left := Remove(two, 0).Areas; len(left) != 1 || left[0].Name != "Area 2" || two.Areas[0].Name != "Area 1" {
		t.Errorf("removing the first leaves %v", left)
	}
	if twins := put(two, 2, two.Areas[0]); Key(twins, 1) != "Area 2" || Key(twins, 2) != "3" {
		t.Errorf("the keys are %q and %q", Key(twins, 1), Key(twins, 2))
	}
	for cause, outline := range map[string][]orb.Point{"three corners": centres[:1], "enclose no ground": {{1, 1}, {2, 2}, {3, 3}}} {
		if _, err := Put(one, 1, model.Area{Outline: outline}); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
