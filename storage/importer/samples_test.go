package importer

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/storage/refdata"
)

// The samples that bring no node, and what the user is told of each. The rest of those apply to a scene.
var refusals = map[string]string{
	"etohost_jammer_zones.json":    "spoofing zones, not nodes",
	"stream_request.bin":           "holds no nodes",
	"android_header_only.csv":      "the log is empty",
	"siteplanner_coverage.geojson": "has no site",
	"splat_east.az":                "select the nodes",
	"yagi.msi":                     "select the nodes",
}

func TestEverySampleGivesItsExpectedNodes(t *testing.T) {
	rows, err := csv.NewReader(bytes.NewReader(sample(t, "expected.csv").data)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows[1:] {
		t.Run(row[0], func(t *testing.T) {
			number := func(column int) float64 { value, _ := strconv.ParseFloat(row[column], 64); return value }
			source := sample(t, row[0])
			source.Name = "no name to go by"
			p, err := tryImport(t, model.NewScene(), Options{}, source)
			if refusal, refused := refusals[row[0]]; refused {
				wantError(t, err, refusal)
				return
			} else if err != nil {
				t.Fatal(err)
			}
			nodes := p.Scene.Nodes
			near(t, "the number of nodes", float64(len(nodes)), number(1), 0)
			near(t, "the number placed", float64(len(model.Positions(nodes))), number(2), 0)
			first := max(slices.IndexFunc(nodes, func(n *model.Node) bool { return n.Position.Set }), 0)
			if row[3] != "" {
				near(t, "latitude", nodes[first].Position.Value.Lat(), number(3), 1e-9)
				near(t, "longitude", nodes[first].Position.Value.Lon(), number(4), 1e-9)
			}
			if row[5] != "" {
				expect(t, nodes[first], "role="+row[5])
			}
			if again := mustImport(t, p.Scene, Options{}, source); again.Scene != p.Scene && row[0] != "channel_urls.txt" {
				t.Errorf("a second import changed the scene: %s", again.Summary())
			}
		})
	}
}

// Every source that describes the sample mesh must agree on it.
func TestSourcesAgreeOnTheSampleMesh(t *testing.T) {
	for _, name := range []string{
		"etohost_nodes.json", "onemesh_nodes_optimized_v2.json", "meshmap_nodes.json", "liamcottle_nodes.json", "meshview_nodes.json",
		"android_nodedb.json", "stream_reply_2.7.bin", "stream_reply_2.8.bin", "cli_info.txt", "cli_info_utf16.txt", "cli_nodes.txt",
	} {
		t.Run(name, func(t *testing.T) {
			scene := fresh(t, sample(t, name))
			expect(t, find(t, scene, "!a1b2c301"), "name=Маяк Север", "short_name=МС", "device=sensecap-p1", "enabled=false")
			expect(t, find(t, scene, "!0badf00d"), `name=Ёжик, "двор" 🦔`, "short_name=🦔", "role=CLIENT", "device=heltec-v3")
			expect(t, find(t, scene, "!c0ffee03"), "short_name=0123", "role=CLIENT_MUTE")
			expect(t, find(t, scene, "!dead0005"), "position=", "role=CLIENT_BASE")   // at 0.0032768, 0.0032768
			expect(t, find(t, scene, "!7e570006"), "height_m=30", "role=ROUTER_LATE") // a guessed mast, at an altitude of 42,949,664 m
			near(t, "a 13-bit cell", find(t, scene, "!0badf00d").UncertaintyM(), 5830, 10)
			near(t, "an exact position's cell", find(t, scene, "!a1b2c301").UncertaintyM(), 0, 0)
			if n := find(t, scene, "!7e570006"); !n.IsAssumed("height_m") || n.IsAssumed("role") {
				t.Errorf("assumed: %v", n.Assumed)
			}
		})
	}
}

// inEurope is an empty scene whose region was chosen.
func inEurope() *model.Scene {
	return model.NewScene().With(func(s *model.Scene) { s.RegionChosen = true })
}

func TestARadioDescribesItself(t *testing.T) {
	for _, name := range []string{"stream_reply_2.7.bin", "stream_reply_2.8.bin", "cli_info.txt", "cli_export_config.yaml"} {
		if open := mustImport(t, model.NewScene(), Options{}, sample(t, name)); open.Scene.Region != lora.RU || open.OtherRegion.Set {
			t.Errorf("%s: an empty scene is left in %v", name, open.Scene.Region)
		}
		p := mustImport(t, inEurope(), Options{}, sample(t, name))
		expect(t, find(t, p.Scene, "Маяк Север"), "preset=MEDIUM_FAST", "hop_limit=5", "tx_power_dbm=", "frequency_slot=2")
		if p.OtherRegion != model.Some(lora.RU) || p.Scene.Region != lora.EU868 {
			t.Errorf("%s: offered %v and left %v", name, p.OtherRegion, p.Scene.Region)
		}
	}
}

func TestOnlyDirectReceptionsAreMeasurements(t *testing.T) {
	for _, name := range []string{"android_nodedb.json", "cli_info.txt", "stream_reply_2.7.bin", "stream_reply_2.8.bin", "liamcottle_nodes.json"} {
		got := fresh(t, sample(t, name)).Measured
		if len(got) != 1 || got[0].From != 0x0badf00d || got[0].To != 0xa1b2c301 || got[0].SNRDB != -7.25 || got[0].HopsAway != model.Some(0) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	if got := fresh(t, sample(t, "meshmap_nodes.json")).Measured; len(got) != 2 || got[1].From != 0x7e570006 || got[1].SNRDB != 0 {
		t.Errorf("an omitted SNR is 0 dB: %+v", got)
	}
	indirect := `{"myNodeNum":1,"nodes":[{"num":2,"snr":6,"hopsAway":3},{"num":3,"snr":6,"hopsAway":0,"viaMqtt":true},{"num":4,"snr":6}]}`
	if got := fresh(t, text(indirect), sample(t, "etohost_nodes.json"), sample(t, "cli_nodes.txt")).Measured; len(got) != 0 {
		t.Errorf("not direct: %+v", got)
	}
}

func TestRangeTestLogs(t *testing.T) {
	for _, name := range []string{
		"android_datalog.csv", "android_decimal_comma.csv", "android_decimal_comma_unquoted.csv", "android_semicolon.csv", "firmware_rangetest.csv",
	} {
		got := fresh(t, sample(t, name)).Measured
		if len(got) != 3 {
			t.Fatalf("%s: %d receptions", name, len(got))
		}
		for i, m := range got {
			near(t, name+" SNR", m.SNRDB, []float64{7.5, -12.25, -4}[i], 0)
			wantRSSI, wantHops := model.Opt[float64]{}, model.Opt[int]{}
			switch name {
			case "firmware_rangetest.csv":
				wantRSSI = model.Some([]float64{-92, -118, -109}[i])
			case "android_datalog.csv":
				wantHops = model.Some([]int{0, 1, 0}[i])
			}
			if m.RSSIDBm != wantRSSI || m.HopsAway != wantHops || m.ToAt.Set != (i < 2) || i < 2 && (m.From != 0xa1b2c301 || !m.FromAt.Set) {
				t.Errorf("%s, row %d: %+v", name, i, m)
			}
		}
	}
}

func TestLogsThatEscapeNothing(t *testing.T) {
	const header = "time,from,sender name,sender lat,sender long,rx lat,rx long,rx elevation,rx snr,distance,hop limit,payload\n"
	for row, name := range map[string]string{
		`14:13:20,-631445440,Ёжик 🦔,60.1,30.3,60.0,30.3,12,4,25,1535,3,"seq 1"`:                                  "Ёжик 🦔",
		`14:13:20,-631445440,Hill, 2, north,60.1,30.3,60.0,30.3,12,4,250000,1535,3,seq 1, or so`:                 "Hill, 2, north",
		`14:13:20,"3,663,521,856",Re-saved,60.1,30.3,60,30.3,12,4.25,1535,3,seq 1`:                               "Re-saved",
		`14:13:20,-631445440,Hill,60.1,30.3,60.0,30.3,12,4.25,25,3,"say "hi", all"`:                              "Hill",
		`"14:13:20","3663521856","Ёжик, "двор"","60.1","30.3","60.0","30.3","12","4,25","1535","3","seq 1"`:      `Ёжик, "двор"`,
		`"14:13:20","3663521856","The "Hill"","60.1","30.3","60.0","30.3","12","4.25","1535","3","two` + "\nx\"": `The "Hill"`,
	} {
		scene := fresh(t, text(header+row))
		expect(t, scene.Nodes[0], "id=!da5ce840", "name="+name, "position=60.1, 30.3")
		if m := scene.Measured[0]; m.SNRDB != 4.25 || m.ToAt != model.Some(geo.At(60, 30.3)) {
			t.Errorf("%s: %+v", row, m)
		}
	}
}

func TestOtherPlanners(t *testing.T) {
	scene := fresh(t, sample(t, "siteplanner_links.txt"), sample(t, "splat_south_feet.qth"), text("Short\n10\n20\n30\n"))
	expect(t, scene.Nodes[0], "name=Маяк Север", "tx_power_dbm=20", "height_m=30", "gain_dbi=5", "enabled=true")
	expect(t, scene.Nodes[1], "name=Hill B", "tx_power_dbm=26.99", "position=-33.9, 18.4")
	expect(t, scene.Nodes[2], "height_m=30.48")
	expect(t, scene.Nodes[3], "height_m=9.14", "position=10, -20")

	origin := geo.At(60, 30)
	scene = mustImport(t, model.NewScene(), Options{Origin: model.Some(origin)}, sample(t, "meshtasticator_nodeConfig.yaml")).Scene
	expect(t, scene.Nodes[0], "role=ROUTER", "height_m=30", "hop_limit=3")
	near(t, "the distance to x = -1520.5, y = 880.25", geo.DistanceM(origin, scene.Nodes[1].Position.Value), 1756.92, 0.01)
	near(t, "its bearing", geo.BearingDeg(origin, scene.Nodes[1].Position.Value), 300.07, 0.01)
}

func TestAntennaPatterns(t *testing.T) {
	scene := mustImport(t, inEurope(), Options{},
		sample(t, "splat_east.az"), sample(t, "splat_east.lrp"), sample(t, "splat_east.qth"), sample(t, "splat_south_feet.qth")).Scene
	mayak := scene.Resolve(find(t, scene, "MAYAK"))
	near(t, "EIRP", mayak.TxPowerDBm+mayak.Beam.GainDBi(90), 25, 0.02)
	near(t, "frequency", mayak.Tuning.FrequencyMHz, 869.075, 0)
	for bearing, lossDB := range map[float64]float64{60: 3, 120: 3, 270: 20} {
		near(t, "the .az loss", mayak.Beam.PeakDBi-mayak.Beam.GainDBi(bearing), lossDB, 0.05)
	}
	hill := find(t, scene, "HILL")
	expect(t, hill, "antenna=omni")

	scene = mustImport(t, scene, Options{ToNodes: []model.NodeID{hill.ID}}, sample(t, "yagi.msi")).Scene
	for bearing, gainDBi := range map[float64]float64{0: 10.15, 30: 7.15, 180: -9.85} {
		near(t, "the MSI gain", scene.Resolve(scene.Node(hill.ID)).Beam.GainDBi(bearing), gainDBi, 0.01)
	}
	scene = mustImport(t, scene, Options{ToNodes: []model.NodeID{hill.ID}}, text("GAIN (dBi) 9.1\nHORIZONTAL 2\n90 0\n270 18\n")).Scene
	near(t, "a sparse pattern's gain", scene.Resolve(scene.Node(hill.ID)).Beam.GainDBi(0), 0.1, 1e-9)
}

func TestChannelLinks(t *testing.T) {
	links := bytes.Fields(sample(t, "channel_urls.txt").data)
	dacha, err := lora.ParseKey("0xf0f1f2f3f4f5f6f7f8f9fafbfcfdfeff")
	if err != nil {
		t.Fatal(err)
	}
	both := []lora.Channel{lora.DefaultChannel, {Name: "Дача", Key: dacha}}

	first := fresh(t, text(string(links[0])))
	if r := first.Radio; first.Region != lora.RU || r.Preset.Value != lora.MediumFast || r.HopLimit.Value != 5 || r.Slot.Value != 2 || !slices.Equal(r.Channels, both) {
		t.Errorf("the first link gave %v %+v", first.Region, r)
	}
	if added := fresh(t, text(string(links[1])), text(string(links[1]))); !slices.Equal(added.Radio.Channels, both) || added.Region != lora.EU868 {
		t.Errorf("the add-only link gave %+v", added.Radio)
	}
	if got := fresh(t, text(string(links[2]))).Tuning(); got.SF != 8 || got.CR != 8 || got.BandwidthKHz != 62.5 || got.FrequencyMHz != 869.1 {
		t.Errorf("the custom link gave %+v", got)
	}
	if us := fresh(t, text("https://meshtastic.org/e/#CgMSAQESCDgBQANIAVAe")); us.Region != lora.US || us.Tuning().SF != 11 {
		t.Errorf("a link without \"use preset\" gave %v %+v", us.Region, us.Tuning())
	}

	scene := fresh(t, sample(t, "garmin.gpx"))
	for _, source := range []Source{text(string(links[0])), sample(t, "cli_export_config.yaml")} {
		got := mustImport(t, scene, Options{ToNodes: []model.NodeID{scene.Nodes[1].ID}}, source).Scene
		expect(t, got.Nodes[1], "name=Крыша & Ко", "position=59.95, 30.4", "preset=MEDIUM_FAST", "tx_power_dbm=")
		if got.Nodes[0] != scene.Nodes[0] || got.Radio.Preset != scene.Radio.Preset || !slices.Equal(got.Nodes[1].Radio.Channels, both) {
			t.Errorf("%s went to more or less than the chosen node", source.Name)
		}
	}
	if got := mustImport(t, scene, Options{ToScene: true}, sample(t, "cli_export_config.yaml")).Scene; got.Region != lora.RU || !slices.Equal(got.Nodes, scene.Nodes) {
		t.Errorf("a configuration for the scene gave %v", got.Region)
	}
}

func TestDeviceProfile(t *testing.T) {
	// Long name "Hi", then a config with the role ROUTER and the preset MEDIUM_FAST, 5 hops, RU.
	profile := "\x0a\x02Hi\x22\x0e\x0a\x02\x08\x02\x32\x08\x08\x01\x10\x04\x38\x09\x40\x05"
	expect(t, fresh(t, text(profile)).Nodes[0], "name=Hi", "role=ROUTER", "preset=MEDIUM_FAST", "hop_limit=5")
}

func TestBerlin(t *testing.T) {
	sources, err := Loader{}.Load(t.Context(),
		refdata.Path(t, "city/city_potatomesh_neighbors.json"), refdata.Path(t, "city/city_potatomesh_nodes.json"))
	if err != nil {
		t.Fatal(err)
	}
	scene := fresh(t, sources...)
	spots, placedLinks := map[orb.Point]bool{}, 0
	for _, p := range model.Positions(scene.Nodes) {
		spots[p] = true
	}
	for _, m := range scene.Measured {
		if len(model.Positions(scene.Pick(m.From, m.To))) == 2 {
			placedLinks++
		}
	}
	got := []int{len(scene.Nodes), len(model.Positions(scene.Nodes)), len(spots), len(scene.Measured), placedLinks}
	if want := []int{303, 149, 99, 105, 21}; !slices.Equal(got, want) {
		t.Errorf("nodes, placed, spots, links and placed links are %v, want %v", got, want)
	}
}

func TestTrack(t *testing.T) {
	for _, name := range []string{"garmin.gpx", "yandex.gpx"} {
		if track, err := LoadTrack(samples + name); err != nil || len(track) != 2 || track[1].At != geo.At(59.99, 30.3) {
			t.Errorf("%s: %v, %v", name, track, err)
		}
	}
	_, err := LoadTrack(samples + "google_earth.kml")
	wantError(t, err, "not a GPX file")
}

func TestALogRowThatHasSlippedMakesNoNodeAndAnUnreadDateIsNoted(t *testing.T) {
	p := mustImport(t, model.NewScene(), Options{}, text("date;time;from;sender name;rx snr\n"+
		"02/03/2026;10:00:00;2.712.847.105;Mast;4\nbroken name;60.012346;30.312346;60.0;7\n"))
	if nodes := p.Scene.Nodes; len(nodes) != 1 || nodes[0].ID != 2712847105 || p.Count(Skipped) != 1 {
		t.Errorf("%d nodes, %d skipped", len(nodes), p.Count(Skipped))
	}
	if !slices.ContainsFunc(p.Notes, func(note string) bool { return strings.HasPrefix(note, "Dates that") }) {
		t.Errorf("the notes are %q", p.Notes)
	}
}

func TestRangeTestsKeepTheirSequenceNumbers(t *testing.T) {
	for name, want := range map[string][3]int{"android_datalog.csv": {1, 3, 0}, "firmware_rangetest.csv": {1, 2, 3}} {
		for i, m := range fresh(t, sample(t, name)).Measured {
			if m.Sequence != want[i] {
				t.Errorf("%s: row %d has the number %d, want %d", name, i+1, m.Sequence, want[i])
			}
		}
	}
}
