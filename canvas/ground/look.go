package ground

import (
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// Grain is how finely a view is painted. Its tiles have the very size at which they show, so they are sharp at any zoom.
type Grain struct {
	TileZoom maptile.Zoom
	SidePx   int
	Scale    float64 // pixels to a display unit
}

// zoom is the camera's: the world is 256 · 2^zoom display units wide.
func (g Grain) zoom() float64 { return float64(g.TileZoom) + math.Log2(float64(g.SidePx)/g.Scale/256) }

// Look is what the tiles of one view must agree on.
type Look struct {
	Grain
	// intervalM is the height between contours, a round number in the user's units, or 0 where there are none.
	intervalM float64
	mapped    bool    // a vector map is in view, so green must mean plants and not low ground
	pixelM    float64 // on the ground
	cellM     float64 // of the finest terrain
	slope     float64 // that is typical of the land in view
}

// contourZoom is the zoom from which there are contours, and the shading suits the ground in view.
const contourZoom = 9.5

// Survey finds the look that suits some tiles. It keeps the one before while that is near enough, so that a pan
// seldom repaints the map.
func (m *Map) Survey(grain Grain, tiles []maptile.Tile, before Look) Look {
	look := Look{Grain: grain, cellM: 90}
	var total rise
	for _, id := range tiles {
		look.mapped = look.mapped || m.atlas.reaches(id, grain.dataZoom())
		look.pixelM += sideM(id) / float64(grain.SidePx*len(tiles))
		if grain.zoom() < contourZoom {
			continue
		}
		r := m.rises.Get(id, func() rise { return riseOf(m.Terrain, id) })
		total.squares, total.count = total.squares+r.squares, total.count+r.count
		if r.cellM > 0 {
			look.cellM = min(look.cellM, r.cellM)
		}
	}
	if total.count > 0 {
		look.slope = math.Sqrt(total.squares/total.count) + 1e-4
		look.intervalM = intervalFor(look.slope*look.pixelM*grain.Scale, look.cellM)
	}
	near := func(a, b float64) bool { return max(a, b) <= 1.6*min(a, b) }
	if before.Grain == grain && before.mapped == look.mapped &&
		near(before.slope, look.slope) && near(before.pixelM, look.pixelM) && near(before.cellM, look.cellM) {
		return before
	}
	return look
}

func sideM(id maptile.Tile) float64 {
	return terrain.TileLattice(int(id.Z), 1).ResolutionM(id.Center().Lat())
}

// rise is a sample of the slopes of a tile's land.
type rise struct{ squares, count, cellM float64 }

func riseOf(ground *terrain.Map, id maptile.Tile) (r rise) {
	const samples = 48
	grid := ground.Tile(id, samples, 1)
	if grid == nil {
		return r
	}
	stepM := sideM(id) / samples
	for y := range samples {
		for x := range samples {
			here := grid.At(x, y)
			east, south := float64(grid.At(x+1, y)-here)/stepM, float64(grid.At(x, y+1)-here)/stepM
			if square := east*east + south*south; !math.IsNaN(square) && !terrain.IsSea(float64(here)) {
				r.squares, r.count = r.squares+square, r.count+1
			}
		}
	}
	if _, latDeg, known := ground.CellDeg(id.Center()); known {
		r.cellM = latDeg * geo.MetresPerDegree
	}
	return r
}

// intervalFor spaces contours about nine display units apart on a typical slope. On a plain it stops where
// they would trace only the noise of the data.
func intervalFor(risePerUnitM, cellM float64) float64 {
	wantedM := max(7*risePerUnitM, min(cellM/6, 4.9))
	steps, unitM := []float64{1, 2, 5, 10, 20, 50, 100, 200, 500}, 1.0
	if i18n.Imperial() {
		steps, unitM = []float64{5, 10, 20, 40, 100, 200, 400, 1000, 2000}, i18n.FootM
	}
	index, _ := slices.BinarySearch(steps, wantedM/unitM)
	return steps[min(index, len(steps)-1)] * unitM
}

// steepening turns metres a pixel into the slope that is shaded. Slopes flatten as pixels grow, and a plain
// needs more than the Alps do.
func (l Look) steepening() float32 {
	const shadedSlope = 0.45
	usual := 1.5 * math.Pow(max(l.pixelM*l.Scale/90, 1), 0.45)
	if l.slope == 0 {
		return float32(usual / l.pixelM)
	}
	return float32(max(0.7*usual, min(shadedSlope/l.slope, 3*usual)) / l.pixelM)
}
