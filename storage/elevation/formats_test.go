package elevation

import (
	"image"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/refdata"
	"meshplan/storage/tiffout"
	"meshplan/storage/tiles"
	"meshplan/storage/tiles/tiletest"
)

func rolling(p orb.Point) float64 {
	return 600 + 200*math.Sin(p.Lon()*20*math.Pi)*math.Cos(p.Lat()*14*math.Pi)
}

// testdata/make.sh says what the samples hold. They lie by the Dead Sea, so depths are kept.
func TestGeoTIFFVariants(t *testing.T) {
	paths := must(filepath.Glob("testdata/ok-*.tif"))
	if len(paths) != 10 {
		t.Fatalf("samples: %q", paths)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m := add(t, newStore(t), writeFile(t, "no-ending", must(os.ReadFile(path))))
			wantSampleHeights(t, m)
		})
	}
}

func wantSampleHeights(t *testing.T, m *terrain.Map) {
	for i := range 40 * 36 {
		x, y := i%40, i/40
		centre := geo.At(31.6-0.001*(float64(y)+0.5), 35.4+0.001*(float64(x)+0.5))
		if x < 26 || y < 22 {
			wantHeight(t, m, centre, float64(13*x-7*y-x*y%11-200), 0.01)
		} else if x > 27 && y > 23 {
			wantHeight(t, m, centre, math.NaN(), 0)
		}
	}
}

func TestMutatedTIFFNeverPanics(t *testing.T) {
	random, s, path := rand.New(rand.NewPCG(3, 4)), newStore(t), filepath.Join(t.TempDir(), "mutant.tif")
	refused := 0
	for _, sample := range must(filepath.Glob("testdata/ok-*.tif")) {
		original := must(os.ReadFile(sample))
		for range 60 {
			data := slices.Clone(original)
			for range 3 {
				data[random.IntN(500)] = []byte{0, 1, 0x7f, 0xff, byte(random.Uint32())}[random.IntN(5)]
			}
			item := s.inspect(writeFile(t, path, data))
			if verify(t.Context(), item, nil) != nil {
				refused++
				continue
			}
			terrain.New(item.sources...).HeightM(item.Bound.Center())
		}
	}
	if refused < 100 {
		t.Errorf("only %d of 600 mutants were refused", refused)
	}
}

func TestTerrariumInEveryContainer(t *testing.T) {
	first := maptile.At(geo.At(49.5, 11.5), 11)
	set := map[maptile.Tile][]byte{{}: tiletest.Plain(130, 0, 0)} // the whole world at zoom 0 must not count as ground
	for i := range uint32(4) {
		tile := maptile.New(first.X+i%2, first.Y+i/2, 11)
		set[tile] = tiletest.Terrarium(tile, rolling)
	}
	black := maptile.New(first.X-1, first.Y, 11)
	set[black] = tiletest.Plain(0, 0, 0)

	folder, inData, inTerrain := t.TempDir(), newStore(t), newStore(t)
	for tile, data := range set {
		for _, dir := range []string{folder, inData.dataDir, filepath.Join(inTerrain.Folder(), "terrarium")} {
			must(0, tiles.Dir(dir).Write(tile, data))
		}
	}
	for name, m := range map[string]*terrain.Map{
		"folder":       add(t, newStore(t), folder),
		"single tiles": add(t, newStore(t), must(filepath.Glob(filepath.Join(folder, "*/*/*.png")))...),
		"MBTiles":      add(t, newStore(t), tiletest.MBTiles(t, "", set)),
		"in data":      must(inData.Map(nil)),
		"in terrain":   must(inTerrain.Map(nil)),
	} {
		t.Run(name, func(t *testing.T) {
			corner := first.Bound().RightBottom() // where the four tiles meet
			for step := -20.0; step <= 20; step++ {
				p := geo.Destination(corner, 50, step*11)
				wantHeight(t, m, p, rolling(p), 0.1)
			}
			wantHeight(t, m, black.Bound().Center(), math.NaN(), 0)
			wantHeight(t, m, maptile.New(first.X, first.Y-1, 11).Bound().Center(), math.NaN(), 0)
			if m.Tile(maptile.At(geo.At(20, 20), 4), 256, 0) == nil {
				t.Error("the coarse level is not drawn")
			}
		})
	}

	keep := writeFile(t, filepath.Join(inData.dataDir, "11", "notes.txt"), nil)
	must(0, inData.Remove(inData.List()[0]))
	if got := filesIn(inData); len(inData.List()) != 0 || !slices.Contains(got, "11/notes.txt") {
		t.Errorf("removing the tiles beside %s left %q", keep, got)
	}
}

