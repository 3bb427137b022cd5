package elevation

// These tests have GDAL write the files, as users' tools do, and say where their points lie.

import (
	"fmt"
	"image/color"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/storage/tiles/tiletest"
)

func gdal(t *testing.T, input, tool string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip("GDAL is not installed")
	}
	command := exec.CommandContext(t.Context(), tool, args...)
	command.Stdin = strings.NewReader(input)
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s %q: %v", tool, args, err)
	}
	return string(out)
}

// survey is a square of cells in some system, whose heights are a function of metres from its south-west corner.
type survey struct {
	system             string
	west, south, cellM float64
	cells              int
	heightM            func(eastM, northM float64) float64
}

func (s survey) write(t *testing.T, name string, options ...string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "ncols %d\nnrows %[1]d\nxllcorner %f\nyllcorner %f\ncellsize %g\n", s.cells, s.west, s.south, s.cellM)
	for i := range s.cells * s.cells {
		fmt.Fprintf(&text, "%.3f ", s.heightM((float64(i%s.cells)+0.5)*s.cellM, (float64(s.cells-i/s.cells)-0.5)*s.cellM))
	}
	grid := writeFile(t, "grid.asc", []byte(text.String()))
	path := filepath.Join(filepath.Dir(grid), name)
	gdal(t, "", "gdal_translate", append(options, "-q", "-a_srs", s.system, grid, path)...)
	return path
}

// places returns, for each pair of offsets from the corner, where GDAL puts it.
func (s survey) places(t *testing.T, offsets ...orb.Point) []orb.Point {
	var input strings.Builder
	for _, offset := range offsets {
		fmt.Fprintf(&input, "%f %f\n", s.west+offset.X(), s.south+offset.Y())
	}
	out := strings.NewReader(gdal(t, input.String(), "gdaltransform", "-s_srs", s.system, "-t_srs", "EPSG:4326", "-output_xy"))
	places := make([]orb.Point, len(offsets))
	for i := range places {
		must(fmt.Fscan(out, &places[i][0], &places[i][1]))
	}
	return places
}

// The ground rises a metre for each metre east in one file, and north in the other, so an error of
// height is one of position.
func TestProjectedLidarLiesWhereGDALPutsIt(t *testing.T) {
	for name, s := range map[string]survey{
		"UTM":                    {system: "EPSG:25832", west: 690_000, south: 5_530_000},
		"UTM in the south":       {system: "EPSG:32719", west: 300_000, south: 6_800_000},
		"British National Grid":  {system: "EPSG:27700", west: 330_000, south: 510_000},
		"Gauss-Krüger":           {system: "EPSG:28406", west: 6_350_000, south: 6_645_000},
		"a grid of its own":      {system: "+proj=tmerc +lat_0=50 +lon_0=9.5 +k=0.9999 +x_0=70000 +y_0=-3000 +datum=WGS84", west: 9000, south: 40_000},
		"Web Mercator":           {system: "EPSG:3857", west: 1_280_000, south: 6_360_000},
		"a grid with its height": {system: "EPSG:25833+5941", west: 260_000, south: 6_650_000},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s.cellM, s.cells = 2, 40
			offsets := []orb.Point{{40, 40}, {7.3, 71.1}, {68.2, 9.9}}
			places := s.places(t, offsets...)
			for axis := range 2 {
				s.heightM = func(eastM, northM float64) float64 { return 500 + orb.Point{eastM, northM}[axis] }
				m := add(t, newStore(t), s.write(t, "dtm.tif"))
				for i, offset := range offsets {
					wantHeight(t, m, places[i], 500+offset[axis], 0.05)
				}
			}
		})
	}
}

func TestTilesOfASurveyJoinWithoutASeam(t *testing.T) {
	slope := func(eastM, northM float64) float64 { return 300 + eastM/2 + northM/4 }
	west := survey{system: "EPSG:25832", west: 690_000, south: 5_530_000, cellM: 1, cells: 50, heightM: slope}
	east := west
	east.west, east.heightM = west.west+50, func(eastM, northM float64) float64 { return slope(eastM+50, northM) }
	strips := filepath.Join(t.TempDir(), "east.tif") // as a copy in tiles must keep the projection
	must(0, must(heightsOf(must(openTIFF(east.write(t, "east.tif"))))).retile(t.Context(), strips, new(strings.Builder), nil))
	m := add(t, newStore(t), west.write(t, "west.tif"), strips)
	var offsets []orb.Point
	for eastM := 47.0; eastM < 53; eastM += 0.3 {
		offsets = append(offsets, orb.Point{eastM, 25})
	}
	for i, place := range west.places(t, offsets...) {
		wantHeight(t, m, place, slope(offsets[i].X(), 25), 0.01)
	}
}

