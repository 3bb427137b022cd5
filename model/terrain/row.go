package terrain

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// CellDeg is the width and the height of a cell of the finest terrain at a point, if any is known.
func (m *Map) CellDeg(p orb.Point) (lonDeg, latDeg float64, ok bool) {
	if m == nil {
		return 0, 0, false
	}
	_, from := heightIn(m.layers, wrap(p))
	if from == nil {
		return 0, 0, false
	}
	latDeg = from.lattice.StepY
	if from.lattice.Mercator {
		// A whole degree, so that points near each other get the same cell.
		latDeg *= math.Cos(math.Round(p.Lat()) * radian)
	}
	return from.lattice.StepX, latDeg, true
}

// SampleRow fills a profile with points along a parallel, eastwards from a first one.
func (m *Map) SampleRow(into *Profile, first orb.Point, stepDeg float64, count int) {
	*into = Profile{HeightsM: slices.Grow(into.HeightsM[:0], count)[:count]}
	var layers []*layer
	if m != nil {
		layers = m.layers
	}
	perStretch := max(int(1/stepDeg), 1) // layers reach only so far past the antimeridian
	for from := 0; from < count; from += perStretch {
		steps := min(perStretch, count-from)
		start := wrap(geo.At(first.Lat(), first.Lon()+float64(from)*stepDeg))
		east := func(share float64) orb.Point { return geo.At(start.Lat(), start.Lon()+share*float64(steps)*stepDeg) }
		into.fill(layers, stretch{start, east(0.5), east(1), steps}, into.HeightsM[from:from+steps])
	}
}

// Means is MeanHeightM for a whole row of points at a small part of the cost. Its zero value is
// ready, and it reuses its memory.
type Means struct {
	samples        Profile
	discs, running []tally
	heightsM       []float64
}

type tally struct{ sumM, known float64 }

// Row returns the mean ground within a radius of each point of a row, or NaN where too little is
// known. It slides the disc of MeanHeightM along the row, and interpolates between its stops.
func (r *Means) Row(m *Map, first orb.Point, stepDeg float64, count int, radiusM float64) []float64 {
	const rings = 6
	stepLat := radiusM / rings / geo.MetresPerDegree
	stepLon := stepLat / math.Cos(first.Lat()*radian)
	stops, all := int(float64(count-1)*stepDeg/stepLon)+2, 0.0
	r.discs = append(r.discs[:0], make([]tally, stops)...)
	for north := -rings; north <= rings; north++ {
		reach := int(math.Sqrt(float64(rings*rings - north*north)))
		west := geo.At(first.Lat()+float64(north)*stepLat, first.Lon()-float64(reach)*stepLon)
		m.SampleRow(&r.samples, west, stepLon, stops+2*reach)
		r.addChords(2*reach + 1)
		all += float64(2*reach + 1)
	}
	mean := func(t tally) float64 {
		if t.known < all/2 {
			return math.NaN()
		}
		return t.sumM / t.known
	}
	r.heightsM = r.heightsM[:0]
	for i := range count {
		at := float64(i) * stepDeg / stepLon
		westM, eastM := mean(r.discs[int(at)]), mean(r.discs[int(at)+1])
		r.heightsM = append(r.heightsM, westM+(eastM-westM)*(at-float64(int(at))))
	}
	return r.heightsM
}

// addChords adds to each disc its run of the samples.
func (r *Means) addChords(width int) {
	r.running = slices.Grow(r.running[:0], len(r.samples.HeightsM)+1)[:len(r.samples.HeightsM)+1]
	var total tally
	for i, heightM := range r.samples.HeightsM {
		if !math.IsNaN(heightM) {
			total = tally{total.sumM + heightM, total.known + 1}
		}
		r.running[i+1] = total
	}
	before, after := r.running[:len(r.discs)], r.running[width:][:len(r.discs)]
	for i := range r.discs {
		r.discs[i].sumM += after[i].sumM - before[i].sumM
		r.discs[i].known += after[i].known - before[i].known
	}
}
