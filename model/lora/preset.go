// Package lora holds the radio arithmetic of Meshtastic 2.7.26: presets, regions, frequency slots,
// channel keys, airtime and contention. Comments cite the rules (F-n) listed in docs/firmware.md.
package lora

import "meshplan/model/enum"

// Preset is a named set of modem settings. The values are the firmware's.
type Preset uint8

// The presets of F-1. VeryLongSlow is retired (F-2).
const (
	LongFast Preset = iota
	LongSlow
	VeryLongSlow
	MediumSlow
	MediumFast
	ShortSlow
	ShortFast
	LongModerate
	ShortTurbo
	LongTurbo
)

// Presets lists the presets that a user can choose, fastest first.
var Presets = []Preset{
	ShortTurbo, ShortFast, ShortSlow, MediumFast, MediumSlow, LongTurbo, LongFast, LongModerate, LongSlow,
}

var presets = [...]struct {
	name, channelName string
	sf, cr            int
	bandwidthKHz      float64
}{
	LongFast:     {"LONG_FAST", "LongFast", 11, 5, 250},
	LongSlow:     {"LONG_SLOW", "LongSlow", 12, 8, 125},
	VeryLongSlow: {"VERY_LONG_SLOW", "Invalid", 11, 5, 250},
	MediumSlow:   {"MEDIUM_SLOW", "MediumSlow", 10, 5, 250},
	MediumFast:   {"MEDIUM_FAST", "MediumFast", 9, 5, 250},
	ShortSlow:    {"SHORT_SLOW", "ShortSlow", 8, 5, 250},
	ShortFast:    {"SHORT_FAST", "ShortFast", 7, 5, 250},
	LongModerate: {"LONG_MODERATE", "LongMod", 11, 8, 125},
	ShortTurbo:   {"SHORT_TURBO", "ShortTurbo", 7, 5, 500},
	LongTurbo:    {"LONG_TURBO", "LongTurbo", 11, 8, 500},
}

// PresetNumbered returns the preset with the firmware's number, if 2.7.26 has it.
func PresetNumbered(number int) (Preset, bool) {
	return Preset(number), number >= 0 && number < len(presets)
}

// ParsePreset reads LONG_FAST, LongFast and the like.
func ParsePreset(name string) (Preset, error) {
	switch enum.Fold(name) {
	case "longmod":
		return LongModerate, nil
	case "verylongslow", "vlongslow":
		return VeryLongSlow, nil
	}
	preset, err := enum.Parse(name, Presets)
	if err != nil && NewerPreset(name) != nil {
		return preset, NewerPreset(name)
	}
	return preset, err
}

func (p Preset) String() string { return presets[p].name }

// ChannelName is the name that the firmware gives an unnamed channel. People know the preset by String.
func (p Preset) ChannelName() string { return presets[p].channelName }

// Modem returns the preset's settings. At 2.4 GHz every bandwidth is 3.25 times wider (F-1).
func (p Preset) Modem(wideBand bool) Modem {
	row := presets[p]
	m := Modem{SF: row.sf, CR: row.cr, BandwidthKHz: row.bandwidthKHz, WideBand: wideBand}
	if wideBand {
		m.BandwidthKHz *= 3.25
	}
	return m
}
