package crs

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

const radian = math.Pi / 180

type ellipsoid struct{ axisM, flattening float64 }

var wgs84 = ellipsoid{axisM: geo.WGS84AxisM, flattening: geo.WGS84Flattening}

func (e ellipsoid) eccentricity2() float64 { return e.flattening * (2 - e.flattening) }

// toSpace returns the earth-centred coordinates of a point on the surface.
func (e ellipsoid) toSpace(p orb.Point) [3]float64 {
	sinLat, cosLat := math.Sincos(p.Lat() * radian)
	sinLon, cosLon := math.Sincos(p.Lon() * radian)
	normalM := e.axisM / math.Sqrt(1-e.eccentricity2()*sinLat*sinLat)
	return [3]float64{normalM * cosLat * cosLon, normalM * cosLat * sinLon, normalM * (1 - e.eccentricity2()) * sinLat}
}

// toSurface is the inverse, by Bowring's formula, on the same turn of the globe as a longitude.
func (e ellipsoid) toSurface(v [3]float64, nearLonDeg float64) orb.Point {
	e2, minorM, fromAxisM := e.eccentricity2(), e.axisM*(1-e.flattening), math.Hypot(v[0], v[1])
	sin, cos := math.Sincos(math.Atan2(v[2]*e.axisM, fromAxisM*minorM))
	lat := math.Atan2(v[2]+e2/(1-e2)*minorM*sin*sin*sin, fromAxisM-e2*e.axisM*cos*cos*cos)
	return orb.Point{nearLonDeg + math.Remainder(math.Atan2(v[1], v[0])/radian-nearLonDeg, 360), lat / radian}
}

// helmert takes a datum to WGS 84, in the position vector convention (EPSG method 9606).
type helmert struct {
	translationM, rotationArcsec [3]float64
	scalePPM                     float64
}

// undo goes from WGS 84 to the datum. The rotations are so small that negating them reverses them.
func (h helmert) undo(v [3]float64) [3]float64 {
	var r [3]float64
	for i := range v {
		v[i] = (v[i] - h.translationM[i]) / (1 + h.scalePPM/1e6)
		r[i] = h.rotationArcsec[i] / 3600 * radian
	}
	return [3]float64{v[0] + r[2]*v[1] - r[1]*v[2], v[1] - r[2]*v[0] + r[0]*v[2], v[2] + r[1]*v[0] - r[0]*v[1]}
}
