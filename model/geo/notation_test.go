package geo

import (
	"testing"

	"github.com/paulmach/orb"
)

func TestOtherNotations(t *testing.T) {
	for _, c := range []struct {
		want      orb.Point
		withinM   float64
		spellings []string
	}{
		{At(41.51, -81.69), 0.01, []string{
			"41-30-36N 081-41-24W", "41:30:36, -81:41:24", "41-30-36 N, 81-41-24 W", "413036N 0814124W", "4130.6N 08141.4W",
			"41d30m36sN 81d41m24sW", "41.51 North 81.69 West", "N41-30.6 W81-41.4",
			"POINT (-81.69 41.51)", "point z(-81.69 41.51 210)", "SRID=4326;POINT(-81.69 41.51)",
		}},
		{At(47.3125, 8.541667), 0.1, []string{"JN47gh", " jn47GH "}},
		{At(41.7147, -72.7272), 400, []string{"FN31pr21"}}, // the ARRL's station W1AW
		{At(48.5, 15), 1, []string{"33U 500000 5371876", "33N 500000 5371876", "UTM 33 U 500000mE 5371876mN", "33U, 0500000, 5371876"}},
		// The ellipsoid is symmetrical about the equator, which the south's northings put at 10,000 km.
		{At(-48.5, 15), 1, []string{"33F 500000 4628124", "33S 500000 4628124"}},
		{At(43.642567, -79.387139), 2, []string{"17T 630084 4833438"}}, // the CN Tower
		{At(36.1447, 15), 10, []string{"33S 500000 4000000"}},
	} {
		for _, text := range c.spellings {
			if got, err := Parse(text); err != nil || DistanceM(got, c.want) > c.withinM {
				t.Errorf("%s: got %v, %v", text, got, err)
			}
		}
	}
	for _, text := range []string{"ab12", "ZZ47gh", "33 500000 5371876", "33P 500000 5371876", "61U 500000 5371876", "POINT (500000 5371876)", "41-61-00N 81-00-00W"} {
		if got, err := Parse(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
