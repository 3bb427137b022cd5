package scenefile

import (
	"fmt"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
)

// privateKey is an invented channel key.
const privateKey = "sixteen byte key"

// versionOneScene sets everything that version 1 stores. testdata/v1.meshplan is this scene, as the
// first release wrote it, so neither ever changes.
func versionOneScene() *model.Scene {
	some := model.Some[float64]
	key, _ := lora.NewKey([]byte(privateKey))
	radio := model.Radio{
		Preset: model.Some(lora.MediumSlow), SF: model.Some(9), BandwidthKHz: some(62.5), CR: model.Some(7), Slot: model.Some(2),
		FrequencyMHz: some(868.825), HopLimit: model.Some(5),
		Channels: []lora.Channel{{Name: "Дом; 1", Key: key}, lora.DefaultChannel, {Name: "open"}},
	}
	power := model.Power{ListenMA: some(11.5), SendMA: some(160), BatteryMAh: some(3350), PanelW: some(5)}
	var pattern model.Pattern
	for degree := range pattern {
		pattern[degree] = float64(degree) / 7
	}
	hedgehog := &model.Node{
		ID: 0xda5ce840, Name: "Ёжик 🦔", ShortName: "🦔", Enabled: true, Position: model.Some(geo.At(59.94000000000001, -179.99999999)),
		HeightM: 9.144, Notes: "'); DROP TABLE nodes; --\n=HYPERLINK(\"x\")", Device: "roof", TxPowerDBm: some(17),
		Antenna: model.Antenna{
			Kind: model.CustomAntenna, GainDBi: some(10.15), AzimuthDeg: 1.0 / 3, BeamwidthDeg: some(30), FrontToBackDB: some(18), Pattern: &pattern,
		},
		CableLossDB: 1.2, Placement: model.AtWindow, PlacementLossDB: some(0), Surroundings: model.Some(model.Open), NoiseFloorDBm: some(-101),
		Power: power, Role: lora.RouterLate, Rebroadcast: model.Some(lora.RebroadcastAll), Radio: radio,
		Favourites: []model.NodeID{7, 0x12345678}, Licensed: true, OverrideDutyCycle: true,
		NodeInfoIntervalS: model.Some(0), PositionIntervalS: model.Some(900), TelemetryIntervalS: model.Some(3600),
		Source: &model.Source{
			Name: "feed.json", Position: model.Some(geo.At(60.1096, 31.3786)), UncertaintyM: 728.9, Doubtful: true,
			Values: map[string]string{"name": "<b>& \"Ёжик\" 🦔\u2028", "role": "CLIENT", "gain_dbi": ""},
		},
		Assumed: []string{"height_m", "device"},
	}
	return &model.Scene{
		Name: "Петербург", Region: lora.RU, RegionChosen: true, Radio: radio, Seed: 1<<53 - 1,
		Nodes: []*model.Node{
			hedgehog,
			{ID: 7, Name: "0012", Device: model.GenericDevice, Source: &model.Source{}},
			model.NewNode(3, ""),
		},
		Devices: []model.Device{
			{ID: "roof", Name: "Roof board", Hardware: "PRIVATE_HW", HardwareNumber: 255, Chip: "SX1276", MaxTxPowerDBm: some(20), GainDBi: some(5.8), Power: power},
			{ID: "bare", Name: "Bare"},
		},
		Pins: []model.Pin{{From: 7, To: 0xda5ce840, SNRDB: -7.25}, {From: 3, To: 7}},
		Measured: []model.Measurement{{
			From: 7, To: 3, FromAt: model.Some(geo.At(0, 0)), ToAt: model.Some(geo.At(-31.2984, 118.8852)), SNRDB: 4.25, RSSIDBm: some(-98),
			HopsAway: model.Some(0), Time: time.Date(2026, 3, 1, 12, 0, 0, 5, time.FixedZone("", 3*3600)), Source: "rangetest.csv",
		}, {}},
		Areas: []model.Area{
			{Name: "Парк", Purpose: model.NoGoArea, Outline: []orb.Point{{30.1, 59.9}, {30.2, 59.9}, {30.2, 1.0 / 3}}},
			{Outline: []orb.Point{{0, 0}}},
		},
		Terrain:     []model.TerrainBlob{{Name: "piece", Data: []byte{0, 1, 255, 0}}, {Name: "empty"}},
		Environment: model.DenseUrban, Model: model.ClassicModel, Exponent: some(2.9), ReferenceLossDB: some(31.2), LossOffsetDB: -3,
		NoiseFloorDBm: -108.5, SNRCapDB: 10, BackgroundLoadPct: 12.5, CaptureDB: 1, IdealChannel: true,
		Guessing: model.NewScene().Guessing, // which version 1 leaves as it is
	}
}

// fullScene sets everything that the current version stores.
func fullScene() *model.Scene {
	s := versionOneScene()
	s.Guessing = model.Guessing{BuildingHeightM: model.Some(27.0), RoofSharePct: 4, TrafficScale: 2.5, Redraw: true}
	s.Nodes[0].Source.Activity = model.Activity{
		LastHeard: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC), ChannelUsePct: model.Some(17.5), AirtimePct: model.Some(0.0),
	}
	s.Nodes[0].SenderOffsetDB = model.Some(-2.5)
	s.Nodes[0].Mine, s.Nodes[0].Floor, s.Nodes[0].HeightM = true, model.Some(9), 25.5
	s.Nodes[0].FacingDeg, s.Nodes[0].BuildingLossDB = model.Some(135.0), model.Some(25.0)
	s.Nodes[0].Status, s.Nodes[0].Contact = model.Some(model.Asked), "The warden, 555 0100"
	s.Areas = append(s.Areas, model.Area{Name: "Trail", Purpose: model.Route, Outline: []orb.Point{{30, 60}, {30.1, 60}}})
	s.Centre = model.Some(geo.At(59.94, 30.31))
	s.Measured[0].Sequence, s.Measured[0].Missed = 41, true
	s.Pins[0].Setup = model.Some(model.PinSetup{
		FromAt: geo.At(1, 2), ToAt: geo.At(3, 4), FromHeightM: 5, ToHeightM: 6, FrequencyMHz: 868.825, BandwidthKHz: 62.5, TxPowerDBm: 17, GainDB: -3,
	})
	return s
}

// cityScene is like the import of a public feed.
func cityScene(nodes int) *model.Scene {
	scene := model.NewScene()
	for i := range nodes {
		n := model.NewNode(model.NodeID(i+1), fmt.Sprint("Node ", i))
		n.ShortName, n.Enabled, n.Role, n.Device = fmt.Sprint(i%10000), i%9 == 0, lora.Roles[i%3], "sensecap-p1"
		n.Position = model.Some(geo.At(59+float64(i)/7e5, 30+float64(i%977)/999))
		n.Assumed = []string{"height_m", "tx_power_dbm"}
		n.Source = &model.Source{Name: "feed", Position: n.Position, Values: map[string]string{
			"name": n.Name, "short_name": n.ShortName, "role": n.Role.String(), "device": n.Device, "position": geo.Format(n.Position.Value),
		}}
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}
