// Package coverage calculates where the nodes of a scene can be heard.
//
// A SignalGrid is the signal of one site in every cell around it, found along radials. A Map merges the
// grids of several sites into one quantity, with the classes and colours that the window and the
// exports share.
package coverage

import (
	"image"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

const radian = math.Pi / 180

// Grid is a rectangle of cells in latitude and longitude. Columns run east and rows south from the
// cell whose centre is 0° N, 0° E, so grids with the same steps line up, with each other and with
// elevation files. Across the antimeridian, longitudes run on past ±180.
type Grid struct {
	Rect                   image.Rectangle
	StepLonDeg, StepLatDeg float64
}

// NewGrid returns a grid over a box, with cells that are about square.
func NewGrid(box orb.Bound, cellM float64) Grid {
	stepLatDeg := cellM / geo.MetresPerDegree
	return Grid{StepLonDeg: stepLatDeg / math.Cos(math.Round(box.Center().Lat())*radian), StepLatDeg: stepLatDeg}.over(box)
}

// over returns the grid with the same steps that holds a box.
func (g Grid) over(box orb.Bound) Grid {
	g.Rect = image.Rectangle{g.nearest(box.LeftTop()), g.nearest(box.RightBottom()).Add(image.Pt(1, 1))}
	return g
}

func (g Grid) nearest(p orb.Point) image.Point {
	return image.Pt(int(math.Round(p.Lon()/g.StepLonDeg)), int(math.Round(-p.Lat()/g.StepLatDeg)))
}

// unwrap moves a point to the turn of the globe that the grid is on.
func (g Grid) unwrap(p orb.Point) orb.Point {
	middle := float64(g.Rect.Min.X+g.Rect.Max.X) / 2 * g.StepLonDeg
	return geo.At(p.Lat(), p.Lon()+360*math.Round((middle-p.Lon())/360))
}

// around returns the grid with the same steps that holds a disc, wherever this grid ends.
func (g Grid) around(centre orb.Point, radiusM float64) Grid {
	return g.over(geo.Pad(g.unwrap(centre).Bound(), radiusM))
}

// Cell returns the cell that holds a point, and whether it is in the grid.
func (g Grid) Cell(p orb.Point) (image.Point, bool) {
	cell := g.nearest(g.unwrap(p))
	return cell, cell.In(g.Rect)
}

// Centre is the centre of a cell, with a longitude within ±180.
func (g Grid) Centre(cell image.Point) orb.Point {
	p := g.centre(cell)
	if math.Abs(p.Lon()) > 180 {
		p[0] = geo.WrapLon(p.Lon())
	}
	return p
}

func (g Grid) centre(cell image.Point) orb.Point {
	return geo.At(g.latDeg(cell.Y), float64(cell.X)*g.StepLonDeg)
}

func (g Grid) latDeg(row int) float64 { return -float64(row) * g.StepLatDeg }

// Corner is the north-west corner of a cell.
func (g Grid) Corner(cell image.Point) orb.Point {
	return geo.At((0.5-float64(cell.Y))*g.StepLatDeg, (float64(cell.X)-0.5)*g.StepLonDeg)
}

// Bound is the ground that the grid covers, to the outer edges of its cells.
func (g Grid) Bound() orb.Bound { return g.Corner(g.Rect.Min).Bound().Extend(g.Corner(g.Rect.Max)) }

// Len is the number of cells.
func (g Grid) Len() int { return g.Rect.Dx() * g.Rect.Dy() }

// Index is a cell's place in a slice that holds the grid row by row.
func (g Grid) Index(cell image.Point) int {
	return (cell.Y-g.Rect.Min.Y)*g.Rect.Dx() + cell.X - g.Rect.Min.X
}

// CellKm2 is the area of each cell of a row.
func (g Grid) CellKm2(row int) float64 { return g.cellM2(g.latDeg(row)) / 1e6 }

func (g Grid) cellM2(latDeg float64) float64 {
	return g.StepLonDeg * g.StepLatDeg * geo.MetresPerDegree * geo.MetresPerDegree * math.Cos(latDeg*radian)
}
