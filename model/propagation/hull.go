package propagation

// A sweep must find each receiver's horizon without looking at every point behind it. Imagine a string
// drawn tight over the profile: whatever lies under the string can be no horizon, for this receiver or
// for any further one. So only the string's corners, the upper convex hull, are kept. A new point
// removes the corners that it overtops, which costs a constant time on average. The slopes of the sides
// fall steadily, so a search can walk towards its corner from any other. It starts from the one that it
// found for the last receiver, which is seldom more than a step away.

// vertex is a corner of a hull. Heights are taken from the plane of sea level at the transmitter, so the
// earth's curve is in them and rays are straight.
type vertex struct {
	km, heightM  float64
	runKm, riseM float64 // of the side that ends here
}

// covers reports whether the side that ends at the vertex, if extended, passes above a point.
func (v *vertex) covers(km, heightM float64) bool {
	return (heightM-v.heightM)*v.runKm < v.riseM*(km-v.km)
}

// hull is a string drawn tight over the profile so far. Every horizon is one of its corners.
type hull struct {
	curve            float64
	vertices         []vertex
	points           int // that it has been drawn over
	horizon, highest int // the corners that were last found
}

// start ties the string so far below the transmitter that this first corner never counts. Its side is upright,
// and so covers every point.
func (h *hull) start(curve float64) {
	const depthM = -1e6
	*h = hull{curve: curve, vertices: append(h.vertices[:0], vertex{heightM: depthM, riseM: 1})}
}

// extend draws the string on to a further point.
func (h *hull) extend(km, groundM float64) {
	heightM, top := groundM-h.curve*km*km, len(h.vertices)-1
	for !h.vertices[top].covers(km, heightM) {
		top--
	}
	from := &h.vertices[top]
	h.vertices = h.vertices[:top+1]
	h.vertices = append(h.vertices, vertex{km: km, heightM: heightM, runKm: km - from.km, riseM: heightM - from.heightM})
	h.points++
}

// rxHorizon is the corner at which the string would turn towards an antenna further on.
func (h *hull) rxHorizon(km, antennaM float64) horizon {
	antennaM -= h.curve * km * km
	vertices, i := h.vertices, min(h.horizon, len(h.vertices)-1)
	for i+1 < len(vertices) && vertices[i+1].covers(km, antennaM) {
		i++
	}
	for !vertices[i].covers(km, antennaM) {
		i--
	}
	h.horizon = i
	v := &vertices[i]
	return horizon{slope: (v.heightM-antennaM)/(km-v.km) - 2*h.curve*km, km: km - v.km}
}

// highestM is the height, at the transmitter, of the line with this slope that rests on the hull.
func (h *hull) highestM(slope float64) float64 {
	vertices, i := h.vertices, min(h.highest, len(h.vertices)-1)
	for i+1 < len(vertices) && vertices[i+1].riseM > slope*vertices[i+1].runKm {
		i++
	}
	for vertices[i].riseM <= slope*vertices[i].runKm {
		i--
	}
	h.highest = i
	return vertices[i].heightM - slope*vertices[i].km
}
