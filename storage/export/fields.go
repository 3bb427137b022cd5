package export

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/importer/format"
)

// field is one named value of a node, an area or a link. An empty one says nothing.
type field struct {
	key, text string
	literal   bool // a number, true or false, and not words
}

func words(key, text string) field    { return field{key, text, false} }
func truth(key string, on bool) field { return field{key, strconv.FormatBool(on), true} }

func rounded(key string, value float64, decimals int) field {
	return field{key, strconv.FormatFloat(value, 'f', decimals, 64), true}
}

// stated drops the empty fields.
func stated(fields []field) []field {
	return slices.DeleteFunc(fields, func(f field) bool { return f.text == "" })
}

// nodeSettings is every setting but the position, which each format has its own place for. The
// name and number lead.
var nodeSettings = sync.OnceValue(func() []*model.Setting[model.Node] {
	table := model.NodeSettings
	rest := slices.DeleteFunc(table.All(), func(s *model.Setting[model.Node]) bool {
		return s.Key == "name" || s.Key == "id" || s.Key == "position"
	})
	return append([]*model.Setting[model.Node]{table.Find("name"), table.Find("id")}, rest...)
})

// nodeFields lists the same keys in the same order for every node. What a node inherits stays empty.
func (d *document) nodeFields(n *model.Node) []field {
	fields := make([]field, 0, 2*len(nodeSettings()))
	for _, s := range nodeSettings() {
		if s.Key == "contact" && !d.Contacts {
			continue
		}
		literal := s.Kind.Numeric() || s.Kind == model.SwitchKind
		fields = append(fields, field{s.Key, s.Get(n), literal})
	}
	device := field{key: format.OwnDeviceKey}
	if i := slices.IndexFunc(d.Scene.Devices, func(own model.Device) bool { return own.ID == n.Device }); i >= 0 {
		device.text = format.DeviceText(d.Scene.Devices[i])
	}
	return append(append(fields, sourceFields(n)...),
		device, words(format.PinsKey, format.PinsText(d.pins[n.ID])), words(format.TerrainKey, d.terrainUnder(n)))
}

// sourceFields is what an import guessed of a node, and what it said of its position.
func sourceFields(n *model.Node) []field {
	source := cmp.Or(n.Source, new(model.Source))
	original, uncertainty, doubtful := field{key: format.SourceKey}, field{key: format.UncertaintyKey}, field{key: format.DoubtfulKey}
	if at := source.Position.Value; n.Moved() {
		original.text = model.FormatNumber(at.Lat()) + ", " + model.FormatNumber(at.Lon())
	}
	if source.UncertaintyM > 0 {
		uncertainty = rounded(uncertainty.key, source.UncertaintyM, -1)
	}
	if source.Doubtful {
		doubtful = truth(doubtful.key, true)
	}
	return []field{words(format.AssumedKey, strings.Join(n.Assumed, "; ")), original, uncertainty, doubtful}
}

// terrainUnder says whether the ground at a placed node is known.
func (d *document) terrainUnder(n *model.Node) string {
	if !n.Position.Set {
		return ""
	}
	if _, known := d.Ground.HeightM(n.Position.Value); !known {
		return link.Missing.String()
	}
	return link.Complete.String()
}

// describe sums a node up for a balloon or a GPS receiver's screen.
func (d *document) describe(n *model.Node) string {
	text := i18n.T("%s, %s, antenna %s above the ground.", n.Role.String(), d.Scene.Device(n.Device).Label(), i18n.Height(n.HeightM))
	if n.Status.Set {
		text += " " + i18n.T("%s: %s.", i18n.T("Site status"), strings.ToLower(n.Status.Value.Label().String()))
	}
	if !n.Enabled {
		text += " " + i18n.T("Switched off") + "."
	}
	if !n.Position.Set {
		text += " " + i18n.T("It has no position.")
	}
	return strings.TrimSpace(text + " " + n.Notes)
}

func areaFields(a model.Area) []field {
	return stated([]field{words("name", a.Name), words(format.PurposeKey, a.Purpose.String())})
}

// areaStyle tells the purposes apart: above all, where a site may not go.
func areaStyle(purpose model.AreaPurpose) lineStyle {
	return lineStyle{purpose.String(), [...]string{"0b7a75", "2e9e44", "d0281c", "3b4048"}[purpose]}
}
