package area

import (
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"meshplan/model/coverage"
	"meshplan/model/geo"
)

// Polygon is an area's outline, with longitudes that run on across the antimeridian.
type Polygon struct {
	Box  orb.Bound
	ring orb.Ring
}

// NewPolygon closes an outline.
func NewPolygon(outline []orb.Point) Polygon {
	ring := make(orb.Ring, 0, len(outline)+1)
	for _, p := range outline {
		ring = append(ring, geo.Beside(outline[0], p))
	}
	ring = append(ring, ring[0])
	return Polygon{Box: ring.Bound(), ring: ring}
}

// Contains reports whether a point lies inside.
func (p Polygon) Contains(at orb.Point) bool {
	at = geo.Beside(p.Box.Center(), at)
	return p.Box.Contains(at) && planar.RingContains(p.ring, at)
}

// Km2 is the size of the ground inside.
func (p Polygon) Km2() float64 {
	const kmPerDegree = geo.MetresPerDegree / 1000
	return math.Abs(planar.Area(p.ring)) * kmPerDegree * kmPerDegree * math.Cos(p.Box.Center().Lat()*math.Pi/180)
}

// Paint sets the cells whose centres lie inside, and returns how many those are. It goes row by row, so that an
// imported boundary with thousands of corners costs little more than a square.
func (p Polygon) Paint(g coverage.Grid, cells []bool, value bool) (count int) {
	shiftDeg := geo.Beside(g.Bound().Center(), p.Box.Center()).Lon() - p.Box.Center().Lon()
	top := max(int(math.Ceil(-p.Box.Top()/g.StepLatDeg)), g.Rect.Min.Y)
	bottom := min(int(math.Floor(-p.Box.Bottom()/g.StepLatDeg)), g.Rect.Max.Y-1)
	crossings := make([]float64, 0, 8)
	for y := top; y <= bottom; y++ {
		lat := g.Centre(image.Pt(0, y)).Lat()
		crossings = crossings[:0]
		for i, b := range p.ring[1:] {
			if a := p.ring[i]; (a.Lat() > lat) != (b.Lat() > lat) {
				lon := a.Lon() + (b.Lon()-a.Lon())*(lat-a.Lat())/(b.Lat()-a.Lat())
				crossings = append(crossings, (lon+shiftDeg)/g.StepLonDeg)
			}
		}
		slices.Sort(crossings)
		for span := range slices.Chunk(crossings, 2) {
			for x := max(int(math.Ceil(span[0])), g.Rect.Min.X); x < g.Rect.Max.X && float64(x) < span[1]; x++ {
				cells[g.Index(image.Pt(x, y))] = value
				count++
			}
		}
	}
	return count
}

// Sample returns the places inside, on a grid of its own with cells of a side. The cells grow where more than so
// many would lie across its box, as they would for the strip along a trail.
func (p Polygon) Sample(sideM float64, mostAcross int) (points []orb.Point) {
	grid := coverage.NewGrid(p.Box, max(sideM, geo.DistanceM(p.Box.Min, p.Box.Max)/float64(mostAcross), 1))
	inside := make([]bool, grid.Len())
	p.Paint(grid, inside, true)
	for y := grid.Rect.Min.Y; y < grid.Rect.Max.Y; y++ {
		for x := grid.Rect.Min.X; x < grid.Rect.Max.X; x++ {
			if cell := image.Pt(x, y); inside[grid.Index(cell)] {
				points = append(points, grid.Centre(cell))
			}
		}
	}
	return points
}
