package format

import (
	"slices"
	"strings"
	"sync"

	"meshplan/model"
	"meshplan/model/enum"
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
	heightFeetKey  = "height_ft"
)

// everydayNames are what people call the columns, beside each setting's key and label.
var everydayNames = map[string][]string{
	LatKey:          {"latitude", "lat deg", "latitude deg", "широта", "широта град", "шир"},
	LonKey:          {"longitude", "lng", "long", "lon deg", "longitude deg", "долгота", "долгота град", "долг"},
	heightFeetKey:   {"height feet", "antenna height ft", "mast height ft", "высота фут"},
	"name":          {"long name", "node", "node name", "site", "site name", "имя", "название", "наименование", "узел", "нода", "имя узла"},
	"id":            {"node id", "node num", "идентификатор", "id узла"},
	"position":      {"coordinates", "lat lon", "координаты"},
	"height_m":      {"height", "mast height", "height agl", "высота", "высота мачты", "высота подвеса"},
	"enabled":       {"active", "включен", "включён", "вкл"},
	"device":        {"hardware", "hw model", "устройство", "оборудование"},
	"preset":        {"modem preset"},
	"tx_power_dbm":  {"tx power", "power", "мощность"},
	"gain_dbi":      {"antenna gain", "усиление", "усиление антенны"},
	"cable_loss_db": {"потери в кабеле"},
	"hop_limit":     {"hops", "хопы", "лимит хопов"},
	"favourites":    {"favorites"},
	"notes":         {"note", "comment", "description", "заметки", "примечание", "комментарий", "описание"},
}

// nodeColumns knows each setting by its key and by its names in every language, with or without the unit.
var nodeColumns = sync.OnceValue(func() []sheet.Column {
	var columns []sheet.Column
	for _, key := range []string{LatKey, LonKey, heightFeetKey, AssumedKey, UncertaintyKey, DoubtfulKey, OwnDeviceKey, TerrainKey, SourceKey, PinsKey} {
		columns = append(columns, sheet.Column{Key: key, Names: everydayNames[key]})
	}
	for _, s := range model.NodeSettings.All() {
		names := slices.Clone(everydayNames[s.Key])
		for _, l := range i18n.Languages {
			names = append(names, s.Label.In(l))
		}
		for _, name := range names {
			for _, l := range i18n.Languages {
				names = append(names, name+s.Unit.In(l))
			}
		}
		columns = append(columns, sheet.Column{Key: s.Key, Names: names})
	}
	return columns
})

var keysByName = sync.OnceValue(func() map[string]string { return sheet.KeysByName(nodeColumns()) })

// fieldKey returns the key that a property's name stands for, or nothing.
func fieldKey(name string) string { return keysByName()[enum.Fold(name)] }

// setField takes any field of a user's own file but the coordinates. An empty one says nothing.
func (r *Record) setField(key, text string) (err error) {
	if text == "" {
		return nil
	}
	switch key {
	case "", LatKey, LonKey, TerrainKey, "position":
	case SourceKey:
		r.MovedFrom, err = parseSourcePosition(text)
	case PinsKey:
		r.Pins, err = parsePins(text)
	case OwnDeviceKey:
		r.OwnDevice, err = parseDevice(text)
	case "id":
		r.ID, err = model.ParseNodeID(text)
	case heightFeetKey:
		r.set("height_m", strings.TrimSuffix(text, "ft")+" ft")
	case AssumedKey:
		for _, assumed := range strings.Fields(strings.ReplaceAll(text, ";", " ")) {
			if s := model.NodeSettings.Find(assumed); s != nil && !slices.Contains(r.Assumed, s.Key) {
				r.Assumed = append(r.Assumed, s.Key)
			}
		}
	case UncertaintyKey:
		var sideM float64
		if sideM, err = model.ParseLengthM(text); err == nil {
			r.Fix.UncertaintyM = max(sideM, 0)
		}
	case DoubtfulKey:
		r.Fix.Doubtful, err = model.ParseSwitch(text)
	default:
		r.set(key, text)
	}
	return err
}
