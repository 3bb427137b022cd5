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
}

// weigh groups the counted points into places, the pairs of squares that a path joins in either direction.
func weigh(points []Point) (samples []sample, count int) {
	found := map[[2]square]int{}
	var sizes []int
	for i := range points {
		p := &points[i]
		if p.Status != Counted {
			continue
		}
		ends := [2]square{squareOf(p.FromAt, placeM), squareOf(p.ToAt, placeM)}
		if slices.Compare(ends[0][:], ends[1][:]) > 0 {
			ends[0], ends[1] = ends[1], ends[0]
		}
		place, known := found[ends]
		if !known {
			place = len(sizes)
			found[ends], sizes = place, append(sizes, 0)
		}
		sizes[place]++
		samples = append(samples, sample{Point: p, place: place})
	}
	for i := range samples {
		samples[i].weight = 1 / float64(sizes[samples[i].place])
	}
	return samples, len(sizes)
}

// foldsOf gives each place its fold. Folds are sectors around the middle of a group's places, so that
// neighbours are held out together. A place that is in several groups goes by the first.
func foldsOf(groups ...[]sample) map[int]int {
	type place struct {
		index  int
		middle orb.Point
	}
	foldOf := map[int]int{}
	for g, group := range groups {
		var places []place
		var middles []orb.Point
		for _, s := range group {
			if _, known := foldOf[s.place]; !known {
				middle := geo.Between(s.FromAt, s.ToAt, 0.5)
				foldOf[s.place], places, middles = 0, append(places, place{s.place, middle}), append(middles, middle)
			}
		}
		if len(places) == 0 {
			continue
		}
		centre := geo.Bound(middles).Center()
		slices.SortStableFunc(places, func(a, b place) int {
			return cmp.Compare(geo.BearingDeg(centre, a.middle), geo.BearingDeg(centre, b.middle))
		})
		for i, p := range places {
			foldOf[p.index] = (g + i*folds/len(places)) % folds // so that small groups do not all fill the first
		}
	}
	return foldOf
}
