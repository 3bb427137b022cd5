package coverage

import (
	"image/color"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/link"
)

// Shade is a step of the colours of a quantity, from 0 for the best to 5.
func Shade(step int) color.NRGBA { return ramp[step] }

// Distinct is the colour of the site with this index, on a map that tells sites apart.
func Distinct(index int) color.NRGBA { return distinct[index%len(distinct)] }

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
