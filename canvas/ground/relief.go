package ground

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"meshplan/model/terrain"
	"meshplan/model/vectormap"
)

// indexContour is the count of contours from one that is bold and labelled to the next.
const indexContour = 5

type rgb struct{ r, g, b float32 }

func rgbOf(c color.NRGBA) rgb { return rgb{float32(c.R), float32(c.G), float32(c.B)} }

func (c rgb) toward(to rgb, share float32) rgb {
	return rgb{c.r + (to.r-c.r)*share, c.g + (to.g-c.g)*share, c.b + (to.b-c.b)*share}
}

// shader colours the pixels of one tile.
type shader struct {
	tints                       [256]rgb // every tintStepM
	sea, contour, shadow, light rgb
	steepening, intervalM       float32
	scale                       float32
}

const tintStepM = 15

func (s *sheet) shader() *shader {
	sh := &shader{
		sea: rgbOf(water.On(s.theme)), contour: rgbOf(contour.On(s.theme)),
		shadow: rgbOf(shadow.On(s.theme)), light: rgbOf(sunlight.On(s.theme)),
		steepening: s.steepening(), intervalM: float32(s.intervalM), scale: float32(s.Scale),
	}
	if s.Hide.Relief {
		sh.steepening = 0
	}
	band := 0
	for i := range sh.tints {
		heightM := float32(i * tintStepM)
		if heightM > heightTints[band+1].heightM {
			band++
		}
		low, high := heightTints[band], heightTints[band+1]
		share := (heightM - low.heightM) / (high.heightM - low.heightM)
		sh.tints[i] = rgbOf(low.colour.On(s.theme)).toward(rgbOf(high.colour.On(s.theme)), share)
		if s.mapped || s.ShowsCover(s.Grain) {
			sh.tints[i] = rgbOf(paper.On(s.theme))
		}
	}
	return sh
}

// ShadeColour is that of a slope that faces away from the light, for a legend.
func (m *Map) ShadeColour() color.NRGBA {
	c := rgbOf(paper.On(m.theme)).toward(rgbOf(shadow.On(m.theme)), 0.5)
	return color.NRGBA{R: uint8(c.r), G: uint8(c.g), B: uint8(c.b), A: 255}
}

// ContourColour is that of the contours.
func (m *Map) ContourColour() color.NRGBA { return contour.On(m.theme) }

// paintRelief lays the ground's colour under what is painted so far, and its light and contours over that.
// A picture has contours of its own, if its maker wanted any. The heights are nil where there is no terrain.
func (s *sheet) paintRelief(pictured bool) (heights *spline) {
	samples := min(int(math.Ceil(2*s.pixelM*float64(s.SidePx)/s.cellM)), s.SidePx)
	grid := s.Terrain.Tile(s.id, samples, splineBorder)
	if grid != nil {
		credits := s.Terrain.Credits(s.id.Bound())
		s.credit(slices.Concat(credits.Heights, credits.Cover)...)
		heights = newSpline(grid, s.SidePx)
		s.Shaded = !s.Hide.Relief && (!pictured || !s.Basemap.Unshaded)
		s.shade(heights, s.seaOf(grid), pictured)
	}
	if (grid == nil || grid.Known() < len(grid.HeightsM)) && !s.Image.Opaque() {
		under := s.outline()
		draw.Draw(under, under.Rect, s.Image, image.Point{}, draw.Over)
		copy(s.Image.Pix, under.Pix)
	}
	return heights
}

// seaOf is 1 at sea and 0 on land. It is nil if there is no sea, or if a map has a truer coast.
func (s *sheet) seaOf(heights *terrain.Grid) *spline {
	for _, t := range s.maps {
		if s.detailed() && len(t.Of(vectormap.Sea)) > 0 {
			return nil
		}
	}
	var sea *terrain.Grid
	for i, heightM := range heights.HeightsM {
		if !terrain.IsSea(float64(heightM)) {
			continue
		}
		if sea == nil {
			sea = terrain.NewGrid(heights.Rect)
			clear(sea.HeightsM)
		}
		sea.HeightsM[i] = 1
	}
	if sea == nil {
		return nil
	}
	return newSpline(sea, s.SidePx)
}

