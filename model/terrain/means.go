package terrain

import (
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"
)

// MeanHeightM returns the mean of the known ground within a radius, if at least half of it is known.
func (m *Map) MeanHeightM(centre orb.Point, radiusM float64) (heightM float64, ok bool) {
	if m == nil {
		return 0, false
	}
	means := idleMeans.Get().(*Means)
	means.Start(m, centre.Bound(), radiusM)
	heightM = means.Row(centre, 0, 1)[0]
	means.ground = nil // or the pool would keep it alive
	idleMeans.Put(means)
	if math.IsNaN(heightM) {
		return 0, false
	}
	return heightM, true
}

var idleMeans = sync.Pool{New: func() any { return new(Means) }}

// Means gives MeanHeightM for many points at a small part of its cost. It slides a disc over the lattice
// of nodes and interpolates. Ask for rows from north to south.
type Means struct {
	ground        *Map
	radiusRows    float64
	west, columns int // of the nodes around the box
	margin        int // the columns on each side that a disc can reach
	samples       Profile

	// The latest rows of the lattice, each in the slot of its remainder.
	sums  []sumRow
	means [2]meanRow

	reaches []int // the columns on each side of a disc, from its middle row outwards
	known   []float64
	resultM []float64
}

// sumRow is the running totals of a row, from the west.
type sumRow struct {
	number      int
	sumM, known []float64 // empty until calculated
	whole       bool      // all is known
}

type meanRow struct {
	number int
	meansM []float64 // empty until calculated
}

// Start prepares for the points of a box. It reuses memory.
func (r *Means) Start(ground *Map, box orb.Bound, radiusM float64) {
	nodes := nodeLattice.Window(box)
	r.ground, r.radiusRows, r.west, r.columns = ground, radiusM/nodeRowM, nodes.Min.X, nodes.Dx()+1
	r.margin = int(r.radiusRows/min(rowNarrowing(nodes.Min.Y), rowNarrowing(nodes.Max.Y))) + 1
	rows := 2*int(r.radiusRows) + 2
	r.sums = slices.Grow(r.sums[:0], rows)[:rows]
	for i := range r.sums {
		r.sums[i].sumM, r.means[i%2].meansM = r.sums[i].sumM[:0], r.means[i%2].meansM[:0]
	}
}

func rowNarrowing(row int) float64 { return narrowing(nodeLattice.lat(float64(row))) }

// Row returns, for points of the box along a parallel, the mean of the known ground around each, or
// NaN if less than half is known. The result lasts until the next call.
func (r *Means) Row(first orb.Point, stepDeg float64, count int) []float64 {
	x, y := nodeLattice.Locate(first)
	x -= float64(r.west)
	north, south := r.meanRow(int(y)), r.meanRow(int(y)+1)
	down, step := y-math.Floor(y), stepDeg*nodesPerDegree
	r.resultM = slices.Grow(r.resultM[:0], count)[:count]
	for i := range r.resultM {
		column := int(x)
		westM := north[column] + (south[column]-north[column])*down
		eastM := north[column+1] + (south[column+1]-north[column+1])*down
		r.resultM[i], x = westM+(eastM-westM)*(x-float64(column)), x+step
	}
	return r.resultM
}

func (r *Means) meanRow(number int) []float64 {
	row := &r.means[number&1]
	if row.number != number || len(row.meansM) == 0 {
		row.number, row.meansM = number, slices.Grow(row.meansM[:0], r.columns)[:r.columns]
		r.slideDisc(number, row.meansM)
	}
	return row.meansM
}

// shapeDisc sets the reaches for a row of nodes. What rounding adds to one row of the disc is taken from
// the next, so that its area is right.
func (r *Means) shapeDisc(number int) {
	widening, owed := 1/rowNarrowing(number), 0.0
	r.reaches = r.reaches[:0]
	for south := 0.0; south <= r.radiusRows; south++ {
		owed += math.Sqrt(r.radiusRows*r.radiusRows-south*south) * widening
		reach := max(int(owed), 0)
		r.reaches, owed = append(r.reaches, reach), owed-float64(reach)-0.5
	}
}

func (r *Means) slideDisc(number int, meansM []float64) {
	r.known = slices.Grow(r.known[:0], r.columns)[:r.columns]
	clear(r.known)
	clear(meansM)
	r.shapeDisc(number)
	var all, inWholeRows float64
	for south := 1 - len(r.reaches); south < len(r.reaches); south++ {
		reach, row := r.reaches[max(south, -south)], r.sumRow(number+south)
		west, east := r.margin-reach, r.margin+reach+1
		addDifferences(meansM, row.sumM[west:], row.sumM[east:])
		all += float64(east - west)
		if row.whole {
			inWholeRows += float64(east - west)
		} else {
			addDifferences(r.known, row.known[west:], row.known[east:])
		}
	}
	for i, known := range r.known {
		known += inWholeRows
		meansM[i] /= known
		if known < all/2 {
			meansM[i] = math.NaN()
		}
	}
}

func addDifferences(sums, before, after []float64) {
	before, after = before[:len(sums)], after[:len(sums)]
	for i := range sums {
		sums[i] += after[i] - before[i]
	}
}

func (r *Means) sumRow(number int) *sumRow {
	row := &r.sums[(number+len(r.sums))%len(r.sums)]
	if row.number == number && len(row.sumM) > 0 {
		return row
	}
	first := nodeLattice.Point(float64(r.west-r.margin), float64(max(0, min(number, 180*nodesPerDegree))))
	r.ground.SampleRow(&r.samples, first, nodeLattice.StepX, r.columns+2*r.margin)
	count := len(r.samples.HeightsM) + 1
	sumsM, knowns := slices.Grow(row.sumM[:0], count)[:count], slices.Grow(row.known[:0], count)[:count]
	var sumM, known float64
	for i, heightM := range r.samples.HeightsM {
		if !math.IsNaN(heightM) {
			sumM, known = sumM+heightM, known+1
		}
		sumsM[i+1], knowns[i+1] = sumM, known
	}
	*row = sumRow{number: number, sumM: sumsM, known: knowns, whole: r.samples.Unknown == 0}
	return row
}
