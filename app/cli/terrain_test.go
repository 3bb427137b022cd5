package cli

import (
	"math"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/storage/tiles/tiletest"
)

func (sh *shell) groundAt(args ...string) *float64 {
	sh.t.Helper()
	var got struct {
		HeightM *float64 `json:"height_m"`
	}
	sh.json(&got, append([]string{"terrain", "height", "--at"}, args...)...)
	return got.HeightM
}

func TestTerrainAddListRemove(t *testing.T) {
	const samples, at = "../../storage/elevation/testdata/", "31.5995,35.4005"
	sh := newShell(t)
	sh.fails("Lambert-93", "terrain", "add", samples+"ok-int16-strips.tif", samples+"bad-lambert.tif")
	if got := sh.groundAt(at); got != nil {
		t.Errorf("height %v with nothing stored", *got)
	}
	sh.ok("terrain", "add", samples+"ok-int16-strips.tif")
	if got := sh.groundAt(at); got == nil || *got != -200 {
		t.Errorf("height %v, want -200", got)
	}
	if got := sh.ok("terrain", "list").stdout; !strings.Contains(got, "GeoTIFF") || !strings.Contains(got, "111\u00a0m") {
		t.Errorf("list:\n%s", got)
	}
	sh.fails("no stored terrain", "terrain", "remove", "ok-int16-strips.tif", "other.tif")
	sh.ok("terrain", "remove", "ok-int16-strips.tif")
	if got := sh.groundAt(at); got != nil {
		t.Errorf("height %v after removal", *got)
	}
}

func TestDownloadThenPackForTheField(t *testing.T) {
	sh := newShell(t)
	mock := tiletest.ServeGround(t, func(p orb.Point) float64 { return 300 + 100*math.Cos(p.Lon()*400) })
	t.Setenv("MESHPLAN_TERRAIN_URL", mock.Address)
	scene := sh.path("greenwich.meshplan")
	sh.ok("new", scene)
	sh.fails("no node has a position", "terrain", "download", scene)
	sh.fails("both --from and --to", "terrain", "download", "--from", "51,0")
	sh.ok("add", scene, "West", "--position", "51.48,-0.01")
	sh.ok("add", scene, "East", "--position", "51.48,0.01")
	sh.fails("no terrain to pack", "pack", scene)

	var planned, got terrainDownload
	sh.json(&planned, "terrain", "download", scene, "--dry-run")
	sh.json(&got, "terrain", "download", scene)
	sh.ok("terrain", "download", "--from", "51.47,-0.02", "--to", "51.49,0.02")
	if planned.Missing == 0 || got.Downloaded != planned.Missing || int(mock.Requests.Load()) != planned.Missing {
		t.Errorf("planned %+v, got %+v in %d requests", planned, got, mock.Requests.Load())
	}
	atHome := sh.ok("link", scene, "West", "East", "--json").stdout
	sh.ok("pack", scene)

	t.Setenv("MESHPLAN_DATA", t.TempDir())
	if inField := sh.ok("link", scene, "West", "East", "--json").stdout; inField != atHome || !strings.Contains(inField, `"complete"`) {
		t.Errorf("in the field:\n%s\nat home:\n%s", inField, atHome)
	}
	if got := sh.groundAt("51.48,0", scene); got == nil || math.Abs(*got-400) > 1 {
		t.Errorf("packed height %v, want 400", got)
	}
	sh.ok("pack", scene, "--remove")
	if len(sh.open(scene).Terrain) != 0 {
		t.Error("the terrain is still packed")
	}
}

func TestBasemapCommands(t *testing.T) {
	sh := newShell(t)
	mock := tiletest.Serve(t, nil)
	sh.ok("basemap", "add", tiletest.MBTiles(t, "Survey", map[maptile.Tile][]byte{{}: tiletest.Plain(242, 239, 233)}), "--name", "Town")
	sh.ok("basemap", "add", mock.Address, "--name", "Topo", "--attribution", "© Topo")
	sh.fails("it is damaged", "basemap", "add", tiletest.MBTiles(t, "", map[maptile.Tile][]byte{{}: {0x1a}}))
	sh.fails("no basemap called", "basemap", "remove", "Other")
	sh.ok("basemap", "remove", "Town")
	var got struct{ Basemaps []listedBasemap }
	sh.json(&got, "basemap", "list")
	if len(got.Basemaps) != 2 || got.Basemaps[1].Attribution != "© Topo" || mock.Requests.Load() != 0 {
		t.Errorf("%+v after %d requests", got, mock.Requests.Load())
	}
}

func TestCoverageMapIsNotTakenForTerrain(t *testing.T) {
	sh := newShell(t)
	scene, signal := sh.path("demo.meshplan"), sh.path("signal.tif")
	sh.ok("new", scene)
	sh.ok("add", scene, "Ridge", "--position", "36.6,-84.2")
	sh.ok("coverage", scene, "--radius", "1km", "--out", signal)
	sh.fails("signal levels", "terrain", "add", signal)
}
