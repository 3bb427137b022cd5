package radiofile

import (
	"bytes"
	"encoding/base64"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/radiosetup"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
)

const (
	samples   = "../../testdata/samples/"
	familyKey = "8PHy8/T19vf4+fr7/P3+/w==" // of the samples' private channel
)

// plan returns a scene of one node with settings given as "key=value".
func plan(t *testing.T, region lora.Region, settings ...string) (*model.Scene, *model.Node) {
	t.Helper()
	scene, n := model.NewScene(), model.NewNode(0x1234, "Roof")
	scene.Region, scene.RegionChosen, scene.Nodes = region, true, []*model.Node{n}
	for _, s := range settings {
		key, text, _ := strings.Cut(s, "=")
		if err := model.NodeSettings.Find(key).Set(scene, n, text); err != nil {
			t.Fatal(err)
		}
	}
	return scene, n
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// sampleRadio is planned as the samples' radio is set.
func sampleRadio(t *testing.T) (*model.Scene, *model.Node) {
	return plan(t, lora.RU, "name=Маяк Север", "short_name=МС", "role=ROUTER", "rebroadcast_mode=ALL", "preset=MEDIUM_FAST",
		"hop_limit=5", "frequency_slot=2", "channels=Default; Дача:"+familyKey, "position=60.0123456, 30.3123456")
}

func TestALinkIsTheSamplesWithItsCodingRate(t *testing.T) {
	setup := must(radiosetup.Of(sampleRadio(t)))
	sample := strings.Fields(string(must(os.ReadFile(samples + "channel_urls.txt"))))[0]
	want := must(base64.RawURLEncoding.DecodeString(strings.TrimPrefix(sample, linkStem)))
	want = bytes.Replace(want, []byte("\x12\x10\x08\x01\x10\x04"), []byte("\x12\x12\x08\x01\x10\x04\x28\x05"), 1)
	for _, given := range []string{sample, familyKey, samples + "cli_export_config.yaml"} {
		if got := must(Link(&setup, must(ReadKeys(given)))); got != linkStem+base64.RawURLEncoding.EncodeToString(want) {
			t.Errorf("with %s the link is %s", given, got)
		}
	}
}

func TestYAMLHasTheSamplesKeysAndValues(t *testing.T) {
	setup := must(radiosetup.Of(sampleRadio(t)))
	var written bytes.Buffer
	if err := WriteYAML(&written, &setup, "", model.Some(64.0)); err != nil {
		t.Fatal(err)
	}
	type file struct {
		Owner    string
		Short    string `yaml:"owner_short"`
		Location map[string]string
		Config   map[string]map[string]string
	}
	var got, want file
	if yaml.Unmarshal(written.Bytes(), &got) != nil || yaml.Unmarshal(must(os.ReadFile(samples+"cli_export_config.yaml")), &want) != nil {
		t.Fatal("a file is not YAML")
	}
	got.Config["location"], want.Config["location"] = got.Location, want.Location
	delete(want.Config, "security")
	for section, values := range want.Config {
		for key, value := range values {
			if got.Config[section][key] != value {
				t.Errorf("%s.%s is %q, want %q", section, key, got.Config[section][key], value)
			}
		}
	}
	if got.Owner != want.Owner || got.Short != want.Short {
		t.Errorf("the names are %q and %q", got.Owner, got.Short)
	}
}

func TestNoLinkIsMadeWithoutTheRightKey(t *testing.T) {
	setup := must(radiosetup.Of(sampleRadio(t)))
	for _, keys := range []Keys{nil, must(ReadKeys("9PHy8/T19vf4+fr7/P3+/w==")), must(ReadKeys(linkStem + "CgMSAQESCDgBQANIAVAe"))} {
		if link, err := Link(&setup, keys); link != "" || err == nil {
			t.Errorf("the link is %q", link)
		}
	}
	for _, damaged := range []string{linkStem + "ChwSEPDx8vP09fb3-Pn6", "8PHy8/T19vf4!", filepath.Join(t.TempDir(), "8PHy8.txt")} {
		if _, err := ReadKeys(damaged); err == nil || strings.Contains(err.Error(), "8PHy8") || strings.Contains(err.Error(), "PDx8") {
			t.Errorf("%s gives the error %v", damaged, err)
		}
	}
}

func TestThePowerToType(t *testing.T) {
	for _, c := range []struct {
		region   lora.Region
		settings string
		want     int // zero for a refusal
	}{
		{lora.US, "device=generic", 22}, {lora.US, "device=heltec-v3", 21}, {lora.EU868, "device=heltec-v4", 27},
		{lora.US, "tx_power_dbm=17.9", 17}, {lora.RU, "tx_power_dbm=30", 20}, {lora.US, "tx_power_dbm=0.5", -1},
		{lora.EU868, "device=station-g2", 7}, {lora.US, "device=station-g2", 10}, {lora.RU, "device=station-g2", -1},
		{lora.US, "device=station-g2 tx_power_dbm=36.5", 10}, {lora.US, "device=station-g2 tx_power_dbm=36.5 licensed=true", 19},
		{lora.US, "device=station-g2 tx_power_dbm=5", 0},
		{lora.US, "device=heltec-v4 licensed=true", 22}, {lora.US, "device=heltec-v4 licensed=true tx_power_dbm=20", 0},
	} {
		setup, err := radiosetup.Of(plan(t, c.region, strings.Fields(c.settings)...))
		if setup.PowerSetting.Number != c.want || (err != nil) != (c.want == 0) {
			t.Errorf("%v %s: the setting is %d (%v), want %d", c.region, c.settings, setup.PowerSetting.Number, err, c.want)
		}
	}
}

func differences(t *testing.T, scene *model.Scene, n *model.Node, data []byte) []radiosetup.Difference {
	t.Helper()
	return radiosetup.Compare(scene, n, must(importer.Found(t.Context(), scene, n, must(format.Read(data, "", format.Choices{}))))).Differences
}

func TestEveryFormOfARadioShowsTheSameDifferences(t *testing.T) {
	scene, n := sampleRadio(t)
	want := []radiosetup.Difference{{Key: "tx_power_dbm", Planned: "14", Found: "20"}, {Key: "hop_limit", Planned: "3", Found: "5"}}
	for _, name := range []string{"cli_export_config.yaml", "stream_reply_2.7.bin", "stream_reply_2.8.bin", "cli_info.txt"} {
		if name == "cli_info.txt" {
			n.Radio.Channels = nil // that sample has only the default channel
		}
		other := n.With(func(n *model.Node) { n.Radio.HopLimit, n.TxPowerDBm = model.Some(3), model.Some(14.0) })
		data := must(os.ReadFile(samples + name))
		if got := differences(t, scene, n, data); len(got) > 0 {
			t.Errorf("%s differs from its own plan in %v", name, got)
		}
		if got := differences(t, scene, other, data); !slices.Equal(got, want) {
			t.Errorf("%s differs in %v, want %v", name, got, want)
		}
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func sometimes[T any](r *rand.Rand, from ...T) model.Opt[T] {
	if r.IntN(3) > 0 {
		return model.Opt[T]{}
	}
	return model.Some(pick(r, from...))
}

func randomPlan(r *rand.Rand) (*model.Scene, *model.Node, Keys) {
	scene, keys := model.NewScene(), Keys{}
	scene.Region, scene.RegionChosen = pick(r, lora.Regions...), true
	scene.Radio.Preset = model.Some(pick(r, lora.Presets...))
	n := model.NewNode(0x1234, pick(r, "Roof", "NO", "0123", "a: \"b\" #c", "Маяк на самой высокой горе в округе", "🏔️ null"))
	n.ShortName = pick(r, "", "NO", "0123", "Маяк", "🗼")
	n.Position = model.Some(geo.At(float64(r.IntN(5e8))/1e7-55, float64(r.IntN(3e9))/1e7-150))
	n.Role, n.Device = pick(r, lora.Roles...), pick(r, model.Catalogue()...).ID
	n.Rebroadcast, n.TxPowerDBm = sometimes(r, lora.RebroadcastModes...), sometimes(r, 0, 0.5, 10, 14.5, 20, 27, 30, 40)
	n.Licensed, n.OverrideDutyCycle = r.IntN(8) == 0, r.IntN(4) == 0
	n.NodeInfoIntervalS, n.PositionIntervalS = sometimes(r, 0, 60, 7200), sometimes(r, 0, 60, 86400)
	n.TelemetryIntervalS = sometimes(r, 0, 60, 7200)
	n.Radio = model.Radio{
		Preset: sometimes(r, lora.Presets...), SF: sometimes(r, 7, 12), BandwidthKHz: sometimes(r, 31.25, 62.5, 125, 203.125, 500, 1625),
		CR: sometimes(r, 5, 6, 8), Slot: sometimes(r, 0, 1, 2, 77), FrequencyMHz: sometimes(r, 869.525, 906, 2401.25), HopLimit: sometimes(r, 0, 7),
	}
	for range r.IntN(lora.MaxChannels + 1) {
		secret := make([]byte, pick(r, 0, 1, 16, 32))
		for i := range secret {
			secret[i] = byte(r.Uint32())
		}
		key := must(lora.NewKey(secret))
		keys[key] = secret
		n.Radio.Channels = append(n.Radio.Channels, lora.Channel{Name: pick(r, "", "Дача", "a;b:c d", "LongFast"), Key: key})
	}
	scene.Nodes = []*model.Node{n}
	return scene, n, keys
}

func TestWhatIsWrittenImportsAsThePlan(t *testing.T) {
	r, tried := rand.New(rand.NewPCG(17, 1)), 0
	for range 500 {
		scene, n, keys := randomPlan(r)
		setup, err := radiosetup.Of(scene, n)
		if err != nil {
			continue
		}
		tried++
		link := must(Link(&setup, keys))
		var file bytes.Buffer
		if err := WriteYAML(&file, &setup, link, model.Opt[float64]{}); err != nil {
			t.Fatal(err)
		}
		back := must(importer.Merge(t.Context(), model.NewScene(), []*format.Batch{must(format.Read(file.Bytes(), "", format.Choices{}))}, importer.Options{})).Scene
		if wrong := departure(scene, &setup, back); wrong != "" {
			t.Fatalf("the %s is not the plan's %+v after importing\n%s", wrong, *n, &file)
		}
		for _, data := range [][]byte{file.Bytes(), []byte(link)} {
			if got := differences(t, scene, n, data); len(got) > 0 {
				t.Fatalf("%v in\n%s", got, data)
			}
		}
	}
	if tried < 400 {
		t.Errorf("only %d plans could be set", tried)
	}
}

// departure names what an imported scene's one node does otherwise than was planned.
func departure(scene *model.Scene, setup *radiosetup.Setup, back *model.Scene) string {
	n, planned := setup.Node, scene.Resolve(setup.Node)
	found := back.Resolve(back.Nodes[0])
	table, foundTable := scene.Timetable(&planned), back.Timetable(&found)
	mostDBm := planned.TxPowerDBm
	if !n.Licensed {
		mostDBm = min(mostDBm, scene.Region.PowerLimitDBm)
	}
	// On a board of unknown make, the region's limit reads as "what most boards send".
	leastDBm := mostDBm - 2
	if n.Device == model.GenericDevice {
		leastDBm = min(leastDBm, model.GenericTxPowerDBm)
	}
	for what, right := range map[string]bool{
		"region":    back.Region == scene.Region,
		"name":      found.Node.Name != "" && strings.HasPrefix(n.Name, found.Node.Name) && strings.HasPrefix(n.ShortName, found.Node.ShortName),
		"role":      found.Node.Role == n.Role && found.Rebroadcast == planned.Rebroadcast && found.DutyPct == planned.DutyPct,
		"modem":     found.Tuning.Modem == planned.Tuning.Modem && found.Tuning.Custom == planned.Tuning.Custom,
		"frequency": math.Abs(found.Tuning.FrequencyMHz-planned.Tuning.FrequencyMHz) < 1e-4,
		"channels":  slices.Equal(found.Channels, planned.Channels) && found.HopLimit == planned.HopLimit,
		"power":     leastDBm <= found.TxPowerDBm && found.TxPowerDBm <= mostDBm,
		"position":  radiosetup.Moves(n) || geo.DistanceM(found.Node.Position.Value, n.Position.Value) < 0.02,
		"timetable": foundTable.NodeInfoS(found.Node.NodeInfoIntervalS) == table.NodeInfoS(n.NodeInfoIntervalS) &&
			foundTable.PositionS(found.Node.PositionIntervalS) == table.PositionS(n.PositionIntervalS) &&
			foundTable.TelemetryS(found.Node.TelemetryIntervalS) == table.TelemetryS(n.TelemetryIntervalS),
	} {
		if !right {
			return what
		}
	}
	return ""
}
