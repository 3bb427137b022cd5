package geo

import "math"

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