// The expected heights are those that the data's publishers give, or that gdallocationinfo reads.
func TestPublishedTerrain(t *testing.T) {
	m := must(must(Open(refdata.Path(t, ""))).Map(nil))
	pixel := func(z maptile.Zoom, x, y uint32) orb.Point {
		return maptile.New(x*256+128, y*256+128, z+8).Bound().Center()
	}
	wantHeight(t, m, pixel(12, 646, 1400), 438.53515625, 0.01)
	wantHeight(t, m, pixel(8, 45, 99), 1403, 0.01)
	wantHeight(t, m, geo.At(50.905488, 14.204129), 118, 1)
	for p, wantM := range map[orb.Point]float64{
		geo.At(44.27, -71.305): 1883,
		geo.At(49.5, 11.5):     402,
		geo.At(-28.9, -71.1):   1486,
		geo.At(40.5, 43.02):    1916.56286621094,
		geo.At(33.98, -117.98): 185.850784301758,
		geo.At(34.02, -118.02): 285.003540039062,
	} {
		wantHeight(t, m, p, wantM, 0.01)
	}

	var p terrain.Profile
	for name, ends := range map[string][2]orb.Point{
		"four GeoTIFF files": {geo.At(33.97, -118.03), geo.At(34.03, -117.97)},
		"two SRTM tiles":     {geo.At(41.9, 1.5), geo.At(42.1, 1.6)},
	} {
		m.Sample(&p, ends[0], ends[1])
		if p.Unknown > 0 {
			t.Errorf("%d unknown points across %s", p.Unknown, name)
		}
	}
}

// A mosaic as GDAL writes it, in strips of its whole width, took minutes for one coverage map.
func TestLongStripsAreStoredInTiles(t *testing.T) {
	const width, height = 4200, 300
	const stripOffsets, stripBytes = 273, 279
	heightM := func(x, y int) float32 { return float32(1+x%977) + float32(y)/4 }
	var pixels []byte
	for i := range width * height {
		pixels = tiffout.Order.AppendUint32(pixels, math.Float32bits(heightM(i%width, i/width)))
	}
	start := tiffout.Classic.HeaderBytes()
	end := start + int64(len(pixels))
	fields := append(tiffout.Band(image.Pt(width, height), geo.At(49.3, 9), 0.001, 0.001),
		tiffout.Longs(stripOffsets, uint32(start)), tiffout.Longs(stripBytes, uint32(len(pixels))))
	path, s := writeFile(t, "wide.tif", slices.Concat(tiffout.Classic.Header(end), pixels, tiffout.Classic.Directory(fields, end))), newStore(t)
	add(t, s, path)
	m := add(t, s, path)
	if items := s.List(); len(items) != 1 || must(openTIFF(items[0].Path)).Chunk != image.Pt(256, 256) {
		t.Fatalf("stored: %+v", items)
	}
	for _, at := range []image.Point{{0, 0}, {255, 255}, {256, 256}, {3000, 17}, {width - 1, height - 1}} {
		wantHeight(t, m, geo.At(49.3-0.001*(float64(at.Y)+0.5), 9+0.001*(float64(at.X)+0.5)), float64(heightM(at.X, at.Y)), 0.01)
	}
}

func TestRetilingKeepsEveryVariant(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/ok-*.tif")) {
		copyPath := filepath.Join(t.TempDir(), "copy.tif")
		must(0, must(heightsOf(must(openTIFF(path)))).retile(t.Context(), copyPath, io.Discard, nil))
		t.Run(filepath.Base(path), func(t *testing.T) { wantSampleHeights(t, add(t, newStore(t), copyPath)) })
	}
}
