package importer

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
)

// etoHost is a reply with one node, !00000001, that has these fields.
func etoHost(fields string) Source {
	return text(`{"generated_at":"2026-09-21T14:15:00Z","nodes":[{"node_id":"!00000001",` + fields + `}]}`)
}

func TestLoadingAgainKeepsTheUsersEdits(t *testing.T) {
	first := etoHost(`"long_name":"Old","role":"CLIENT","hw_model":43,"last_lat":59.9,"last_lon":30.3`)
	second := etoHost(`"long_name":"New","role":"ROUTER","hw_model":9,"last_lat":59.8,"last_lon":30.2`)
	scene := fresh(t, first)
	expect(t, mustImport(t, scene, Options{}, second).Scene.Nodes[0], "name=New", "role=ROUTER", "position=59.8, 30.2", "enabled=false")

	byHand := edit(t, scene, "Old", "role=CLIENT_MUTE", "position=60, 30", "height_m=25", "enabled=true")
	byTable := mustImport(t, scene, Options{}, text("id,role,lat,lon,height_m,enabled\n!1,CLIENT_MUTE,60,30,25,yes\n")).Scene
	for _, edited := range []*model.Scene{byHand, byTable} {
		p := mustImport(t, mustImport(t, edited, Options{}, first).Scene, Options{}, second)
		n := p.Scene.Nodes[0]
		expect(t, n, "name=New", "device=rak4631", "role=CLIENT_MUTE", "position=60, 30", "height_m=25", "enabled=true")
		expect(t, n.With((*model.Node).ReturnToSource), "position=59.8, 30.2")
		if got := p.Entries[0].Detail(); len(p.Scene.Nodes) != 1 || n.IsAssumed("height_m") || got != "changes name, device; keeps your role, position" {
			t.Errorf("%d nodes, assumed %v, detail %q", len(p.Scene.Nodes), n.Assumed, got)
		}
	}
	expect(t, scene.Nodes[0], "name=Old", "position=59.9, 30.3")
}

func TestAFeedFillsOnlyTheGapsOfTheUsersOwnNode(t *testing.T) {
	scene := fresh(t, text("id,name,lat,lon\n!00000001,Mine,60,30\n"))
	scene = mustImport(t, scene, Options{}, etoHost(`"long_name":"Theirs","role":2,"last_lat":59.9,"last_lon":30.3`)).Scene
	expect(t, scene.Nodes[0], "name=Mine", "position=60, 30", "role=ROUTER", "enabled=true")
}

func TestAConfirmedGuessIsAnEdit(t *testing.T) {
	scene := edit(t, fresh(t, etoHost(`"long_name":"A"`)), "A", "role=CLIENT")
	scene = mustImport(t, scene, Options{}, etoHost(`"role":"ROUTER","hw_model":43`)).Scene
	expect(t, scene.Nodes[0], "role=CLIENT", "device=heltec-v3")
}

func TestBothLayoutsOfOneMesh(t *testing.T) {
	gap := strings.Repeat("null,", 15)
	scene := fresh(t, text(`[["1","1","A","A",`+gap+`599000000,303000000],["2","2","B","B",`+gap+`"4.05",86400000]]`))
	expect(t, scene.Nodes[0], "position=59.9, 30.3")
	expect(t, scene.Nodes[1], "position=")
}

func TestWeakerKnowledgeReplacesNothing(t *testing.T) {
	scene := fresh(t, text(`[{"node_id":"!00000001","long_name":"Real","role":"ROUTER","latitude":59.95,"longitude":30.33}]`))
	for name, source := range map[string]Source{
		"a coarse cell around it": text(`[{"node_id":"!00000001","latitude":59.9523328,"longitude":30.3300608}]`),
		"no position":             etoHost(`"last_lat":0,"last_lon":0`),
		"a spoofed position":      etoHost(`"last_lat":60.1096,"last_lon":31.3786`),
		"a placeholder":           text(`[{"node_id":"!00000001","long_name":"Meshtastic 0001","role":"CLIENT_HIDDEN"}]`),
		"an old log":              text("from,sender name,sender lat,sender long,rx snr\n1,Older,59.1,30.1,2.5\n"),
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, mustImport(t, scene, Options{}, source).Scene.Nodes[0], "name=Real", "role=ROUTER", "position=59.95, 30.33")
		})
	}
}