func TestACollarOfZerosIsNotGroundButTheSeaIs(t *testing.T) {
	upland := survey{system: "EPSG:32632", west: 690_000, south: 5_530_000, cellM: 30, cells: 300}
	upland.heightM = func(eastM, _ float64) float64 { return 400 + eastM/100 }
	warped := filepath.Join(t.TempDir(), "warped.tif")
	gdal(t, "", "gdalwarp", "-q", "-t_srs", "EPSG:4326", "-r", "bilinear", upland.write(t, "utm.tif"), warped)
	m := add(t, newStore(t), warped)
	places := upland.places(t, orb.Point{4500, 4500}, orb.Point{-200, 8500}, orb.Point{9200, 500}, orb.Point{500, -200})
	wantHeight(t, m, places[0], 445, 0.5)
	for _, outside := range places[1:] {
		wantHeight(t, m, outside, math.NaN(), 0)
	}

	island := survey{system: "EPSG:32631", west: 400_000, south: 4_400_000, cellM: 30, cells: 200}
	island.heightM = func(eastM, northM float64) float64 {
		coastM := 2400 + 300*math.Sin(northM/130) + 200*math.Sin(eastM/170)
		return max(0, coastM-math.Hypot(eastM-3000, northM-3000))
	}
	wantHeight(t, add(t, newStore(t), island.write(t, "island.tif")), island.places(t, orb.Point{200, 200})[0], 0, 0)
}

func TestFeetAndMasks(t *testing.T) {
	flat := survey{system: "EPSG:4269+6360", west: -100, south: 40, cellM: 0.001, cells: 40}
	flat.heightM = func(east, _ float64) float64 {
		if east > 0.02 {
			return 7
		}
		return 1000
	}
	west, east := geo.At(40.02, -99.99), geo.At(40.02, -99.965)
	plain := flat.write(t, "feet.tif", "-a_nodata", "7")
	wantHeight(t, add(t, newStore(t), plain), west, 304.8, 0.001)

	masked := filepath.Join(t.TempDir(), "masked.tif")
	gdal(t, "", "gdal_translate", "-q", "--config", "GDAL_TIFF_INTERNAL_MASK", "YES", "-mask", "mask,1", "-a_nodata", "none", plain, masked)
	m := add(t, newStore(t), masked)
	wantHeight(t, m, west, 304.8, 0.001)
	wantHeight(t, m, east, math.NaN(), 0)

	statePlane := survey{system: "EPSG:2236", west: 780_000, south: 1_150_000, cellM: 5, cells: 20}
	statePlane.heightM = func(float64, float64) float64 { return 100 }
	_, err := newStore(t).Add(t.Context(), []string{statePlane.write(t, "unsaid.tif")}, nil)
	tiletest.WantError(t, err, "does not say whether its heights are")
	place := statePlane.places(t, orb.Point{50, 50})[0]
	statePlane.system += "+6360"
	wantHeight(t, add(t, newStore(t), statePlane.write(t, "said.tif")), place, 30.48, 0.001)
}

func TestAModernDatumIsReadAsItIs(t *testing.T) {
	s := survey{system: "EPSG:6668", west: 139, south: 35, cellM: 0.001, cells: 10, heightM: func(east, _ float64) float64 { return east * 1e4 }}
	wantHeight(t, add(t, newStore(t), s.write(t, "jgd2011.tif")), geo.At(35.005, 139.005), 50, 0.01)
}

func TestWhatComesWithHeightsIsSkippedAndSaid(t *testing.T) {
	s, folder := survey{system: "EPSG:4326", west: 11, south: 49, cellM: 0.001, cells: 10}, t.TempDir()
	for name, c := range map[string]struct {
		kind  string
		value float64
	}{
		"ALPSMLC30_N049E011_DSM.tif": {"Int16", 400}, "ALPSMLC30_N049E011_MSK.tif": {"Byte", 0},
		"ASTGTMV003_N49E011_num.tif": {"Int16", 12}, "shading.tif": {"Byte", 181},
	} {
		s.heightM = func(float64, float64) float64 { return c.value }
		writeFile(t, filepath.Join(folder, name), must(os.ReadFile(s.write(t, name, "-ot", c.kind))))
	}
	tile := maptile.At(geo.At(49.005, 11.005), 14)
	ramp := tiletest.PNG(func(x, y int) color.RGBA { return color.RGBA{uint8(135 + x/32), uint8(170 - y/16), 110, 255} })
	relief := tiletest.MBTiles(t, "", map[maptile.Tile][]byte{tile: ramp, tile.Parent(): tiletest.Plain(135, 170, 110)})
	writeFile(t, filepath.Join(folder, "relief.mbtiles"), must(os.ReadFile(relief)))

	store := newStore(t)
	added := must(store.Add(t.Context(), []string{folder}, nil))
	if len(added.Items) != 1 || len(added.Skipped) != 4 || Identify(relief) != Basemap {
		t.Errorf("added %+v, skipping %v", added.Items, added.Skipped)
	}
	wantHeight(t, must(store.Map(nil)), geo.At(49.005, 11.005), 400, 0)
	_, err := store.Add(t.Context(), []string{filepath.Join(folder, "ASTGTMV003_N49E011_num.tif")}, nil)
	tiletest.WantError(t, err, "not the heights")
}

func TestProvidersGetTheirFullNotices(t *testing.T) {
	full := []string{Notice(terrariumCredit), Notice(copernicusCredit), Notice("© Someone")}
	if strings.Count(full[0], "terrain data") != 11 || !strings.Contains(full[1], "Airbus Defence and Space GmbH 2014-2018") || full[2] != "© Someone" {
		t.Errorf("%q", full)
	}
}
