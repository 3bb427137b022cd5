package propagation

import (
	"math"
	"math/bits"
	"sort"
)

// When the ends see each other, the loss is set by the point that reaches furthest into the Fresnel zone:
// the one with the largest ν. That need not be a corner of the hull, because the zone is narrow near the
// ends and wide in the middle. But along the hull ν has a single peak, so the worst point is the best
// corner, or lies under one of the two sides that meet there. Such a side can span thousands of points.
// To search them quickly, their slopes as seen from the transmitter are kept in a Fenwick tree of maxima,
// and a whole run is passed over if even its steepest point could not be the worst.

// skyline is a hull with that tree. Entry i covers the points after i with its lowest bit cleared, up
// to i itself.
type skyline struct {
	hull
	clutterShare float64 // 0 or 1
	entries      []sight // entry 0 stands for the transmitter
}

type sight struct{ km, slope, steepest float64 }

func (s *skyline) start(clutterShare float64) {
	s.hull.start(earthCurve)
	s.clutterShare, s.entries = clutterShare, append(s.entries[:0], sight{})
}

// worstEdge improves on a known edge with the points that the hull spans, none of them above the ray.
func (s *skyline) worstEdge(r ray, inner []point, worst edge) edge {
	if len(inner) == 0 {
		return worst
	}
	raySlope, last := r.slope(), len(s.vertices)-1
	corner := func(i int) edge {
		v := &s.vertices[i]
		return r.edgeAt(v.km, v.heightM-r.txM-raySlope*v.km)
	}
	peak := 1 + sort.Search(last-1, func(i int) bool { return corner(i+1).rank >= corner(i+2).rank })
	if corner(peak).rank > worst.rank {
		worst = corner(peak)
	}
	point := func(vertex int) int { return int(math.Round(s.vertices[vertex].km / inner[0].km)) }
	from, to := point(peak-1), point(min(peak+1, last))
	if to-from <= min(peak+1, last)-(peak-1) {
		return worst // no point lies under those sides
	}
	s.catchUp(r, inner[:to])
	return s.search(r, from, to, worst)
}

// catchUp enters the inner points that are not yet in the tree.
func (s *skyline) catchUp(r ray, inner []point) {
	for i := len(s.entries); i <= len(inner); i++ {
		p := &inner[i-1]
		slope := (p.groundM+s.clutterShare*p.clutterM-r.txM)/p.km - earthCurve*p.km
		steepest := slope
		for level := range bits.TrailingZeros(uint(i)) {
			if below := s.entries[i-1<<level].steepest; below > steepest {
				steepest = below
			}
		}
		s.entries = append(s.entries, sight{km: p.km, slope: slope, steepest: steepest})
	}
}

// search examines the points between two. It passes over each run that would do no worse if its
// steepest point stood at its start, where the Fresnel zone subtends the widest angle.
func (s *skyline) search(r ray, from, to int, worst edge) edge {
	raySlope := r.slope()
	beats := func(slope, km float64) bool { return -(raySlope-slope)*(raySlope-slope)*km > worst.rank*(r.km-km) }
	for i := to - 1; i > from; i-- {
		e, first := &s.entries[i], i&(i-1)+1
		if !beats(e.steepest, s.entries[first].km) {
			i = first
		} else if beats(e.slope, e.km) {
			worst = r.edgeAt(e.km, (e.slope-raySlope)*e.km)
		}
	}
	return worst
}
