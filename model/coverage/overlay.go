package coverage

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/link"
	"meshplan/model/terrain"
)

// Shade is a step of the colours of a quantity, from 0 for the best to 5.
func Shade(step int) color.NRGBA { return ramp[step] }

// Distinct is the colour of the site with this index, on a map that tells sites apart.
func Distinct(index int) color.NRGBA { return distinct[index%len(distinct)] }

// Mercator respaces the rows of a picture that has a pixel for each cell, so that it fills Bound
// evenly on a Web Mercator map.
func (g Grid) Mercator(plain image.Image) *image.RGBA {
	box, size, mercator := g.Bound(), g.Rect.Size(), terrain.TileLattice(0, 1)
	_, top := mercator.Locate(box.LeftTop())
	_, bottom := mercator.Locate(box.RightBottom())
	picture := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		lat := mercator.Point(0, top+(bottom-top)*(float64(y)+0.5)/float64(size.Y)).Lat()
		row := int(math.Floor((box.Top() - lat) / g.StepLatDeg))
		draw.Draw(picture, image.Rect(0, y, size.X, y+1), plain, image.Pt(0, row), draw.Src)
	}
	return picture
}

// UnknownClass is the class of cells whose terrain is missing.
func UnknownClass() Class {
	classes := new(Map).classes()
	return classes[len(classes)-1]
}

// TerrainGrid returns a grid over a box whose cells are the terrain's under a site, or the least whole
// multiple of them that keeps to a number of cells. Summits then lie at the centres of cells.
func TerrainGrid(site *link.Site, box orb.Bound, maxCells int) Grid {
	g := terrainGrid([]*link.Site{site}).over(box)
	factor := math.Ceil(math.Sqrt(float64(g.Len()) / float64(maxCells)))
	return Grid{StepLonDeg: g.StepLonDeg * factor, StepLatDeg: g.StepLatDeg * factor}.over(box)
}
