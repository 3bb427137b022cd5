// Package geo measures on a spherical earth, and reads and writes coordinates.
//
// Points are orb points, longitude first. orb's own geo package uses the equatorial radius, which
// makes every distance 0.11 % longer than the mean radius of the ITU-R methods.
package geo

import (
	"math"

	"github.com/paulmach/orb"
)

// EarthRadiusM is the mean radius.
const EarthRadiusM = 6_371_000.0

// MetresPerDegree is the length of a degree of latitude.
const MetresPerDegree = EarthRadiusM * radian

const radian = math.Pi / 180

// At makes a point from latitude and longitude, in the order that people say them.
func At(lat, lon float64) orb.Point { return orb.Point{lon, lat} }

// WrapLon brings a longitude, or any signed angle, into −180 to 180.
func WrapLon(lon float64) float64 { return math.Remainder(lon, 360) }

// Compass brings an angle into 0 to 360.
func Compass(angleDeg float64) float64 { return math.Mod(math.Mod(angleDeg, 360)+360, 360) }

// DistanceM is the haversine distance.
func DistanceM(a, b orb.Point) float64 {
	sinLat, sinLon := math.Sin((b.Lat()-a.Lat())*radian/2), math.Sin((b.Lon()-a.Lon())*radian/2)
	h := sinLat*sinLat + math.Cos(a.Lat()*radian)*math.Cos(b.Lat()*radian)*sinLon*sinLon
	return 2 * EarthRadiusM * math.Asin(math.Sqrt(min(h, 1)))
}

// BearingDeg is the true bearing from a towards b, 0 to 360.
func BearingDeg(a, b orb.Point) float64 {
	sinA, cosA := math.Sincos(a.Lat() * radian)
	sinB, cosB := math.Sincos(b.Lat() * radian)
	sinLon, cosLon := math.Sincos((b.Lon() - a.Lon()) * radian)
	return Compass(math.Atan2(sinLon*cosB, cosA*sinB-sinA*cosB*cosLon) / radian)
}

// Destination is the point reached along a great circle.
func Destination(from orb.Point, bearingDeg, distanceM float64) orb.Point {
	sinLat, cosLat := math.Sincos(from.Lat() * radian)
	sinArc, cosArc := math.Sincos(distanceM / EarthRadiusM)
	sinBearing, cosBearing := math.Sincos(bearingDeg * radian)
	sinTo := max(-1, min(1, sinLat*cosArc+cosLat*sinArc*cosBearing))
	eastDeg := math.Atan2(sinBearing*sinArc*cosLat, cosArc-sinLat*sinTo) / radian
	return At(math.Asin(sinTo)/radian, WrapLon(from.Lon()+eastDeg))
}

// Offset is the point that lies so many metres east and north of an origin.
func Offset(origin orb.Point, eastM, northM float64) orb.Point {
	return Destination(origin, math.Atan2(eastM, northM)*180/math.Pi, math.Hypot(eastM, northM))
}

// Between is the point a share of the way from a to b along the great circle.
func Between(a, b orb.Point, share float64) orb.Point {
	return Destination(a, BearingDeg(a, b), share*DistanceM(a, b))
}

// Unplaced reports whether a reported position means "none": 0/0, or 0/0 after coarsening.
func Unplaced(p orb.Point) bool { return math.Abs(p.Lat()) < 0.25 && math.Abs(p.Lon()) < 0.25 }
