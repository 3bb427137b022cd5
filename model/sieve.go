package model

import (
	"slices"
	"time"

	"meshplan/model/lora"
)

// The steps by which the map colours nodes and the list filters them. The last of each share is where the
// firmware starts to hold broadcasts back: a quarter of the channel, and half of a duty cycle of 10 %.
var (
	SilenceSteps       = []time.Duration{time.Hour, Lately, 7 * Lately}
	ChannelUseStepsPct = []float64{5, 10, 25}
	AirtimeStepsPct    = []float64{1, 2, 5}
)

// Sieve picks nodes by what they are and by what their feed knew. A node passes if it meets every part that
// is set, and it meets none that asks for something unknown.
type Sieve struct {
	Role                   Opt[lora.Role]
	Preset                 Opt[lora.Preset]
	HeardWithin, SilentFor Opt[time.Duration]
	LeastChannelUsePct     Opt[float64]
	LeastAirtimePct        Opt[float64]
}

// OfActivity reports whether the sieve asks about what a feed knew.
func (v Sieve) OfActivity() bool { return v != Sieve{Role: v.Role, Preset: v.Preset} }

// Passes tests one node of a scene whose NewestHeard is given.
func (v Sieve) Passes(scene *Scene, newest time.Time, n *Node) bool {
	reaches := func(value, least Opt[float64]) bool { return !least.Set || value.Set && value.Value >= least.Value }
	silence, activity := n.Silence(newest), n.Activity()
	switch {
	case v.Role.Set && n.Role != v.Role.Value,
		v.HeardWithin.Set && (!silence.Set || silence.Value > v.HeardWithin.Value),
		v.SilentFor.Set && (!silence.Set || silence.Value <= v.SilentFor.Value),
		!reaches(activity.ChannelUsePct, v.LeastChannelUsePct),
		!reaches(activity.AirtimePct, v.LeastAirtimePct):
		return false
	}
	return !v.Preset.Set || scene.PresetOf(n) == v.Preset
}

// Sift returns the scene's nodes that pass.
func (v Sieve) Sift(scene *Scene) []*Node {
	newest := NewestHeard(scene.Nodes)
	return slices.DeleteFunc(slices.Clone(scene.Nodes), func(n *Node) bool { return !v.Passes(scene, newest, n) })
}
