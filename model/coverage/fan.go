package coverage

import (
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// fan shares the cells around a point out among radials: each gets the wedge between two great
// circles. The trigonometry is done once for each row and column, and a cell costs a few products.
type fan struct {
	window  image.Rectangle
	start   image.Point
	rows    []fanRow
	columns []heading // of the longitude, from the centre's
	borders []heading // radial i lies between borders i and i+1
}

type fanRow struct{ cosLat, north, northPerCos float64 }

type heading struct{ sin, cos float64 }

func newHeading(angleDeg float64) (h heading) {
	h.sin, h.cos = math.Sincos(angleDeg * radian)
	return h
}

// newFan spaces the radials about a cell apart at the rim. One runs to each point of the compass.
func newFan(g Grid, centre orb.Point, radiusM float64) *fan {
	f := &fan{window: g.around(centre, radiusM).Rect, start: g.nearest(g.unwrap(centre))}
	origin := newHeading(centre.Lat())
	for y := f.window.Min.Y; y < f.window.Max.Y; y++ {
		lat := newHeading(g.latDeg(y))
		f.rows = append(f.rows, fanRow{cosLat: lat.cos, north: origin.cos * lat.sin, northPerCos: origin.sin * lat.cos})
	}
	for x := f.window.Min.X; x < f.window.Max.X; x++ {
		f.columns = append(f.columns, newHeading(float64(x)*g.StepLonDeg-centre.Lon()))
	}
	const fewestPerQuarter = 16
	f.borders = make([]heading, 4*max(int(math.Pi/2*radiusM/math.Sqrt(g.cellM2(centre.Lat()))), fewestPerQuarter)+1)
	for i := range f.borders {
		f.borders[i] = newHeading(f.bearingDeg(i%f.radials()) - f.bearingDeg(1)/2)
	}
	return f
}

func (f *fan) radials() int { return len(f.borders) - 1 }

func (f *fan) bearingDeg(radial int) float64 { return 360 * float64(radial) / float64(f.radials()) }

// offset is a cell as seen from far above the centre, in earth radii.
type offset struct{ east, north float64 }

// The conversions in offset and clockwiseOf forbid fused arithmetic, so that the wedges on both
// sides of a border agree on every cell.
func (f *fan) offset(cell image.Point) offset {
	row, lon := &f.rows[cell.Y-f.window.Min.Y], &f.columns[cell.X-f.window.Min.X]
	return offset{row.cosLat * lon.sin, row.north - float64(row.northPerCos*lon.cos)}
}

func (o offset) clockwiseOf(h heading) bool { return float64(o.east*h.cos) >= float64(o.north*h.sin) }

// radiansFrom uses the start of the series for the arc tangent, which is ample within a sheaf.
func (o offset) radiansFrom(h heading) float64 {
	tan := (o.east*h.cos - o.north*h.sin) / (o.east*h.sin + o.north*h.cos)
	square := tan * tan
	return tan * (1 - square*(1.0/3-square*(1.0/5-square*(1.0/7))))
}

// distanceM uses the start of the series for the arc sine, which is within 1 cm at 500 km.
func (o offset) distanceM() float64 {
	square := o.east*o.east + o.north*o.north
	return geo.EarthRadiusM * math.Sqrt(square) * (1 + square*(1.0/6+square*3/40))
}

// within returns which of some cells of a row, from one eastwards, are no further than a distance.
func (f *fan) within(first image.Point, count int, distanceM float64) (from, to int) {
	outside := func(i int) bool { return f.offset(first.Add(image.Pt(i, 0))).distanceM() > distanceM }
	nearest := min(max(f.start.X-first.X, 0), count-1)
	if outside(nearest) {
		return 0, 0
	}
	for outside(from) {
		from++
	}
	for to = count; outside(to - 1); {
		to--
	}
	return from, to
}

// stop is a cell on a radial.
type stop struct {
	cell      image.Point
	distanceM float64
}

// A sheaf is some neighbouring radials, whose cells are listed together. Near the centre one radial's wedge
// is far narrower than a cell, and would be searched mostly in vain.
const mostInSheaf = 16

type sheaf struct {
	first  int      // radial
	wedges [][]stop // the cells of each, the nearest first
}

// inSheaf is the number of radials in a sheaf, which spans at most a thirty-second of the circle.
func (f *fan) inSheaf() int { return min(f.radials()/32, mostInSheaf) }

func (f *fan) sheaves() int { return (f.radials() + f.inSheaf() - 1) / f.inSheaf() }

// bind lists the cells of a sheaf that lie in a rectangle and a range of distances. It steps along the
// sheaf's main direction, and at each step across from one of its borders to the other.
func (f *fan) bind(s *sheaf, number int, within image.Rectangle, fromM, toM float64) {
	s.first = number * f.inSheaf()
	count := min(f.inSheaf(), f.radials()-s.first)
	s.wedges = slices.Grow(s.wedges[:0], count)[:count]
	wedges := s.wedges
	for i := range wedges {
		wedges[i] = wedges[i][:0]
	}
	left, right := f.borders[s.first], f.borders[s.first+count]
	wedgesPerRad := float64(f.radials()) / (2 * math.Pi)
	ahead := [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}[int(f.bearingDeg(s.first+count/2)/90+0.5)]
	across := image.Pt(-ahead.Y, ahead.X)
	for at := f.start; at.In(f.window); at = at.Add(ahead) {
		for p := at.Sub(across); p.In(f.window) && f.offset(p).clockwiseOf(left); p = p.Sub(across) {
			at = p
		}
		for p := at; p.In(f.window); p = p.Add(across) {
			o := f.offset(p)
			if !o.clockwiseOf(left) {
				at = p
				continue
			}
			if o.clockwiseOf(right) {
				break
			}
			if distanceM := o.distanceM(); distanceM >= fromM && distanceM <= toM && p.In(within) {
				i := min(int(o.radiansFrom(left)*wedgesPerRad), count-1)
				wedges[i] = append(wedges[i], stop{cell: p, distanceM: distanceM})
			}
		}
	}
	for _, stops := range wedges {
		sortNearlySorted(stops)
	}
}

// sortNearlySorted is an insertion sort by distance.
func sortNearlySorted(stops []stop) {
	for next := 1; next < len(stops); next++ {
		for i := next; i > 0 && stops[i-1].distanceM > stops[i].distanceM; i-- {
			stops[i-1], stops[i] = stops[i], stops[i-1]
		}
	}
}
