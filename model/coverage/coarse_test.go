package coverage

import (
	"image"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

func TestSignalEndsWhereTheGroundGrowsCoarse(t *testing.T) {
	centre := geo.At(45, 10)
	plain := func(radiusM, cellM float64) terrain.Source {
		return terrain.FuncSource("plain", geo.Pad(centre.Bound(), radiusM), cellM, func(orb.Point) float64 { return 100 })
	}
	n := model.NewNode(1, "A")
	n.Position = model.Some(centre)
	site := link.NewSite(model.NewScene(), terrain.New(plain(3000, 90), plain(20_000, 900)), n)
	grid := NewGrid(geo.Pad(centre.Bound(), 8000), 200)
	signal, err := Trace(t.Context(), site, grid, 8000, Receiver{HeightM: 2}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for y := signal.Rect.Min.Y; y < signal.Rect.Max.Y; y++ {
		for x := signal.Rect.Min.X; x < signal.Rect.Max.X; x++ {
			_, known := signal.At(image.Pt(x, y))
			distanceM := geo.DistanceM(centre, signal.Centre(image.Pt(x, y)))
			// The fine square is bent into the coarse ground over 8 more cells, so its corners are 5.3 km out.
			if known && distanceM > 5500 || !known && distanceM < 2800 {
				t.Fatalf("at %.0f m the signal is known: %v", distanceM, known)
			}
		}
	}
}
