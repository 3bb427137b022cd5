package coverage

import (
	"image"
	"math"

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
		f.rows = append(f.rows, fanRow{lat.cos, origin.cos * lat.sin, origin.sin * lat.cos})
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

// distanceM uses the start of the series for the arc sine, which is within 1 cm at 500 km.
func (o offset) distanceM() float64 {
	square := o.east*o.east + o.north*o.north
	return geo.EarthRadiusM * math.Sqrt(square) * (1 + square*(1.0/6+square*3/40))
}

// stop is a cell on a radial.
type stop struct {
	cell      image.Point
	distanceM float64
}

// wedge lists a radial's cells that lie in a rectangle and a range of distances, the nearest first.
// It steps along the radial's main direction, and at each step across from one border to the other.
func (f *fan) wedge(stops []stop, radial int, within image.Rectangle, fromM, toM float64) []stop {
	left, right := f.borders[radial], f.borders[radial+1]
	ahead := [...]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}[int(f.bearingDeg(radial)/90+0.5)]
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
				stops = insert(stops, stop{p, distanceM})
			}
		}
	}
	return stops
}

// insert keeps stops in order. They arrive nearly so.
func insert(stops []stop, s stop) []stop {
	i := len(stops)
	for stops = append(stops, s); i > 0 && stops[i-1].distanceM > s.distanceM; i-- {
		stops[i] = stops[i-1]
	}
	stops[i] = s
	return stops
}
