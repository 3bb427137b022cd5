package capacityplot

import (
	"image/color"
	"math"
	"testing"

	"meshplan/canvas/chart"
	"meshplan/model/capacity"
)

var panel = chart.View{Width: 900, Height: 300}

func swept(t *testing.T, change func(*capacity.Inputs)) *capacity.Study {
	t.Helper()
	setup := capacity.Setup{Inputs: capacity.Defaults()}
	setup.Draws, setup.Runs, setup.Ticks = 50, 2, 50
	change(&setup.Inputs)
	s, err := setup.Study(t.Context(), nil)
	if err == nil {
		s, err = s.WithSweep(t.Context(), nil)
	}
	if err == nil {
		s, err = s.WithSizes(t.Context(), nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSuperframesAreToScale(t *testing.T) {
	// Within 1 km everyone manages SF7: ten slots take 2.7 s, against 8.7 s at SF9.
	s := swept(t, func(in *capacity.Inputs) { in.Members, in.RadiusM = 10, 1000 })
	img, frame := superframes(s).Draw(panel)
	has := func(rule capacity.Rule, seconds float64, sf int) bool {
		at := frame.ToPixel(chart.Point{X: seconds, Y: float64(rule) + 0.25})
		return color.NRGBA(img.RGBAAt(int(at.X), int(at.Y))) == modeColour(capacity.Mode{SF: sf}).On(chart.Light)
	}
	if !has(capacity.Static, 8.6, 9) || has(capacity.Static, 8.8, 9) || !has(capacity.PerLink, 2.6, 7) || has(capacity.PerLink, 2.8, 7) {
		t.Error("a superframe ends in the wrong place")
	}
}

func TestEveryPictureDrawsForExtremeCells(t *testing.T) {
	for name, change := range map[string]func(*capacity.Inputs){
		"nobody reachable": func(in *capacity.Inputs) { in.ReferenceLossDB, in.TxPowerDBm = 150, -30 },
		"one member":       func(in *capacity.Inputs) { in.Members, in.Draws, in.Runs = 1, 1, 1 },
		"every option":     func(in *capacity.Inputs) { in.Members, in.WideToo, in.Overhead, in.Churn = 500, true, true, true },
	} {
		s := swept(t, change)
		for _, plot := range append([]Plot{All}, Plots...) {
			img, frame := plot.Of(s).Draw(panel)
			if data := frame.ToData(chart.Point{X: 400, Y: 100}); img.Rect.Dx() != panel.Width || math.IsNaN(data.X+data.Y) {
				t.Errorf("%s, %s: %v, %+v", name, plot.Key, img.Rect, frame)
			}
		}
	}
}
