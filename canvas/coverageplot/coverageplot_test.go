package coverageplot

import (
	"math"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

var centre = geo.At(45, 10)

// ring maps some nodes that stand 5 km from the centre of a plain, 30° apart.
func ring(t *testing.T, count int, radiusM float64) *Plot {
	r := coverage.Request{Quantity: coverage.BestServer, RadiusM: radiusM, Receiver: coverage.Receiver{HeightM: 20}, CellM: 200}
	for i := range count {
		n := model.NewNode(model.NodeID(i+1), "")
		n.Position = model.Some(geo.Destination(centre, float64(30*i), 5000))
		r.Nodes = append(r.Nodes, n)
	}
	ground := terrain.FromFunc(geo.Pad(centre.Bound(), 10_000), 90, func(orb.Point) float64 { return 100 })
	m, err := coverage.Calculate(t.Context(), model.NewScene(), ground, r, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return New(m)
}

func TestNeighbouringServersDifferInColour(t *testing.T) {
	p := ring(t, len(distinct)+1, 2000)
	for i := range p.Sites {
		if next := (i + 1) % len(p.Sites); p.Legend[i].Colour == p.Legend[next].Colour {
			t.Errorf("nodes %d and %d are neighbours of one colour", i, next)
		}
	}
}

// Two circles whose centres are a radius apart each lose a third of their edge to the other.
func TestTheRimGoesRoundAllTheCirclesTogether(t *testing.T) {
	radiusM := 2 * 5000 * math.Sin(math.Pi/12)
	var lengthM float64
	for _, points := range rim(ring(t, 2, radiusM).Map) {
		for i := 1; i < len(points); i++ {
			lengthM += geo.DistanceM(points[i-1], points[i])
		}
	}
	if want := 2 * 2 * math.Pi * radiusM * 2 / 3; math.Abs(lengthM/want-1) > 0.03 {
		t.Errorf("the rim is %.0f m long, want %.0f", lengthM, want)
	}
}
