package format

import (
	"cmp"
	"encoding/base64"
	"math"
	"net/url"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/storage/sheet"
)

// IsLink reports whether the text is a link that carries its data in itself, and so is never fetched:
// a channel link or a Site Planner link.
func IsLink(text string) bool { return isChannelLink(text) || isPlannerLink(text) }

func isChannelLink(text string) bool {
	address, _, found := strings.Cut(strings.ToLower(text), "#")
	address, _, _ = strings.Cut(address, "?")
	address = strings.TrimSuffix(address, "/")
	return found && slices.ContainsFunc([]string{"/e", "/d", "/v"}, func(end string) bool { return strings.HasSuffix(address, end) })
}

func isPlannerLink(text string) bool {
	return strings.Contains(text, "#cfg=") || strings.Contains(text, "site.meshtastic.org/?") ||
		strings.Contains(text, "lat=") && strings.Contains(text, "&tx_")
}

// readLinks reads text that is links, one to a line, with any captions between them.
func readLinks(text string) (*Batch, error) {
	const maxLinksBytes = 1 << 20
	if len(text) > maxLinksBytes || !strings.ContainsAny(text, "#?") {
		return nil, errOtherFormat
	}
	b := &Batch{Format: i18n.T("Channel link"), Own: true}
	var refusal error
	for word := range strings.FieldsSeq(text) {
		var err error
		word = strings.Trim(word, `"'<>(),;.`)
		if isChannelLink(word) {
			err = b.addChannelLink(word)
		} else if isPlannerLink(word) {
			b.Format, err = "Site Planner", b.addPlannerLink(word)
		}
		if err != nil {
			refusal = err
			b.note(i18n.T("A link was left out: %v.", err))
		}
	}
	if len(b.Setups)+len(b.Records) == 0 {
		return nil, cmp.Or(refusal, errOtherFormat)
	}
	if len(b.Setups) > 1 {
		b.note(i18n.T("There are several channel links. They are applied in order, so a later one overrides an earlier."))
	}
	return b, nil
}

// fromBase64 takes both alphabets, padded or not, and the percent signs that a messenger may add.
func fromBase64(text string) ([]byte, error) {
	if unescaped, err := url.PathUnescape(text); err == nil {
		text = unescaped
	}
	return base64.RawURLEncoding.DecodeString(strings.NewReplacer("+", "-", "/", "_", "=", "").Replace(text))
}

// parseChannelLink returns a ChannelSet, and whether it adds to a radio's channels. Its errors never quote the
// link, which holds the keys.
func parseChannelLink(link string) (set message, adds bool, err error) {
	address, fragment, _ := strings.Cut(link, "#")
	fragment, query, _ := strings.Cut(fragment, "?")
	switch address = strings.ToLower(address) + "/"; {
	case strings.Contains(address, "/d/"):
		return nil, false, i18n.Errorf("this link is from Meshtastic 1.x; make a new one in the app")
	case strings.Contains(address, "/v/"):
		return nil, false, i18n.Errorf("this link shares a contact, not channels")
	}
	data, err := fromBase64(fragment)
	set, ok := parseMessage(data)
	if err != nil || !ok || len(set.children(1)) == 0 || len(set.children(1)) > lora.MaxChannels {
		return nil, false, i18n.Errorf("the channel link is damaged or cut short; copy it again")
	}
	return set, strings.Contains(address+query, "add=true"), nil
}

// LinkKeys returns the keys in a channel link, for making another. Nothing else lets a key out of this package.
func LinkKeys(link string) (keys [][]byte, err error) {
	set, _, err := parseChannelLink(link)
	for _, settings := range set.children(1) {
		keys = append(keys, settings.get(2).bytes)
	}
	return keys, err
}

func (b *Batch) addChannelLink(link string) error {
	set, adds, err := parseChannelLink(link)
	if err != nil {
		return err
	}
	var channels []lora.Channel
	for _, settings := range set.children(1) {
		channel, err := settings.asChannel()
		if err != nil {
			return err
		}
		channels = append(channels, channel)
	}
	setup := Setup{Values: channelValues(channels), OfRadio: true}
	if adds {
		setup = Setup{AddChannels: channels}
	} else if set.has(2) {
		setup.Values = append(setup.Values, b.loraValues(set.child(2).asLoRaConfig())...)
	}
	b.Setups = append(b.Setups, setup)
	return nil
}

// linkValues returns the settings in a channel link that a dump or a configuration includes. A bad
// link leaves the rest of the source sound.
func (b *Batch) linkValues(link string) []Value {
	if link == "" {
		return nil
	}
	var linked Batch
	if err := linked.addChannelLink(link); err != nil {
		b.Useless = err
		b.note(i18n.T("A link was left out: %v.", err))
		return nil
	}
	b.Region, b.Unplanned = linked.Region, linked.Unplanned
	for _, sentence := range linked.Notes {
		b.note(sentence)
	}
	return linked.Setups[0].Values
}

func channelValues(channels []lora.Channel) []Value {
	if len(channels) == 0 {
		return nil
	}
	return []Value{{"channels", model.FormatChannels(channels)}}
}

var errPlannerLink = i18n.Errorf("the Site Planner link is damaged or has no position; copy it again")

func (b *Batch) addPlannerLink(link string) error {
	if _, encoded, found := strings.Cut(link, "#cfg="); found {
		encoded, _, _ = strings.Cut(encoded, "&")
		data, err := fromBase64(encoded)
		if err != nil {
			return errPlannerLink
		}
		site, err := sheet.ParseJSON(string(data))
		if err != nil {
			return errPlannerLink
		}
		return b.addPlannerSite(func(key string) string { return site.Get("transmitter." + key).String() })
	}
	address, err := url.Parse(link)
	if err != nil {
		return errPlannerLink
	}
	query := address.Query()
	return b.addPlannerSite(func(key string) string { return cmp.Or(query.Get(key), query.Get(strings.TrimPrefix(key, "tx_"))) })
}

// addPlannerSite reads the Site Planner's transmitter, whose power is in watts.
func (b *Batch) addPlannerSite(get func(key string) string) error {
	lat, latOK := decimal(get("tx_lat"))
	lon, lonOK := decimal(get("tx_lon"))
	if !latOK || !lonOK {
		return errPlannerLink
	}
	r := Record{Fix: newFix(lat, lon)}
	r.set("name", get("name"))
	r.set("height_m", get("tx_height"))
	r.set("gain_dbi", get("tx_gain"))
	r.set("frequency_mhz", get("tx_freq"))
	if watts, ok := decimal(get("tx_power")); ok && watts > 0 {
		r.set("tx_power_dbm", powerText(dBm(watts)))
	}
	b.add(r)
	return nil
}

func dBm(watts float64) float64 { return 10*math.Log10(watts) + 30 }

// powerText avoids 0 dBm, which as a setting asks for the most.
func powerText(powerDBm float64) string {
	return model.FormatNumber(cmp.Or(hundredths(powerDBm), 0.01))
}

func hundredths(value float64) float64 { return math.Round(value*100) / 100 }
