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
	points, farOff := 0, 0
	means.Start(ground, box, 500)
	for lat := box.Top(); lat > box.Bottom(); lat -= 0.0013 {
		ground.SampleRow(&row, geo.At(lat, box.Left()), stepDeg, count)
		for i, meanM := range means.Row(geo.At(lat, box.Left()), stepDeg, count) {
			p := geo.At(lat, box.Left()+float64(i)*stepDeg)
			wantM, _ := ground.HeightM(p)
			wantMeanM, _ := ground.MeanHeightM(p, 500)
			if !(math.Abs(row.HeightsM[i]-wantM) < 0.001 && math.Abs(meanM-wantMeanM) < 3) {
				t.Fatalf("at %v: %.3f m with a mean of %.2f, want %.3f and %.2f", p, row.HeightsM[i], meanM, wantM, wantMeanM)
			}
			if points++; math.Abs(meanM-wantMeanM) > 1 {
				farOff++
			}
		}
	}
	if farOff > points/50 {
		t.Errorf("%d of %d means are more than a metre off", farOff, points)
	}
}
