package elevation

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/tiles"
	"meshplan/storage/tiles/tiletest"
)

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func newStore(t *testing.T) *Store { return must(Open(t.TempDir())) }

func add(t *testing.T, s *Store, paths ...string) *terrain.Map {
	t.Helper()
	if _, err := s.Add(t.Context(), paths, nil); err != nil {
		t.Fatal(err)
	}
	return must(s.Map(nil))
}

func writeFile(t *testing.T, path string, data []byte) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(t.TempDir(), path)
	}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func filesIn(s *Store) (names []string) {
	_ = fs.WalkDir(os.DirFS(s.dataDir), ".", func(name string, _ fs.DirEntry, _ error) error {
		names = append(names, name)
		return nil
	})
	return names
}

func wantHeight(t *testing.T, m *terrain.Map, p orb.Point, wantM, toleranceM float64) {
	t.Helper()
	if got, ok := m.HeightM(p); ok == math.IsNaN(wantM) || math.Abs(got-wantM) > toleranceM {
		t.Errorf("height at %s = %v, %v (%v); want %v", geo.Format(p), got, ok, m.Err(), wantM)
	}
}

// hgtData is a 3″ tile whose height is baseM plus its column plus twice its row.
func hgtData(baseM int) []byte {
	data := make([]byte, 2*1201*1201)
	for i := range 1201 * 1201 {
		binary.BigEndian.PutUint16(data[2*i:], uint16(baseM+i%1201+2*(i/1201)))
	}
	return data
}

func zipped(members map[string][]byte) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, data := range members {
		must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write(data))
	}
	must(0, archive.Close())
	return file.Bytes()
}

func gzipped(data []byte) []byte {
	var file bytes.Buffer
	stream := must(gzip.NewWriterLevel(&file, gzip.BestSpeed))
	must(stream.Write(data))
	must(0, stream.Close())
	return file.Bytes()
}

func TestSRTMAsUsersHaveIt(t *testing.T) {
	tile := hgtData(10)
	for name, data := range map[string][]byte{
		"S32E118.hgt":             tile,
		"s32e118 (1).HGT":         tile,
		"S32E118.hgt.gz":          gzipped(tile),
		"S32E118.SRTMGL3.hgt.zip": zipped(map[string][]byte{"S32E118.hgt": tile, "__MACOSX/._S32E118.hgt": {0}}),
		"SH50.zip":                zipped(map[string][]byte{"SH50/S32E118.hgt": tile, "SH50/S31E118.hgt": tile, "readme.txt": nil}),
	} {
		t.Run(name, func(t *testing.T) {
			byHand := newStore(t)
			writeFile(t, filepath.Join(byHand.Folder(), "mine", name), data)
			for _, m := range []*terrain.Map{add(t, newStore(t), writeFile(t, name, data)), must(byHand.Map(nil))} {
				wantHeight(t, m, geo.At(-31.2984, 118.8852), 10+0.8852*1200+2*0.2984*1200, 0.01)
				wantHeight(t, m, geo.At(-32, 119), 3610, 0.01)
				wantHeight(t, m, geo.At(-32.01, 118.5), math.NaN(), 0)
			}
		})
	}
}

