package propagation

import (
	"math"
	"slices"
	"sort"
)

// A sweep must find each receiver's horizon without looking at every point behind it. Imagine a string
// drawn tight over the profile: whatever lies under the string can be no horizon, for this receiver or
// for any further one. So only the string's corners, the upper convex hull, are kept. A new point
// removes the corners that it overtops, which costs a constant time on average. The slopes of the sides
// fall steadily, so a horizon is found by bisection.

// vertex is a corner of a hull. Heights are taken from the plane of sea level at the transmitter, so the
// earth's curve is in them and rays are straight.
type vertex struct {
	km, heightM float64
	slope       float64 // of the side that ends here
	groundM     float64 // above sea level
	levelFrom   int     // the first of a run of corners with this ground, as the sea makes
}

// covers reports whether the side that ends at the vertex, if extended, passes above a point.
func (v *vertex) covers(km, heightM float64) bool { return heightM < v.heightM+v.slope*(km-v.km) }

// hull is a string drawn tight over the profile so far. Every horizon is one of its corners.
type hull struct {
	curve    float64
	vertices []vertex
}

// start ties the string so far below the transmitter that this first corner never counts. It makes room for
// a number of points.
func (h *hull) start(curve float64, points int) {
	const depthM = -1e6
	h.vertices = slices.Grow(h.vertices[:0], points+1)
	h.curve, h.vertices = curve, append(h.vertices[:0], vertex{heightM: depthM, slope: math.Inf(1), groundM: depthM})
}

// extend draws the string on to a further point.
func (h *hull) extend(km, groundM float64) {
	heightM, top := groundM-h.curve*km*km, len(h.vertices)-1
	for !h.vertices[top].covers(km, heightM) {
		top--
	}
	from, levelFrom := &h.vertices[top], top+1
	if from.groundM == groundM {
		levelFrom = from.levelFrom
	}
	slope := (heightM - from.heightM) / (km - from.km)
	h.vertices = h.vertices[:top+2]
	v := &h.vertices[top+1] // field by field, because copying a new struct stalls the processor
	v.km, v.heightM, v.slope, v.groundM, v.levelFrom = km, heightM, slope, groundM, levelFrom
}

// rxHorizon is the corner at which the string would turn towards an antenna further on.
func (h *hull) rxHorizon(km, antennaM float64) horizon {
	antennaM -= h.curve * km * km
	low, high := 0, len(h.vertices)
	for high-low > 1 {
		if middle := (low + high) / 2; h.vertices[middle].covers(km, antennaM) {
			low = middle
		} else {
			high = middle
		}
	}
	v := &h.vertices[low]
	return horizon{slope: (v.heightM-antennaM)/(km-v.km) - 2*h.curve*km, km: km - v.km}
}

// highestM is the height, at the transmitter, of the line with this slope that rests on the hull.
func (h *hull) highestM(slope float64) float64 {
	low, high := 0, len(h.vertices)
	for high-low > 1 {
		if middle := (low + high) / 2; h.vertices[middle].slope > slope {
			low = middle
		} else {
			high = middle
		}
	}
	return h.vertices[low].heightM - slope*h.vertices[low].km
}

// highestGroundM is highestM for the ground under those corners that lie within a span of
// distances. Of a level run only the ends can count.
func (h *hull) highestGroundM(fromKm, toKm, slope float64) float64 {
	first := sort.Search(len(h.vertices), func(i int) bool { return h.vertices[i].km >= fromKm })
	last := sort.Search(len(h.vertices), func(i int) bool { return h.vertices[i].km > toKm }) - 1
	highest := math.Inf(-1)
	for i := last; i >= first; i = min(max(h.vertices[i].levelFrom, first), i-1) {
		if heightM := h.vertices[i].groundM - slope*h.vertices[i].km; heightM > highest {
			highest = heightM
		}
	}
	return highest
}
