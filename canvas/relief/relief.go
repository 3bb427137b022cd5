// Package relief paints map tiles from elevation data: tinted and shaded ground with contours where
// the terrain is known, and the world's outline where it is not.
package relief

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// size is the side of a tile in pixels.
const size = 256

type tint struct {
	heightM float32
	colour  color.NRGBA
}

// palette is pale and low in colour, so that links and coverage stand out on it.
type palette struct {
	sea, land, hatch, border, contour color.NRGBA
	tints                             []tint
	shadow, light                     float32 // how far a slope darkens or brightens
}

var palettes = map[bool]*palette{
	false: {
		sea: draw.RGB(0xBDD7E7), land: draw.RGB(0xE9E7E1), hatch: draw.RGB(0xDCD9D1), border: draw.RGB(0xB3AEA4), contour: draw.RGB(0x7A6548),
		tints: []tint{
			{0, draw.RGB(0xCFE0C3)}, {300, draw.RGB(0xDCE6CB)}, {600, draw.RGB(0xECE9CF)}, {1000, draw.RGB(0xEBDDBF)},
			{1800, draw.RGB(0xDFCDB8)}, {2600, draw.RGB(0xDDD6D2)}, {3600, draw.RGB(0xF2F2F4)},
		},
		shadow: 0.40, light: 0.13,
	},
	true: {
		sea: draw.RGB(0x14222E), land: draw.RGB(0x262B31), hatch: draw.RGB(0x30363D), border: draw.RGB(0x505962), contour: draw.RGB(0x9AA08F),
		tints: []tint{
			{0, draw.RGB(0x263430)}, {300, draw.RGB(0x2C3933)}, {600, draw.RGB(0x384035)}, {1000, draw.RGB(0x454438)},
			{1800, draw.RGB(0x4C443E)}, {2600, draw.RGB(0x504D4E)}, {3600, draw.RGB(0x62656B)},
		},
		shadow: 0.62, light: 0.60,
	},
}

func mix(a, b color.NRGBA, share float32) color.NRGBA {
	part := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share) }
	return color.NRGBA{part(a.R, b.R), part(a.G, b.G), part(a.B, b.B), 255}
}

func (p *palette) tint(heightM float32) color.NRGBA {
	for i, upper := range p.tints[1:] {
		if lower := p.tints[i]; heightM < upper.heightM {
			return mix(lower.colour, upper.colour, max(heightM-lower.heightM, 0)/(upper.heightM-lower.heightM))
		}
	}
	return p.tints[len(p.tints)-1].colour
}

// ContourIntervalM is the height between contours at a tile zoom, or 0 where there are none.
// It is a round number in the user's units.
func ContourIntervalM(zoom maptile.Zoom) float64 {
	if zoom < 10 {
		return 0
	}
	step := min(zoom-10, 5)
	if i18n.Imperial() {
		return [...]float64{500, 250, 200, 100, 50, 40}[step] * i18n.FootM
	}
	return [...]float64{200, 100, 50, 20, 20, 10}[step]
}

// slopes is a tile's heights, ready for shading.
type slopes struct {
	*terrain.Grid
	reach    int     // pixels to each side over which a slope is measured
	steepen  float32 // from metres per pixel to the slope that is shaded
	interval float32
}

func slopesOf(ground *terrain.Map, tile maptile.Tile) slopes {
	pixelM := terrain.TileLattice(int(tile.Z), size).ResolutionM(tile.Center().Lat())
	// Measuring across a whole cell of the data hides the facets between its samples. The cell is
	// taken as 3″ whatever the source, so that neighbouring tiles agree.
	reach := int(max(1, min(math.Round(45/pixelM), 24)))
	// Slopes flatten as pixels grow, so they are exaggerated to match.
	exaggeration := 1.5 * math.Pow(max(pixelM/90, 1), 0.45)
	return slopes{ground.Tile(tile, size, reach), reach, float32(exaggeration / pixelM), float32(ContourIntervalM(tile.Z))}
}

