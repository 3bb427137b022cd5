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

func sceneTable() table[model.Scene] {
	return table[model.Scene]{"scene", 1, *model.NewScene(), settingFields(model.SceneSettings)}
}

func deviceTable() table[model.Device] {
	return table[model.Device]{"devices", maxDevices, model.Device{}, settingFields(model.DeviceSettings)}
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
	return table[model.Node]{"nodes", model.MaxNodes, *model.NewNode(0, ""), fields}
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
		column("source_doubtful", func(s *model.Source) model.Opt[int64] { return model.Some(switchCell(s.Doubtful)) },
			func(s *model.Source, on int64) error {
				s.Doubtful = on != 0
				return nil
			}),
		column("source_values", formatValues, parseValues),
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
	return table[model.Pin]{"pins", maxRecords, model.Pin{}, []field[model.Pin]{
		nodeIDField("from_id", func(p *model.Pin) *model.NodeID { return &p.From }),
		nodeIDField("to_id", func(p *model.Pin) *model.NodeID { return &p.To }),
		levelField("snr_db", func(p *model.Pin) *float64 { return &p.SNRDB }),
	}}
}

func measurementTable() table[model.Measurement] {
	type record = model.Measurement
	return table[record]{"measurements", maxRecords, record{}, []field[record]{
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
		column("time", func(m *record) model.Opt[string] {
			return model.Opt[string]{Value: m.Time.Format(time.RFC3339Nano), Set: !m.Time.IsZero()}
		}, func(m *record, text string) (err error) {
			m.Time, err = time.Parse(time.RFC3339Nano, text)
			return err
		}),
		plainField("source", func(m *record) *string { return &m.Source }),
	}}
}

func areaTable() table[model.Area] {
	return table[model.Area]{"areas", maxRecords, model.Area{}, []field[model.Area]{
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
	return table[model.TerrainBlob]{"terrain", maxRecords, model.TerrainBlob{}, []field[model.TerrainBlob]{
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
