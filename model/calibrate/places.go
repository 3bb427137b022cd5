package calibrate

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

const (
	// placeM is the side of a square in which paths share their obstacles, and so their error.
	placeM = 500
	// folds is the number of sectors that are held out in turn.
	folds = 5
)

// sample is a counted point with its part in the statistics.
type sample struct {
	*Point
	weight float64 // a place's points share a weight of one, so lingering there proves nothing more
	place  int
	fold   int
}

// weigh groups the counted points into places, the pairs of squares that a path joins in either
// direction. Folds are sectors around the middle of them all, so that neighbours are held out together.
func weigh(points []Point) (samples []sample, count int) {
	type place struct {
		bearingDeg float64
		points     []*Point
	}
	var places []*place
	var middles []orb.Point
	found := map[[2]square]*place{}
	for i := range points {
		p := &points[i]
		if p.Status != Counted {
			continue
		}
		ends := [2]square{squareOf(p.FromAt, placeM), squareOf(p.ToAt, placeM)}
		if slices.Compare(ends[0][:], ends[1][:]) > 0 {
			ends[0], ends[1] = ends[1], ends[0]
		}
		if found[ends] == nil {
			found[ends] = &place{}
			places, middles = append(places, found[ends]), append(middles, geo.Between(p.FromAt, p.ToAt, 0.5))
		}
		found[ends].points = append(found[ends].points, p)
	}
	if len(places) == 0 {
		return nil, 0
	}
	centre := geo.Bound(middles).Center()
	for i, place := range places {
		place.bearingDeg = geo.BearingDeg(centre, middles[i])
	}
	slices.SortStableFunc(places, func(a, b *place) int { return cmp.Compare(a.bearingDeg, b.bearingDeg) })
	for i, place := range places {
		for _, p := range place.points {
			samples = append(samples, sample{p, 1 / float64(len(place.points)), i, i * folds / len(places)})
		}
	}
	return samples, len(places)
}
