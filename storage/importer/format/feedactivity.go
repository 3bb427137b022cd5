package format

import (
	"cmp"
	"math"
	"regexp"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/sheet"
)

// feedActivity is what an entry of a feed says of a node's life on the air.
type feedActivity struct {
	model.Activity
	updated  time.Time // when the server last changed its row, for whatever reason
	protocol string
}

// read takes a field by its name without case and punctuation, and reports whether it was about that.
func (a *feedActivity) read(folded string, value gjson.Result) bool {
	switch folded {
	case "lastseenus":
		a.heardAt(unixTime(uint64(max(number(value).Value, 0) / 1e6)))
	case "lastpackettime":
		a.heardAt(moment(value))
	case "seenby":
		for _, at := range value.ForEach {
			a.heardAt(moment(at))
		}
	case "updatedat":
		a.updated = plausibleTime(moment(value))
	case "channelutilization", "chutil":
		a.ChannelUsePct = reportedPct(number(value).Value)
	case "airutiltx":
		a.AirtimePct = reportedPct(number(value).Value)
	case "devicemetrics":
		for key, value := range value.ForEach {
			a.read(sheet.Fold(key.Str), value)
		}
	case "protocol":
		a.protocol = value.Str
	default:
		return false
	}
	return true
}

func (a *feedActivity) heardAt(said time.Time) {
	if at := plausibleTime(said); at.After(a.LastHeard) {
		a.LastHeard = at
	}
}

// known takes the time of the row's last change only where there is no better one.
func (a *feedActivity) known() model.Activity {
	known := a.Activity
	known.LastHeard = cmp.Or(a.LastHeard, a.updated)
	return known
}

// plausibleTime is zero for a time in the future. One wrong clock would make all the other nodes look dead.
func plausibleTime(at time.Time) time.Time {
	const widestZone = 14 * time.Hour // some servers give local time with no zone
	if time.Until(at) > widestZone {
		return time.Time{}
	}
	return at.Truncate(time.Second)
}

// reportedPct is absent for the zero that stands for unknown, and for what is no share.
func reportedPct(pct float64) model.Opt[float64] {
	if math.IsNaN(pct) || pct <= 0 || pct > 100 {
		return model.Opt[float64]{}
	}
	return model.Some(hundredths(pct))
}

// foreign says why an entry is no Meshtastic node, if it is not.
func (a *feedActivity) foreign() error {
	const longestName = 20
	if a.protocol == "" || strings.EqualFold(a.protocol, "meshtastic") {
		return nil
	}
	return i18n.Errorf("it uses the protocol %q, not Meshtastic", a.protocol[:min(len(a.protocol), longestName)])
}

// customModem is how PotatoMesh writes a modem that is no preset.
var customModem = regexp.MustCompile(`(?i)^SF(\d+)/BW(\d+(?:\.\d+)?)/CR(\d)$`)

// setModem takes a preset in any spelling, or a custom modem such as SF8/BW62/CR6.
func (r *Record) setModem(text string) {
	var parts []string
	if strings.Contains(text, "/") {
		parts = customModem.FindStringSubmatch(strings.TrimSpace(text))
	}
	if parts == nil {
		r.set("preset", presetName(text))
		return
	}
	code, _ := decimal(parts[2]) // the pattern has matched a number
	r.set("spreading_factor", parts[1])
	r.set("bandwidth_khz", model.FormatNumber(lora.BandwidthFromCode(code)))
	r.set("coding_rate", parts[3])
}
