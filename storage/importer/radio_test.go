package importer

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"meshplan/model"
)

// info is what meshtastic --info prints for a radio of some make, with these members in its user and its LoRa settings.
func info(user, lora string) Source {
	return text(fmt.Sprintf(`Owner: Roof (RF)
My info: { "myNodeNum": 1193046 }
Nodes in mesh: {"!00123456": {"num": 1193046, "user": {"id": "!00123456", "longName": "Roof", %s},
  "position": {"latitude": 42.5, "longitude": 1.5}},
  "!00000009": {"num": 9, "user": {"id": "!00000009", "longName": "Near"}}}
Preferences: { "device": {"nodeInfoBroadcastSecs": 4294967295}, "position": {"positionBroadcastSecs": 7200},
  "lora": {"usePreset": true, "hopLimit": 3, %s} }
Module preferences: { "telemetry": {"deviceTelemetryEnabled": true, "deviceUpdateInterval": 5400} }
`, user, lora))
}

func TestARadiosPowerSettingBecomesWhatItsBoardSends(t *testing.T) {
	for _, c := range []struct {
		hardware, region string
		licensed         bool
		setting          int
		wantDBm          float64
	}{
		{"DIY_V1", "US", false, 30, 22}, {"DIY_V1", "EU_868", false, 27, 22}, {"DIY_V1", "US", false, 17, 17},
		{"HELTEC_V3", "US", false, 30, 21}, {"HELTEC_V4", "US", false, 30, 28}, {"HELTEC_V4", "EU_868", false, 27, 27},
		{"HELTEC_V4", "US", false, 22, 22}, {"HELTEC_V4", "US", true, 22, 28},
		{"STATION_G2", "US", false, 7, 27}, {"STATION_G2", "US", false, 10, 30}, {"STATION_G2", "US", false, 19, 36.5},
		{"STATION_G2", "US", false, 30, 36.5}, {"STATION_G2", "RU", false, 20, 36.5}, {"STATION_G2", "RU", false, 0, 36.5},
	} {
		scene := fresh(t, info(fmt.Sprintf(`"hwModel": %q, "isLicensed": %t`, c.hardware, c.licensed),
			fmt.Sprintf(`"txEnabled": true, "region": %q, "txPower": %d`, c.region, c.setting)))
		if got := scene.Resolve(find(t, scene, "Roof")).TxPowerDBm; got != c.wantDBm {
			t.Errorf("%+v: the node sends %v dBm", c, got)
		}
	}
}

func channelLink(loraConfig string) Source {
	set := "\x0a\x03\x12\x01\x01\x12" + string(rune(len(loraConfig))) + loraConfig
	return text("https://meshtastic.org/e/#" + base64.RawURLEncoding.EncodeToString([]byte(set)))
}

func TestALinksPowerSuitsEachNodeThatTakesIt(t *testing.T) {
	scene := fresh(t, text("name,lat,lon,device\nPlain,40,-100,generic\nBig,40.1,-100,station-g2\n"))
	both := Options{ToNodes: []model.NodeID{scene.Nodes[0].ID, scene.Nodes[1].ID}}
	scene = mustImport(t, scene, both, text("https://meshtastic.org/e/#CgMSAQESCDgBQANIAVAe")).Scene // US, 30
	expect(t, scene.Nodes[0], "tx_power_dbm=")
	expect(t, scene.Nodes[1], "tx_power_dbm=36.5")
}

func TestLoRaSettingsAreUsedOrSaidToBeLeftOut(t *testing.T) {
	fromText := info(`"hwModel": "RAK4631"`, `"region": "US", "txPower": 30, "codingRate": 8, "frequencyOffset": 0.25, "ignoreIncoming": [2882400001]`)
	// Fields 1, 5, 6, 7, 8 and 103, with 9 left out.
	fromWire := channelLink("\x08\x01\x28\x08\x35\x00\x00\x80\x3e\x38\x01\x40\x03\xba\x06\x05\x81\xde\xb7\xde\x0a")
	for _, source := range []Source{fromText, fromWire} {
		p := mustImport(t, model.NewScene(), Options{}, source)
		tuning := p.Scene.Tuning()
		if len(p.Scene.Nodes) > 0 {
			tuning = p.Scene.Resolve(p.Scene.Nodes[0]).Tuning
		}
		if tuning.CR != 8 || tuning.Custom {
			t.Errorf("the modem is %+v, want the preset with a coding rate of 4/8", tuning)
		}
		for _, want := range []string{"offset of 0.25 MHz", "transmitting switched off", "ignores !abcdef01"} {
			if !strings.Contains(strings.Join(p.Notes, "\n"), want) {
				t.Errorf("nothing says %q in %q", want, p.Notes)
			}
		}
	}
}