func TestBadFilesAreRefusedAndChangeNothing(t *testing.T) {
	tile, tiff := hgtData(10), must(os.ReadFile("testdata/ok-float32-predictor.tif"))
	flipped := func(data []byte, at int) []byte {
		data = slices.Clone(data)
		data[at] ^= 1
		return data
	}
	place := maptile.New(1090, 698, 11)
	ground := tiletest.Terrarium(place, rolling)
	mbtiles := func(data []byte) []byte {
		return must(os.ReadFile(tiletest.MBTiles(t, "", map[maptile.Tile][]byte{place: data})))
	}
	whole, packed := mbtiles(ground), gzipped(tile)

	s := newStore(t)
	add(t, s, "testdata/ok-int16-strips.tif")
	before := filesIn(s)
	for _, c := range []struct {
		name, cause string
		data        []byte
	}{
		{"N49E011.hgt", "cut short", tile[:len(tile)-2]},
		{"N49E011.hgt", "cut short", nil},
		{"N49E011.hgt", "not heights", append([]byte{0}, tile[:len(tile)-1]...)},
		{"hills.hgt", "does not say where", tile},
		{"N95E011.hgt", "does not say where", tile},
		{"N49E011.hgt.gz", "cut short", packed[:len(packed)/2]},
		{"N49E011.hgt.gz", "damaged", flipped(packed, len(packed)-6)},
		{"N49E011.hgt.zip", "cut short", zipped(map[string][]byte{"N49E011.hgt": tile})[:100_000]},
		{"N49E011.hgt.zip", "damaged", flipped(zipped(map[string][]byte{"N49E011.hgt": tile}), 100_000)},
		{"N49E011.hgt.zip", "no .hgt file", zipped(map[string][]byte{"notes.txt": nil})},
		{"N49E011.hgt.zip", "not elevation data", []byte("<html>Log in first</html>")},
		{"dem.tif", "cut short", tiff[:len(tiff)-10]},
		{"dem.tif", "cut short", tiff[:100]},
		{"dem.tif", "damaged", flipped(tiff, len(tiff)-2)},
		{"dem.tif", "Lambert-93, EPSG:2154", must(os.ReadFile("testdata/bad-lambert.tif"))},
		{"dem.tif", "Pulkovo 1942", must(os.ReadFile("testdata/bad-pulkovo.tif"))},
		{"dem.tif", "is a picture", must(os.ReadFile("testdata/bad-picture.tif"))},
		{"dem.tif", "does not say where", must(os.ReadFile("testdata/bad-unplaced.tif"))},
		{"dem.tif", "do not fit latitude", must(os.ReadFile("testdata/bad-metres.tif"))},
		{"dem.mbtiles", "cut short", whole[:len(whole)-100]},
		{"dem.mbtiles", "as a basemap", mbtiles(tiletest.Plain(242, 239, 233))},
		{"dem.mbtiles", "vector", mbtiles(gzipped([]byte{0x1a}))},
		{"dem.pmtiles", "cut short", []byte("PMTiles\x03")},
		{"11/1090/698.png", "damaged", ground[:len(ground)/2]},
	} {
		_, err := s.Add(t.Context(), []string{"testdata/ok-int16-point.tif", writeFile(t, c.name, c.data)}, nil)
		tiletest.WantError(t, err, c.cause)
		if !slices.Equal(filesIn(s), before) {
			t.Fatalf("%s (%s) left %q", c.name, c.cause, filesIn(s))
		}
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Add(cancelled, []string{"testdata/ok-int16-point.tif"}, nil); !errors.Is(err, context.Canceled) || !slices.Equal(filesIn(s), before) {
		t.Errorf("cancelled: %v, leaving %q", err, filesIn(s))
	}
}

func TestAddListAndRemove(t *testing.T) {
	s, at := newStore(t), geo.At(50, 11)
	first, second := writeFile(t, "N49E011.hgt", hgtData(10)), writeFile(t, "N49E011.hgt", hgtData(20))
	if add(t, s, first) != must(s.Map(nil)) {
		t.Error("the map changed though the store did not")
	}
	add(t, s, first)
	if items := s.List(); len(items) != 1 || items[0].Kind != SRTM || items[0].Bytes != 2884802 || items[0].Extent() != "49.00, 11.00 … 50.00, 12.00" {
		t.Fatalf("after adding a file twice: %+v", items)
	}
	newer := must(s.Add(t.Context(), []string{second}, nil)).Items[0]
	wantHeight(t, must(s.Map(nil)), at, 20, 0.01)

	_, err := s.Find("N49E011.hgt")
	tiletest.WantError(t, err, "give the path")
	must(0, s.Remove(must(s.Find(newer.Path))[0]))
	wantHeight(t, must(s.Map(nil)), at, 10, 0.01)
	tiletest.WantError(t, s.Remove(Item{Name: "outsider", Path: first}), "no stored terrain")
	must(0, s.Remove(must(s.Find("N49E011.hgt"))[0]))
	wantHeight(t, must(s.Map(nil)), at, math.NaN(), 0)
	must(os.Stat(first))
}

func TestTwoProgramsShareAFolder(t *testing.T) {
	watcher, folder := newStore(t), tiles.Dir(filepath.Join(t.TempDir(), "tiles"))
	must(0, folder.Write(maptile.New(1090, 698, 11), tiletest.Plain(129, 0, 0)))
	must(watcher.Map(nil))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := must(Open(watcher.dataDir)).Add(t.Context(), []string{"testdata/ok-int16-strips.tif", string(folder)}, nil); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if !watcher.Refresh() || watcher.Refresh() || len(watcher.List()) != 2 {
		t.Errorf("the folder holds %q", filesIn(watcher))
	}
}

func TestDamagedFileInTheFolderIsLeftOutAndNamed(t *testing.T) {
	s := newStore(t)
	writeFile(t, filepath.Join(s.Folder(), "N49E011.hgt"), []byte("short"))
	m := add(t, s, "testdata/ok-int16-strips.tif")
	wantHeight(t, m, geo.At(31.5995, 35.4005), -200, 0.01)
	tiletest.WantError(t, errors.Join(s.Problems()...), "N49E011.hgt is cut short")
}

func TestIdentify(t *testing.T) {
	place := maptile.New(1090, 698, 11)
	for path, want := range map[string]Content{
		"testdata":                     Terrain,
		"testdata/bad-lambert.tif":     Terrain,
		"testdata/make.sh":             Other,
		t.TempDir():                    Other,
		writeFile(t, "N1.hgt.gz", nil): Terrain,
		writeFile(t, "nodes.kmz", zipped(map[string][]byte{"doc.kml": nil})):                   Other,
		writeFile(t, "nodes.json.gz", gzipped([]byte("{}"))):                                   Other,
		writeFile(t, "L32.zip", zipped(map[string][]byte{"N44E006.hgt": nil})):                 Terrain,
		tiletest.MBTiles(t, "", map[maptile.Tile][]byte{place: tiletest.Plain(129, 44, 0)}):    Terrain,
		tiletest.MBTiles(t, "", map[maptile.Tile][]byte{place: tiletest.Plain(242, 239, 233)}): Basemap,
		tiletest.MBTiles(t, "", map[maptile.Tile][]byte{place: {0x1a, 0}}):                     Basemap,
	} {
		if got := Identify(path); got != want {
			t.Errorf("%s is %d, want %d", path, got, want)
		}
	}
}

func sceneAt(points ...orb.Point) *model.Scene {
	scene := model.NewScene()
	for i, p := range points {
		node := model.NewNode(model.NodeID(i+10), "")
		node.Position = model.Some(p)
		scene.Nodes = append(scene.Nodes, node)
	}
	return scene
}

func TestTerrainFolderMayBeALinkToAnotherDisk(t *testing.T) {
	s := newStore(t)
	if err := os.Symlink(t.TempDir(), s.Folder()); err != nil {
		t.Skip(err)
	}
	add(t, s, "testdata/ok-int16-strips.tif", "testdata/ok-int16-point.tif")
	must(0, s.Remove(s.List()[0]))
	if len(s.List()) != 1 {
		t.Errorf("the store holds %+v", s.List())
	}
}
