package format

import (
	"cmp"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// Keys that a user's own file may hold beside those of model.NodeSettings.
const (
	LatKey         = "lat"
	LonKey         = "lon"
	AssumedKey     = "assumed"       // keys of guessed settings, separated by semicolons or spaces
	UncertaintyKey = "uncertainty_m" // see model.Source
	DoubtfulKey    = "doubtful"
	PurposeKey     = "purpose"         // of an area
	OwnDeviceKey   = "own_device"      // the figures of a device that is not in the catalogue; see DeviceText
	TerrainKey     = "terrain"         // an export says whether the ground is known; an import has no use for it
	SourceKey      = "source_position" // of a node that has been moved since it was imported
	PinsKey        = "pinned_snr_db"   // see PinsText
)

var exportedKeys = []string{AssumedKey, UncertaintyKey, DoubtfulKey, OwnDeviceKey, TerrainKey, SourceKey, PinsKey, PurposeKey}

// fields follows the names that the entries of a list or a map file give their values.
type fields struct {
	meanings map[string]namedField
	unused   []string
}

// namedField is what a name means.
type namedField struct {
	sheet.Column
	folded string
}

// of remembers each name, since every entry repeats them.
func (f *fields) of(name string) namedField {
	const mostRemembered = 10_000
	meaning, known := f.meanings[name]
	if known {
		return meaning
	}
	meaning = namedField{Column: meaningOf(name), folded: sheet.Fold(name)}
	if f.meanings == nil {
		f.meanings = map[string]namedField{}
	}
	if len(f.meanings) < mostRemembered {
		f.meanings[name] = meaning
	}
	return meaning
}

func (f *fields) passOver(name string) {
	const mostListed = 30
	if len(f.unused) < mostListed && !slices.Contains(f.unused, name) {
		f.unused = append(f.unused, name)
	}
}

func (b *Batch) noteUnusedFields() {
	if b.fields.unused != nil {
		b.note(i18n.T("Fields that were not used: %s.", oneLine(strings.Join(b.fields.unused, ", "), 600)))
	}
	b.fields = fields{}
}

// everydayValue turns the firmware's number for a value, or a Russian word for a role, into its name.
func everydayValue(key, text string) string {
	switch key {
	case "role":
		return cmp.Or(russianRoles[strings.ToLower(text)], roleName(text))
	case "preset":
		return presetName(text)
	}
	return text
}

var russianRoles = map[string]string{
	"клиент": "CLIENT", "роутер": "ROUTER", "маршрутизатор": "ROUTER", "репитер": "REPEATER", "ретранслятор": "REPEATER",
	"трекер": "TRACKER", "датчик": "SENSOR", "сенсор": "SENSOR",
}

// setField takes any field of a user's own file but the coordinates. An empty one says nothing.
func (r *Record) setField(c sheet.Column, text string) (err error) {
	if text == "" {
		return nil
	}
	switch c.Key {
	case precisionKey:
		r.Fix.coarsen(enumNumber(text))
	case floorFromZeroKey:
		err = r.setFloorFromZero(text)
	case SourceKey:
		r.MovedFrom, err = parseSourcePosition(text)
	case PinsKey:
		r.Pins, err = parsePins(text)
	case OwnDeviceKey:
		r.OwnDevice, err = parseDevice(text)
	case "id":
		r.ID, err = model.ParseNodeID(text)
	case AssumedKey:
		for _, assumed := range strings.Fields(strings.ReplaceAll(text, ";", " ")) {
			if s := model.NodeSettings.Find(assumed); s != nil && !slices.Contains(r.Assumed, s.Key) {
				r.Assumed = append(r.Assumed, s.Key)
			}
		}
	case UncertaintyKey:
		var sideM float64
		sideM, err = model.ParseLengthM(text)
		if err == nil {
			r.Fix.UncertaintyM = max(sideM, 0)
		}
	case DoubtfulKey:
		r.Fix.Doubtful, err = model.ParseSwitch(text)
	default:
		if Setting(c.Key) != nil && c.Key != positionKey {
			text, err = inOwnUnit(c, text)
			if err == nil {
				r.set(c.Key, everydayValue(c.Key, text))
			}
		}
	}
	return err
}
