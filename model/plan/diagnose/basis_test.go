package diagnose

import (
	"slices"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/sim/simtest"
)

func TestWhatTheCheckUpRestsOn(t *testing.T) {
	// Two measured nodes in New Hampshire.
	sound := simtest.Sketch(t, "A-B")
	sound.Nodes[0].Position, sound.Nodes[1].Position = model.Some(geo.At(44.27, -71.3)), model.Some(geo.At(44.28, -71.3))
	sound = sound.With(func(s *model.Scene) { s.Exponent = model.Some(3.0) }).WithPinSetups()
	for want, scene := range map[string]*model.Scene{
		"":                      sound,
		"unknown_ground: A, B":  sound.With(func(s *model.Scene) { s.Pins = nil }),
		"region_mismatch: A, B": sound.With(func(s *model.Scene) { s.Region = lora.EU868 }),
		"out_of_band: A, B":     sound.With(func(s *model.Scene) { s.Radio.FrequencyMHz = model.Some(869.525) }),
		"lapsed_pin: ":          simtest.Change(sound, "A", func(n *model.Node) { n.HeightM = 9 }),
	} {
		got := found(check(t, scene, 5))
		if want == "" && len(got) > 0 || want != "" && !slices.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
