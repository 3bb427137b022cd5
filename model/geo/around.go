package geo

import (
	"math"

	"github.com/paulmach/orb"
)

// Ring is points evenly spaced on a circle, the first due north.
func Ring(centre orb.Point, radiusM float64, count int) []orb.Point {
	points := make([]orb.Point, count)
	for i := range points {
		points[i] = Destination(centre, 360*float64(i)/float64(count), radiusM)
	}
	return points
}

// Beside moves a point to the turn of the globe that another is on, so that their longitudes can be compared.
func Beside(other, p orb.Point) orb.Point {
	return At(p.Lat(), p.Lon()+360*math.Round((other.Lon()-p.Lon())/360))
}

// Snap rounds a point as positions are printed, to about a metre, so that typing it in gives the very same place.
func Snap(p orb.Point) orb.Point {
	return At(math.Round(p.Lat()*1e5)/1e5, math.Round(WrapLon(p.Lon())*1e5)/1e5)
}
