package relief

import (
	"image/color"
	"math"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

func colourAt(ground *terrain.Map, at orb.Point, zoom maptile.Zoom) color.NRGBA {
	place := maptile.Fraction(at, zoom)
	_, x := math.Modf(place.X())
	_, y := math.Modf(place.Y())
	return color.NRGBA(Tile(ground, maptile.At(at, zoom), false).RGBAAt(int(x*size), int(y*size)))
}

func TestTheWorldShowsWithoutTerrain(t *testing.T) {
	p := palettes[false]
	if sahara, atlantic := colourAt(nil, geo.At(22, 4), 3), colourAt(nil, geo.At(30, -40), 3); sahara != p.land || atlantic != p.sea {
		t.Errorf("the Sahara is %v and the Atlantic %v", sahara, atlantic)
	}
}

func TestAHillIsLitFromTheNorthWest(t *testing.T) {
	top := geo.At(47, 10)
	hill := terrain.FromFunc(geo.Pad(top.Bound(), 20_000), 90, func(p orb.Point) float64 {
		return max(2000-geo.DistanceM(p, top)/4, 100)
	})
	lit, shaded := colourAt(hill, geo.Destination(top, 315, 3000), 9), colourAt(hill, geo.Destination(top, 135, 3000), 9)
	if int(lit.G) < int(shaded.G)+30 {
		t.Errorf("the north-west is %v and the south-east %v", lit, shaded)
	}
}

func BenchmarkTile(b *testing.B) {
	ground, tile := terrain.New(terrain.Demo()), maptile.At(geo.At(36.58, -84.25), 12)
	for b.Loop() {
		Tile(ground, tile, false)
	}
}

func TestContoursAreRoundInFeet(t *testing.T) {
	i18n.SetImperial(true)
	t.Cleanup(func() { i18n.SetImperial(false) })
	if got := i18n.Height(ContourIntervalM(13)); got != "100\u00a0ft" {
		t.Errorf("contours every %s", got)
	}
}
