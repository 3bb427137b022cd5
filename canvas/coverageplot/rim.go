package coverageplot

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
)

// A thousand circles take millions of tests of whether a point lies in one. So points are vectors from the
// earth's centre, and a test is one scalar product.

type arc = []orb.Point

// rim returns the parts of the sites' circles that lie inside no other's.
func rim(m *coverage.Map) (arcs []arc) {
	const stepDeg, inward = 3, 0.995
	radiusM := m.Request.RadiusM
	inner := discs{leastCos: math.Cos(inward * radiusM / geo.EarthRadiusM)}
	for _, site := range m.Sites {
		inner.centres = append(inner.centres, vectorOf(site.At))
	}
	var sines, cosines [360/stepDeg + 1]float64
	for i := range sines {
		sines[i], cosines[i] = math.Sincos(float64(i) * stepDeg * radian)
	}
	for i, site := range m.Sites {
		middle := inner.centres[i].times(math.Cos(radiusM / geo.EarthRadiusM))
		north := vectorOf(geo.Destination(site.At, 0, radiusM)).plus(middle.times(-1))
		east := vectorOf(geo.Destination(site.At, 90, radiusM)).plus(middle.times(-1))
		var points arc
		for step := range sines {
			if !inner.hold(middle.plus(north.times(cosines[step])).plus(east.times(sines[step]))) {
				points = append(points, geo.Destination(site.At, float64(step)*stepDeg, radiusM))
			} else if len(points) > 0 {
				arcs, points = append(arcs, points), nil
			}
		}
		arcs = append(arcs, points)
	}
	return slices.DeleteFunc(arcs, func(points arc) bool { return len(points) < 2 })
}

// discs all have one radius.
type discs struct {
	centres  []vector
	leastCos float64 // of the angle between a centre and a point inside
	latest   int     // that held a point, and most often holds the next
}

func (d *discs) hold(point vector) bool {
	if d.centres[d.latest].dot(point) > d.leastCos {
		return true
	}
	for i, centre := range d.centres {
		if centre.dot(point) > d.leastCos {
			d.latest = i
			return true
		}
	}
	return false
}

const radian = math.Pi / 180

// vector is in earth radii.
type vector struct{ x, y, z float64 }

func vectorOf(p orb.Point) vector {
	sinLat, cosLat := math.Sincos(p.Lat() * radian)
	sinLon, cosLon := math.Sincos(p.Lon() * radian)
	return vector{x: cosLat * cosLon, y: cosLat * sinLon, z: sinLat}
}

func (v vector) plus(w vector) vector { return vector{x: v.x + w.x, y: v.y + w.y, z: v.z + w.z} }

func (v vector) times(k float64) vector { return vector{x: k * v.x, y: k * v.y, z: k * v.z} }

func (v vector) dot(w vector) float64 { return v.x*w.x + v.y*w.y + v.z*w.z }
