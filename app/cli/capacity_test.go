package cli

import (
	"encoding/csv"
	"image/png"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"meshplan/model"
	"meshplan/model/geo"
)

// scriptedRules is the keys that scripts rely on.
type scriptedRules struct {
	Static  scriptedRule `json:"static"`
	PerCell scriptedRule `json:"per_cell"`
	PerLink scriptedRule `json:"per_link"`
	Oracle  scriptedRule `json:"oracle"`
	Draws   int          `json:"draws"`
}

type scriptedRule struct {
	PPS   float64  `json:"pps"`
	Reach float64  `json:"reach"`
	Flips *float64 `json:"flips"`
}

func TestCapacityGivesTheModelsFigures(t *testing.T) {
	sh := newShell(t)
	var still, churned, reseeded scriptedRules
	sh.json(&still, "capacity", "--members", "200")
	sh.json(&churned, "capacity", "--churn", "--draws", "20", "--hysteresis", "2,5")
	sh.json(&reseeded, "capacity", "--members", "200", "--seed", "7")
	for _, pair := range [][2]float64{
		{still.Static.PPS, 0.885}, {still.Static.Reach, 154.7}, {still.PerCell.PPS, 0.632}, {still.PerLink.PPS, 1.309},
		{still.Oracle.PPS, 1.223}, {churned.PerCell.PPS, 0.142}, {*churned.PerLink.Flips, 0.40},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 0.02 {
			t.Errorf("got %v, want %v", pair[0], pair[1])
		}
	}
	if still.PerLink.Flips != nil || *churned.Static.Flips != 0 || churned.Draws != 20 || reseeded == still {
		t.Errorf("still %+v, churned %+v, reseeded %+v", still, churned, reseeded)
	}
}

func cellScene(sh *shell) string {
	scene := model.NewScene()
	scene.Model = model.ClassicModel
	for i, name := range []string{"Hub", "Near", `=HYPERLINK("x")`} {
		n := model.NewNode(model.NodeID(100+i), name)
		n.Position = model.Some(geo.Destination(geo.At(10, 20), 90, []float64{0, 500, 7500}[i]))
		scene.Nodes = append(scene.Nodes, n)
	}
	return sh.save(scene)
}

func TestCapacityOfASceneWithItsFiles(t *testing.T) {
	sh := newShell(t)
	got := sh.ok("capacity", cellScene(sh), "--coordinator", "Hub", "--csv", sh.path("cell.csv"), "--plot", sh.path("cell.png"))
	lines := strings.Split(strings.TrimSpace(got.stdout), "\n")
	if !strings.Contains(got.stdout, `=HYPERLINK("x") holds the cell back`) || !strings.HasPrefix(lines[len(lines)-3], "Per-link suits this cell") ||
		!strings.Contains(got.stderr, "Terrain is missing") {
		t.Errorf("%+v", got)
	}
	read := func(name string) *strings.Reader {
		content, err := os.ReadFile(sh.path(name))
		if err != nil {
			t.Fatal(err)
		}
		return strings.NewReader(string(content))
	}
	rows, err := csv.NewReader(read("cell.csv")).ReadAll()
	if err != nil || !slices.ContainsFunc(rows, func(row []string) bool {
		return row[3] == `'=HYPERLINK("x")` && row[4] == "distance_m" && row[5] == "7500" && row[9] == "missing"
	}) {
		t.Errorf("%v in %q", err, rows)
	}
	if _, err := png.Decode(read("cell.png")); err != nil {
		t.Error(err)
	}
}

func TestCapacityAlongATrack(t *testing.T) {
	sh := newShell(t)
	const gpx = `<gpx version="1.1"><trk><trkseg><trkpt lat="10" lon="20"/><trkpt lat="11" lon="20"/></trkseg></trk></gpx>`
	if err := os.WriteFile(sh.path("walk.gpx"), []byte(gpx), 0o600); err != nil {
		t.Fatal(err)
	}
	var got scriptedRules
	sh.json(&got, "capacity", cellScene(sh), "--coordinator", "Hub", "--follow", "Near", "--track", sh.path("walk.gpx"), "--fading", "0")
	if reach := got.PerLink.Reach; reach < 1.05 || reach > 1.2 { // the walker is in range for about 11 km of 111
		t.Errorf("the reach is %v", reach)
	}
}

func TestCapacityReproducesThePublishedTables(t *testing.T) {
	sh := newShell(t)
	out := sh.ok("capacity", "--published", "--draws", "8", "--csv", sh.path("tables.csv")).stdout
	saved, err := os.ReadFile(sh.path("tables.csv"))
	if !strings.Contains(out, "1.295") || !strings.Contains(out, "does not reproduce") || !strings.Contains(string(saved), ",1.295,") {
		t.Error(out, err)
	}
}
