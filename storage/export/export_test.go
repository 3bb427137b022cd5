package export

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
)

// sceneAt has a node on a 10 m mast at each point, and no terrain.
func sceneAt(points ...orb.Point) *model.Scene {
	scene := model.NewScene()
	scene.Environment = model.Open
	for i, p := range points {
		n := model.NewNode(model.NodeID(100+i), fmt.Sprint("N", i))
		n.Position, n.HeightM = model.Some(p), 10
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}

func withLinks(t *testing.T, scene *model.Scene) Plan {
	t.Helper()
	table, err := link.Build(t.Context(), scene, nil, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return Plan{Scene: scene, Links: table}
}

func exported(t *testing.T, name string, plan Plan) (path, content string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), name)
	if _, err := Write(t.Context(), path, plan, nil); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, string(data)
}

func records(t *testing.T, content string) []map[string]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(content, "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	all := make([]map[string]string, len(rows)-1)
	for i, row := range rows[1:] {
		all[i] = map[string]string{}
		for column, key := range rows[0] {
			all[i][key] = row[column]
		}
	}
	return all
}

func TestLinkTable(t *testing.T) {
	scene := sceneAt(geo.At(50, 10), geo.At(50.01, 10))
	scene.Model, scene.Exponent, scene.ReferenceLossDB = model.ClassicModel, model.Some(2.0), model.Some(40.0)
	scene.Nodes[0].Name, scene.Pins = "=1+1", []model.Pin{{From: 101, To: 100, SNRDB: -2.5}}
	path, content := exported(t, "links.CSV", withLinks(t, scene))
	rows := records(t, content)
	if len(rows) != 1 {
		t.Fatalf("%d links", len(rows))
	}
	// 0.01° is 1,112 m, so the loss is 40 + 20 log 1112, and 22 dBm with 2 dBi at each end arrives at −74.9.
	for key, want := range map[string]string{
		"a": "'=1+1", "b_id": "!00000065", "a_azimuth_deg": "0.0", "b_azimuth_deg": "180.0", "path_loss_db": "100.9", "forward_rssi_dbm": "-74.9",
		"forward_basis": "calculated", "reverse_basis": "pinned", "reverse_snr_db": "-2.5", "terrain": "missing", "line_of_sight": "",
	} {
		if got, ok := rows[0][key]; !ok || got != want {
			t.Errorf("%s = %q, want %q", key, got, want)
		}
	}
	if _, err := imported(t.Context(), model.NewScene(), path); err == nil || !strings.Contains(err.Error(), "table of links") {
		t.Errorf("importing it: %v", err)
	}
}

func TestWordsStayWordsAndCaveatsAreSaid(t *testing.T) {
	scene := sceneAt(geo.At(50, 10), geo.At(50.01, 10))
	scene.Nodes[0].Name, scene.Nodes[0].Notes, scene.Nodes[1].Name = `=HYPERLINK("x")`, "<script>", "<b>&"
	const key = "MDEyMzQ1Njc4OWFiY2RlZg=="
	if err := model.NodeSettings.Find("channels").Set(scene, scene.Nodes[0], "Default; Family:"+key); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"x.kml", "x.gpx", "x.geojson"} {
		_, content := exported(t, name, withLinks(t, scene))
		for text, wanted := range map[string]bool{"calculated, not measured": true, "no terrain": true, "<b>": false, "<script>": false, key: false} {
			if strings.Contains(content, text) != wanted {
				t.Errorf("%s holds %q: %v", name, text, !wanted)
			}
		}
		if name == "x.kml" && !strings.Contains(content, "&amp;lt;script&amp;gt;") {
			t.Error("a balloon would run the notes as HTML")
		}
	}
	_, content := exported(t, "x.csv", Plan{Scene: scene})
	if row := records(t, content)[0]; row["name"] != `'=HYPERLINK("x")` || row["terrain"] != "missing" || strings.Contains(content, key) {
		t.Errorf("the row is %v", row)
	}
}

func TestLinkIsCutAtTheAntimeridian(t *testing.T) {
	_, content := exported(t, "x.geojson", withLinks(t, sceneAt(geo.At(-16.8, 179.99), geo.At(-16.82, -179.99))))
	var file struct {
		Features []struct {
			Geometry struct{ Coordinates json.RawMessage }
		}
	}
	var parts [2][2][2]float64
	if err := json.Unmarshal([]byte(content), &file); err != nil || len(file.Features) != 3 {
		t.Fatal(err, content)
	}
	if err := json.Unmarshal(file.Features[2].Geometry.Coordinates, &parts); err != nil {
		t.Fatal(err)
	}
	if parts[0][1][0] != 180 || parts[1][0][0] != -180 || math.Abs(parts[0][1][1]+16.81) > 1e-9 {
		t.Errorf("the line is %v", parts)
	}
}

func TestOnlyTheStrongestLinksAreKept(t *testing.T) {
	// Three nodes at one place tie for the strongest links.
	plan := withLinks(t, sceneAt(geo.At(50.01, 10), geo.At(50, 10), geo.At(50, 10), geo.At(50, 10)))
	source := newLinkSource(t.Context(), plan.Links, nil)
	leftOut := source.keepStrongest(2)
	kept := slices.Collect(source.all)
	if leftOut != 4 || len(kept) != 2 || kept[0].DistanceM+kept[1].DistanceM != 0 {
		t.Errorf("left out %d and kept %d", leftOut, len(kept))
	}
}

func TestFailureLeavesTheOldFile(t *testing.T) {
	plan := withLinks(t, sceneAt(geo.At(50, 10), geo.At(50.01, 10)))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for i, extension := range Extensions {
		path, before := exported(t, strconv.Itoa(i)+extension, Plan{Scene: plan.Scene})
		_, err := Write(cancelled, path, plan, nil)
		if after, _ := os.ReadFile(path); !errors.Is(err, context.Canceled) || string(after) != before {
			t.Errorf("%s: %v", extension, err)
		}
	}
	if _, err := Write(t.Context(), filepath.Join(t.TempDir(), "x.xlsx"), plan, nil); err == nil || !strings.Contains(err.Error(), ".geojson") {
		t.Errorf("an unknown extension: %v", err)
	}
}
