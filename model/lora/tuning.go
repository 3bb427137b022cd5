package lora

import (
	"cmp"
	"fmt"
)

// Config is a node's LoRa settings as the firmware stores them. Zero leaves a field to the firmware.
type Config struct {
	Preset       Preset
	Custom       bool    // use_preset is off, so SF and BandwidthKHz count (F-4)
	SF           int     // with Custom only
	BandwidthKHz float64 // with Custom only
	CR           int     // overrides a preset's too (F-3)
	Slot         int     // channel_num, from 1
	OverrideMHz  float64
	OffsetMHz    float64
}

// Tuning is what a radio ends up doing with its Config.
type Tuning struct {
	Modem
	Preset       Preset // LongFast where the chosen bandwidth does not fit the band (F-5)
	Custom       bool
	FrequencyMHz float64
	Slot, Slots  int // Slot counts from 1, and is 0 under a frequency override
}

// Tune applies the settings in a region, given the configured name of the primary channel.
func Tune(region Region, c Config, primaryName string) Tuning {
	t := Tuning{Modem: c.Preset.Modem(region.WideBand()), Preset: c.Preset, Custom: c.Custom}
	t.CR = cmp.Or(c.CR, t.CR)
	if c.Custom {
		t.SF, t.BandwidthKHz = cmp.Or(c.SF, t.SF), cmp.Or(c.BandwidthKHz, t.BandwidthKHz)
	}
	if region.Slots(t.BandwidthKHz) == 0 {
		t = Tuning{Modem: LongFast.Modem(region.WideBand()), Preset: LongFast}
	}
	t.Slots = region.Slots(t.BandwidthKHz)
	index := int(djb2(t.ChannelName(primaryName)) % uint32(t.Slots)) // F-10
	if c.Slot > 0 {
		index = (c.Slot - 1) % t.Slots
	}
	t.Slot = index + 1
	t.FrequencyMHz = (float64(region.StartHz) + (float64(index)+0.5)*t.BandwidthKHz*1000) / 1e6 // F-11
	if c.OverrideMHz != 0 {
		t.Slot, t.FrequencyMHz = 0, c.OverrideMHz
	}
	t.FrequencyMHz += c.OffsetMHz
	return t
}

// Name is what people call the modem: its preset, or "SF9/125" for a custom one.
func (t Tuning) Name() string {
	if t.Custom {
		return fmt.Sprintf("SF%d/%g", t.SF, t.BandwidthKHz)
	}
	return t.Preset.String()
}

// ChannelName is the effective name of a channel with this configured name (F-9).
func (t Tuning) ChannelName(configured string) string {
	switch {
	case configured != "" && configured != "Default":
		return configured
	case t.Custom:
		return "Custom"
	}
	return t.Preset.ChannelName()
}

// sameFrequencyMHz absorbs the rounding of the firmware's 32-bit floats, far inside a radio's tolerance.
const sameFrequencyMHz = 0.0005

// Hears reports whether two radios can receive each other: frequency, bandwidth and SF match (F-6).
func (t Tuning) Hears(other Tuning) bool {
	apartMHz := t.FrequencyMHz - other.FrequencyMHz
	return t.SF == other.SF && t.BandwidthKHz == other.BandwidthKHz && max(apartMHz, -apartMHz) < sameFrequencyMHz
}

// OnDefaultSlot reports whether the frequency is the one that the default channel gives this modem (F-79).
func (t Tuning) OnDefaultSlot(region Region) bool {
	return t.Hears(Tune(region, Config{Preset: t.Preset, Custom: t.Custom, SF: t.SF, BandwidthKHz: t.BandwidthKHz}, ""))
}

// Overlap is the share of this radio's signal that falls inside the other's passband, from 0 to 1.
func (t Tuning) Overlap(other Tuning) float64 {
	apartKHz := (t.FrequencyMHz - other.FrequencyMHz) * 1000
	sharedKHz := min(apartKHz+t.BandwidthKHz/2, other.BandwidthKHz/2) - max(apartKHz-t.BandwidthKHz/2, -other.BandwidthKHz/2)
	if sharedKHz < sameFrequencyMHz*1000 {
		return 0
	}
	return sharedKHz / t.BandwidthKHz
}

func djb2(name string) uint32 {
	hash := uint32(5381)
	for _, b := range []byte(name) {
		hash = hash*33 + uint32(b)
	}
	return hash
}
