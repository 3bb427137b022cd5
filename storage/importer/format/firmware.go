package format

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
)

// These turn the firmware's number for a value into its name. Any other text passes through, for the
// settings table to accept or refuse.

func roleName(text string) string {
	switch text { // the retired roles keep their names, so that the preview can say what becomes of them
	case "3":
		return "ROUTER_CLIENT"
	case "4":
		return "REPEATER"
	}
	if role, known := lora.RoleNumbered(enumNumber(text)); known {
		return role.String()
	}
	return text
}

func presetName(text string) string {
	if preset, known := lora.PresetNumbered(enumNumber(text)); known {
		return preset.String()
	}
	return text
}

func regionName(text string) string {
	if number := enumNumber(text); number >= 1 && number <= len(lora.Regions) {
		return lora.Regions[number-1].Name
	}
	return text
}

func rebroadcastName(text string) string {
	if number := enumNumber(text); number < len(lora.RebroadcastModes) {
		return lora.RebroadcastModes[number].String()
	}
	return text
}

// enumNumber reads digits. For a name it returns a number that no value has.
func enumNumber(text string) int {
	if text != "" && '0' <= text[0] && text[0] <= '9' { // failing to parse costs more than this look
		if number, err := strconv.Atoi(text); err == nil {
			return number
		}
	}
	return math.MaxInt
}

// loraConfig is a radio's LoRa settings, as a channel link, a dump or the radio itself gives them.
// Zero means what it does on the device: the default, or "choose for me".
type loraConfig struct {
	usePreset, overrideDutyCycle            bool
	preset, region                          string
	bandwidthCode, sf, cr, txPowerDBm, slot float64
	frequencyMHz                            float64
	hopLimit                                model.Opt[float64]
	offsetMHz                               float64
	silent                                  bool // tx_enabled is off
	ignored                                 []model.NodeID
}

// loraValues returns the settings, and notes the region in the batch.
func (b *Batch) loraValues(c loraConfig) []Value {
	b.takeRegion(c.region)
	b.takeUnplanned(c)
	// Links often leave "use preset" unset, yet give no custom modem either.
	custom := !c.usePreset && c.bandwidthCode > 0 && c.sf > 0
	if !custom {
		c.bandwidthCode, c.sf = 0, 0
		c.preset = presetName(cmp.Or(c.preset, lora.LongFast.String()))
		preset, _ := lora.ParsePreset(c.preset)
		if c.cr < 5 || c.cr > 8 || int(c.cr) == preset.Modem(false).CR { // any other overrides the preset's (F-3)
			c.cr = 0
		}
	}
	values := []Value{
		{"bandwidth_khz", unlessZero(lora.BandwidthFromCode(c.bandwidthCode))},
		{"spreading_factor", unlessZero(c.sf)},
		{"coding_rate", unlessZero(c.cr)},
		{"frequency_slot", model.FormatNumber(c.slot)},
		{"frequency_mhz", unlessZero(c.frequencyMHz)},
		{"tx_power_dbm", unlessZero(c.txPowerDBm)},
	}
	if !custom {
		values = append(values, Value{"preset", c.preset})
	}
	if c.hopLimit.Set {
		values = append(values, Value{"hop_limit", model.FormatNumber(c.hopLimit.Value)})
	}
	if c.overrideDutyCycle {
		values = append(values, Value{"override_duty_cycle", "true"})
	}
	return values
}

// tuningOf picks from a radio's settings what any node that it hears must share: the modem, the frequency and
// the primary channel.
func tuningOf(settings []Value) (tuning []Value) {
	for _, v := range settle(settings) {
		switch v.Key {
		case "channels":
			v.Text, _, _ = strings.Cut(v.Text, ";")
			tuning = append(tuning, v)
		case "preset", "bandwidth_khz", "spreading_factor", "coding_rate", "frequency_slot", "frequency_mhz":
			tuning = append(tuning, v)
		}
	}
	return tuning
}

