package elevation

import (
	"image"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/paulmach/orb"
	"pgregory.net/rapid"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/tiles/tiletest"
)

func TestGridsSurviveEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(1, 9).Draw(t, "width"), rapid.IntRange(1, 9).Draw(t, "height"))
		grid := terrain.NewGrid(image.Rectangle{Max: size}.Add(image.Pt(rapid.IntRange(-1e8, 1e8).Draw(t, "x"), 7)))
		units := rapid.SampledFrom([]float64{1, 4, 256, 1000}).Draw(t, "units")
		for i := range grid.HeightsM {
			grid.HeightsM[i] = terrain.Plausible(math.Round(rapid.Float64Range(-14_000, 9000).Draw(t, "height")*units) / units)
		}
		if diff := cmp.Diff(grid, must(decodeGrid(encodeGrid(grid))), cmpopts.EquateNaNs()); diff != "" {
			t.Error(diff)
		}
	})
}

func TestPackedSceneGivesTheSameGroundWithAnEmptyFolder(t *testing.T) {
	for name, points := range map[string][]orb.Point{
		"three sources": {geo.At(31.59, 35.41), geo.At(31.4, 35.6), geo.At(31.9, 35.2), geo.At(32.1, 35.3), geo.At(31.57, 35.435)},
		"antimeridian":  {geo.At(-16.8, 179.9), geo.At(-16.8, -179.9), geo.At(-16.9, 179.99)},
	} {
		s, scene := newStore(t), sceneAt(points...)
		must(s.Download(t.Context(), serverAt(tiletest.ServeGround(t, rolling)), must(s.Plan(LinksRegion(sceneAt(points[:2]...)), DefaultZoom)), nil))
		home := add(t, s, writeFile(t, "N31E035.hgt", hgtData(10)), writeFile(t, "S17W180.hgt", hgtData(5)), "testdata/ok-float32-predictor.tif")
		for _, region := range []terrain.Region{SceneRegion(scene, 1000), LinksRegion(scene)} {
			packed := must(Pack(t.Context(), home, region, nil))
			field := must(newStore(t).Map(packed))
			again := must(Pack(t.Context(), must(s.Map(packed)), region, nil))
			if sizeOf(again) > sizeOf(packed)*5/4 {
				t.Errorf("%s: packing twice grows %d bytes to %d", name, sizeOf(packed), sizeOf(again))
			}
			for _, a := range points {
				for _, b := range points {
					if diff := cmp.Diff(groundBetween(home, a, b), groundBetween(field, a, b), cmpopts.EquateNaNs()); diff != "" {
						t.Fatalf("%s, %v to %v: %s", name, a, b, diff)
					}
				}
			}
		}
	}
}

func sizeOf(blobs []model.TerrainBlob) (bytes int) {
	for _, blob := range blobs {
		bytes += len(blob.Data)
	}
	return bytes
}

func groundBetween(m *terrain.Map, a, b orb.Point) []float64 {
	var p terrain.Profile
	m.Sample(&p, a, b)
	meanM, _ := m.MeanHeightM(a, 500)
	return append(p.HeightsM, meanM)
}

// The sample was packed from ok-int16-strips.tif by the first version, and must open for ever.
func TestVersion1Blob(t *testing.T) {
	data := must(os.ReadFile("testdata/version1.blob"))
	m := must(newStore(t).Map([]model.TerrainBlob{{Data: data}}))
	wantHeight(t, m, geo.At(31.5975, 35.4035), 13*3-7*2-6-200, 0.01)

	damaged, newer := slices.Clone(data), slices.Clone(data)
	damaged[len(data)/2]++
	newer[len(blobMagic)]++
	for cause, bad := range map[string][]byte{"damaged": damaged, "newer Meshplan": newer, "cannot be used": nil} {
		m, err := newStore(t).Map([]model.TerrainBlob{{Data: bad}})
		tiletest.WantError(t, err, cause)
		wantHeight(t, m, geo.At(31.5975, 35.4035), math.NaN(), 0)
	}
}

func TestPackRefusesTooMuch(t *testing.T) {
	region := SceneRegion(sceneAt(geo.At(49, 11), geo.At(52, 15)), 0)
	_, err := Pack(t.Context(), terrain.FromFunc(region[0], 1, rolling), region, nil)
	tiletest.WantError(t, err, "at most 134 million heights")
}
