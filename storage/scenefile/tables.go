package scenefile

import (
	"encoding/json"
	"math"
	"strings"
	"time"

	"github.com/paulmach/orb"
	"github.com/tidwall/gjson"

	"meshplan/model"
	"meshplan/model/enum"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Limits on the rows of a table, beside model.MaxNodes.
const (
	maxDevices = 1000
	maxRecords = 2_000_000 // of pins, measurements, areas or pieces of terrain
)

// lists is every table but the scene's own, in the order that they are read: nodes name devices.
func lists() []list {
	return []list{
		listOf(deviceTable(), func(s *model.Scene) *[]model.Device { return &s.Devices }),
		nodeList(),
		listOf(pinTable(), func(s *model.Scene) *[]model.Pin { return &s.Pins }),
		listOf(measurementTable(), func(s *model.Scene) *[]model.Measurement { return &s.Measured }),
		listOf(areaTable(), func(s *model.Scene) *[]model.Area { return &s.Areas }),
		listOf(terrainTable(), func(s *model.Scene) *[]model.TerrainBlob { return &s.Terrain }),
	}
}

func sceneTable() table[model.Scene] {
	blank := *model.NewScene()
	blank.RegionChosen = true // where the file does not say
	fields := append(settingFields(model.SceneSettings),
		positionField("centre_", func(s *model.Scene) *model.Opt[orb.Point] { return &s.Centre }),
		switchField("region_chosen", func(s *model.Scene) *bool { return &s.RegionChosen }))
	return table[model.Scene]{name: "scene", maxRows: 1, blank: blank, fields: fields}
}

func deviceTable() table[model.Device] {
	return table[model.Device]{name: "devices", maxRows: maxDevices, blank: model.Device{}, fields: settingFields(model.DeviceSettings)}
}

func nodeTable() table[model.Node] {
	fields := append(settingFields(model.NodeSettings),
		positionField("", func(n *model.Node) *model.Opt[orb.Point] { return &n.Position }),
		column("assumed", func(n *model.Node) model.Opt[string] { return unlessEmpty(strings.Join(n.Assumed, " ")) },
			func(n *model.Node, keys string) error {
				n.Assumed = strings.Fields(keys)
				return nil
			}))
	for _, f := range sourceFields() {
		fields = append(fields, sourceField(f))
	}
	return table[model.Node]{name: "nodes", maxRows: model.MaxNodes, blank: *model.NewNode(0, ""), fields: fields}
}

func sourceFields() []field[model.Source] {
	return []field[model.Source]{
		plainField("source", func(s *model.Source) *string { return &s.Name }),
		positionField("source_", func(s *model.Source) *model.Opt[orb.Point] { return &s.Position }),
		column("source_uncertainty_m", func(s *model.Source) model.Opt[float64] { return model.Some(s.UncertaintyM) },
			func(s *model.Source, sideM float64) error {
				s.UncertaintyM = sideM
				return model.CheckRange(sideM, 0, 1e8)
			}),
		switchField("source_doubtful", func(s *model.Source) *bool { return &s.Doubtful }),
		column("source_values", formatValues, parseValues),
		timeField("last_heard", func(s *model.Source) *time.Time { return &s.Activity.LastHeard }),
		percentField("channel_use_pct", func(s *model.Source) *model.Opt[float64] { return &s.Activity.ChannelUsePct }),
		percentField("airtime_pct", func(s *model.Source) *model.Opt[float64] { return &s.Activity.AirtimePct }),
	}
}

func formatValues(s *model.Source) model.Opt[string] {
	if len(s.Values) == 0 {
		return model.Opt[string]{}
	}
	text, _ := json.Marshal(s.Values) // a map of strings always encodes
	return model.Some(string(text))
}

func parseValues(s *model.Source, text string) error {
	object := gjson.Parse(text)
	if !object.IsObject() || !json.Valid([]byte(text)) {
		return i18n.Errorf("this is not a JSON object")
	}
	s.Values = map[string]string{}
	for key, value := range object.ForEach {
		s.Values[key.Str] = value.String()
	}
	return nil
}

func pinTable() table[model.Pin] {
	return table[model.Pin]{name: "pins", maxRows: maxRecords, blank: model.Pin{}, fields: []field[model.Pin]{
		nodeIDField("from_id", func(p *model.Pin) *model.NodeID { return &p.From }),
		nodeIDField("to_id", func(p *model.Pin) *model.NodeID { return &p.To }),
		levelField("snr_db", func(p *model.Pin) *float64 { return &p.SNRDB }),
		pinSetupField(),
	}}
}

// pinSetupField stores a setup whole or not at all.
func pinSetupField() field[model.Pin] {
	type number struct {
		column      string
		at          *float64
		least, most float64
	}
	numbers := func(s *model.PinSetup) [10]number {
		return [...]number{
			{"from_lat_deg", &s.FromAt[1], -90, 90}, {"from_lon_deg", &s.FromAt[0], -180, 180},
			{"to_lat_deg", &s.ToAt[1], -90, 90}, {"to_lon_deg", &s.ToAt[0], -180, 180},
			{"from_height_m", &s.FromHeightM, 0, model.MaxHeightM}, {"to_height_m", &s.ToHeightM, 0, model.MaxHeightM},
			{"frequency_mhz", &s.FrequencyMHz, 1, 1e5}, {"bandwidth_khz", &s.BandwidthKHz, 0.1, 1e5},
			{"tx_power_dbm", &s.TxPowerDBm, -1000, 1000}, {"gain_db", &s.GainDB, -1000, 1000},
		}
	}
	f := field[model.Pin]{
		write: func(from *model.Pin, cells []cell) {
			if !from.Setup.Set {
				return
			}
			for i, n := range numbers(&from.Setup.Value) {
				cells[i] = *n.at
			}
		},
		read: func(_ *model.Scene, into *model.Pin, cells []cell) error {
			into.Setup.Set = true
			for i, n := range numbers(&into.Setup.Value) {
				value, ok := cells[i].(float64)
				if !ok {
					return i18n.Errorf("%s holds the wrong type of value", n.column)
				}
				if err := model.CheckRange(value, n.least, n.most); err != nil {
					return &model.SettingError{Key: n.column, Cause: err}
				}
				*n.at = value
			}
			return nil
		},
	}
	for _, n := range numbers(new(model.PinSetup)) {
		f.columns = append(f.columns, n.column)
	}
	return f
}

func measurementTable() table[model.Measurement] {
	type record = model.Measurement
	return table[record]{name: "measurements", maxRows: maxRecords, blank: record{}, fields: []field[record]{
		nodeIDField("from_id", func(m *record) *model.NodeID { return &m.From }),
		nodeIDField("to_id", func(m *record) *model.NodeID { return &m.To }),
		positionField("from_", func(m *record) *model.Opt[orb.Point] { return &m.FromAt }),
		positionField("to_", func(m *record) *model.Opt[orb.Point] { return &m.ToAt }),
		levelField("snr_db", func(m *record) *float64 { return &m.SNRDB }),
		column("rssi_dbm", func(m *record) model.Opt[float64] { return m.RSSIDBm }, func(m *record, dbm float64) error {
			m.RSSIDBm = model.Some(dbm)
			return checkLevel(dbm)
		}),
		column("hops_away", func(m *record) model.Opt[int64] {
			return model.Opt[int64]{Value: int64(m.HopsAway.Value), Set: m.HopsAway.Set}
		}, func(m *record, hops int64) error {
			m.HopsAway = model.Some(int(hops))
			return model.CheckRange(float64(hops), 0, math.MaxInt32)
		}),
		timeField("time", func(m *record) *time.Time { return &m.Time }),
		plainField("source", func(m *record) *string { return &m.Source }),
		column("sequence", func(m *record) model.Opt[int64] {
			return model.Opt[int64]{Value: int64(m.Sequence), Set: m.Sequence > 0}
		}, func(m *record, number int64) error {
			m.Sequence = int(number)
			return model.CheckRange(float64(number), 0, math.MaxInt32)
		}),
		switchField("missed", func(m *record) *bool { return &m.Missed }),
	}}
}

func areaTable() table[model.Area] {
	return table[model.Area]{name: "areas", maxRows: maxRecords, blank: model.Area{}, fields: []field[model.Area]{
		plainField("name", func(a *model.Area) *string { return &a.Name }),
		column("purpose", func(a *model.Area) model.Opt[string] { return model.Some(a.Purpose.String()) },
			func(a *model.Area, name string) (err error) {
				a.Purpose, err = enum.Parse(name, model.AreaPurposes)
				return err
			}),
		column("outline", formatOutline, parseOutline),
	}}
}

func formatOutline(a *model.Area) model.Opt[string] {
	text, err := json.Marshal(a.Outline)
	return model.Opt[string]{Value: string(text), Set: err == nil} // the column refuses the NULL that NaN gives
}

func parseOutline(a *model.Area, text string) error {
	if err := json.Unmarshal([]byte(text), &a.Outline); err != nil {
		return err
	}
	for _, p := range a.Outline {
		if err := geo.Check(p); err != nil {
			return err
		}
	}
	return nil
}

func terrainTable() table[model.TerrainBlob] {
	return table[model.TerrainBlob]{name: "terrain", maxRows: maxRecords, blank: model.TerrainBlob{}, fields: []field[model.TerrainBlob]{
		plainField("name", func(b *model.TerrainBlob) *string { return &b.Name }),
		column("data", func(b *model.TerrainBlob) model.Opt[[]byte] {
			if b.Data == nil {
				return model.Some([]byte{}) // the driver writes nil as NULL
			}
			return model.Some(b.Data)
		}, func(b *model.TerrainBlob, data []byte) error {
			b.Data = data
			return nil
		}),
	}}
}
