package model

import (
	"math"
	"testing"

	"meshplan/model/geo"
	"meshplan/model/lora"
)

func placedAt(id NodeID, lat, lon float64) *Node {
	return NewNode(id, "").With(func(n *Node) { n.Position = Some(geo.At(lat, lon)) })
}

func TestAPinFollowsArithmeticAndLapsesOtherwise(t *testing.T) {
	scene := NewScene().With(func(s *Scene) {
		s.Region, s.Nodes = lora.US, []*Node{placedAt(1, 36.5, -84.3), placedAt(2, 36.6, -84.3)}
	}).WithPin(1, 2, Some(-6.0))
	sender := func(change func(*Node)) *Scene { return scene.Update([]NodeID{1}, change) }
	for name, c := range map[string]struct {
		scene *Scene
		snrDB float64
		lapse Lapse
	}{
		"renamed":         {sender(func(n *Node) { n.Name, n.Role = "A", lora.Router }), -6, PinHolds},
		"nudged by 11 m":  {sender(func(n *Node) { n.Position.Value[1] += 0.0001 }), -6, PinHolds},
		"twice the noise": {scene.With(func(s *Scene) { s.Radio.Preset = Some(lora.ShortTurbo) }), -9.01, PinHolds},
		"5 dB weaker":     {sender(func(n *Node) { n.TxPowerDBm = Some(17.0) }), -11, PinHolds},
		"moved by 111 m":  {sender(func(n *Node) { n.Position.Value[1] += 0.001 }), 0, PinMoved},
		"unplaced":        {sender(func(n *Node) { n.Position.Set = false }), 0, PinMoved},
		"raised":          {sender(func(n *Node) { n.HeightM = 8 }), 0, PinRaised},
		"indoors":         {sender(func(n *Node) { n.Placement = Indoors }), 0, PinRefitted},
		"at 433 MHz":      {scene.With(func(s *Scene) { s.Radio.FrequencyMHz = Some(433.5) }), 0, PinRetuned},
	} {
		got, _ := c.scene.PinState(1, 2)
		if math.Abs(got.NowDB-c.snrDB) > 0.005 || got.Lapse != c.lapse || c.scene.PinnedSNR(1, 2).Set != (c.lapse == PinHolds) {
			t.Errorf("%s: %g dB, lapse %q", name, got.NowDB, got.Lapse)
		}
	}
}

func TestAPinLearnsItsEndsOnceTheyArePlaced(t *testing.T) {
	before := NewScene().With(func(s *Scene) { s.Nodes = []*Node{placedAt(1, 50, 10), NewNode(2, "")} }).WithPin(1, 2, Some(1.0))
	place := func(s *Scene, lat float64) *Scene {
		return s.Update([]NodeID{2}, func(n *Node) { n.Position = Some(geo.At(lat, 10)) }).Settled(s)
	}
	placed := place(before, 50.1)
	if !placed.PinnedSNR(1, 2).Set || place(placed, 51).PinnedSNR(1, 2).Set {
		t.Errorf("%+v", placed.Pins)
	}
}

func TestTheFirstNodesGiveTheRegionUnlessOneWasChosen(t *testing.T) {
	chosen, err := NewScene().Set(SceneSettings.Find("region"), "EU_868")
	if err != nil {
		t.Fatal(err)
	}
	inGermany := NewScene().With(func(s *Scene) { s.Nodes = []*Node{placedAt(9, 50, 10)} })
	for before, want := range map[*Scene]lora.Region{NewScene(): lora.US, chosen: lora.EU868, inGermany: lora.EU868} {
		after, err := before.Add(placedAt(1, 0, 0), placedAt(2, 44.3, -71.3), placedAt(3, 44.4, -71.3))
		if err != nil {
			t.Fatal(err)
		}
		if got := after.Settled(before).Region; got != want {
			t.Errorf("%v, want %v", got, want)
		}
	}
}
