package geo

import (
	"math"

	"github.com/paulmach/orb"
)

// MercatorLatDeg is the latitude at which the Web Mercator square ends.
const MercatorLatDeg = 85.05112878

// Mercator projects a point onto the unit square of Web Mercator, counted from the north-west corner.
func Mercator(p orb.Point) (x, y float64) {
	sin := math.Sin(max(-MercatorLatDeg, min(p.Lat(), MercatorLatDeg)) * radian)
	return p.Lon()/360 + 0.5, 0.5 - math.Atanh(sin)/(2*math.Pi)
}
