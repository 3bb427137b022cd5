package coverage

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

// strewn is a scene of nodes within a distance of a place.
func strewn(count int, centre orb.Point, withinM float64) *model.Scene {
	r := rand.New(rand.NewPCG(uint64(count), 5))
	scene := sceneOf()
	for i := range count {
		at := geo.Destination(centre, 360*r.Float64(), withinM*math.Sqrt(r.Float64()))
		scene.Nodes = append(scene.Nodes, nodeAt(model.NodeID(i+1), at, 2+8*r.Float64()))
	}
	return scene
}

func calculateMesh(tb testing.TB, scene *model.Scene, ground *terrain.Map, r Request) *Map {
	tb.Helper()
	m, err := CalculateMesh(tb.Context(), scene, ground, r, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

func TestAMeshInLargerCellsCoversTheSameArea(t *testing.T) {
	r := DefaultRequest()
	r.RadiusM, r.Quantity = 17_000, TwoWay
	scene, ground := strewn(40, geo.At(50.5, 11.5), 18_000), refground.SRTM(t, "N50E011.hgt.zip")
	finest, err := Calculate(t.Context(), scene, ground, r, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	m := calculateMesh(t, scene, ground, r)
	if m.CellM() < 1.9*finest.CellM() || math.Abs(m.CoveredKm2/finest.CoveredKm2-1) > 0.01 {
		t.Errorf("cells of %.0f m cover %.1f km², and those of %.0f m %.1f", m.CellM(), m.CoveredKm2, finest.CellM(), finest.CoveredKm2)
	}
}

func TestAMeshTakesTheCellsThatItsAreaNeeds(t *testing.T) {
	// Each node covers 31 km², or with 40 dB more loss a hundredth of that. The terrain has cells of 168 m.
	scene := steep(strewn(12, plainCentre, 12_000).Nodes...)
	for _, n := range scene.Nodes {
		n.HeightM = 200
	}
	r := Request{RadiusM: 70_000, Receiver: Receiver{HeightM: 200}}
	for _, c := range []struct{ offsetDB, askedM, wantM float64 }{{-20, 0, 336}, {40, 0, 168}, {40, 2000, 2000}} {
		r.CellM = c.askedM
		m := calculateMesh(t, scene.With(func(s *model.Scene) { s.LossOffsetDB = c.offsetDB }), plain(), r)
		if math.Abs(m.CellM()/c.wantM-1) > 0.01 {
			t.Errorf("%+v: cells of %.0f m", c, m.CellM())
		}
	}
}

func BenchmarkMeshOf300Nodes(b *testing.B) {
	scene, ground := strewn(300, benchSite, 20_000), refground.SRTM(b, "N44W072.hgt")
	for b.Loop() {
		b.ReportMetric(calculateMesh(b, scene, ground, DefaultRequest()).CellM(), "m/cell")
	}
}

// BenchmarkSketchOf1000Nodes is the window's first picture of a large mesh.
func BenchmarkSketchOf1000Nodes(b *testing.B) {
	scene, ground := strewn(1000, benchSite, 39_000), refground.SRTM(b, "N44W072.hgt")
	for b.Loop() {
		calculate(b, scene, ground, 8000, func(r *Request) { r.Budget = 10 * CoarseCells })
	}
}

func TestABatchOfNodesGivesWhatEachDoesAlone(t *testing.T) {
	scene := strewn(2*fewestInBatch, midHills, 8000)
	cells := func(r *Request) { r.CellM = 200 }
	m := calculate(t, scene, hills, 4000, cells)
	want := slices.Repeat([]float32{beyond}, m.Len())
	for _, site := range m.Sites {
		g, err := Trace(t.Context(), site, m.Grid, 4000, m.Request.Receiver, nil)
		if err != nil {
			t.Fatal(err)
		}
		for i := range want {
			if rssiDBm, ok := g.At(m.Rect.Min.Add(image.Pt(i%m.Rect.Dx(), i/m.Rect.Dx()))); ok {
				want[i] = max(want[i], float32(rssiDBm))
			}
		}
	}
	if !slices.Equal(m.best, want) {
		t.Error("the map is not the best of its nodes' signals")
	}
}
