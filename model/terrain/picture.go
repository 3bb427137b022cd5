package terrain

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"
)

// Tile returns the heights at the pixel centres of a Web Mercator tile, for drawing, or nil if none
// is known. The grid's Rect runs from −border to pixels+border, so that (0, 0) is the tile's first
// pixel. Far from the sources' own scale it uses overviews, so it is quick at any zoom.
func (m *Map) Tile(tile maptile.Tile, pixels, border int) *Grid {
	if m == nil {
		return nil
	}
	lattice := TileLattice(int(tile.Z), pixels)
	lattice.West += float64(int(tile.X)*pixels) * lattice.StepX
	lattice.North -= float64(int(tile.Y)*pixels) * lattice.StepY
	rect := image.Rect(0, 0, pixels, pixels).Inset(-border)
	box := lattice.Bound(rect)

	var grid *Grid
	for _, l := range m.layersForPicture(lattice.StepX) {
		if !l.bound.Intersects(box) {
			continue
		}
		if grid == nil {
			grid = NewGrid(rect)
		}
		for l.stepDeg()*overviewFactor <= lattice.StepX {
			l = l.coarser()
		}
		l.paint(grid, lattice)
		if grid.Known() == len(grid.HeightsM) {
			break
		}
	}
	if grid == nil || grid.Known() == 0 {
		return nil
	}
	return grid
}

func (l *layer) stepDeg() float64 { return max(l.lattice.StepX, l.lattice.StepY) }

// layersForPicture puts the layers that are fine enough for a pixel size first, the cheapest of
// them leading, and then the others, finest first.
func (m *Map) layersForPicture(pixelDeg float64) []*layer {
	cost := func(l *layer) float64 {
		if l.stepDeg() <= pixelDeg {
			return pixelDeg - l.stepDeg()
		}
		return l.stepDeg()
	}
	layers := slices.Concat(m.layers, m.pictures)
	slices.SortStableFunc(layers, func(a, b *layer) int { return cmp.Compare(cost(a), cost(b)) })
	return layers
}

// paint gives the layer's heights to the unknown samples of a grid on another lattice.
func (l *layer) paint(grid *Grid, lattice Lattice) {
	columns := make([]int64, grid.Rect.Dx())
	for i := range columns {
		x, _ := l.lattice.Locate(wrap(lattice.Point(float64(grid.Rect.Min.X+i), 0)))
		columns[i] = toFixed(x)
	}
	for row := grid.Rect.Min.Y; row < grid.Rect.Max.Y; row++ {
		_, rowInLayer := l.lattice.Locate(lattice.Point(0, float64(row)))
		y, heightsM := toFixed(rowInLayer), grid.Row(row)
		var current *block
		currentColumn := int64(math.MinInt64)
		for i, x := range columns {
			if !isUnknown(heightsM[i]) {
				continue
			}
			if x>>blockShift != currentColumn {
				current, currentColumn = l.block(x, y), x>>blockShift
			}
			heightsM[i] = current.at(x, y)
		}
	}
}
