package importer

import (
	"strings"
	"testing"
	"time"

	"meshplan/model"
	"meshplan/model/lora"
)

func TestEveryFeedKeepsWhenItHeardANode(t *testing.T) {
	want := time.Date(2025, 11, 25, 22, 3, 42, 0, time.UTC) // 1764108222
	for _, feed := range []string{
		`[{"node_id":"!00000001","last_heard":1764108222,"channel_utilization":7.5,"air_util_tx":1.25}]`,
		`{"nodes":[{"node_id":"!00000001","last_seen_at":"2025-11-26 01:03:42.5+03:00","channel_utilization":7.5,"air_util_tx":1.25}]}`,
		`{"nodes":[{"node_id":3663521856,"last_seen_us":1764108222000123,"updated_at":"2026-01-01T00:00:00Z","chUtil":7.5,"airUtilTx":1.25}]}`,
		`{"nodes":[{"node_id":"3663521856","updated_at":"2025-11-25T22:03:42.000Z","channel_utilization":"7.5","air_util_tx":"1.25"}]}`,
		`{"3663521856":{"longName":"a","seenBy":{"x":1764108222,"y":1764100000},"chUtil":7.5,"airUtilTx":1.25}}`,
		`{"data":[{"nodeNum":3663521856,"lastHeard":1764108222,"deviceMetrics":{"channelUtilization":7.5,"airUtilTx":1.25}}]}`,
	} {
		got := fresh(t, text(feed)).Nodes[0].Activity()
		if !got.LastHeard.Equal(want) || got.ChannelUsePct != model.Some(7.5) || got.AirtimePct != model.Some(1.25) {
			t.Errorf("%s gave %+v", feed, got)
		}
	}
}

const town = `[
	{"node_id":"!00000001","long_name":"Tower","role":"ROUTER","modem_preset":"MediumFast","last_heard":1764108222,"latitude":52.5,"longitude":13.4},
	{"node_id":"!00000002","long_name":"Flat","role":"CLIENT","last_heard":1764021822,"channel_utilization":4},
	{"node_id":"!00000003","long_name":"Dead","role":"CLIENT","modem_preset":"LongSlow","last_heard":1764021821},
	{"node_id":"!00000004","long_name":"Clock","role":"CLIENT","last_heard":4000000000},
	{"node_id":"!00000005","long_name":"Narrow","role":"CLIENT","modem_preset":"SF8/BW62/CR6","last_heard":1764108000}
]`

func TestActiveWakesTheLastDayAndMakesACity(t *testing.T) {
	if on := fresh(t, text(town)).Enabled(); len(on) > 0 {
		t.Errorf("%d nodes arrived switched on", len(on))
	}
	scene := mustImport(t, model.NewScene(), Options{Active: true}, text(town)).Scene
	expect(t, find(t, scene, "Tower"), "enabled=true", "height_m=35", "placement=outdoors")
	expect(t, find(t, scene, "Flat"), "enabled=true", "height_m=8.5", "placement=window", "preset=")
	expect(t, find(t, scene, "Dead"), "enabled=false")
	expect(t, find(t, scene, "Clock"), "enabled=false")
	expect(t, find(t, scene, "Narrow"), "spreading_factor=8", "bandwidth_khz=62.5", "coding_rate=6")
	if r := scene.Radio; r.Preset.Value != lora.MediumFast || r.HopLimit.Value != 5 || scene.Environment != model.Urban || scene.NoiseFloorDBm != -104 {
		t.Errorf("the scene has %+v, %v and %v dBm", r, scene.Environment, scene.NoiseFloorDBm)
	}
	if again := mustImport(t, scene, Options{Active: true}, text(town)); again.Scene != scene {
		t.Errorf("the same list changed the scene: %s", again.Summary())
	}
	later := `[{"node_id":"!00000005","modem_preset":"LongFast","last_heard":1764109000},{"node_id":"!00000002","last_heard":1700000000,"channel_utilization":9}]`
	scene = mustImport(t, scene, Options{}, text(later)).Scene
	expect(t, find(t, scene, "Narrow"), "spreading_factor=", "bandwidth_khz=", "preset=LONG_FAST")
	if got := find(t, scene, "Flat").Activity(); got.LastHeard.Unix() != 1764021822 || got.ChannelUsePct.Value != 4 {
		t.Errorf("an older list replaced what was known: %+v", got)
	}
}

func TestActiveLeavesAPlansSettingsAlone(t *testing.T) {
	own := fresh(t, text("name,lat,lon,height\nHome,52.4,13.3,12\n"))
	scene := mustImport(t, own, Options{Active: true}, text(town)).Scene
	if changes := SceneChanges(own, scene); len(changes) > 0 {
		t.Errorf("the scene changed: %v", changes)
	}
	expect(t, find(t, scene, "Flat"), "preset=MEDIUM_FAST") // as its neighbours, until the feed says
	scene = mustImport(t, scene, Options{}, text(`[{"node_id":"!00000002","modem_preset":"ShortFast"}]`)).Scene
	expect(t, find(t, scene, "Flat"), "preset=SHORT_FAST")
}

func TestGuessesFollowTheBuildingsAndGiveWayToTheUser(t *testing.T) {
	scene := mustImport(t, model.NewScene(), Options{Active: true}, text(town)).Scene
	scene = edit(t, scene, "Tower", "role=CLIENT")
	scene = edit(t, scene, "Flat", "height_m=40", "position=52.51, 13.4")
	scene = scene.WithPin(1, 2, model.Some(-3.0))
	taller := must(scene.Set(model.SceneSettings.Find("building_height_m"), "28")).Settled(scene)
	expect(t, find(t, taller, "Tower"), "height_m=48") // a change of role leaves it on its mast
	expect(t, find(t, taller, "Dead"), "height_m=15", "placement=window")
	expect(t, find(t, taller, "Flat"), "height_m=40", "placement=outdoors")
	if snrDB := taller.PinnedSNR(1, 2); snrDB != model.Some(-3.0) {
		t.Errorf("a new guess made the pin %+v", snrDB)
	}
	if !find(t, taller, "Tower").IsAssumed("height_m") {
		t.Error("a guess passes as fact")
	}
}

func TestNodesWithNoPresetAreNotSaidToBeOnTheScenes(t *testing.T) {
	notes := strings.Join(mustImport(t, model.NewScene(), Options{}, text(town)).Notes, " ")
	if strings.Contains(notes, "LONG_FAST (") || !strings.Contains(notes, "With no preset given: 2.") {
		t.Error(notes)
	}
}
