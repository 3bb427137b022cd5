package coverage

import (
	"fmt"
	"math"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

var benchSite = geo.At(44.5, -71.5)

func TestCellsAgreeWithLinksOnRealTerrain(t *testing.T) {
	for name, at := range map[string]orb.Point{
		"N44W072.hgt": benchSite, "N42E001.hgt.zip": geo.At(42.5, 1.5), "N43E007.hgt.zip": geo.At(43.7, 7.3), "N49E011.hgt.zip": geo.At(49.6, 11.4),
	} {
		all := differencesDB(calculate(t, sceneOf(nodeAt(1, at, 10)), refground.SRTM(t, name), 20_000, nil), 1000)
		t.Logf("%s: median %.2f dB, 95 %% within %.2f dB", name, all[500], all[950])
		if all[500] > 1 {
			t.Errorf("%s: the median difference is %.2f dB", name, all[500])
		}
	}
}

func benchmarkMap(b *testing.B, scene *model.Scene, ground *terrain.Map, radiusM float64, budget int) {
	b.Helper()
	run := func() int { return calculate(b, scene, ground, radiusM, func(r *Request) { r.Budget = budget }).Cells }
	cells := run() // this also loads the terrain
	b.ReportAllocs()
	for b.Loop() {
		run()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*cells), "ns/cell")
}

func Benchmark30km(b *testing.B) {
	ground, scene := refground.SRTM(b, "N44W072.hgt"), sceneOf(nodeAt(1, benchSite, 10))
	b.Run("terrain", func(b *testing.B) { benchmarkMap(b, scene, ground, 30_000, 0) })
	b.Run("land cover", func(b *testing.B) { benchmarkMap(b, scene, refground.UnderPatchwork(ground), 30_000, 0) })
	b.Run("coarse", func(b *testing.B) { benchmarkMap(b, scene, ground, 30_000, CoarseCells) })
	b.Run("coast", func(b *testing.B) {
		benchmarkMap(b, sceneOf(nodeAt(1, geo.At(43.6, 7.4), 30)), refground.SRTM(b, "N43E007.hgt.zip"), 30_000, 0)
	})
	b.Run("sea at 1 arc second", func(b *testing.B) {
		benchmarkMap(b, sceneOf(nodeAt(1, geo.At(-45.5, -65.5), 10)), refground.SRTM(b, "S46W066.hgt.gz"), 30_000, 0)
	})
	b.Run("classic", func(b *testing.B) {
		benchmarkMap(b, scene.With(func(s *model.Scene) { s.Model = model.ClassicModel }), ground, 30_000, 0)
	})
}

// BenchmarkRadius shows how the cost of a cell goes with the radius. Level ground is the worst case:
// every point of it is a corner of the hull.
func BenchmarkRadius(b *testing.B) {
	tile := refground.SRTM(b, "N44W072.hgt")
	mirror := func(deg float64) float64 { return math.Abs(math.Remainder(deg, 2)) }
	for _, land := range []struct {
		name    string
		heightM func(orb.Point) float64
	}{
		{"hills", func(p orb.Point) float64 {
			heightM, _ := tile.HeightM(geo.At(44+mirror(p.Lat()), -72+mirror(p.Lon())))
			return heightM
		}},
		{"plain", func(orb.Point) float64 { return 100 }},
		{"peak", func(p orb.Point) float64 { return max(100, 1500-geo.DistanceM(p, benchSite)/3) }},
	} {
		ground := terrain.FromFunc(geo.Pad(benchSite.Bound(), 151_000), geo.MetresPerDegree/1200, land.heightM)
		for _, km := range []float64{10, 50, 150} {
			b.Run(fmt.Sprintf("%s/%gkm", land.name, km), func(b *testing.B) { benchmarkMap(b, sceneOf(nodeAt(1, benchSite, 10)), ground, 1000*km, 0) })
		}
	}
}
