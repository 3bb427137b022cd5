package terrain

import (
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// arc is a great circle between two points, prepared so that points on it are cheap to find.
// The vectors are on the unit sphere, turned so that from has longitude zero.
type arc struct {
	from, to   orb.Point
	start, end [3]float64
	lengthM    float64
}

func newArc(a, b orb.Point) arc {
	a, b = wrap(a), wrap(b)
	sinA, cosA := math.Sincos(a.Lat() * radian)
	sinB, cosB := math.Sincos(b.Lat() * radian)
	sinLon, cosLon := math.Sincos((b.Lon() - a.Lon()) * radian)
	return arc{
		from: a, to: b, start: [3]float64{cosA, 0, sinA}, end: [3]float64{cosB * cosLon, cosB * sinLon, sinB},
		lengthM: geo.DistanceM(a, b),
	}
}

// at returns the point a share of the way along.
func (a *arc) at(share float64) orb.Point {
	if share == 1 || a.lengthM == 0 {
		return a.to
	}
	ofStart, ofEnd := 1.0, 1.0
	if share != 0.5 {
		angle := a.lengthM / geo.EarthRadiusM
		ofStart, ofEnd = math.Sin((1-share)*angle), math.Sin(share*angle)
	}
	x, y, z := ofStart*a.start[0]+ofEnd*a.end[0], ofEnd*a.end[1], ofStart*a.start[2]+ofEnd*a.end[2]
	return wrap(geo.At(math.Atan2(z, math.Sqrt(x*x+y*y))/radian, a.from.Lon()+math.Atan2(y, x)/radian))
}

// stretchM is the length over which a parabola stays within a metre of the arc, and within about a
// degree of longitude.
func (a *arc) stretchM() float64 {
	const atEquatorM, shortestM = 128_000, 500
	return max(atEquatorM*min(a.start[0], math.Sqrt(1-a.end[2]*a.end[2])), shortestM)
}

// near is a quick test that is false only if the arc stays out of a box.
func (a *arc) near(box orb.Bound) bool {
	reachDeg := a.lengthM / 2 / geo.MetresPerDegree
	middle := (a.from.Lat() + a.to.Lat()) / 2
	if middle+reachDeg < box.Bottom() || middle-reachDeg > box.Top() {
		return false
	}
	west, east := min(a.from.Lon(), a.to.Lon()), max(a.from.Lon(), a.to.Lon())
	return east-west > 180 || (east >= box.Left() && west <= box.Right())
}
