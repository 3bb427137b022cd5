package format

import (
	"math"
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
}

// loraValues returns the settings, and notes the region in the batch.
func (b *Batch) loraValues(c loraConfig) []Value {
	if region, err := lora.ParseRegion(regionName(c.region)); err == nil {
		b.Region = model.Some(region)
	} else if c.region != "" && c.region != "0" && c.region != "UNSET" {
		b.note(i18n.T("The source names a region that firmware 2.7.26 does not have, so it was left out."))
	}
	// Links often leave "use preset" unset, yet give no custom modem either.
	custom := !c.usePreset && c.bandwidthCode > 0 && c.sf > 0
	if !custom {
		c.bandwidthCode, c.sf, c.cr = 0, 0, 0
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
		if c.preset == "" {
			c.preset = lora.LongFast.String()
		}
		values = append(values, Value{"preset", presetName(c.preset)})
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
