package canvas

import (
	"image/color"
	"testing"

	"meshplan/model/sim/simtest"
)

func TestALinkHasTheColourOfItsGrade(t *testing.T) {
	// The floor is −17.5 dB, so these are measured margins of 5, 2 and −7.5 dB.
	links := NewLinks(simtest.Links(t, simtest.Sketch(t, "A-B:-12.5 A-C:-15.5 A-D:-25")))
	for other, want := range map[int]color.NRGBA{1: Light.Solid, 2: Light.Marginal, 3: Light.Unlikely} {
		line, _ := links.between(0, other, -10)
		if got := Light.linkStroke(&line).Colour; got != want {
			t.Errorf("%g dB is drawn in %v, want %v", line.MarginDB, got, want)
		}
	}
}
