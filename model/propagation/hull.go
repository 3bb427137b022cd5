package propagation

import (
	"math"
	"math/bits"
)

// vertex is a corner of a hull. Heights are taken from the transmitter's horizontal plane, so the
// earth's curve is in them and rays are straight.
type vertex struct {
	km, heightM float64
	slope       float64 // of the side that ends here
}

// covers reports whether the side that ends at the vertex, if extended, passes above a point.
func (v *vertex) covers(km, heightM float64) bool { return heightM < v.heightM+v.slope*(km-v.km) }

// hull is the string drawn tight from the transmitting antenna over the profile so far. Every
// horizon, from either end, is one of its corners.
type hull struct {
	curve    float64
	vertices []vertex
}

func (h *hull) start(antennaM, curve float64) {
	h.curve, h.vertices = curve, append(h.vertices[:0], vertex{0, antennaM, math.Inf(1)})
}

// extend draws the string on to a further point.
func (h *hull) extend(km, heightM float64) {
	heightM -= h.curve * km * km
	top := len(h.vertices) - 1
	for !h.vertices[top].covers(km, heightM) {
		top--
	}
	from := h.vertices[top]
	h.vertices = append(h.vertices[:top+1], vertex{km, heightM, (heightM - from.heightM) / (km - from.km)})
}

// txHorizon is the first corner.
func (h *hull) txHorizon() horizon {
	if len(h.vertices) < 2 {
		return noHorizon
	}
	return horizon{h.vertices[1].slope, h.vertices[1].km}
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
	v := h.vertices[low]
	return horizon{(v.heightM-antennaM)/(km-v.km) - 2*h.curve*km, km - v.km}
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

// highestVertexM is highestM for the ground under those corners that lie within a span of distances.
func highestVertexM(vertices []vertex, curve, fromKm, toKm, slope float64) float64 {
	highest := math.Inf(-1)
	for _, v := range vertices {
		if heightM := v.heightM + (curve*v.km-slope)*v.km; heightM > highest && v.km >= fromKm && v.km <= toKm {
			highest = heightM
		}
	}
	return highest
}

// skyline finds the worst edge below a ray without visiting every point. That edge need not be on a
// hull, so the points' slopes from the transmitter are kept in a Fenwick tree of maxima: entry i
// covers the points that follow i with its lowest bit cleared, up to i itself.
type skyline []struct{ slope, steepest float64 }

// extend adds the next point. Entry 0 stands for the transmitter.
func (s *skyline) extend(slope float64) {
	i, steepest := len(*s), slope
	for level := range bits.TrailingZeros(uint(i)) {
		if below := (*s)[i-1<<level].steepest; below > steepest {
			steepest = below
		}
	}
	*s = append(*s, struct{ slope, steepest float64 }{slope, steepest})
}

// worstEdge improves on a known edge. It passes over each run of points that would do no worse if
// its steepest point stood at its start, where the Fresnel zone subtends the widest angle.
func (s skyline) worstEdge(r ray, stepKm float64, worst edge) edge {
	raySlope := r.slope()
	beats := func(slope, km float64) bool { return -(raySlope-slope)*(raySlope-slope)*km > worst.rank*(r.km-km) }
	for i := len(s) - 1; i > 0; i-- {
		if first := i&(i-1) + 1; !beats(s[i].steepest, float64(first)*stepKm) {
			i = first
		} else if km := float64(i) * stepKm; beats(s[i].slope, km) {
			worst = r.edgeAt(km, (s[i].slope-raySlope)*km)
		}
	}
	return worst
}
