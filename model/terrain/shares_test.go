package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

func patchwork(p orb.Point) Cover {
	return Cover(int(2.5+1.3*math.Sin(300*p.Lat())+1.1*math.Sin(10800*radian*p.Lon())) % 5)
}

// counted finds the shares by trying points all over the square.
func counted(cover CoverFunc, centre orb.Point) (s Shares) {
	const side = 60
	for i := range side * side {
		northDeg := ((float64(i/side)+0.5)/side - 0.5) * SquareM / geo.MetresPerDegree
		eastDeg := ((float64(i%side)+0.5)/side - 0.5) * SquareM / geo.MetresPerDegree / math.Cos(centre.Lat()*radian)
		switch cover(wrap(geo.At(centre.Lat()+northDeg, centre.Lon()+eastDeg))) {
		case Bare, Water:
			s.Bare += 1.0 / (side * side)
		case Trees:
			s.Trees += 1.0 / (side * side)
		case Built:
			s.Built += 1.0 / (side * side)
		case UnknownCover:
		}
	}
	return s
}

func TestSharesAreThoseOfTheSquare(t *testing.T) {
	r, m := rand.New(rand.NewPCG(1, 1)), New().WithCover(CoverSource{Bound: globe, Reader: CoverFunc(patchwork)})
	for _, near := range []orb.Point{geo.At(0, 0), geo.At(45, 10), geo.At(-16.8, 180), geo.At(60, -180), geo.At(78.2, 15.6)} {
		for range 60 {
			p := wrap(geo.At(near.Lat()+0.1*r.Float64()-0.05, near.Lon()+0.02*r.Float64()-0.01))
			got, want := m.Shares(p), counted(patchwork, p)
			off := max(math.Abs(got.Bare-want.Bare), math.Abs(got.Trees-want.Trees), math.Abs(got.Built-want.Built))
			if off > 0.08 || got.Bare+got.Trees+got.Built > 1+1e-9 {
				t.Errorf("at %v: %+v, want %+v", p, got, want)
			}
		}
	}
	for _, pole := range []orb.Point{geo.At(90, 0), geo.At(-90, 179.99)} {
		if got := New().WithCover(CoverSource{Bound: globe, Reader: CoverFunc(func(orb.Point) Cover { return Trees })}).Shares(pole); got.Trees != 1 {
			t.Errorf("at %v: %+v", pole, got)
		}
	}
}

func TestUnmappedSeaIsBare(t *testing.T) {
	shore := geo.At(43.4, 7.5)
	m := FromFunc(geo.Pad(shore.Bound(), 3000), 10, func(p orb.Point) float64 { return 1000 * (p.Lat() - shore.Lat()) })
	for northM, want := range map[float64]float64{-400: 1, -100: 0.7, 0: 0.5, 100: 0.3, 400: 0} {
		got := m.Shares(geo.Destination(shore, 0, northM))
		if math.Abs(got.Bare-want) > 0.04 || math.Abs(got.Unknown()-(1-want)) > 0.04 {
			t.Errorf("%g m inland: %+v", northM, got)
		}
	}
}

func TestAProfileHasTheClutterOfItsPoints(t *testing.T) {
	rule := &ClutterRule{HeightM: func(s Shares) float64 { return 20*s.Trees + 5*s.Unknown() }}
	r, m := rand.New(rand.NewPCG(2, 2)), New().WithCover(CoverSource{Bound: globe, Reader: CoverFunc(patchwork)})
	var p Profile
	for _, ends := range [][2]orb.Point{
		{geo.At(45, 10), geo.At(45.1, 9.9)}, {geo.At(-16.8, 179.95), geo.At(-16.7, -179.95)}, {geo.At(70, 20), geo.At(70.5, 20.1)},
	} {
		m.Sample(&p, ends[0], ends[1])
		path, last := newArc(ends[0], ends[1]), len(p.HeightsM)-1
		for range 30 {
			first := r.IntN(last + 1)
			heightsM := p.ClutterM(first, min(1+r.IntN(100), last+1-first), rule)
			for i, got := range heightsM {
				if want := rule.HeightM(m.Shares(path.at(float64(first+i) / float64(last)))); math.Abs(got-want) > 0.05 {
					t.Fatalf("%v, point %d: %.2f m, want %.2f", ends, first+i, got, want)
				}
			}
		}
	}
}
