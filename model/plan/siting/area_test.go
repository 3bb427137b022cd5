package siting

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
)

func TestPaintAgreesWithContainsEvenAcrossTheAntimeridian(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, centre := range []orb.Point{midHills, geo.At(-16.8, 180), geo.At(51.5, 0)} {
		var outline []orb.Point
		for range 9 { // it crosses itself, as a careless drawing does
			outline = append(outline, somewhere(random, centre, 5000))
		}
		area, grid := newPolygon(outline), coverage.NewGrid(geo.Pad(centre.Bound(), 4000), 150)
		painted := make([]bool, grid.Len())
		if area.paint(grid, painted, true) == 0 {
			t.Errorf("%v: nothing is inside", centre)
		}
		for i, inside := range painted {
			if at := grid.Centre(cellAt(grid, i)); inside != area.contains(at) {
				t.Fatalf("%v is painted %v", at, inside)
			}
		}
		if gotKm2 := AreaKm2(model.Area{Outline: ring(centre, 1000, 360)}); math.Abs(gotKm2-math.Pi) > 0.001 {
			t.Errorf("a circle of 1 km around %v has %.4f km²", centre, gotKm2)
		}
	}
}

func TestEditingAreasLeavesTheOldSceneAlone(t *testing.T) {
	one := must(PutArea(sceneAt(), 0, square(model.CoverArea, midHills, 100)))(t)
	two := must(PutArea(one, 1, square(model.NoGoArea, midHills, 50)))(t)
	changed := must(PutArea(two, 0, model.Area{Name: " Roof ", Purpose: model.PermittedArea, Outline: []orb.Point{midHills}}))(t)
	if len(one.Areas) != 1 || two.Areas[0].Name != "Area 1" || two.Areas[1].Name != "Area 2" || must(FindArea(changed, "roof"))(t) != 0 {
		t.Errorf("got %v, %v and %v", one.Areas, two.Areas, changed.Areas)
	}
	if left := RemoveAreas(two, 0).Areas; len(left) != 1 || left[0].Name != "Area 2" || two.Areas[0].Name != "Area 1" {
		t.Errorf("removing the first leaves %v", left)
	}
	_, err := PutArea(one, 1, model.Area{Outline: []orb.Point{midHills}})
	wantError(t, err, "three corners")
	_, err = PutArea(one, 1, model.Area{Outline: []orb.Point{{1, 1}, {2, 2}, {3, 3}}})
	wantError(t, err, "enclose no ground")
}
