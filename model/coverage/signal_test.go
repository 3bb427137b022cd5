package coverage

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/storage/refdata/refground"
)

var (
	hills    = terrain.New(terrain.Demo())
	midHills = geo.At(36.6, -84.25)
)

func nodeAt(id model.NodeID, at orb.Point, heightM float64) *model.Node {
	n := model.NewNode(id, "")
	n.Position, n.HeightM = model.Some(at), heightM
	return n
}

func sceneOf(nodes ...*model.Node) *model.Scene {
	return model.NewScene().With(func(s *model.Scene) { s.Nodes = nodes })
}

func calculate(tb testing.TB, scene *model.Scene, ground *terrain.Map, radiusM float64, change func(*Request)) *Map {
	tb.Helper()
	r := DefaultRequest()
	r.RadiusM = radiusM
	if change != nil {
		change(&r)
	}
	m, err := Calculate(tb.Context(), scene, ground, r, nil, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// probe is a node that stands in a cell as the map's handheld does.
func probe(m *Map, cell image.Point) *link.Site {
	n := nodeAt(999, m.Centre(cell), m.Request.Receiver.HeightM)
	n.Antenna.GainDBi, n.Surroundings = model.Some(0.0), m.Request.Receiver.Surroundings
	n.Placement, n.TxPowerDBm = m.Request.Placement, m.Request.TxPowerDBm
	return link.NewSite(m.Sites[0].Scene(), m.Sites[0].Ground(), n)
}

// differencesDB compares random cells of one node's signal with links, and sorts the differences.
func differencesDB(m *Map, count int) (all []float64) {
	var tracer link.Tracer
	for r := rand.New(rand.NewPCG(1, 2)); len(all) < count; {
		cell := m.Rect.Min.Add(image.Pt(r.IntN(m.Rect.Dx()), r.IntN(m.Rect.Dy())))
		if value, ok := m.Value(m.Index(cell)); ok {
			all = append(all, math.Abs(float64(value)-tracer.Link(m.Sites[0], probe(m, cell)).Forward.RSSIDBm))
		}
	}
	slices.Sort(all)
	return all
}

func TestCellsAgreeWithLinks(t *testing.T) {
	yagi := nodeAt(1, midHills, 10)
	yagi.Antenna, yagi.CableLossDB = model.Antenna{Kind: model.Yagi, AzimuthDeg: 70}, 1.5
	for _, environment := range model.Environments {
		scene := sceneOf(yagi).With(func(s *model.Scene) { s.Environment, s.LossOffsetDB = environment, 3 })
		all := differencesDB(calculate(t, scene, hills, 13_000, nil), 1000)
		t.Logf("%v: median %.2f dB, 95 %% within %.2f dB", environment, all[500], all[950])
		if all[500] > 1 {
			t.Errorf("%v: the median difference is %.2f dB", environment, all[500])
		}
	}
	classic := sceneOf(yagi).With(func(s *model.Scene) { s.Model = model.ClassicModel })
	if all := differencesDB(calculate(t, classic, hills, 13_000, nil), 1000); all[500] > 1 {
		t.Errorf("classic: the median difference is %.2f dB", all[500])
	}
}

func TestCellsOnARadialEqualLinks(t *testing.T) {
	var tracer link.Tracer
	for i, surroundings := range []model.Opt[model.Environment]{{}, {}, model.Some(model.Open), model.Some(model.Urban)} {
		scene := sceneOf(nodeAt(1, midHills, 10)).With(func(s *model.Scene) { s.Model = model.PropagationModel(max(1-i, 0)) })
		m := calculate(t, scene, hills, 13_000, func(r *Request) { r.Receiver = Receiver{5, surroundings} })
		centre, _ := m.Cell(midHills)
		for south := -140; south <= 140; south++ {
			cell := centre.Add(image.Pt(0, south))
			got, _ := m.Value(m.Index(cell))
			if want := tracer.Link(m.Sites[0], probe(m, cell)).Forward.RSSIDBm; !(math.Abs(float64(got)-want) <= 0.1) {
				t.Errorf("%v, %d cells south: %.2f dBm, and the link has %.2f", surroundings, south, got, want)
			}
		}
	}
}

func TestCellsEqualLinksUnderLandCoverAndSteepBeams(t *testing.T) {
	var tracer link.Tracer
	collinear := nodeAt(1, midHills, 10)
	collinear.Antenna.GainDBi = model.Some(12.0)
	for _, environment := range model.Environments {
		scene := sceneOf(collinear).With(func(s *model.Scene) { s.Environment = environment })
		m := calculate(t, scene, refground.UnderPatchwork(hills), 6000, nil)
		centre, _ := m.Cell(midHills)
		for south := -60; south <= 60; south++ {
			cell := centre.Add(image.Pt(0, south))
			got, _ := m.Value(m.Index(cell))
			if want := tracer.Link(m.Sites[0], probe(m, cell)).Forward.RSSIDBm; !(math.Abs(float64(got)-want) <= 0.1) {
				t.Errorf("%v, %d cells south: %.2f dBm, and the link has %.2f", environment, south, got, want)
			}
		}
	}
}

func rolling(centre orb.Point, radiusM float64) *terrain.Map {
	return terrain.FromFunc(geo.Pad(centre.Bound(), radiusM), 90, func(p orb.Point) float64 {
		return 300 + 40*math.Sin(200*p.Lat())*math.Cos(10800*p.Lon()*radian)
	})
}

func TestEveryCellInTheRadiusHasASignal(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for _, at := range []orb.Point{
		geo.At(51.48, 0.001), geo.At(-16.8, 179.99), geo.At(-16.8, -179.99), geo.At(0, 30), geo.At(78.2, 15.6), geo.At(-84, 100),
	} {
		ground := rolling(at, 9000)
		for _, cellM := range []float64{0, 40 + 100*r.Float64(), 900} {
			radiusM := 900 + 6000*r.Float64()
			m := calculate(t, sceneOf(nodeAt(1, at, 10)), ground, radiusM, func(r *Request) { r.CellM = cellM })
			for i := range m.Len() {
				cell := m.Rect.Min.Add(image.Pt(i%m.Rect.Dx(), i/m.Rect.Dx()))
				value, ok := m.Value(i)
				if inside := geo.DistanceM(at, m.Centre(cell)) <= radiusM; ok != inside || ok && (value > 0 || value < -250) {
					t.Fatalf("at %v with cells of %.0f m, %v has %v, %v", at, cellM, cell, value, ok)
				}
			}
			if all := differencesDB(m, 100); cellM < 200 && all[50] > 1 {
				t.Errorf("at %v the median difference from links is %.2f dB", at, all[50])
			}
		}
	}
}

func TestWedgesShareOutEveryCellOnce(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 60 {
		at, radiusM := geo.At(160*r.Float64()-80, 360*r.Float64()-180), 1500+498_000*r.Float64()*r.Float64()
		stepDeg := radiusM / geo.MetresPerDegree / (3 + 40*r.Float64())
		g := Grid{StepLonDeg: stepDeg * (0.5 + 3*r.Float64()), StepLatDeg: stepDeg}.over(geo.Pad(at.Bound(), radiusM))
		f, visits := newFan(g, at, radiusM), make([]int, g.Len())
		var s sheaf
		for number := range f.sheaves() {
			f.bind(&s, number, g.Rect, 1000, radiusM)
			for i, stops := range s.wedges {
				for _, stop := range stops {
					visits[g.Index(stop.cell)]++
					offDeg := math.Remainder(geo.BearingDeg(at, g.Centre(stop.cell))-f.bearingDeg(s.first+i), 360)
					if math.Abs(offDeg) > 0.5001*f.bearingDeg(1) {
						t.Fatalf("%.0f m around %v: a cell lies %.3f° off its radial", radiusM, at, offDeg)
					}
				}
			}
		}
		for i, got := range visits {
			distanceM, want := geo.DistanceM(at, g.Centre(g.Rect.Min.Add(image.Pt(i%g.Rect.Dx(), i/g.Rect.Dx())))), 0
			if distanceM >= 1000 && distanceM <= radiusM {
				want = 1
			}
			if got != want {
				t.Fatalf("%.0f m around %v: a cell at %.0f m is visited %d times", radiusM, at, distanceM, got)
			}
		}
	}
}

func TestUnknownTerrainIsUnknown(t *testing.T) {
	at := geo.At(45, 10)
	hole, behind, aside := geo.Destination(at, 90, 4000), geo.Destination(at, 90, 7000), geo.Destination(at, 0, 7000)
	ground := terrain.FromFunc(geo.Pad(at.Bound(), 9000), 90, func(p orb.Point) float64 {
		if geo.DistanceM(p, hole) < 1200 {
			return math.NaN()
		}
		return 100
	})
	for _, propagation := range model.PropagationModels {
		m := calculate(t, sceneOf(nodeAt(1, at, 30)).With(func(s *model.Scene) { s.Model = propagation }), ground, 8000, nil)
		for p, wantUnknown := range map[orb.Point]bool{hole: true, behind: true, aside: false} {
			cell, _ := m.Cell(p)
			if _, ok := m.Value(m.Index(cell)); ok == wantUnknown || (m.Class(m.Index(cell)) == len(m.Classes)-1) != wantUnknown {
				t.Errorf("%v at %v: class %d", propagation, p, m.Class(m.Index(cell)))
			}
		}
		if m.UnknownKm2 < 10 || m.UnknownKm2 > 20 {
			t.Errorf("%v: %.1f km² unknown", propagation, m.UnknownKm2)
		}
	}
	if m := calculate(t, sceneOf(nodeAt(1, at, 30)), nil, 3000, nil); m.Cells != 0 || math.Abs(m.UnknownKm2-9*math.Pi) > 0.2 {
		t.Errorf("without terrain: %d cells, %.1f km² unknown", m.Cells, m.UnknownKm2)
	}
}

func TestCancelledWorkGivesNoMap(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	m, err := Calculate(ctx, sceneOf(nodeAt(1, midHills, 10)), hills, DefaultRequest(), nil, func(float64) { cancel() })
	if m != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