func TestIntervalsAreReadFromEveryFormOfARadiosSettings(t *testing.T) {
	frame := func(body string) string { return "\x94\xc3\x00" + string(rune(len(body))) + body }
	stream := frame("\x1a\x02\x08\x07") + frame("\x22\x0a\x08\x07\x12\x06\x12\x04Roof") +
		frame("\x2a\x08\x0a\x06\x38\xff\xff\xff\xff\x0f") + frame("\x2a\x05\x12\x03\x08\xa0\x38") +
		frame("\x4a\x07\x32\x05\x08\x98\x2a\x70\x01") + frame("\x38\x01")
	yaml := `owner: Roof
config: {device: {nodeInfoBroadcastSecs: 2147483647}, position: {positionBroadcastSecs: 7200}}
module_config: {telemetry: {deviceTelemetryEnabled: true, deviceUpdateInterval: 5400}}`
	for _, source := range []Source{info(`"hwModel": "RAK4631"`, `"region": "US"`), text(stream), text(yaml)} {
		expect(t, find(t, fresh(t, source), "Roof"), "nodeinfo_interval_s=0", "position_interval_s=7200", "telemetry_interval_s=5400")
	}
}

func TestANodeOfNewerFirmwareStaysOff(t *testing.T) {
	feed := func(member string) Source {
		return text(`{"nodes": [{"node_id": "!00123456", "long_name": "Roof", "latitude": 42.5, "longitude": 1.5,
			"last_heard": 1780000000, ` + member + `}]}`)
	}
	for _, c := range []struct {
		source Source
		want   string
	}{
		{feed(`"modem_preset": 13`), "NARROW_SLOW is a preset of newer firmware"},
		{feed(`"modem_preset": "LiteFast"`), "LITE_FAST is a preset of newer firmware"},
		{feed(`"modem_preset": 40`), "40 is a preset of newer firmware"},
		{feed(`"region": 32`), "EU_N_868 is a region of newer firmware"},
		{info(`"hwModel": "RAK4631"`, `"region": "US", "modemPreset": "MEDIUM_TURBO"`), "MEDIUM_TURBO is a preset of newer firmware"},
		{info(`"hwModel": "RAK4631"`, `"region": "EU_866"`), "EU_866 is a region of newer firmware"},
	} {
		for _, e := range mustImport(t, model.NewScene(), Options{Enable: true, Active: true}, c.source).Entries {
			if e.Node.Enabled || e.Why == nil || !strings.Contains(e.Why.Error(), c.want) {
				t.Errorf("%s is on: %t, because %v; want it off, because %s", e.Name, e.Node.Enabled, e.Why, c.want)
			}
		}
	}
	_, err := tryImport(t, model.NewScene(), Options{}, channelLink("\x08\x01\x10\x0d\x38\x01\x48\x01"))
	if err == nil || !strings.Contains(err.Error(), "NARROW_SLOW is a preset of newer firmware") {
		t.Errorf("a link with such a preset gives %v", err)
	}
}

func TestPopularBoardsAreKnownByTheirNumbers(t *testing.T) {
	for number, wantDBm := range map[int]float64{81: 22, 88: 22, 3: 20, 48: 21, 49: 22, 94: 22, 105: 22, 132: 28, 113: 28, 127: 28} {
		scene := fresh(t, text(fmt.Sprintf(`{"nodes": [{"node_id": "!00123456", "long_name": "Roof", "hw_model": %d}]}`, number)))
		if got := scene.Device(scene.Nodes[0].Device).MaxTxPowerDBm.Value; got != wantDBm {
			t.Errorf("hardware %d sends up to %v dBm, want %v", number, got, wantDBm)
		}
	}
}
