package tiles

import (
	"image"
	"image/draw"
	"math"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// ErrNotElevation means that a tile is a picture for people, not heights.
var ErrNotElevation = i18n.Errorf("its colours are not Terrarium heights: it is damaged, or a picture of a map")

var errColourRamp = i18n.Errorf("it is a picture of relief in colours, not Terrarium elevation")

var errTerrainRGB = i18n.Errorf("its heights are in Mapbox's Terrain-RGB encoding; only Terrarium can be read")

// Terrarium returns the heights that a tile's picture encodes, placed on terrain.TileLattice.
// Black and transparent pixels are voids. Colours that make no sense as ground are refused.
func Terrarium(picture image.Image, tile maptile.Tile) (*terrain.Grid, error) {
	colours, ok := exactColours(picture)
	if !ok {
		return nil, ErrNotElevation
	}
	size := picture.Bounds().Size()
	grid := terrain.NewGrid(terrain.ChunkRect(image.Pt(int(tile.X), int(tile.Y)), size))
	var filled, absurd, dark int
	var stepsM, lastM float64
	for i := range grid.HeightsM {
		r, g, b, alpha := colours[4*i], colours[4*i+1], colours[4*i+2], colours[4*i+3]
		if alpha == 0 || r|g|b == 0 {
			continue
		}
		heightM := float64(r)*256 + float64(g) + float64(b)/256 - 32768
		grid.HeightsM[i] = terrain.Plausible(heightM)
		if math.IsNaN(float64(grid.HeightsM[i])) {
			absurd++
		}
		if r == 1 || r == 2 { // −3,446 to 9,661 m in Terrain-RGB
			dark++
		}
		filled++
		if filled > 1 {
			stepsM += math.Abs(heightM - lastM)
		}
		lastM = heightM
	}
	// Real ground is on average less steep than 2 in 1, whereas a step of one in red is 256 m.
	steepestM := 100 + 2*terrain.TileLattice(int(tile.Z), size.X).ResolutionM(0)
	switch {
	case dark > filled*99/100:
		return nil, errTerrainRGB
	case absurd > filled/20 || stepsM > steepestM*float64(filled):
		return nil, ErrNotElevation
	case isColourRamp(colours, size.X):
		return nil, errColourRamp
	default:
		return grid, nil
	}
}

// isColourRamp tells a smooth picture from heights. Where ground passes a multiple of 256 m, red steps
// by one and green goes round from 255 to 0. In a picture, green hardly moves there.
func isColourRamp(colours []uint8, width int) bool {
	const enoughSteps, nearGreen = 32, 8
	apart := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	steps, smooth := 0, 0
	for i := 4 * (width + 1); i < len(colours); i += 4 {
		for _, neighbour := range [...]int{i - 4, i - 4*width} {
			if apart(colours[i], colours[neighbour]) != 1 {
				continue
			}
			steps++
			if apart(colours[i+1], colours[neighbour+1]) <= nearGreen {
				smooth++
			}
		}
	}
	return steps >= enoughSteps && smooth > steps*9/10
}

// exactColours returns R, G, B and A for each pixel, unless lossy compression has altered them.
func exactColours(picture image.Image) ([]uint8, bool) {
	switch p := picture.(type) {
	case *image.RGBA: // as decoded, always opaque
		return p.Pix, true
	case *image.NRGBA:
		return p.Pix, true
	case *image.YCbCr, *image.NYCbCrA:
		return nil, false
	default:
		plain := image.NewNRGBA(picture.Bounds())
		draw.Draw(plain, plain.Rect, picture, image.Point{}, draw.Src)
		return plain.Pix, true
	}
}
