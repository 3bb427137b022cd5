package antenna

import (
	"math"
	"math/rand/v2"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	. "meshplan/storage/refdata/sitingtest" //nolint:revive // its helpers read as these tests' own
)

func stepM(heightM float64) float64 {
	if heightM <= 10 {
		return 0.5
	}
	return 1
}

// Over a smooth earth of 4/3 its radius, two equal masts d apart see each other from d²/8R, and
// clear 60 % of the zone with 0.6·√(λd)/2 more.
func TestMastsOverASmoothEarth(t *testing.T) {
	const lengthM, wavelengthM = 20_000, 299.792458 / 869.525
	scene := SceneAt(geo.Destination(MidHills, 0, lengthM/2), geo.Destination(MidHills, 180, lengthM/2))
	masts := Must(FindMasts(t.Context(), scene, Plain(MidHills, 11_000, Level), scene.Nodes[0], scene.Nodes[1], 10))(t)
	const radiusM = geo.EarthRadiusM * 4 / 3
	sightM := lengthM * lengthM / (8 * radiusM)
	for _, c := range []struct {
		raise Raise
		goal  Goal
		wantM float64
	}{
		{RaiseBoth, LineOfSight, sightM},
		{RaiseBoth, FresnelClear, sightM + 0.3*math.Sqrt(wavelengthM*lengthM)},
		{RaiseA, LineOfSight, math.Pow(lengthM-math.Sqrt(2*radiusM*2), 2) / (2 * radiusM)}, // the two horizons meet
	} {
		if got := masts.Ladders[c.raise].Least[c.goal]; !got.Set || got.Value.HeightM < c.wantM-0.01 || got.Value.HeightM > c.wantM+stepM(c.wantM) {
			t.Errorf("%v, %v: got %v, want %.2f m", c.raise, c.goal, got, c.wantM)
		}
	}
}

func TestEachLeastHeightIsEnoughAndAStepLessIsNot(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 12 {
		scene := SceneAt(Somewhere(random, MidHills, 5000), Somewhere(random, MidHills, 5000))
		masts := Must(FindMasts(t.Context(), scene, Hills, scene.Nodes[0], scene.Nodes[1], 10))(t)
		achieves := func(raise Raise, goal Goal, heightM float64) bool {
			raised := Must(masts.Apply(scene, raise, heightM))(t)
			d := Must(link.Examine(raised, Hills, raised.Nodes[0], raised.Nodes[1]))(t)
			return [...]bool{d.LineOfSight, d.Profile.WorstPoint().ClearanceShare() >= 0.6, d.Weaker().MarginDB >= 10}[goal]
		}
		for _, raise := range Raises {
			for _, goal := range Goals {
				least := masts.Ladders[raise].Least[goal]
				heightM := least.Value.HeightM
				if !least.Set && achieves(raise, goal, model.MaxHeightM) ||
					least.Set && (!achieves(raise, goal, heightM) || heightM > 1 && achieves(raise, goal, heightM-stepM(heightM))) {
					t.Errorf("%v, %v: %v is not the least height", raise, goal, least)
				}
			}
		}
	}
}

func TestMastsSayWhenNoneHelps(t *testing.T) {
	a, b := FarApart.Nodes[0], FarApart.Nodes[1]
	_, found := Must(FindMasts(t.Context(), FarApart, Hills, a, b, siting.MostMarginDB))(t).Easiest(EnoughMargin)
	Expect(t, !found, "no mast to give the greatest margin")
	_, err := FindMasts(t.Context(), FarApart, nil, a, b, 10)
	WantError(t, err, "no terrain")
}
