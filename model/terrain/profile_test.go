package terrain

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// hills repeat every degree, so they are continuous across the antimeridian.
func hills(p orb.Point) float64 {
	return 1500 + 400*math.Sin(p.Lon()*20*math.Pi)*math.Cos(p.Lat()*14*math.Pi)
}

// wantProfile checks each sample against a point query at the exact place on the great circle.
func wantProfile(t *testing.T, m *Map, p *Profile, a, b orb.Point) {
	t.Helper()
	unknowns := 0
	for i, got := range p.HeightsM {
		at := geo.Between(a, b, float64(i)/float64(len(p.HeightsM)-1))
		want, ok := m.HeightM(at)
		if math.IsNaN(got) {
			unknowns++
		}
		if ok == math.IsNaN(got) || math.Abs(got-want) > 0.5 {
			t.Fatalf("%v to %v: sample %d of %d is %v, want %v (%v)", a, b, i, len(p.HeightsM), got, want, ok)
		}
	}
	if unknowns != p.Unknown {
		t.Errorf("Unknown = %d, want %d", p.Unknown, unknowns)
	}
}

func TestProfilesFollowTheGreatCircle(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	tiles := TileLattice(8, 256)
	world := Source{Lattice: tiles, Extents: []image.Rectangle{image.Rect(0, 0, 1<<16, 1<<16)}, Reader: formula{tiles, hills}}
	for _, centre := range []orb.Point{geo.At(0, 0), geo.At(51.5, 0), geo.At(-16.8, 180), geo.At(69, -179.5), geo.At(-45, 170), geo.At(78, 15)} {
		patch := FuncSource("", geo.Pad(centre.Bound(), 30_000), 200, func(p orb.Point) float64 { return hills(p) + 20 })
		for _, m := range []*Map{New(world, patch), New(patch)} {
			var p Profile
			for i := range 20 {
				a := geo.Destination(centre, 360*random.Float64(), 150_000*random.Float64())
				b := geo.Destination(centre, 360*random.Float64(), 150_000*random.Float64())
				if i%2 == 0 {
					m.Sample(&p, a, b)
				} else {
					m.SampleN(&p, a, b, 2+i*i/8)
				}
				wantProfile(t, m, &p, a, b)
			}
		}
	}
}

func TestProfilesCrossTileEdgesWithoutASeam(t *testing.T) {
	for name, c := range map[string]struct {
		a, b      orb.Point
		distanceM float64
	}{
		"prime meridian": {geo.At(51.48, -0.01), geo.At(51.48, 0.01), 1390},
		"antimeridian":   {geo.At(-16.8, 179.9), geo.At(-16.8, -179.9), 21_300},
		"60 north":       {geo.At(59.99, 30.3), geo.At(60.01, 30.3), 2224},
	} {
		tile := func(p orb.Point) Source { return degreeTile("", math.Floor(p.Lat()), math.Floor(p.Lon()), 1200, hills) }
		var p Profile
		New(tile(c.a), tile(c.b)).Sample(&p, c.a, c.b)
		if math.Abs(p.DistanceM/c.distanceM-1) > 0.005 || p.Unknown != 0 {
			t.Errorf("%s: %v m, %d unknown", name, p.DistanceM, p.Unknown)
		}
		for i, got := range p.HeightsM {
			if want := hills(geo.Between(c.a, c.b, float64(i)/float64(len(p.HeightsM)-1))); math.Abs(got-want) > 0.3 {
				t.Errorf("%s: sample %d is %v, want %v", name, i, got, want)
			}
		}
	}
}

func TestDegeneratePaths(t *testing.T) {
	m, at := New(degreeTile("", 59, 30, 1200, level(7))), geo.At(59.94, 30.32)
	var p Profile
	m.Sample(&p, at, at)
	if len(p.HeightsM) != 5 || p.HeightsM[2] != 7 || p.Unknown != 0 {
		t.Errorf("from a point to itself: %+v", p)
	}
	wantHeight(t, m, geo.At(59.94, 30.32-720), 7, 0)
	for _, far := range []orb.Point{geo.At(-59.94, -149.68), geo.At(90, 0), geo.At(59.94, -149.68)} {
		m.Sample(&p, at, far)
		if p.HeightsM[0] != 7 || !math.IsNaN(p.HeightsM[len(p.HeightsM)-1]) || p.Unknown < len(p.HeightsM)*9/10 {
			t.Errorf("to %v: %d of %d unknown", far, p.Unknown, len(p.HeightsM))
		}
	}
}

// BenchmarkSample draws the links of nodes spread over one 3″ tile.
func BenchmarkSample(b *testing.B) {
	m, random := New(degreeTile("", 44, -72, 1200, hills)), rand.New(rand.NewPCG(1, 2))
	points := make([]orb.Point, 1000)
	for i := range points {
		points[i] = geo.At(44+random.Float64(), -72+random.Float64())
	}
	var p Profile
	samples := 0
	for i := 0; b.Loop(); i++ {
		m.Sample(&p, points[i/len(points)%len(points)], points[i%len(points)])
		samples += len(p.HeightsM)
	}
	b.ReportMetric(float64(b.Elapsed())/float64(samples), "ns/sample")
}
