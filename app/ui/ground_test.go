package ui

import (
	"bytes"
	"errors"
	"image/color"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
	"meshplan/storage/fetch/fetchtest"
	"meshplan/storage/tiles/tiletest"
)

const noTerrain = "There is no terrain here"

var plateau = geo.At(49.5, 11.5)

func plateauHeightM(orb.Point) float64 { return 420 }

// openPlateau opens two nodes where no terrain is stored, with servers of the test's own.
func openPlateau(t *testing.T, terrain, basemap *tiletest.Server) *uitest.Window {
	t.Setenv("MESHPLAN_TERRAIN_URL", terrain.Address)
	t.Setenv("MESHPLAN_BASEMAP_URL", basemap.Address)
	a, b := model.NewNode(1, "West"), model.NewNode(2, "East")
	a.Position, b.Position = model.Some(plateau), model.Some(geo.Destination(plateau, 90, 2000))
	scene, err := model.NewScene().Add(a, b)
	if err != nil {
		t.Fatal(err)
	}
	w := uitest.Open(t, scene, features()...)
	w.Picture()
	return w
}

func countTexts(w *uitest.Window, part string) int {
	return len(slices.DeleteFunc(w.Texts(), func(text string) bool { return !strings.Contains(text, part) }))
}

func wantPlateau(t *testing.T, w *uitest.Window) {
	t.Helper()
	if heightM, known := w.Terrain().HeightM(plateau); !known || heightM != 420 || countTexts(w, noTerrain) > 0 {
		t.Fatalf("the ground is at %v m (known: %v), and the window shows %q", heightM, known, w.Texts())
	}
}

func TestADownloadResumesAndItsTerrainCanBePacked(t *testing.T) {
	var served, limit atomic.Int64
	limit.Store(2)
	server := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, tile maptile.Tile) {
		if served.Add(1) > limit.Load() {
			tiletest.Reply(w, http.StatusForbidden, nil)
		} else {
			tiletest.Reply(w, http.StatusOK, tiletest.Terrarium(tile, plateauHeightM))
		}
	})
	maps := fetchtest.Serve(t)
	wood := vectortest.Tile(vectortest.Feature{
		Layer: "landuse", Tags: map[string]string{"kind": "wood"}, Shape: vectormap.Area, Parts: [][]int{{0, 0, 4096, 0, 4096, 4096, 0, 4096}},
	})
	t.Setenv("MESHPLAN_MAP_URL", maps.Put("map.pmtiles", tiletest.PMTiles(map[maptile.Tile][]byte{maptile.At(plateau, 14): wood})))
	w := openPlateau(t, server, server)
	w.Expect(noTerrain)
	w.Command("Pack for the field…")
	w.Tap("Cancel")
	w.Tap("Download…")
	w.Expect("missing")
	if maps.Requests.Load() != 0 {
		t.Fatal("a server was asked before the button was pressed")
	}
	w.Tap("Get what is missing…")
	w.Expect("To download: about")
	w.Expect("cannot be downloaded") // the land cover
	if server.Requests.Load() != 0 {
		t.Fatal("terrain was fetched before Download was pressed")
	}
	w.Tap("Download")
	w.Expect("403")
	limit.Store(1000)
	w.Tap("Try again")
	w.Expect("on this computer")
	if cover := w.Terrain().Cover(plateau); cover != terrain.Trees || len(w.Shell().Map.Ground().Vector) != 1 {
		t.Errorf("the cover is %v, under %d maps", cover, len(w.Shell().Map.Ground().Vector))
	}
	wantPlateau(t, w)
	if w.Preferences().Online {
		t.Error("one download was taken for consent to go online")
	}

	w.Command("Pack for the field…")
	w.Expect("The scene will hold")
	w.Tap("Pack")
	w.Command("Stored terrain and maps")
	w.Expect("Packed into this scene")
	w.Tap("Downloaded tiles")
	w.Tap("Delete")
	w.Tap("Delete")
	w.Tap("Map, PMTiles")
	w.Tap("Delete")
	w.Tap("Delete")
	wantPlateau(t, w)
	if cover := w.Terrain().Cover(plateau); cover != terrain.Trees {
		t.Errorf("the packed map gives the cover %v", cover)
	}
	w.Command("Undo: Pack for the field")
	w.Expect(noTerrain)
	w.Expect("Nothing is stored yet")
}