func TestSpoofedPositions(t *testing.T) {
	const inLadoga, goodFix = `"last_lat":60.1096,"last_lon":31.3786`, `,"last_good_lat":59.97,"last_good_lon":30.25,"last_good_at":`
	for _, c := range []struct {
		fields, position string
		doubtful         bool
	}{
		{inLadoga + goodFix + `"2026-09-20 09:00:00"`, "59.97, 30.25", false},
		{inLadoga + goodFix + `"2026-09-01T09:00:00Z"`, "59.97, 30.25", true},
		{inLadoga, "60.1096, 31.3786", true},
		{`"last_lat":5.5,"last_lon":12`, "", false},
		{`"last_lat":59.9,"last_lon":30.3,"position_corrected":true`, "59.9, 30.3", true},
	} {
		n := fresh(t, etoHost(c.fields)).Nodes[0]
		expect(t, n, "position="+c.position)
		if n.Doubtful() != c.doubtful {
			t.Errorf("%s: doubtful is %v", c.fields, n.Doubtful())
		}
	}
	zones := text(`{"zones":[{"lat_min":59,"lat_max":59.5,"lon_min":28,"lon_max":29}]}`)
	if !fresh(t, etoHost(`"last_lat":59.2,"last_lon":28.5`), zones).Nodes[0].Doubtful() {
		t.Error("an imported zone was ignored")
	}
	// Only EtoHost has no nodes near the equator.
	expect(t, fresh(t, text(`[{"node_id":"!00000001","latitude":5.5,"longitude":0}]`)).Nodes[0], "position=5.5, 0")
}

func TestAFeedSurvivesWhatItDoesNotKnow(t *testing.T) {
	p := mustImport(t, model.NewScene(), Options{}, text(`[
		{"node_id":-631445440,"long_name":"A\u001b[2J","role":"12","modem_preset":"LITE_FAST","hw_model":"unknown(150)","latitude":"59.9","longitude":30.3,"altitude":120},
		{"node_id":"!da5ce840","long_name":"Again"}, {"node_id":4294967295}, null]`))
	n := p.Scene.Nodes[0]
	expect(t, n, "id=!da5ce840", "name=A[2J", "role=CLIENT_BASE", "preset=", "device=generic", "position=59.9, 30.3", "height_m=6")
	if len(p.Scene.Nodes) != 1 || p.Count(Skipped) != 3 || !n.IsAssumed("preset") || !n.IsAssumed("device") {
		t.Errorf("%s; assumed %v", p.Summary(), n.Assumed)
	}
}

func TestNodesOnOneCoarsePositionAreAllUncertain(t *testing.T) {
	table := "name,lat,lon\n" + strings.Repeat("Twin,59.9523328,30.3300608\n", 46)
	scene := fresh(t, text(table), text(table))
	if len(scene.Nodes) != 46 || slices.ContainsFunc(scene.Nodes, func(n *model.Node) bool { return n.UncertaintyM() < 5800 }) {
		t.Errorf("%d nodes, the first known to %v m", len(scene.Nodes), scene.Nodes[0].UncertaintyM())
	}
}

func TestNamesakes(t *testing.T) {
	scene := fresh(t, etoHost(`"long_name":"Base","last_lat":59.9,"last_lon":30.3`), text("id,name,lat,lon\n!2,Base,1,1\n!3,Base,2,2\n"))
	scene = mustImport(t, scene, Options{}, text("name,lat,lon,height_m\nBase,5,5,10\nBase,1,1,20\n")).Scene
	expect(t, scene.Nodes[0], "height_m=2")
	expect(t, scene.Nodes[1], "height_m=20", "position=1, 1")
	expect(t, scene.Nodes[2], "height_m=10", "position=5, 5")
}

