package energy

import (
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

const degree = math.Pi / 180

// valley runs from west to east through a point, and both of its sides rise at one angle for 1,500 m.
func valley(at orb.Point, slopeDeg, radiusM float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(at.Bound(), radiusM), 50, func(p orb.Point) float64 {
		return 900 + math.Tan(slopeDeg*degree)*min(max(math.Abs(p.Lat()-at.Lat())*geo.MetresPerDegree-100, 0), 1500)
	})
}

func TestTheHorizonOfAValley(t *testing.T) {
	at := geo.At(42.6, 1.5)
	h := FindHorizon(valley(at, 30, 11_000), at, 10)
	rimDeg := math.Atan((1500*math.Tan(30*degree)-10)/1600) / degree
	near(t, "north", h.Angles[0]/degree, rimDeg, 0.4)
	near(t, "south", h.Angles[bearings/2]/degree, rimDeg, 0.4)
	near(t, "east", h.Angles[bearings/4]/degree, 0, 0)
	if h.Gaps || !FindHorizon(valley(at, 30, 5000), at, 10).Gaps || !FindHorizon(nil, at, 10).Gaps {
		t.Error("only missing terrain within 10 km is a gap")
	}
}

func TestSkyViewMatchesClosedForms(t *testing.T) {
	var bowl Horizon
	for i := range bowl.Angles {
		bowl.Angles[i] = 30 * degree
	}
	near(t, "flat in a bowl, cos² of the rim", bowl.skyView(0, math.Pi), 0.75, 1e-9)
	near(t, "tilted in the open, (1 + cos)/2", new(Horizon).skyView(60*degree, math.Pi), 0.75, 1e-3)
}

func TestAHillInTheEastTakesTheMorning(t *testing.T) {
	var h Horizon
	for i := range bearings / 2 {
		h.Angles[i] = 89 * degree
	}
	_, hours := newPanel(45, 0, &h).sunlight(81, 1)
	near(t, "at the equinox", hours, 6, 0.3)
	if track := SunTrack(45, 81); math.Abs(track[0][0]-90) > 1 || math.Abs(track[sunSteps][1]-45) > 0.5 {
		t.Errorf("the sun rises at %v and stands highest at %v", track[0], track[sunSteps])
	}
}

func TestAValleyFloorLosesTheWinterSun(t *testing.T) {
	for _, latDeg := range []float64{42.6, -42.6} {
		at, a := geo.At(latDeg, 1.5), DefaultAssumptions()
		a.TiltDeg, a.CloudPct = 60, Clouds(slices.Repeat([]float64{50}, 12))
		st := &model.Station{Node: &model.Node{Position: model.Some(at), HeightM: 10}, Power: power(4000, 1)}
		open, shaded := NewBudget(st, nil, 0.01, a), NewBudget(st, valley(at, 30, 11_000), 0.01, a)
		if open.Verdict != Lasts || open.Shade.Loss != 0 || shaded.Verdict != RunsOut || shaded.Shade.SunlessDays == 0 {
			t.Errorf("%v°: %+v, and in the valley %+v", latDeg, open, shaded)
		}
		// The rim stands at 28.1°, so the noon sun is below it while its declination is beyond 90° − 42.6° − 28.1°.
		near(t, "days with no sun", float64(shaded.Shade.SunlessDays), daysInYear*math.Acos(19.3/23.44)/math.Pi, 4)
	}
}