func (b *Batch) takeRegion(text string) {
	region, err := lora.ParseRegion(regionName(text))
	switch newer := lora.NewerRegion(text); {
	case err == nil:
		b.Region = model.Some(region)
	case newer != nil:
		b.leaveOut("region", newer.Name, i18n.T("The region %s belongs to newer firmware than 2.7.26, so it was left out.", newer.Name))
	case text == "0" || text == "UNSET":
		b.Unplanned = settle(append(b.Unplanned, Value{"region", "UNSET"}))
	case text != "":
		b.leaveOut("region", "?", i18n.T("The source names a region that firmware 2.7.26 does not have, so it was left out."))
	}
}

// takeUnplanned says which LoRa settings change what the radio does, yet have no place in a plan. An offset
// is not added to the frequency, since its usual purpose is to bring a poor crystal back onto the channel.
func (b *Batch) takeUnplanned(c loraConfig) {
	if c.offsetMHz != 0 {
		b.leaveOut("frequency_offset", model.FormatNumber(c.offsetMHz), i18n.T(
			"The radio's frequency offset of %s MHz was left out. If it is more than a crystal's correction, set the node's frequency.",
			i18n.Number(c.offsetMHz, 6)))
	}
	if c.silent {
		b.leaveOut("tx_enabled", "false", i18n.T("The radio has transmitting switched off. That was left out: in the plan it sends and relays."))
	}
	if len(c.ignored) > 0 {
		ignored := favourites(c.ignored)[0].Text
		b.leaveOut("ignore_incoming", ignored, i18n.T("The radio ignores %s. That was left out: in the plan it hears them.", ignored))
	}
}

func (b *Batch) leaveOut(key, text, sentence string) {
	b.Unplanned = settle(append(b.Unplanned, Value{key, text}))
	b.note(sentence)
}

// UnplannedRegion is the radio's region if that is not one of firmware 2.7.26, and otherwise empty.
func (b *Batch) UnplannedRegion() string {
	if i := slices.IndexFunc(b.Unplanned, func(v Value) bool { return v.Key == "region" }); i >= 0 && !b.Region.Set {
		return b.Unplanned[i].Text
	}
	return ""
}

// intervalValue reads the seconds between broadcasts. To a radio zero is the default, and none is a huge number.
func intervalValue(key string, seconds float64) Value {
	if seconds > model.MaxIntervalS {
		return Value{key, "0"}
	}
	return Value{key, unlessZero(seconds)}
}

// telemetryValue reads the telemetry module, which sends the device's figures only if it is told to (F-78).
func telemetryValue(enabled bool, seconds float64) Value {
	const usualS = 3600
	if !enabled {
		return Value{"telemetry_interval_s", ""}
	}
	return intervalValue("telemetry_interval_s", cmp.Or(seconds, usualS))
}

// sequenceNumber reads the payload of a range test, such as "seq 12". Any other text gives zero.
func sequenceNumber(payload string) int {
	digits, found := strings.CutPrefix(strings.ToLower(strings.TrimSpace(payload)), "seq ")
	number, err := strconv.ParseUint(digits, 10, 31)
	if !found || err != nil {
		return 0
	}
	return int(number)
}

func unlessZero(value float64) string {
	if value == 0 {
		return ""
	}
	return model.FormatNumber(value)
}

// settle keeps the last value given for each key, where one source says a thing twice.
func settle(values []Value) []Value {
	var settled []Value
	index := map[string]int{}
	for _, v := range values {
		if i, seen := index[v.Key]; seen {
			settled[i] = v
		} else {
			index[v.Key], settled = len(settled), append(settled, v)
		}
	}
	return settled
}

// configure adds a radio's own settings to its record, if the batch has one for it.
func (b *Batch) configure(id model.NodeID, values []Value) {
	for i := range b.Records {
		if r := &b.Records[i]; r.ID == id {
			r.Values = settle(append(r.Values, values...))
			r.OfRadio, r.Region = true, b.UnplannedRegion()
		}
	}
}

func favourites(ids []model.NodeID) []Value {
	if len(ids) == 0 {
		return nil
	}
	var probe model.Node
	probe.Favourites = ids
	return []Value{{"favourites", model.NodeSettings.Find("favourites").Get(&probe)}}
}
