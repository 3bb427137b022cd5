package whatif

import (
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/sim/study"
)

// Varied is what a variant changes.
type Varied uint8

// The things that are varied.
const (
	Nothing Varied = iota // the baseline
	Preset
	HopLimit
	Role
	Chat
	Power
	Favourites
	Several    // roles, hop limits and favourites together
	Everything // another version of the scene
)

// Variant is one thing to try.
type Variant struct {
	Varies      Varied
	Key         string             // the new value, as a setting takes it
	Of          []*model.Node      // those that get it; nil for the whole mesh
	Change      model.Change       // nil leaves the scene as it is
	ChatPerHour model.Opt[float64] // in place of the study's
}

// Presets moves the whole mesh to each of these presets, or with none given to each that fits the region.
// Here and below, what the scene has already is left out.
func Presets(scene *model.Scene, presets ...lora.Preset) (variants []Variant, err error) {
	if len(presets) == 0 {
		presets = FittingPresets(scene.Region)
	}
	for _, p := range presets {
		if !slices.Contains(FittingPresets(scene.Region), p) {
			return nil, i18n.Errorf("%s is wider than the band of %s", p.String(), scene.Region.Name)
		}
		if !everyStation(scene, func(st model.Station) bool { return st.Tuning.Preset == p && !st.Tuning.Custom }) {
			change := func(s *model.Scene) (*model.Scene, error) { return withPreset(s, p), nil }
			variants = append(variants, Variant{Varies: Preset, Key: p.String(), Change: change})
		}
	}
	return variants, nil
}

// FittingPresets lists the presets that a region's band has room for (F-5).
func FittingPresets(region lora.Region) []lora.Preset {
	return slices.DeleteFunc(slices.Clone(lora.Presets), func(p lora.Preset) bool {
		return lora.Tune(region, lora.Config{Preset: p}, "").Preset != p
	})
}

// UsualMove is the preset that a mesh most often wonders about: MEDIUM_FAST, or from there SHORT_FAST.
func UsualMove(scene *model.Scene) lora.Preset {
	lead := 0 // of the nodes on MEDIUM_FAST over the others
	for _, n := range scene.Active() {
		lead--
		if n.Radio.Preset.Else(scene.Radio.Preset).Value == lora.MediumFast {
			lead += 2
		}
	}
	if lead > 0 {
		return lora.ShortFast
	}
	return lora.MediumFast
}

func everyStation(scene *model.Scene, holds func(model.Station) bool) bool {
	return !slices.ContainsFunc(scene.Active(), func(n *model.Node) bool { return !holds(scene.Resolve(n)) })
}

func withPreset(scene *model.Scene, p lora.Preset) *model.Scene {
	plain := func(r model.Radio, preset model.Opt[lora.Preset]) model.Radio {
		return model.Radio{Preset: preset, Slot: r.Slot, FrequencyMHz: r.FrequencyMHz, HopLimit: r.HopLimit, Channels: r.Channels}
	}
	moved := scene.WithPinSetups().Update(model.IDs(scene.Enabled()), func(n *model.Node) { n.Radio = plain(n.Radio, model.Opt[lora.Preset]{}) })
	return moved.With(func(s *model.Scene) { s.Radio = plain(s.Radio, model.Some(p)) })
}

// HopLimits gives every node each of these hop limits, or with none given each from 1 to 7.
func HopLimits(scene *model.Scene, limits ...int) (variants []Variant) {
	if len(limits) == 0 {
		for limit := range mesh.MaxHopLimit {
			limits = append(limits, limit+1)
		}
	}
	for _, limit := range limits {
		if everyStation(scene, func(st model.Station) bool { return st.HopLimit == limit }) {
			continue
		}
		variants = append(variants, Variant{Varies: HopLimit, Key: strconv.Itoa(limit), Change: func(s *model.Scene) (*model.Scene, error) {
			s = s.Update(model.IDs(s.Enabled()), func(n *model.Node) { n.Radio.HopLimit = model.Opt[int]{} })
			return s.Set(model.SceneSettings.Find("hop_limit"), strconv.Itoa(limit))
		}})
	}
	return variants
}

// Roles gives a node each of these roles, or with none given each that differs in how it relays.
func Roles(node *model.Node, roles ...lora.Role) (variants []Variant, err error) {
	if !node.Active() {
		return nil, i18n.Errorf("the node %s is switched off or has no position, so its role changes nothing", node.Label())
	}
	if len(roles) == 0 {
		roles = []lora.Role{lora.Client, lora.ClientMute, lora.ClientBase, lora.RouterLate, lora.Router}
	}
	for _, role := range roles {
		if role != node.Role {
			variants = append(variants, WithRole(role, node))
		}
	}
	return variants, nil
}

// WithRole gives some nodes a role.
func WithRole(role lora.Role, nodes ...*model.Node) Variant {
	return Variant{Varies: Role, Key: role.String(), Of: nodes, Change: func(s *model.Scene) (*model.Scene, error) {
		return s.SetNodes(model.IDs(nodes), model.NodeSettings.Find("role"), role.String())
	}}
}

// Traffic tries each of these rates of chat, in texts an hour, or with none given up to 50 times the study's.
func Traffic(options study.Options, rates ...float64) (variants []Variant, err error) {
	if options.Traffic != nil {
		return nil, errTrafficFile
	}
	if len(rates) == 0 {
		for _, times := range []float64{2, 5, 10, 20, 50} {
			rates = append(rates, min(times*max(options.ChatPerHour, 1), study.MaxChatPerHour))
		}
	}
	for _, rate := range slices.Compact(rates) {
		if rate != options.ChatPerHour {
			variants = append(variants, Variant{Varies: Chat, Key: model.FormatNumber(rate), ChatPerHour: model.Some(rate)})
		}
	}
	return variants, nil
}

var errTrafficFile = i18n.Errorf("this question varies the chat, so it cannot use a traffic file")
