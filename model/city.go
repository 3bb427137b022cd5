package model

import (
	"slices"

	"meshplan/model/lora"
)

// What a city's mesh has in place of a new scene's settings (docs/city.md).
const (
	cityHopLimit      = 5
	cityNoiseFloorDBm = -104
)

// LeftOff reports whether an import found the node tuned in a way that only newer firmware has.
func (n *Node) LeftOff() bool { return n.Source != nil && n.Source.Values["enabled"] == "false" }

// Woken returns the scene with the nodes of a live mesh switched on. Those whose preset is not known get
// the commonest among the others. A scene in which nothing was on also takes that preset and a city's
// settings, wherever it still has those of a new scene. Settle the result, as any edit.
func (s *Scene) Woken(heard []*Node) *Scene {
	if len(heard) == 0 {
		return s
	}
	preset := commonestPreset(heard)
	if !slices.ContainsFunc(s.Nodes, func(n *Node) bool { return n.Enabled }) {
		s = s.With(func(s *Scene) { s.becomeCity(preset) })
	}
	if preset == s.Radio.Preset {
		preset = Opt[lora.Preset]{} // it is inherited
	}
	asleep := slices.DeleteFunc(slices.Clone(heard), func(n *Node) bool { return n.Enabled || n.LeftOff() })
	if len(asleep) == 0 {
		return s
	}
	return s.Update(IDs(asleep), func(n *Node) {
		if n.IsAssumed("preset") {
			n.Radio.Preset = preset
		}
		n.Enabled = true
	})
}

func (s *Scene) becomeCity(preset Opt[lora.Preset]) {
	blank := NewScene()
	if s.Radio.Preset == blank.Radio.Preset {
		s.Radio.Preset = preset.Else(s.Radio.Preset)
	}
	if s.Radio.HopLimit == blank.Radio.HopLimit {
		s.Radio.HopLimit = Some(cityHopLimit)
	}
	if s.Environment == blank.Environment {
		s.Environment = Urban
	}
	if s.NoiseFloorDBm == blank.NoiseFloorDBm {
		s.NoiseFloorDBm = cityNoiseFloorDBm
	}
}

func commonestPreset(nodes []*Node) (commonest Opt[lora.Preset]) {
	votes := map[Opt[lora.Preset]]int{}
	for _, n := range nodes {
		if !n.Radio.Preset.Set || n.IsAssumed("preset") {
			continue
		}
		votes[n.Radio.Preset]++
		if votes[n.Radio.Preset] > votes[commonest] {
			commonest = n.Radio.Preset
		}
	}
	return commonest
}
