package area

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/simplify"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Limits on a route. The longest marked trails are a little shorter.
const (
	MaxRouteM      = 5_000_000
	MaxRoutePoints = 20_000
)

// LengthM is the length of a route on the map. That of any other area is zero.
func LengthM(a model.Area) (lengthM float64) {
	for i := 1; i < len(a.Outline) && a.Purpose == model.Route; i++ {
		lengthM += geo.DistanceM(a.Outline[i-1], a.Outline[i])
	}
	return lengthM
}

// CheckRoute says what is wrong with a route, if anything is.
func CheckRoute(a model.Area) error {
	switch lengthM := LengthM(a); {
	case lengthM < 1:
		return i18n.Errorf("a route needs at least two different points")
	case lengthM > MaxRouteM:
		return i18n.Errorf("a route may be at most %s long, and this one is %s", i18n.Distance(MaxRouteM), i18n.Distance(lengthM))
	case len(a.Outline) > MaxRoutePoints:
		return i18n.Errorf("a route has at most %d points, and this one needs more; cut it into parts", MaxRoutePoints)
	}
	return nil
}

// Simplify drops the points of a recorded track that say nothing about its course. It strays no further from the
// track than a GPS receiver does, unless that leaves too many points; it returns how far it may have strayed.
func Simplify(track []orb.Point) (route []orb.Point, withinM float64) {
	const finestM, coarsestM = 3, 48
	route, withinM = simplifyWithin(track, finestM), finestM
	for len(route) > MaxRoutePoints && withinM < coarsestM {
		// This pass may stray as far again as all those before it.
		route, withinM = simplifyWithin(route, withinM), 2*withinM
	}
	return route, withinM
}

// simplifyWithin is Douglas and Peucker's method, a piece at a time, because its worst case is quadratic.
func simplifyWithin(track []orb.Point, withinM float64) []orb.Point {
	const piecePoints = 256
	kept := []orb.Point{track[0]}
	flat := make(orb.LineString, 0, piecePoints+1)
	for from := 0; from < len(track)-1; from += piecePoints {
		piece := track[from:min(from+piecePoints+1, len(track))]
		inMetres := func(p orb.Point) orb.Point {
			eastDeg := geo.WrapLon(p.Lon()-piece[0].Lon()) * math.Cos(piece[0].Lat()*math.Pi/180)
			return orb.Point{eastDeg * geo.MetresPerDegree, (p.Lat() - piece[0].Lat()) * geo.MetresPerDegree}
		}
		flat = flat[:0]
		for _, p := range piece {
			flat = append(flat, inMetres(p))
		}
		next := 1
		for _, corner := range simplify.DouglasPeucker(withinM).LineString(flat)[1:] {
			for inMetres(piece[next]) != corner {
				next++
			}
			kept = append(kept, piece[next])
			next++
		}
	}
	return slices.Compact(kept)
}

// Pace returns evenly spaced points of a route, both of its ends among them, that are at most a step apart.
func Pace(route model.Area, stepM float64) []orb.Point {
	line, lengthM := route.Outline, LengthM(route)
	steps := int(math.Ceil(lengthM / stepM))
	points, passedM := []orb.Point{line[0]}, 0.0
	for i := 1; i < len(line); i++ {
		sideM := geo.DistanceM(line[i-1], line[i])
		for len(points) < steps {
			intoM := lengthM*float64(len(points))/float64(steps) - passedM
			if intoM >= sideM {
				break
			}
			points = append(points, geo.Between(line[i-1], line[i], intoM/sideM))
		}
		passedM += sideM
	}
	return append(points, line[len(line)-1])
}
