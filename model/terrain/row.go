package terrain

import (
	"math"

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
	into.reset(count)
	var layers []*layer
	if m != nil {
		layers = m.layers
	}
	perStretch := max(int(1/stepDeg), 1) // layers reach only so far past the antimeridian
	for from := 0; from < count; from += perStretch {
		steps := min(perStretch, count-from)
		start := wrap(geo.At(first.Lat(), first.Lon()+float64(from)*stepDeg))
		east := func(share float64) orb.Point { return geo.At(start.Lat(), start.Lon()+share*float64(steps)*stepDeg) }
		into.fill(layers, stretch{start: start, middle: east(0.5), end: east(1), steps: steps}, from, from+steps)
	}
}

// SampleLine fills a profile with the heights along a short line that is straight in latitude and longitude.
func (m *Map) SampleLine(into *Profile, from, to orb.Point, count int) {
	into.reset(count)
	middle := geo.At((from.Lat()+to.Lat())/2, (from.Lon()+to.Lon())/2)
	into.fill(m.layers, stretch{start: from, middle: middle, end: to, steps: count - 1}, 0, count)
}
