package geo

import (
	"math"

	"github.com/paulmach/orb"
)

// MercatorLatDeg is the latitude at which the Web Mercator square ends.
const MercatorLatDeg = 85.05112878

// Mercator projects a point onto the unit square of Web Mercator, counted from the north-west corner.
func Mercator(p orb.Point) (x, y float64) {
	return p.Lon()/360 + 0.5, 0.5 - NorthingDeg(max(-MercatorLatDeg, min(p.Lat(), MercatorLatDeg)))/360
}

// NorthingDeg is how far north Web Mercator puts a latitude, scaled so that its square runs from
// −180 to 180 as longitude does. It goes on past the square's edge.
func NorthingDeg(lat float64) float64 {
	const nearPoleDeg = 89.9 // the pole itself is infinitely far
	return math.Atanh(math.Sin(max(-nearPoleDeg, min(lat, nearPoleDeg))*radian)) / radian
}

// NorthingLat is the inverse of NorthingDeg.
func NorthingLat(northingDeg float64) float64 {
	return math.Atan(math.Sinh(northingDeg*radian)) / radian
}