func TestAreaFilter(t *testing.T) {
	within := func(box string, source Source) *Preview {
		area, err := ParseBox(box)
		if err != nil {
			t.Fatal(err)
		}
		return mustImport(t, model.NewScene(), Options{Within: model.Some(area), Enable: true}, source)
	}
	if p := within("59.9,30,60,31", sample(t, "liamcottle_nodes.json")); len(p.Scene.Active()) != 2 || p.Count(Skipped) != 4 || p.Measurements != 0 {
		t.Error(p.Summary())
	}
	if p := within("-17, 179, -16, -179", text("name,lat,lon\nA,-16.8,179.9\nB,-16.8,-179.9\nC,-16.8,0\n")); p.Count(Added) != 2 {
		t.Errorf("across the antimeridian: %s", p.Summary())
	}
	for _, bad := range []string{"1,2,3", "91,0,92,1", "a,b,c,d"} {
		if _, err := ParseBox(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestALongerCopyOfALogAddsOnlyItsNewRows(t *testing.T) {
	const header, row = "from,rx lat,rx long,rx snr\n", "1,60,30,2.5\n"
	scene := fresh(t, text(header+row+row), text(header+row+row+row+"1,60.1096,31.3786,1\n"))
	if len(scene.Measured) != 3 || scene.Measured[2].ToAt != model.Some(geo.At(60, 30)) {
		t.Errorf("%+v", scene.Measured)
	}
}

func TestMergeCanBeCancelled(t *testing.T) {
	batches, err := ReadAll([]Source{sample(t, "garmin.gpx")}, "")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, cancelled := Merge(ctx, model.NewScene(), batches, Options{}); err != nil || !errors.Is(cancelled, context.Canceled) {
		t.Error(err, cancelled)
	}
}

// bigFeed has entries as long as the longest real feed's.
func bigFeed(b *testing.B, count int) Source {
	entry := string(sample(b, "liamcottle_nodes.json").data)
	entry = entry[strings.Index(entry, `"hardware_model"`):strings.Index(entry, `"modem_preset_name"`)]
	entry = strings.Join(strings.Fields(entry), "")
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"node_id":"%d","long_name":"Узел %[1]d",%s"short_name":"%04[1]x"}`, i+1, entry)
	}
	return text(`{"nodes":[` + strings.Join(entries, ",") + `]}`)
}

func BenchmarkFeed(b *testing.B) {
	for _, count := range []int{5000, 50_000} {
		feed := bigFeed(b, count)
		for i, scene := range []*model.Scene{model.NewScene(), fresh(b, feed)} {
			b.Run(fmt.Sprint(count, []string{" new", " again"}[i]), func(b *testing.B) {
				b.SetBytes(int64(len(feed.data)))
				for b.Loop() {
					mustImport(b, scene, Options{}, feed)
				}
			})
		}
	}
}

func BenchmarkTable(b *testing.B) {
	var table strings.Builder
	table.WriteString("name,lat,lon,height_m,role,tx_power_dbm\n")
	for i := range 50_000 {
		fmt.Fprintf(&table, "n%d,59.%05[1]d,30.3,12.5,router,20\n", i)
	}
	for b.Loop() {
		fresh(b, text(table.String()))
	}
}

func BenchmarkFavouritesByName(b *testing.B) {
	var table strings.Builder
	table.WriteString("name,lat,lon,favourites\n")
	for i := range 50_000 {
		fmt.Fprintf(&table, "n%d,59.%05[1]d,30.3,n%d\n", i, (i+1)%50_000)
	}
	for b.Loop() {
		fresh(b, text(table.String()))
	}
}