func (s *sheet) shade(heights, sea *spline, pictured bool) {
	sh, part := s.shader(), s.surface.Clip
	for y := part.Min.Y; y < part.Max.Y; y++ {
		heights.seek(y, part.Min.X, part.Max.X-1)
		if sea != nil {
			sea.seek(y, part.Min.X, part.Max.X-1)
		}
		row := s.Image.Pix[y*s.Image.Stride:]
		for x := part.Min.X; x < part.Max.X; x++ {
			heightM, east, south := heights.at(x)
			if math.IsNaN(float64(heightM)) {
				continue
			}
			base, dry := sh.tints[min(max(int(heightM*(1.0/tintStepM)), 0), len(sh.tints)-1)], float32(1)
			if sea != nil {
				wet, wetEast, wetSouth := sea.at(x)
				dry = unit(0.5 + (0.5-wet)/(abs(wetEast)+abs(wetSouth)+1e-6))
				base = sh.sea.toward(base, dry)
			}
			pixel := (*[4]uint8)(row[4*x:])
			bare := 1 - float32(pixel[3])*(1.0/255)
			c := rgb{float32(pixel[0]) + base.r*bare, float32(pixel[1]) + base.g*bare, float32(pixel[2]) + base.b*bare}
			switch {
			case !pictured:
				c = sh.lit(c, east, south, dry).toward(sh.contour, dry*sh.contourAt(heightM, east, south))
			case s.Basemap.Unshaded:
				c = sh.lit(c, east, south, dry*bare)
			default:
				c = sh.lit(c, east, south, dry)
			}
			*pixel = [4]uint8{uint8(c.r + 0.5), uint8(c.g + 0.5), uint8(c.b + 0.5), 255}
		}
	}
}

// lit lights a colour from the north-west at 45°, and leaves level ground as it is.
func (sh *shader) lit(c rgb, east, south, strength float32) rgb {
	const level = math.Sqrt2 / 2
	east, south = east*sh.steepening, south*sh.steepening
	light := (0.5*east+0.5*south+level)/float32(math.Sqrt(float64(1+east*east+south*south))) - level
	if light > 0 {
		return c.toward(sh.light, strength*light*(0.38/(1-level)))
	}
	shaded := rgb{c.r * sh.shadow.r * (1.0 / 255), c.g * sh.shadow.g * (1.0 / 255), c.b * sh.shadow.b * (1.0 / 255)}
	return c.toward(shaded, strength*unit(-light*(1/level)))
}

// contourAt is how much of a pixel a contour covers. Crowded ones fade.
func (sh *shader) contourAt(heightM, east, south float32) float32 {
	perPixel := float32(math.Sqrt(float64(east*east + south*south)))
	if sh.intervalM == 0 || perPixel < sh.intervalM/1000 {
		return 0
	}
	nearest := int(heightM/sh.intervalM+5000.5) - 5000 // rounded, below the sea too
	offM := abs(heightM - float32(nearest)*sh.intervalM)
	reach, strength := 0.5+0.4*sh.scale, float32(0.28)
	if nearest%indexContour == 0 {
		reach, strength = 0.5+0.6*sh.scale, 0.46
	}
	if offM >= reach*perPixel || nearest == 0 {
		return 0
	}
	return unit(reach-offM/perPixel) * strength * unit(sh.intervalM/perPixel/(5*sh.scale))
}

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ (1 << 31)) }

// unit keeps a share between 0 and 1.
func unit(share float32) float32 {
	switch {
	case share > 1:
		return 1
	case share > 0:
		return share
	}
	return 0
}
