package ground

// Terrain is often far coarser than the screen, and straight lines between its samples would show as facets and
// kinked contours. So it is sampled about twice a cell, and a cubic B-spline through those samples gives each
// pixel a height and a slope that both change smoothly, from tile to tile too.

import (
	"math"

	"meshplan/model/terrain"
)

// splineBorder is how many samples the spline needs beyond a tile's edge.
const splineBorder = 2

// tap is the weights of four samples in a line, for a pixel's value and for its change a pixel.
type tap struct {
	first        int // counted from the border
	value, slope [4]float32
}

// spline gives the pixels of a tile from a grid. They are NaN near a sample that is.
type spline struct {
	grid          *terrain.Grid
	taps          []tap // by column, and as well by row
	value, change []float32
}

func newSpline(grid *terrain.Grid, sidePx int) *spline {
	samples := grid.Rect.Dx()
	s := &spline{grid: grid, taps: make([]tap, sidePx), value: make([]float32, samples), change: make([]float32, samples)}
	step := float64(samples-2*splineBorder) / float64(sidePx)
	for i := range s.taps {
		whole, fraction := math.Modf((float64(i)+0.5)*step - 0.5 + splineBorder)
		t, u, k := float32(fraction), float32(1-fraction), float32(step)
		s.taps[i] = tap{
			first: int(whole) - 1,
			value: [4]float32{u * u * u / 6, 2.0/3 - t*t*(1-t/2), 2.0/3 - u*u*(1-u/2), t * t * t / 6},
			slope: [4]float32{-k * u * u / 2, k * t * (1.5*t - 2), k * u * (2 - 1.5*u), k * t * t / 2},
		}
	}
	return s
}

// seek prepares the pixels of a row, between two columns.
func (s *spline) seek(y, fromX, toX int) {
	t := &s.taps[y]
	row := func(i int) []float32 { return s.grid.Row(t.first + i - splineBorder) }
	a, b, c, d := row(0), row(1), row(2), row(3)
	for i := s.taps[fromX].first; i < s.taps[toX].first+4; i++ {
		s.value[i] = t.value[0]*a[i] + t.value[1]*b[i] + t.value[2]*c[i] + t.value[3]*d[i]
		s.change[i] = t.slope[0]*a[i] + t.slope[1]*b[i] + t.slope[2]*c[i] + t.slope[3]*d[i]
	}
}

// at returns a pixel of the row that was sought, and its change a pixel eastwards and southwards.
func (s *spline) at(x int) (value, east, south float32) {
	t := &s.taps[x]
	values, changes := (*[4]float32)(s.value[t.first:]), (*[4]float32)(s.change[t.first:])
	return dot(&t.value, values), dot(&t.slope, values), dot(&t.value, changes)
}

func dot(a, b *[4]float32) float32 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] + a[3]*b[3] }
