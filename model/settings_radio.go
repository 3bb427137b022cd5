package model

import (
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// radioSettings makes the settings that scenes and nodes share. radio finds the target's own Radio,
// and base gives the one that it inherits from.
func radioSettings[T any](radio func(*T) *Radio, base func(*Scene) Radio) []*Setting[T] {
	merged := func(s *Scene, t *T) Radio { return radio(t).over(base(s)) }
	tuning := func(s *Scene, t *T) lora.Tuning { return merged(s, t).tune(s.Region) }

	channels := required(about{"channels", i18n.Msg("Channels"), "",
		i18n.Msg("Names and keys, the primary first, as in \"Default; Family:KEY\". Only a digest of a private key is kept.")},
		Plain(ChannelsKind, FormatChannels, ParseChannels), func(t *T) *[]lora.Channel { return &radio(t).Channels })
	channels.Optional = true
	channels.Inherited = func(s *Scene, t *T) string { return FormatChannels(merged(s, t).Channels) }

	return []*Setting[T]{
		optional(about{"preset", i18n.Msg("Preset"), "", i18n.Msg("The modem preset. Slower ones reach farther and fill the channel sooner.")},
			Named(lora.Presets, lora.ParsePreset), func(t *T) *Opt[lora.Preset] { return &radio(t).Preset },
			func(s *Scene, t *T) Opt[lora.Preset] { return merged(s, t).Preset }),
		optional(about{"hop_limit", i18n.Msg("Hop limit"), "", i18n.Msg("The number of relays allowed, as on the device: a limit of 3 allows 4 hops.")},
			Integer(0, lora.MaxHopLimit), func(t *T) *Opt[int] { return &radio(t).HopLimit },
			func(s *Scene, t *T) Opt[int] { return merged(s, t).HopLimit }),
		channels,
		optional(about{"frequency_slot", i18n.Msg("Frequency slot"), "", i18n.Msg("From 1. With 0 or nothing, the primary channel's name chooses it.")},
			Integer(0, 9999), func(t *T) *Opt[int] { return &radio(t).Slot },
			func(s *Scene, t *T) Opt[int] { return Some(tuning(s, t).Slot) }),
		optional(about{"frequency_mhz", i18n.Msg("Frequency"), i18n.Msg("MHz"), i18n.Msg("Overrides the frequency slot.")},
			Number(137, 2500), func(t *T) *Opt[float64] { return &radio(t).FrequencyMHz },
			func(s *Scene, t *T) Opt[float64] { return Some(tuning(s, t).FrequencyMHz) }),
		optional(about{"spreading_factor", i18n.Msg("Spreading factor"), "", i18n.Msg("From 5 to 12. Setting it leaves the preset for a custom modem.")},
			Integer(5, 12), func(t *T) *Opt[int] { return &radio(t).SF },
			func(s *Scene, t *T) Opt[int] { return Some(tuning(s, t).SF) }),
		optional(about{"bandwidth_khz", i18n.Msg("Bandwidth"), i18n.Msg("kHz"), i18n.Msg("Setting it leaves the preset for a custom modem.")},
			Number(7.8, 1625), func(t *T) *Opt[float64] { return &radio(t).BandwidthKHz },
			func(s *Scene, t *T) Opt[float64] { return Some(tuning(s, t).BandwidthKHz) }),
		optional(about{"coding_rate", i18n.Msg("Coding rate"), "", i18n.Msg("From 5 for 4/5 to 8 for 4/8. It need not match between nodes.")},
			Integer(5, 8), func(t *T) *Opt[int] { return &radio(t).CR },
			func(s *Scene, t *T) Opt[int] { return Some(tuning(s, t).CR) }),
	}
}
