package format

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// DeviceText writes a device's figures as one value: "gain_dbi=3&id=mast&name=Mast+box".
func DeviceText(d model.Device) string {
	figures := url.Values{}
	for _, s := range model.DeviceSettings.All() {
		if text := s.Get(&d); text != s.Get(new(model.Device)) {
			figures.Set(s.Key, text)
		}
	}
	return figures.Encode()
}

func parseDevice(text string) (*model.Device, error) {
	figures, err := url.ParseQuery(text)
	if err != nil || figures.Get("id") == "" || figures.Get("name") == "" {
		return nil, i18n.Errorf("a device is written as id=box&name=Box&gain_dbi=3")
	}
	d := new(model.Device)
	for _, s := range model.DeviceSettings.All() {
		if !figures.Has(s.Key) {
			continue
		}
		if err := s.Set(nil, d, figures.Get(s.Key)); err != nil {
			return nil, err
		}
	}
	return d, nil
}

// PinsText writes the pinned links from one node as receivers and SNRs: "!0000002a 4.5; !0000002b -3".
func PinsText(pins []model.Pin) string {
	entries := make([]string, len(pins))
	for i, pin := range pins {
		entries[i] = pin.To.String() + " " + model.FormatNumber(pin.SNRDB)
	}
	return strings.Join(entries, "; ")
}

func parsePins(text string) (pins []model.Pin, _ error) {
	const widestSNRDB = 100
	for entry := range strings.SplitSeq(strings.TrimRight(text, "; "), ";") {
		receiver, snr, _ := strings.Cut(strings.TrimSpace(entry), " ")
		to, idErr := model.ParseNodeID(receiver)
		snrDB, numberErr := model.ParseNumber(snr)
		if err := cmp.Or(idErr, numberErr, model.CheckRange(snrDB, -widestSNRDB, widestSNRDB)); err != nil {
			return nil, err
		}
		pins = append(pins, model.Pin{To: to, SNRDB: snrDB})
	}
	return pins, nil
}

// parseSourcePosition takes plain degrees of any length, and leaves the forms that people type to geo.Parse.
func parseSourcePosition(text string) (model.Opt[orb.Point], error) {
	if degrees, err := Numbers(text); err == nil && len(degrees) == 2 {
		return model.Some(geo.At(degrees[0], degrees[1])), geo.Check(geo.At(degrees[0], degrees[1]))
	}
	at, err := geo.Parse(text)
	return model.Some(at), err
}

var linkTableHeader = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^a.b.a_id.b_id\b`) })

// refuseLinkTable knows an exported table of links by the start of its header.
func refuseLinkTable(text string) (*Batch, error) {
	if linkTableHeader().MatchString(text) {
		return nil, i18n.Errorf("it is a table of links, which are calculated anew; import the table of nodes instead")
	}
	return nil, errOtherFormat
}
