package mapdata

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/model/vectormap/vectortest"
	"meshplan/storage/landcover"
	"meshplan/storage/refdata"
	"meshplan/storage/tiles/tiletest"
)

const saoTome = "ESA_WorldCover_10m_2021_v200_N00E006_Map.tif"

func must[V any](value V, err error) V {
	if err != nil {
		panic(err)
	}
	return value
}

func newFolder(tb testing.TB) *Folder { return must(Open(tb.TempDir())) }

// folderWith holds maps and TIFF files. The latter are put in place, since adding one reads all of it.
func folderWith(tb testing.TB, paths ...string) *Folder {
	f := newFolder(tb)
	for _, path := range paths {
		if strings.HasSuffix(path, "tiles") {
			must(f.library.AddFile(tb.Context(), path, "", nil))
			continue
		}
		must(0, os.MkdirAll(f.Terrain.Folder(), 0o755))
		must(0, os.WriteFile(filepath.Join(f.Terrain.Folder(), filepath.Base(path)), must(os.ReadFile(path)), 0o600))
	}
	return f
}

func coverAt(t *testing.T, ground *terrain.Map, p orb.Point) terrain.Cover {
	t.Helper()
	cover, _, err := landcover.At(ground, p)
	if err != nil {
		t.Error(err)
	}
	return cover
}

// The answers were worked out with Osmium and GDAL from the data that the files were made from.
func TestCoverOfPublishedFiles(t *testing.T) {
	covers := map[string]terrain.Cover{
		"forest": terrain.Trees, "open": terrain.Bare, "water": terrain.Water, "building": terrain.Built,
		"0": terrain.UnknownCover, "10": terrain.Trees, "95": terrain.Trees, "50": terrain.Built, "80": terrain.Water,
		"20": terrain.Bare, "30": terrain.Bare, "40": terrain.Bare, "60": terrain.Bare, "90": terrain.Bare,
	}
	rows := must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(refdata.Path(t, "maps/answers.csv")))))).ReadAll())
	for name, want := range map[string]struct {
		area string
		rows int
	}{
		"maps/andorra-openmaptiles.mbtiles": {"andorra", 11}, "maps/andorra-protomaps-style.pmtiles": {"andorra", 11},
		"maps/andorra-shortbread.pmtiles": {"andorra", 11}, "maps/monaco-protomaps.pmtiles": {"monaco", 3},
		"maps/north-bayreuth-openmaptiles.mbtiles": {"north-bayreuth", 8}, "landcover/" + saoTome: {"worldcover", 10},
		"maps/spb-vasilyevsky-openmaptiles.mbtiles": {"spb-vasilyevsky", 3},
	} {
		ground, checked := must(folderWith(t, refdata.Path(t, name)).Ground(nil)), 0
		for _, row := range rows {
			if row[0] != want.area || row[1] == "place" {
				continue
			}
			checked++
			p, cover := geo.At(must(strconv.ParseFloat(row[2], 64)), must(strconv.ParseFloat(row[3], 64))), covers[row[4]]
			if strings.Contains(name, "andorra-openmaptiles") && row[2] == "42.599035" {
				cover = terrain.UnknownCover // this map has no area there
			}
			if got := coverAt(t, ground, p); got != cover {
				t.Errorf("%s: %s is %v, want %v", name, geo.Format(p), got, cover)
			}
			const halfDiagonalM = 27 // of a cell
			if clearM, _ := strconv.Atoi(row[9]); clearM > halfDiagonalM && ground.Cover(p) != cover {
				t.Errorf("%s: the cell of %s is %v, want %v", name, geo.Format(p), ground.Cover(p), cover)
			}
		}
		if checked != want.rows {
			t.Errorf("%s: %d rows checked, want %d", name, checked, want.rows)
		}
	}
}

func eachAndorranCell(do func(orb.Point)) {
	for lat := 42.48; lat < 42.62; lat += 1.0 / 1500 {
		for lon := 1.46; lon < 1.66; lon += 1.0 / 1500 {
			do(geo.At(lat+1e-4, lon+1e-4))
		}
	}
}

func TestCoverFromTilesAgreesWithGDALsRaster(t *testing.T) {
	raster := newFolder(t)
	must(raster.Terrain.Add(t.Context(), []string{refdata.Path(t, "landcover/andorra-from-osm.tif")}, nil))
	theirs := must(raster.Ground(nil))
	for _, name := range []string{"andorra-shortbread.pmtiles", "andorra-protomaps-style.pmtiles"} {
		f := folderWith(t, refdata.Path(t, "maps/"+name))
		ours := must(f.Ground(nil))
		fromDisk := must(must(Open(f.library.DataDir)).Ground(nil))
		var same, all float64
		eachAndorranCell(func(p orb.Point) {
			all++
			if ours.Cover(p) == theirs.Cover(p) {
				same++
			}
			if ours.Cover(p) != fromDisk.Cover(p) {
				t.Fatalf("%s: the cached cover differs at %s", name, geo.Format(p))
			}
		})
		t.Logf("%s: %.1f %% agree", name, 100*same/all)
		if same/all < 0.95 {
			t.Errorf("%s: only %.1f %% of the cells agree", name, 100*same/all)
		}
	}
}

func area(kind string, rings ...[]int) vectortest.Feature {
	return vectortest.Feature{Layer: "landuse", Tags: map[string]string{"kind": kind}, Shape: vectormap.Area, Parts: rings}
}

var wholeTile = []int{-9, -9, 4105, -9, 4105, 4105, -9, 4105}

func TestAMapWinsOverAFileAndADamagedTileCostsOnlyItself(t *testing.T) {
	forest := geo.At(0.302875, 6.707375) // in WorldCover
	tile := maptile.At(forest, 14)
	beside := maptile.New(tile.X-1, tile.Y, 14)
	hole := []int{1000, 1000, 1000, 3000, 3000, 3000, 3000, 1000}
	town := vectortest.Tile(area("residential", wholeTile, hole))
	f := folderWith(t, refdata.Path(t, "landcover/"+saoTome))
	files := must(f.Ground(nil))
	must(f.library.AddFile(t.Context(), tiletest.MBTiles(t, "", map[maptile.Tile][]byte{tile: town, beside: town[:20]}), "", nil))
	ground := must(f.Ground(nil))

	middle, corner := tile.Center(), tile.Bound().Pad(-0.002).Min
	if got := ground.Cover(corner); got != terrain.Built {
		t.Errorf("the mapped town is %v", got)
	}
	for _, p := range []orb.Point{middle, beside.Center()} {
		if got, want := ground.Cover(p), files.Cover(p); got != want || want == terrain.UnknownCover {
			t.Errorf("unmapped %s is %v, and in the file %v", geo.Format(p), got, want)
		}
	}
	tiletest.WantError(t, ground.Err(), "is damaged")
	if must(f.Ground(nil)) != ground {
		t.Error("the ground changed though the folder did not")
	}
}

func BenchmarkCoverOfAndorra(b *testing.B) {
	dataDir := folderWith(b, refdata.Path(b, "maps/andorra-shortbread.pmtiles")).library.DataDir
	for _, from := range []string{"tiles", "cache"} {
		b.Run(from, func(b *testing.B) {
			for b.Loop() {
				if from == "tiles" {
					must(0, os.RemoveAll(string(landcover.CacheIn(dataDir))))
				}
				ground := must(must(Open(dataDir)).Ground(nil))
				for i := range 6 * 8 {
					ground.Cover(geo.At(42.43+float64(i/8)*0.045, 1.42+float64(i%8)*0.05))
				}
			}
		})
	}
}
