package terrain

import (
	"math"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

func TestRowsAgreeWithSinglePoints(t *testing.T) {
	const stepDeg, count = 0.0011, 200
	ground, box := New(Demo()), orb.Bound{Min: geo.At(36.58, -84.35), Max: geo.At(36.6, -84.35+count*stepDeg)}
	var row Profile
	var means Means
	means.Start(ground, box, 500)
	for lat := box.Top(); lat > box.Bottom(); lat -= 0.0013 {
		ground.SampleRow(&row, geo.At(lat, box.Left()), stepDeg, count)
		for i, meanM := range means.Row(geo.At(lat, box.Left()), stepDeg, count) {
			p := geo.At(lat, box.Left()+float64(i)*stepDeg)
			wantM, _ := ground.HeightM(p)
			wantMeanM, _ := ground.MeanHeightM(p, 500)
			if !(math.Abs(row.HeightsM[i]-wantM) < 0.001 && math.Abs(meanM-wantMeanM) < 0.001) {
				t.Fatalf("at %v: %.3f m with a mean of %.2f, want %.3f and %.2f", p, row.HeightsM[i], meanM, wantM, wantMeanM)
			}
		}
	}
}

func TestAMeanIsThatOfTheDiscAtAnyLatitude(t *testing.T) {
	for _, lat := range []float64{0, 36.6, -60.3, 78.2} {
		top := geo.At(lat, 179.9971)
		bowl := func(p orb.Point) float64 { return 100 + math.Pow(geo.DistanceM(top, p)/100, 2) }
		// The mean square of the distance in a disc is half the square of its radius.
		if got, _ := FromFunc(geo.Pad(top.Bound(), 2000), 10, bowl).MeanHeightM(top, 500); math.Abs(got-112.5) > 0.7 {
			t.Errorf("at %g°: %.2f m", lat, got)
		}
	}
}
