package link

import (
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

func TestGrades(t *testing.T) {
	for _, c := range []struct {
		marginDB             float64
		calculated, measured Grade
	}{
		{-7.5, Unlikely, Unlikely}, {-0.1, Unlikely, Unlikely}, {0, Marginal, Marginal}, {2.9, Marginal, Marginal},
		{3, Marginal, Solid}, {5, Marginal, Solid}, {9.9, Marginal, Solid}, {10, Solid, Solid},
	} {
		measured := Signal{MarginDB: c.marginDB, Hears: true, Pinned: true}
		if GradeOf(c.marginDB) != c.calculated || measured.Grade() != c.measured {
			t.Errorf("%g dB is %v, and %v if measured", c.marginDB, GradeOf(c.marginDB), measured.Grade())
		}
	}
}

func TestAMeasuredDirectionDoesNotVouchForTheOther(t *testing.T) {
	pair := Pair{Forward: Signal{MarginDB: 5, Hears: true, Pinned: true}, Reverse: Signal{MarginDB: 8, Hears: true}}
	if pair.Grade() != Marginal {
		t.Error(pair.Grade())
	}
}

// The normal distribution at 0, ±1 and 2 standard deviations.
func TestChances(t *testing.T) {
	for marginDB, want := range map[float64]float64{0: 0.5, 11: 0.8413, -11: 0.1587, 22: 0.9772} {
		near(t, "calculated", ChanceOf(marginDB), want, 1e-4)
		near(t, "measured", Signal{MarginDB: 0.3 * marginDB, Hears: true, Pinned: true}.Chance(), want, 1e-4)
		near(t, "incompatible", Signal{MarginDB: marginDB}.Chance(), 0, 0)
	}
	near(t, "three in four of the links with 5 to 10 dB", ChanceOf(7.5), 0.75, 0.01)
}

func TestOnlyFineGroundOrAMeasurementMakesALinkKnown(t *testing.T) {
	flat := func(orb.Point) float64 { return 100 }
	source := func(radiusM, cellM float64) terrain.Source {
		return terrain.FuncSource("flat", geo.Pad(home.Bound(), radiusM), cellM, flat)
	}
	for name, c := range map[string]struct {
		ground      *terrain.Map
		terrain     string
		resolutionM float64
	}{
		"none":             {nil, "missing", 0},
		"fine":             {terrain.New(source(9000, 240)), "complete", 240},
		"coarse":           {terrain.New(source(9000, 260)), "coarse", 260},
		"fine over coarse": {terrain.New(source(9000, 30), source(30_000, 1850)), "complete", 30},
		"fine at one end":  {terrain.New(source(1000, 30), source(30_000, 1850)), "coarse", 1850},
		"only one end":     {terrain.New(source(1000, 30)), "partial", 30},
	} {
		for _, scene := range []*model.Scene{model.NewScene(), classic()} {
			scene.Nodes = []*model.Node{nodeAt(1, home, 40), nodeAt(2, east(3000), 40)}
			scene = scene.WithPin(2, 1, model.Some(0.0))
			table, err := Build(t.Context(), scene, c.ground, nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			d, known := examine(t, scene, c.ground, scene.Nodes[0], scene.Nodes[1]), c.terrain == "complete"
			near(t, name, d.ResolutionM, c.resolutionM, 0.1)
			for _, pair := range []Pair{d.Pair, table.Pair(0, 1)} {
				if pair.Terrain.String() != c.terrain || (pair.Grade() != Unknown) != known || pair.Reverse.Grade() != Solid {
					t.Errorf("%s: %v over %v ground, and %v where measured", name, pair.Grade(), pair.Terrain, pair.Reverse.Grade())
				}
			}
			if d.Sight().Set != known || table.Terrain() != d.Terrain {
				t.Errorf("%s: sight %v, table %v", name, d.Sight(), table.Terrain())
			}
		}
	}
}
