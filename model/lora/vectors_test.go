package lora

import (
	"encoding/csv"
	"encoding/hex"
	"fmt"
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

// row is a line of values observed from the firmware, by column name.
type row map[string]string

func (r row) number(column string) float64 {
	value, _ := strconv.ParseFloat(r[column], 64)
	return value
}

func (r row) expect(t *testing.T, column string, got any) {
	t.Helper()
	if text := fmt.Sprint(got); text != r[column] {
		t.Errorf("%s = %s in %v", column, text, r)
	}
}

func vectors(t *testing.T, name string) []row {
	t.Helper()
	data, err := os.ReadFile("../../testdata/vectors/" + name)
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	if err != nil || len(records) < 30 {
		t.Fatalf("%s: %d rows, %v", name, len(records), err)
	}
	rows := make([]row, len(records)-1)
	for i := range rows {
		rows[i] = row{}
		for j, column := range records[0] {
			rows[i][column] = records[i+1][j]
		}
	}
	return rows
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r row) config() Config {
	name, rate, _ := strings.Cut(r["preset"], "+cr")
	if name == "custom" {
		return Config{
			Custom: true, SF: int(r.number("sf")), CR: int(r.number("cr")),
			BandwidthKHz: BandwidthFromCode(max(r.number("bw_setting"), 0)),
		}
	}
	cr, _ := strconv.Atoi(rate)
	return Config{Preset: must(ParsePreset(name)), CR: cr}
}

func TestTimingMatchesTheFirmware(t *testing.T) {
	for _, r := range vectors(t, "timing.csv") {
		region, config := US, r.config()
		if r["band"] == "2.4ghz" {
			region = must(ParseRegion("LORA_24"))
		}
		config.BandwidthKHz = r.number("bw_khz")
		m, size := Tune(region, config, "").Modem, int(r.number("frame_bytes"))
		r.expect(t, "bw_khz", m.BandwidthKHz)
		r.expect(t, "sf", m.SF)
		r.expect(t, "cr", m.CR)
		r.expect(t, "preamble", m.PreambleSymbols())
		r.expect(t, "ldro", map[bool]int{true: 1}[m.LowDataRate()])
		r.expect(t, "slot_ms", m.SlotMS())
		r.expect(t, "airtime_ms", m.AirtimeMS(size))
		if us := m.ExactAirtimeMS(size) * 1000; math.Abs(us-r.number("airtime_us")) > 1.5 {
			t.Errorf("airtime %f µs in %v", us, r)
		}
		for util := 0; util <= 100; util += 20 {
			r.expect(t, fmt.Sprint("retx_ms_util", util), m.RetransmissionMS(size, float64(util)))
		}
		r.expect(t, "retx_ms_util0_undecoded", m.RetransmissionMS(size+HeaderBytes, 0))
	}
}

func TestContentionMatchesTheFirmware(t *testing.T) {
	slotMS := LongFast.Modem(false).SlotMS()
	for _, r := range vectors(t, "contention.csv") {
		input := r.number("input")
		window, wait := UtilisationWindow(input), OwnBackoff(input)
		if r["kind"] == "snr" {
			window, wait = SNRWindow(input), RelayBackoff(must(ParseRole(r["role"])), input)
			r.expect(t, "late_slots", LateSlots(input))
			r.expect(t, "late_ms_longfast", LateSlots(input)*slotMS)
		}
		r.expect(t, "cw", window)
		r.expect(t, "choices", wait.Choices)
		r.expect(t, "min_slots", wait.FixedSlots)
		r.expect(t, "max_ms_longfast", (wait.FixedSlots+wait.Choices-1)*slotMS)
	}
}

func TestFrequenciesMatchTheFirmware(t *testing.T) {
	for _, r := range vectors(t, "frequency.csv") {
		config := r.config()
		config.Slot, config.OverrideMHz, config.OffsetMHz =
			int(r.number("channel_num")), r.number("override_mhz"), r.number("offset_mhz")
		tuning := Tune(must(ParseRegion(r["region"])), config, r["channel_name"])
		r.expect(t, "effective_preset", map[bool]string{true: "custom", false: tuning.Preset.String()}[tuning.Custom])
		r.expect(t, "effective_name", tuning.ChannelName(r["channel_name"]))
		r.expect(t, "bw_khz", tuning.BandwidthKHz)
		r.expect(t, "num_slots", tuning.Slots)
		if tuning.Slot != int(r.number("slot")) || math.Abs(tuning.FrequencyMHz-r.number("mhz")) > 0.0005 {
			t.Errorf("slot %d at %f MHz in %v", tuning.Slot, tuning.FrequencyMHz, r)
		}
	}
}

func TestChannelHashesMatchTheFirmware(t *testing.T) {
	for _, r := range vectors(t, "channel-hash.csv") {
		key := must(ParseKey(r["psk_base64"]))
		channel := Tune(US, r.config(), r["channel_name"]).Effective([]Channel{{r["channel_name"], key}})[0]
		r.expect(t, "effective_name", channel.Name)
		r.expect(t, "hash", channel.Hash())
		if expanded := must(NewKey(must(hex.DecodeString(r["expanded_key_hex"])))); expanded != key {
			t.Errorf("the key differs from its expansion in %v", r)
		}
		if must(ParseKey(key.String())) != key {
			t.Errorf("%s does not read back", key)
		}
		if len(r["psk_hex"]) > 4 && strings.Contains(key.String(), r["psk_hex"][:6]) {
			t.Errorf("%s shows the secret", key)
		}
	}
}

func TestSNRFloorsOfTheLongPresets(t *testing.T) {
	if turbo, slow := LongTurbo.Modem(false).SNRFloorDB(), LongSlow.Modem(false).SNRFloorDB(); turbo != -17.5 || slow != -20 {
		t.Errorf("got %v and %v dB", turbo, slow)
	}
}

func TestOverlapOfNeighbouringSlots(t *testing.T) {
	tune := func(p Preset, slot int) Tuning { return Tune(US, Config{Preset: p, Slot: slot}, "") }
	for _, c := range []struct {
		signal, receiver Tuning
		want             float64
	}{
		{tune(LongFast, 1), tune(ShortFast, 1), 1},
		{tune(LongFast, 1), tune(LongFast, 2), 0},
		{tune(LongTurbo, 1), tune(LongFast, 2), 0.5},
		{tune(LongSlow, 4), tune(LongFast, 2), 1},
	} {
		if got := c.signal.Overlap(c.receiver); math.Abs(got-c.want) > 1e-6 || c.signal.Hears(c.receiver) {
			t.Errorf("%v into %v: %v, want %v and no reception", c.signal, c.receiver, got, c.want)
		}
	}
}
