package terrain

import (
	"errors"
	"image"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

func box(south, west, north, east float64) orb.Bound {
	return orb.Bound{Min: geo.At(south, west), Max: geo.At(north, east)}
}

func level(heightM float64) func(orb.Point) float64 {
	return func(orb.Point) float64 { return heightM }
}

// slope is a plane, which bilinear interpolation and the bridging of voids must reproduce.
func slope(p orb.Point) float64 { return 1000 + 300*(p.Lat()-49) - 200*(p.Lon()-11) }

// degreeTile is laid out as an SRTM file is.
func degreeTile(name string, south, west float64, cells int, heightM func(orb.Point) float64) Source {
	lattice := Lattice{West: west, North: south + 1, StepX: 1 / float64(cells), StepY: 1 / float64(cells)}
	return Source{Name: name, Lattice: lattice, Extents: []image.Rectangle{image.Rect(0, 0, cells+1, cells+1)}, Reader: formula{lattice, heightM}}
}

func wantHeight(t *testing.T, m *Map, p orb.Point, wantM, toleranceM float64) {
	t.Helper()
	if got, ok := m.HeightM(p); !ok || math.Abs(got-wantM) > toleranceM {
		t.Errorf("height at %s = %v, %v; want %v", geo.Format(p), got, ok, wantM)
	}
}

func wantUnknown(t *testing.T, m *Map, p orb.Point) {
	t.Helper()
	if got, ok := m.HeightM(p); ok {
		t.Errorf("height at %s = %v, want unknown", geo.Format(p), got)
	}
}

func steepestStepM(heightsM []float64) (steepest float64) {
	for i := 1; i < len(heightsM); i++ {
		steepest = max(steepest, math.Abs(heightsM[i]-heightsM[i-1]))
	}
	return steepest
}

func TestNilMapKnowsNothing(t *testing.T) {
	var m *Map
	var p Profile
	m.Sample(&p, geo.At(49, 11), geo.At(49.01, 11))
	wantUnknown(t, m, geo.At(49, 11))
	if _, ok := m.MeanHeightM(geo.At(49, 11), 500); ok || p.Unknown != len(p.HeightsM) || p.Unknown < 5 || m.Extents() != nil {
		t.Errorf("a nil map gave a mean (%v) or a profile %+v", ok, p)
	}
}

func TestFinestSourceWinsAndIsNamed(t *testing.T) {
	coarse, fine := degreeTile("coarse", 49, 11, 1200, level(100)), FuncSource("fine", box(49.4, 11.4, 49.6, 11.6), 30, level(130))
	coarse.Credit, fine.Credit = "Coarse Survey", "Fine Survey"
	m := New(coarse, fine)
	if spot, _ := m.Elevation(geo.At(49.5, 11.5)); spot.HeightM != 130 || spot.Source != "fine" || math.Round(spot.ResolutionM) != 30 {
		t.Errorf("inside the fine source: %+v", spot)
	}
	if spot, _ := m.Elevation(geo.At(49.2, 11.5)); spot.HeightM != 100 || spot.Source != "coarse" || math.Round(spot.ResolutionM) != 93 {
		t.Errorf("outside the fine source: %+v", spot)
	}
	wantHeight(t, m, geo.At(49.5, 11.4), 130, 1e-3) // its very edge is not blended
	wantUnknown(t, m, geo.At(48.99, 11.5))
	if got := m.Credits(box(49.1, 371.1, 49.2, 371.2)); !slices.Equal(got.Heights, []string{"Coarse Survey"}) {
		t.Errorf("credits %q", got)
	}

	var p Profile
	m.Sample(&p, geo.At(49.3, 11.5), geo.At(49.7, 11.5))
	if spacingM := p.DistanceM / float64(len(p.HeightsM)-1); spacingM > 30 || spacingM < 29.9 {
		t.Errorf("a path over the fine source has a spacing of %v m", spacingM)
	}
	if step := steepestStepM(p.HeightsM); step > 5 {
		t.Errorf("a cliff of %v m where the sources meet", step)
	}
}

func TestPictureOnlySourceIsNotGround(t *testing.T) {
	source := degreeTile("rough", 49, 11, 20, level(100))
	source.PictureOnly = true
	wantUnknown(t, New(source), geo.At(49.5, 11.5))
}

func TestNoCliffOrGapWhereSourcesMeetAt60North(t *testing.T) {
	tiles := TileLattice(11, 256)
	window := tiles.Window(box(60, 30, 60.5, 31))
	for name, overlapCells := range map[string]int{"overlapping": 40, "touching": -1} {
		extent := window
		extent.Max.Y += overlapCells
		north := Source{Lattice: tiles, Extents: []image.Rectangle{extent}, Reader: formula{tiles, level(40)}}
		var p Profile
		New(degreeTile("N59E030", 59, 30, 1200, level(10)), north).Sample(&p, geo.At(59.97, 30.3), geo.At(60.01, 30.3))
		if step := steepestStepM(p.HeightsM); p.Unknown > 0 || step > 5 || p.HeightsM[0] != 10 || p.HeightsM[len(p.HeightsM)-1] != 40 {
			t.Errorf("%s: %d unknown, a step of %v m in %v", name, p.Unknown, step, p.HeightsM)
		}
	}
}

func TestSmallVoidsAreBridgedAndLargeOnesUnknown(t *testing.T) {
	small, large, streak := geo.At(49.2, 11.2), geo.At(49.7, 11.7), 11.45
	m := New(degreeTile("", 49, 11, 1200, func(p orb.Point) float64 {
		if geo.DistanceM(p, small) < 300 || geo.DistanceM(p, large) < 3000 || math.Abs(p.Lon()-streak) < 0.001 {
			return math.NaN()
		}
		return slope(p)
	}))
	wantHeight(t, m, small, slope(small), 0.01)
	wantHeight(t, m, geo.At(49.5, streak), slope(geo.At(49.5, streak)), 0.01)
	wantUnknown(t, m, large)
	wantUnknown(t, m, geo.Destination(large, 45, 2500))

	var p Profile
	m.Sample(&p, geo.Destination(large, 0, 5000), geo.Destination(large, 180, 5000))
	if share := float64(p.Unknown) / float64(len(p.HeightsM)); share < 0.55 || share > 0.62 {
		t.Errorf("%v of a path that is 60 %% void is unknown", share)
	}
}

func TestSeaIsSeaLevelAndDepressionsStay(t *testing.T) {
	for _, c := range []struct {
		place                    string
		lat, lon, storedM, wantM float64
		sea                      bool
	}{
		{"Neva Bay", 59.95, 30.0, -5, 0, true},
		{"San Francisco Bay", 37.75, -122.33, -20, 0, true},
		{"the Golden Gate", 37.82, -122.478, -100, 0, true},
		{"the Black Sea", 43, 34, -2100, 0, true},
		{"the Pacific at the antimeridian", -17.5, 179.999, -2500, 0, true},
		{"the Caspian", 42, 50.5, -600, -28, true},
		{"the Caspian, filled with zero", 42, 50.5, 0, -28, true},
		{"the Caspian shore at Makhachkala", 42.985, 47.5, -26, -26, false},
		{"Astrakhan", 46.35, 48.04, -23, -23, false},
		{"the Karagiye depression", 43.4, 51.79, -130, -130, false},
		{"the Dead Sea", 31.5, 35.5, -430, -430, false},
		{"Death Valley", 36.23, -116.77, -85, -85, false},
		{"Gouda", 52.01, 4.71, -2, -2, false},
		{"Gouda, at exactly zero", 52.01, 4.71, 0, 0, false},
		{"Chukotka", 66.5, -177, -3, -3, false},
		{"an island that the outline lacks", 30, -40, 12, 12, false},
	} {
		at := geo.At(c.lat, c.lon)
		m := FromFunc(geo.Pad(at.Bound(), 2000), 90, level(c.storedM))
		var p Profile
		m.SampleN(&p, at, at, 2)
		if spot, ok := m.Elevation(at); !ok || math.Abs(spot.HeightM-c.wantM) > 0.001 || spot.Sea != c.sea || (c.sea && !p.NearSea) {
			t.Errorf("%s: %+v, want %v m and sea %v", c.place, spot, c.wantM, c.sea)
		}
	}
}

func TestMeanHeightOfACone(t *testing.T) {
	top := geo.At(49.5, 11.5)
	m := FromFunc(geo.Pad(top.Bound(), 2000), 10, func(p orb.Point) float64 { return 1000 - 0.3*geo.DistanceM(p, top) })
	if got, _ := m.MeanHeightM(top, 500); math.Abs(got-900) > 1.5 { // the mean distance in a disc is 2/3 of its radius
		t.Errorf("mean %v, want 900", got)
	}
}

func TestDemoHasTheSurveysRange(t *testing.T) {
	demo := Demo()
	grid := NewGrid(demo.Extents[0])
	if err := demo.Reader.Read(grid); err != nil || slices.Min(grid.HeightsM) != 236 || slices.Max(grid.HeightsM) != 1076 {
		t.Errorf("%v to %v m, %v", slices.Min(grid.HeightsM), slices.Max(grid.HeightsM), err)
	}
	if b := demo.Bound(); math.Abs(b.Left()+84.41375) > 1e-6 || math.Abs(b.Top()-36.7329167) > 1e-6 {
		t.Errorf("bound %v", b)
	}
}

func TestOutlineStaysInsideTheWorld(t *testing.T) {
	if b := Land().Bound(); b.Left() != -180 || b.Right() != 180 || b.Top() < 83 || len(Borders()) < 300 {
		t.Errorf("land %v, %d borders", b, len(Borders()))
	}
}

type brokenReader struct{}

var errBroken = errors.New("broken")

func (brokenReader) Read(*Grid) error { return errBroken }

func TestUnreadableSourceIsUnknownAndReported(t *testing.T) {
	source := degreeTile("N49E011", 49, 11, 1200, nil)
	source.Reader = brokenReader{}
	m := New(source)
	wantUnknown(t, m, geo.At(49.5, 11.5))
	if !errors.Is(m.Err(), errBroken) {
		t.Errorf("Err() = %v", m.Err())
	}
}

func TestMemoryIsBoundedUnderConcurrentUse(t *testing.T) {
	m := New(degreeTile("", 49, 11, 1200, slope))
	m.cache.budgetBytes, m.cache.mostBytes = 3*blockBytes, 3*blockBytes
	var group sync.WaitGroup
	for worker := range 4 {
		group.Go(func() {
			for i := range 20 {
				p := geo.At(49.01+0.049*float64(i), 11.1+0.2*float64((i+worker)%5))
				wantHeight(t, m, p, slope(p), 0.01)
			}
		})
	}
	group.Wait()
	held := 0
	m.layers[0].blocks.blocks.Range(func(_, _ any) bool { held++; return true })
	if held > 3 {
		t.Errorf("%d blocks are held, with room for 3", held)
	}
}

func TestCacheGrowsOnlyForRepeatedWork(t *testing.T) {
	reads := 0
	m := New(degreeTile("", 49, 11, 1200, func(orb.Point) float64 { reads++; return 1 }))
	m.cache.budgetBytes = 3 * blockBytes
	sweep := func() (newReads int) {
		before := reads
		for i := range 9 {
			m.HeightM(geo.At(49.1+0.3*float64(i/3), 11.1+0.3*float64(i%3)))
		}
		return reads - before
	}
	sweep()
	sweep()
	if m.cache.bytes > 3*blockBytes {
		t.Errorf("two sweeps hold %d bytes", m.cache.bytes)
	}
	for range 4 {
		sweep()
	}
	if got := sweep(); got > 0 {
		t.Errorf("the seventh sweep still reads %d samples", got)
	}
}
