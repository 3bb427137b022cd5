package geo

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
)

// Bound is the smallest box around points, of which there is at least one. A box that crosses the
// antimeridian keeps Min west of Max by letting Max's longitude exceed 180.
func Bound(points []orb.Point) orb.Bound {
	box := orb.MultiPoint(points).Bound()
	if box.Max.Lon()-box.Min.Lon() <= 180 {
		return box
	}
	lons := make([]float64, len(points))
	for i, p := range points {
		lons[i] = p.Lon()
	}
	slices.Sort(lons)
	// The box is everything but the widest empty stretch of longitude.
	for i := 1; i < len(lons); i++ {
		if west, east := lons[i], lons[i-1]+360; east-west < box.Max[0]-box.Min[0] {
			box.Min[0], box.Max[0] = west, east
		}
	}
	return box
}

// Pad widens a box by at least marginM on every side. Longitudes may pass ±180.
func Pad(box orb.Bound, marginM float64) orb.Bound {
	latDeg := marginM / MetresPerDegree
	south, north := max(box.Min.Lat()-latDeg, -90), min(box.Max.Lat()+latDeg, 90)
	lonDeg := min(latDeg/math.Cos(max(-south, north)*radian), 180)
	return orb.Bound{Min: At(south, box.Min.Lon()-lonDeg), Max: At(north, box.Max.Lon()+lonDeg)}
}

// Contains reports whether a box holds the point on any turn of the globe.
func Contains(box orb.Bound, p orb.Point) bool {
	return box.Contains(At(p.Lat(), box.Min.Lon()+Compass(p.Lon()-box.Min.Lon())))
}
