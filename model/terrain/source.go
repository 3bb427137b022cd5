package terrain

import (
	"image"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// Lattice places a regular grid of samples on the earth. Columns run east and rows south.
//
// With Mercator set, North and StepY are in degrees of Web Mercator northing, which runs from
// −180 to 180 as longitude does.
type Lattice struct {
	West, North  float64 // where sample (0, 0) lies
	StepX, StepY float64 // degrees between samples
	Mercator     bool
}

// TileLattice is the lattice of the pixel centres of all map tiles at a zoom level.
func TileLattice(zoom, tilePixels int) Lattice {
	step := 360 / float64(tilePixels<<zoom)
	return Lattice{West: -180 + step/2, North: 180 - step/2, StepX: step, StepY: step, Mercator: true}
}

const radian = math.Pi / 180

// Locate returns the column and row, with fractions, at which a point lies.
func (l Lattice) Locate(p orb.Point) (x, y float64) {
	north := p.Lat()
	if l.Mercator {
		north = geo.NorthingDeg(north)
	}
	return (p.Lon() - l.West) / l.StepX, (l.North - north) / l.StepY
}

// Valid reports whether a lattice read from a file is one that a Map can work with: on the earth,
// with steps from about 10 cm to 2 degrees.
func (l Lattice) Valid() bool {
	return min(l.StepX, l.StepY) >= 1e-6 && max(l.StepX, l.StepY) <= 2 && math.Abs(l.West) <= 400 && math.Abs(l.North) <= 200
}

// Point is the inverse of Locate.
func (l Lattice) Point(x, y float64) orb.Point { return orb.Point{l.lon(x), l.lat(y)} }

func (l Lattice) lon(x float64) float64 { return l.West + x*l.StepX }

func (l Lattice) lat(y float64) float64 {
	north := l.North - y*l.StepY
	if l.Mercator {
		return geo.NorthingLat(north)
	}
	return north
}

// Bound is the ground that a rectangle of samples stands for, out to the edges of their cells.
func (l Lattice) Bound(r image.Rectangle) orb.Bound {
	return orb.Bound{
		Min: l.Point(float64(r.Min.X)-0.5, float64(r.Max.Y)-0.5),
		Max: l.Point(float64(r.Max.X)-0.5, float64(r.Min.Y)-0.5),
	}
}

// Window is the smallest rectangle of samples that surrounds a box.
func (l Lattice) Window(box orb.Bound) image.Rectangle {
	west, north := l.Locate(box.LeftTop())
	east, south := l.Locate(box.RightBottom())
	return image.Rect(floor(west), floor(north), floor(east)+2, floor(south)+2)
}

// ResolutionM is the distance between rows at a latitude.
func (l Lattice) ResolutionM(lat float64) float64 {
	if l.Mercator {
		return l.StepY * geo.MetresPerDegree * math.Cos(lat*radian)
	}
	return l.StepY * geo.MetresPerDegree
}

func floor(x float64) int { return int(math.Floor(x)) }

// Source is a set of heights, such as a file or one zoom level of a set of tiles.
type Source struct {
	Name   string
	Credit string // whom to name when the heights are shown; may be empty
	// Version changes whenever heights inside Extents do. Only a source that has one gets its
	// overviews kept in an OverviewCache.
	Version string
	// PictureOnly marks heights that are too coarse to calculate with. They are only drawn.
	PictureOnly bool

	Lattice Lattice
	Extents []image.Rectangle // the samples that exist
	Reader  Reader
}

// Reader loads a source's heights on demand, from any goroutine.
type Reader interface {
	// Read gives heights to the unknown samples of dst, whose Rect lies inside one of the extents.
	Read(dst *Grid) error
}

// Bound is the box around all of the source's extents.
func (s Source) Bound() orb.Bound {
	var all image.Rectangle
	for _, extent := range s.Extents {
		all = all.Union(extent)
	}
	return s.Lattice.Bound(all)
}

// FromFunc returns terrain of about the given resolution inside a box, with heights from a formula,
// which may return NaN for unknown. As with any source, heights of zero and less may become sea.
func FromFunc(box orb.Bound, resolutionM float64, heightM func(orb.Point) float64) *Map {
	return New(FuncSource("formula", box, resolutionM, heightM))
}

// FuncSource is the source behind FromFunc, for maps made of several.
func FuncSource(name string, box orb.Bound, resolutionM float64, heightM func(orb.Point) float64) Source {
	step := resolutionM / geo.MetresPerDegree
	lattice := Lattice{West: box.Left(), North: box.Top(), StepX: step, StepY: step}
	extent := image.Rect(0, 0, floor((box.Right()-box.Left())/step)+1, floor((box.Top()-box.Bottom())/step)+1)
	return Source{Name: name, Lattice: lattice, Extents: []image.Rectangle{extent}, Reader: formula{lattice, heightM}}
}

type formula struct {
	lattice Lattice
	heightM func(orb.Point) float64
}

func (f formula) Read(dst *Grid) error {
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := dst.Row(y)
		for i, h := range row {
			if isUnknown(h) {
				row[i] = float32(f.heightM(f.lattice.Point(float64(dst.Rect.Min.X+i), float64(y))))
			}
		}
	}
	return nil
}
