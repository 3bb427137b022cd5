package terrain

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// meanRings is the radius, in samples, of the disc that a mean is taken over.
const meanRings = 6

// Means approximates MeanHeightM, nearly always to a metre, for many points at a small part of its
// cost. It slides the same disc over a lattice and interpolates. Ask for rows from north to south.
type Means struct {
	ground  *Map
	lattice Lattice
	columns int
	samples Profile

	// The latest rows of the lattice, each in the slot of its remainder.
	sums  [2*meanRings + 2]cachedRow[tally] // running totals from the west
	means [2]cachedRow[float64]

	discs   []tally
	resultM []float64
}

type cachedRow[V any] struct {
	number int
	values []V // empty until calculated
}

type tally struct{ sumM, known float64 }

// Start prepares for the points of a box that spans little latitude. It reuses memory.
func (r *Means) Start(ground *Map, box orb.Bound, radiusM float64) {
	stepLat := radiusM / meanRings / geo.MetresPerDegree
	r.ground, r.lattice = ground, Lattice{West: box.Left(), North: box.Top(), StepX: stepLat / math.Cos(box.Center().Lat()*radian), StepY: stepLat}
	r.columns = int((box.Right()-box.Left())/r.lattice.StepX) + 2
	for i := range r.sums {
		r.sums[i].values, r.means[i%2].values = r.sums[i].values[:0], r.means[i%2].values[:0]
	}
}

// Row returns, for points of the box along a parallel, the mean of the known ground around each, or
// NaN if less than half is known. The result lasts until the next call.
func (r *Means) Row(first orb.Point, stepDeg float64, count int) []float64 {
	x, y := r.lattice.Locate(first)
	north, south, down, step := r.meanRow(int(y)), r.meanRow(int(y)+1), y-math.Floor(y), stepDeg/r.lattice.StepX
	r.resultM = slices.Grow(r.resultM[:0], count)[:count]
	for i := range r.resultM {
		column := int(x)
		westM, eastM := north[column]+(south[column]-north[column])*down, north[column+1]+(south[column+1]-north[column+1])*down
		r.resultM[i], x = westM+(eastM-westM)*(x-float64(column)), x+step
	}
	return r.resultM
}

func (r *Means) meanRow(number int) []float64 {
	if row := &r.means[number&1]; row.number == number && len(row.values) > 0 {
		return row.values
	}
	return r.slideDisc(number)
}

func (r *Means) slideDisc(number int) []float64 {
	r.discs = slices.Grow(r.discs[:0], r.columns)[:r.columns]
	discs, all := r.discs, 0.0
	clear(discs)
	for south := -meanRings; south <= meanRings; south++ {
		reach, sums := int(math.Sqrt(float64(meanRings*meanRings-south*south))), r.sumRow(number+south)
		before, after := sums[meanRings-reach:][:len(discs)], sums[meanRings+reach+1:][:len(discs)]
		for i := range discs {
			discs[i].sumM += after[i].sumM - before[i].sumM
			discs[i].known += after[i].known - before[i].known
		}
		all += float64(2*reach + 1)
	}
	meansM := r.means[number&1].values[:0]
	for _, disc := range discs {
		if disc.known < all/2 {
			disc.sumM = math.NaN()
		}
		meansM = append(meansM, disc.sumM/disc.known)
	}
	r.means[number&1] = cachedRow[float64]{number, meansM}
	return meansM
}

func (r *Means) sumRow(number int) []tally {
	row := &r.sums[(number+meanRings)%len(r.sums)]
	if row.number == number && len(row.values) > 0 {
		return row.values
	}
	r.ground.SampleRow(&r.samples, r.lattice.Point(-meanRings, float64(number)), r.lattice.StepX, r.columns+2*meanRings)
	var total tally
	sums := append(slices.Grow(row.values[:0], len(r.samples.HeightsM)+1), total)
	for _, heightM := range r.samples.HeightsM {
		if !math.IsNaN(heightM) {
			total = tally{total.sumM + heightM, total.known + 1}
		}
		sums = append(sums, total)
	}
	*row = cachedRow[tally]{number, sums}
	return sums
}
