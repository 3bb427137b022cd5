package geo

import (
	"math"
	"testing"

	"github.com/paulmach/orb"
	"pgregory.net/rapid"
)

func TestDistanceAcrossBothMeridians(t *testing.T) {
	if got := DistanceM(At(51.48, -0.01), At(51.48, 0.01)); math.Abs(got-1390) > 6 {
		t.Errorf("Greenwich: %f m", got)
	}
	if got := DistanceM(At(-16.8, 179.9), At(-16.8, -179.9)); math.Abs(got-21_300) > 50 {
		t.Errorf("Fiji: %f m", got)
	}
}

func TestDestinationUndoesDistanceAndBearing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from := At(rapid.Float64Range(-80, 80).Draw(t, "lat"), rapid.Float64Range(-180, 180).Draw(t, "lon"))
		bearing, distanceM := rapid.Float64Range(0, 360).Draw(t, "bearing"), rapid.Float64Range(10, 5e5).Draw(t, "m")
		to := Destination(from, bearing, distanceM)
		if math.Abs(DistanceM(from, to)-distanceM) > 1e-3 || math.Abs(WrapLon(BearingDeg(from, to)-bearing)) > 1e-4 {
			t.Errorf("reached %v", to)
		}
		if !Contains(Pad(from.Bound(), distanceM+1), to) {
			t.Errorf("%v is outside the padded box", to)
		}
	})
}

func TestBoundCrossesTheAntimeridianTheShortWay(t *testing.T) {
	box := Bound([]orb.Point{At(-16.8, -179.9), At(-16.7, 179.9)})
	if math.Abs(box.Min.Lon()-179.9) > 1e-9 || math.Abs(box.Max.Lon()-180.1) > 1e-9 {
		t.Errorf("got %v", box)
	}
}

func TestEverySpellingGivesTheSamePoint(t *testing.T) {
	for want, spellings := range map[orb.Point][]string{
		At(59.94, 30.32): {
			"59,94 30,32", "59°56′24″N 30°19′12″E", "59.94N, 30.32E", "59.94,30.32", "59,94, 30,32", "59,94;30,32",
			"59,94,30,32", "N59.94 E30.32", "30.32e 59.94n", "59 56 24 30 19 12", "N 59° 56.4' E 030° 19.2'",
			"59°56′24″ с. ш. 30°19′12″ в. д.", "(59.94, 30.32)", "geo:59.94,30.32", "59.94\t30.32", "59.94N30.32E",
		},
		At(-33.9, -70.5): {"-33.9,-70.5", "−33,9 −70,5", "33°54'S 70°30'W", "33.9 S, 70.5 W"},
		At(59, 30):       {"59, 30", "59 30", "59,30"},
		At(59, 30.5):     {"59 30.5", "59, 30,5"},
	} {
		for _, text := range spellings {
			if got, err := Parse(text); err != nil || DistanceM(got, want) > 0.01 {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
		}
	}
}

func TestParseRefusesWhatIsNotOnePoint(t *testing.T) {
	for _, text := range []string{"", "59.94", "91, 0", "0, 181", "59N 30N", "59°61'N 30°0'E", "NaN, 1", "59,94,30", "Ridge 2"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