func TestNothingIsFetchedWithoutConsent(t *testing.T) {
	ground := tiletest.ServeGround(t, plateauHeightM)
	refusing := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) {
		tiletest.Reply(w, http.StatusForbidden, nil)
	})
	w := openPlateau(t, ground, refusing)
	pan := func() {
		w.Shell().Map.SetCamera(w.Shell().Map.Camera().Panned(draw.Point{X: 9000}))
		w.Settle()
	}
	w.Command("Layers")
	w.Choose("Basemap", "OpenStreetMap")
	w.Tap("Stay offline")
	pan()
	w.Shell().Map.FitScene()
	if ground.Requests.Load()+refusing.Requests.Load() != 0 {
		t.Fatal("a request was made without consent")
	}

	w.Command("Go online as the map moves")
	w.Tap("Go online")
	w.Until(func() bool { return countTexts(w, "The relief stands in for OpenStreetMap") == 1 })
	w.Settle()
	wantPlateau(t, w)

	w.Command("Go online as the map moves")
	before := ground.Requests.Load()
	pan()
	if ground.Requests.Load() != before || countTexts(w, "The relief stands in") > 0 {
		t.Error("the window stayed online")
	}
}

func TestDroppedFilesGoWhereTheyBelong(t *testing.T) {
	unused := tiletest.ServeGround(t, plateauHeightM)
	w := openPlateau(t, unused, unused)
	heights, picture, tile := map[maptile.Tile][]byte{}, map[maptile.Tile][]byte{}, maptile.At(plateau, 10)
	heights[tile], picture[tile] = tiletest.Terrarium(tile, plateauHeightM), tiletest.Plain(250, 10, 10)
	list := filepath.Join(t.TempDir(), "nodes.csv")
	if err := os.WriteFile(list, []byte("name,lat,lon\nMill,49.51,11.51\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w.Shell().Drop([]string{tiletest.MBTiles(t, "red.mbtiles", picture), list, tiletest.MBTiles(t, "dem.mbtiles", heights)})
	w.Settle()
	w.Expect("Mill")
	w.Tap("Cancel")
	wantPlateau(t, w)
	for at, red := range map[maptile.Tile]bool{tile: true, maptile.At(geo.At(10, 10), 10): false} {
		m := ground.New(w.Shell().Map.Ground(), paint.Light)
		painted := m.Paint(t.Context(), at, m.Survey(ground.Grain{TileZoom: 10, SidePx: 256, Scale: 1}, []maptile.Tile{at}, ground.Look{}))
		if err := painted.Problem; err != nil || (painted.Image.RGBAAt(99, 99) == color.RGBA{250, 10, 10, 255}) != red {
			t.Errorf("tile %v: %v; it should show the basemap: %v", at, err, red)
		}
	}
}

func TestAFolderGivesItsTerrainAndItsMapAndLeavesTheViewAlone(t *testing.T) {
	unused, tile := tiletest.ServeGround(t, plateauHeightM), maptile.At(plateau, 10)
	w := openPlateau(t, unused, unused)
	w.Doc.Edit("No nodes", w.Scene().With(func(s *model.Scene) { s.Nodes = nil }))
	camera := w.Shell().Map.Camera().LookingAt(plateau)
	camera.Zoom = 14
	w.Shell().Map.SetCamera(camera)
	folder := t.TempDir()
	for name, data := range map[string][]byte{"dem.mbtiles": tiletest.Terrarium(tile, plateauHeightM), "red.mbtiles": tiletest.Plain(250, 10, 10)} {
		if err := os.Rename(tiletest.MBTiles(t, name, map[maptile.Tile][]byte{tile: data}), filepath.Join(folder, name)); err != nil {
			t.Fatal(err)
		}
	}
	w.Shell().Drop([]string{folder})
	w.Settle()
	wantPlateau(t, w)
	if !showsText(w, "dem.mbtiles, red") && !showsText(w, "red, dem.mbtiles") {
		t.Errorf("no remark names both: %q", w.Texts())
	}
	if zoom := w.Shell().Map.Camera().Zoom; kit.DialogOpen() || zoom != camera.Zoom {
		t.Errorf("the zoom is %v, and the window shows %q", zoom, w.Texts())
	}
	w.Command("Stored terrain and maps")
	w.Expect("red")
}

func TestAddedFilesTakeTheFailureOfADownloadAway(t *testing.T) {
	refusing := tiletest.Serve(t, func(w http.ResponseWriter, _ *http.Request, _ maptile.Tile) { w.WriteHeader(http.StatusForbidden) })
	w, tile := openPlateau(t, refusing, refusing), maptile.At(plateau, 10)
	w.Tap("Download…")
	w.Tap("Get what is missing…")
	w.Tap("Download")
	w.Expect("403")
	w.Shell().Drop([]string{tiletest.MBTiles(t, "dem", map[maptile.Tile][]byte{tile: tiletest.Terrarium(tile, plateauHeightM)})})
	w.Settle()
	if showsText(w, "403") {
		t.Errorf("the window still shows %q", w.Texts())
	}
}

func TestCoverageBringsItsNodeIntoView(t *testing.T) {
	w := openDemo(t)
	at := w.Scene().Node(selectNamed(t, w, "Marina")[0]).Position.Value
	w.Picture() // which gives the map its size
	w.Shell().Map.SetCamera(w.Shell().Map.Camera().Panned(draw.Point{X: 9000}))
	w.Shell().Do("coverage")
	w.Settle()
	if !geo.Contains(w.Shell().Map.Camera().Bound(), at) {
		t.Error("the node is still off the screen")
	}
}

func TestImportTakesTerrainToo(t *testing.T) {
	unused, tile := tiletest.ServeGround(t, plateauHeightM), maptile.At(plateau, 10)
	w := openPlateau(t, unused, unused)
	w.Command("Import…")
	w.Fill("", tiletest.MBTiles(t, "dem.mbtiles", map[maptile.Tile][]byte{tile: tiletest.Terrarium(tile, plateauHeightM)}))
	wantPlateau(t, w)
}

func TestCoverageFollowsADragAndIsExported(t *testing.T) {
	w := openDemo(t)
	headline := func() string {
		texts := w.Texts()
		return texts[slices.IndexFunc(texts, func(text string) bool { return strings.Contains(text, "km² covered") })]
	}
	n := w.Scene().Nodes[0]
	w.Doc.Select(n.ID)
	w.Command("Coverage")
	w.Tap("Settings")
	w.Fill("Radius", "3")
	before := headline()
	for _, westM := range []float64{1000, 2000, 5000} {
		last := headline()
		w.Doc.Gesture("drag", "Move", w.Scene().Update([]model.NodeID{n.ID}, func(moved *model.Node) {
			moved.Position = model.Some(geo.Destination(n.Position.Value, 270, westM))
		}))
		w.Until(func() bool { return w.Jobs.Busy("ask coverage") || headline() != last }) // it may end between two looks
	}
	w.Settle()
	if headline() == before {
		t.Errorf("the coverage did not follow the node: %s", before)
	}
	w.Command("Undo: Move")
	if headline() != before {
		t.Errorf("back at its place the node has %s, not %s", headline(), before)
	}
	w.Choose("Map of", "Margin")
	w.Fill("Radius", "20")
	w.Picture()
	w.Expect("Unknown: no terrain")

	path := filepath.Join(t.TempDir(), "margin.tif")
	w.Shell().Side.Front().Tools.(*kit.Button).OnTapped()
	w.Tap("Export the coverage map…")
	w.Fill("", path)
	if data, err := os.ReadFile(path); err != nil || !bytes.HasPrefix(data, []byte("II*\x00")) {
		t.Errorf("no GeoTIFF was written: %v", err)
	}
	w.Doc.Edit("Remove", w.Scene().Remove(n.ID))
	w.Settle()
	w.Expect("The whole mesh")
}

func TestAnExportAsksBeforeItReplacesACompanionFile(t *testing.T) {
	for _, name := range []string{"map.pgw", "map.png.aux.xml"} {
		w, folder := openDemo(t), t.TempDir()
		companion := filepath.Join(folder, name)
		if err := os.WriteFile(companion, []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
		w.Command("Coverage")
		w.Shell().Side.Front().Tools.(*kit.Button).OnTapped()
		w.Tap("Export the coverage map…")
		w.Fill("", filepath.Join(folder, "map.png"))
		w.Expect(companion + " exists already.")
		if data, _ := os.ReadFile(companion); string(data) != "mine" {
			t.Errorf("%s was replaced unasked", name)
		}
		w.Tap("Replace")
		if data, _ := os.ReadFile(companion); string(data) == "mine" {
			t.Errorf("%s was not replaced", name)
		}
	}
}

func TestGoingOnlineLeavesKnownTerrainAlone(t *testing.T) {
	server := tiletest.ServeGround(t, plateauHeightM)
	t.Setenv("MESHPLAN_TERRAIN_URL", server.Address)
	w := openDemo(t)
	w.Picture()
	w.Shell().Map.Fit(geo.Pad(geo.At(36.59, -84.25).Bound(), 1000))
	w.Command("Go online as the map moves")
	w.Tap("Go online")
	if !w.Preferences().Online || server.Requests.Load() != 0 {
		t.Errorf("online: %v; %d tiles were fetched over the demo's own terrain", w.Preferences().Online, server.Requests.Load())
	}
}

func TestCoverageOutlastsARebuild(t *testing.T) {
	w := openDemo(t)
	w.Doc.Select(w.Scene().Nodes[0].ID)
	w.Command("Coverage")
	w.Choose("Map of", "Two-way reach")
	w.Tap("Settings")
	w.Fill("Radius", "3")
	w.Fill("Transmit power", "7")
	w.Doc.Select()
	w.Settle()
	before := w.Texts()
	w.Rebuild()
	w.Settle()
	if diff := cmp.Diff(before, w.Texts()); diff != "" {
		t.Errorf("the window changed (-before +after):\n%s", diff)
	}
	if legends := w.Shell().Map.View(w.Shell().Map.Camera()).Legends; len(legends) != 1 || legends[0].Title != "Two-way reach, dB" {
		t.Errorf("the map's legends: %+v", legends)
	}
	t.Cleanup(func() { i18n.SetImperial(false) })
	i18n.SetImperial(true)
	w.Rebuild()
	w.Settle()
	w.Expect("mi² covered")
}

func TestADownloadGoesOnThroughARebuild(t *testing.T) {
	answer := make(chan struct{})
	server := tiletest.Serve(t, func(w http.ResponseWriter, r *http.Request, _ maptile.Tile) {
		select {
		case <-answer:
			tiletest.Reply(w, http.StatusForbidden, nil)
		case <-r.Context().Done():
		}
	})
	w := openPlateau(t, server, server)
	w.Command("Stored terrain and maps")
	w.Tap("Download…")
	w.Choose("Extent", "Only under links")
	w.Tap("Get what is missing…")
	uitest.After[*kit.Button](w, "Cancel").OnTapped() // Tap would wait for the download
	w.Rebuild()
	w.Until(func() bool { return slices.Contains(w.Texts(), "0 %") })
	close(answer)
	w.Settle()
	for _, text := range []string{"403", "Try again", "Only under links"} {
		w.Expect(text)
	}
	if kit.DialogOpen() || countTexts(w, "Beyond the nodes") > 0 {
		t.Errorf("the window shows %q", w.Texts())
	}
}

func TestDamagedStoredTerrainIsNotLeftOutSilently(t *testing.T) {
	const banner = "Some stored map data cannot be read"
	w := openDemo(t)
	folder := filepath.Join(w.Workspace.Dir, "terrain")
	if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "N36W085.hgt"), []byte("junk"), 0o600)); err != nil {
		t.Fatal(err)
	}
	w.Command("Stored terrain and maps") // looks at the folder again
	w.Rebuild()
	w.Settle()
	w.Expect(banner)
	w.Tap("N36W085.hgt")
	w.Tap("Delete")
	w.Tap("Delete")
	if countTexts(w, banner) > 0 {
		t.Error("the banner outlasts the file")
	}
}

func TestTheLandCoverLayerIsSwitchedInLayers(t *testing.T) {
	w := openDemo(t)
	w.Command("Layers")
	for _, want := range []bool{true, false} {
		w.Tap("Land cover")
		w.Until(w.Shell().Map.Tiles.Sharp)
		if shown := w.Shell().Map.Ground(); shown.Cover != want || shown.Terrain != w.Shell().Terrain() {
			t.Errorf("the layer is on: %v, want %v, over the scene's terrain", shown.Cover, want)
		}
	}
}