// at returns the height and its change per pixel eastwards and southwards. All are NaN where unknown.
func (s slopes) at(x, y int) (heightM, east, south float32) {
	heightM = s.At(x, y)
	change := func(before, after float32) float32 {
		if step := (after - before) / float32(2*s.reach); !math.IsNaN(float64(step)) {
			return step
		}
		return 0
	}
	return heightM, change(s.At(x-s.reach, y), s.At(x+s.reach, y)), change(s.At(x, y-s.reach), s.At(x, y+s.reach))
}

// shade is the brightness of a slope lit from the north-west at 45°: −1 to 1, and 0 on the level.
func (s slopes) shade(east, south float32) float32 {
	east, south = east*s.steepen, south*s.steepen
	lit := (0.5*east + 0.5*south + math.Sqrt2/2) / float32(math.Sqrt(float64(1+east*east+south*south)))
	if lit > math.Sqrt2/2 {
		return (lit - math.Sqrt2/2) / (1 - math.Sqrt2/2)
	}
	return max(lit*math.Sqrt2-1, -1)
}

// contour is how much of a pixel a contour covers. Every fifth is stronger; crowded ones fade.
func (s slopes) contour(heightM, east, south float32) float32 {
	perPixel := float32(math.Sqrt(float64(east*east + south*south)))
	if s.interval == 0 || perPixel < 0.02 {
		return 0
	}
	nearest := float32(math.Round(float64(heightM / s.interval)))
	offPx, strength := float32(math.Abs(float64(heightM-nearest*s.interval)))/perPixel, float32(0.2)
	if int(nearest)%5 == 0 {
		strength = 0.4
	}
	return max(1-offPx, 0) * strength * min(s.interval/perPixel/5, 1)
}

func brighten(c color.NRGBA, factor float32) color.NRGBA {
	part := func(v uint8) uint8 { return uint8(min(float32(v)*factor, 255)) }
	return color.NRGBA{part(c.R), part(c.G), part(c.B), 255}
}

// each visits the pixels whose height is known.
func (s slopes) each(visit func(x, y int, heightM, east, south float32)) {
	for y := 0; y < size && s.Grid != nil; y++ {
		for x := range size {
			if heightM, east, south := s.at(x, y); !math.IsNaN(float64(heightM)) {
				visit(x, y, heightM, east, south)
			}
		}
	}
}

// Tile paints one tile.
func Tile(ground *terrain.Map, tile maptile.Tile, dark bool) *image.RGBA {
	img, p, s := image.NewRGBA(image.Rect(0, 0, size, size)), palettes[dark], slopesOf(ground, tile)
	if s.Grid == nil || s.Known() < len(s.HeightsM) {
		paintOutline(img, tile, p)
	}
	s.each(func(x, y int, heightM, east, south float32) {
		colour := p.sea
		if !terrain.IsSea(float64(heightM)) {
			shade := s.shade(east, south)
			colour = brighten(p.tint(heightM), 1+max(shade, 0)*p.light+min(shade, 0)*p.shadow)
			colour = mix(colour, p.contour, s.contour(heightM, east, south))
		}
		img.SetRGBA(x, y, color.RGBA(colour))
	})
	paintBorders(img, tile, p)
	return img
}

// Shade lays the relief's light and shadow over a tile of another map, of any size.
func Shade(img *image.RGBA, ground *terrain.Map, tile maptile.Tile) {
	s, p, side := slopesOf(ground, tile), palettes[false], img.Rect.Dx()
	s.each(func(x, y int, _, east, south float32) {
		shade := s.shade(east, south)
		for row := y * side / size; row < (y+1)*side/size; row++ {
			for column := x * side / size; column < (x+1)*side/size; column++ {
				lit := brighten(color.NRGBA(img.RGBAAt(column, row)), 1+max(shade, 0)*p.light/2+min(shade, 0)*p.shadow)
				img.SetRGBA(column, row, color.RGBA(lit))
			}
		}
	})
}

// Dim darkens a tile of another map, so that the dark theme's pale links and names stand out on it.
func Dim(img *image.RGBA) {
	const percent = 45
	for pixel := range slices.Chunk(img.Pix, 4) {
		for i, value := range pixel[:3] {
			pixel[i] = uint8(int(value) * percent / 100)
		}
	}
}
