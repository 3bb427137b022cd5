package places

import (
	"math"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"github.com/paulmach/orb/planar"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/vectormap"
)

// Whereabouts is what somebody needs to find a point.
type Whereabouts struct {
	// Landmark is the peak that the point is on, or else the nearest settlement within 50 km.
	Landmark              model.Opt[Place]
	DistanceM, BearingDeg float64 // from the landmark
	// Road is the nearest road or track within 2 km. Path is the nearest path, if it is at most half as far.
	Road, Path model.Opt[Way]
}

// Way is a line of the map, at some distance.
type Way struct {
	Class     vectormap.Class
	DistanceM float64
}

const (
	onPeakM      = 100
	hamletReachM = 6000
	wayReachM    = 2000
)

// Locate says where a point is. It reads the few tiles around it.
func (f *Finder) Locate(at orb.Point) Whereabouts {
	w, kept := f.sites.Get(at)
	if kept {
		return w
	}
	w.Landmark = f.landmark(at)
	if w.Landmark.Set {
		w.DistanceM, w.BearingDeg = geo.DistanceM(w.Landmark.Value.At, at), geo.BearingDeg(w.Landmark.Value.At, at)
	}
	w.Road, w.Path = f.ways(at)
	f.sites.Add(at, w)
	return w
}

func (f *Finder) landmark(at orb.Point) (landmark model.Opt[Place]) {
	leastM := math.Inf(1)
	if row, found := world().nearest(at); found {
		landmark = model.Some(world().place(row))
		leastM = geo.DistanceM(at, landmark.Value.At)
	}
	town := landmark
	for _, tile := range f.tilesAround(at, hamletReachM) {
		if tile.distanceM > max(leastM, onPeakM) {
			break
		}
		for _, p := range f.placesIn(tile.tileKey) {
			distanceM := geo.DistanceM(at, p.At)
			switch {
			case p.Class == vectormap.Peak && distanceM <= onPeakM:
				return model.Some(p)
			case p.Class < vectormap.Hamlet:
				continue
			case p.Class < vectormap.Village:
				distanceM *= 2 // fewer people know it
			}
			if town.Set && town.Value.sameAs(p) {
				town.Value.takeFromMap(p)
				p, distanceM = town.Value, min(distanceM, geo.DistanceM(at, town.Value.At))
				if landmark.Value.keys == p.keys {
					landmark.Value = p
				}
			}
			if distanceM < leastM {
				landmark, leastM = model.Some(p), distanceM
			}
		}
	}
	return landmark
}

var (
	roads = []vectormap.Class{
		vectormap.Track, vectormap.Service, vectormap.Street, vectormap.Secondary, vectormap.Primary, vectormap.Motorway,
	}
	paths = []vectormap.Class{vectormap.Path, vectormap.Footway}
)

func (f *Finder) ways(at orb.Point) (road, path model.Opt[Way]) {
	nearestRoad, nearestPath := Way{DistanceM: wayReachM}, Way{DistanceM: wayReachM}
	for _, near := range f.tilesAround(at, wayReachM) {
		if near.distanceM > nearestRoad.DistanceM {
			break
		}
		tile, _ := vectormap.Read(f.maps[near.source], near.id) // as in placesIn
		if tile != nil {
			nearestRoad.approach(tile, roads, at)
			nearestPath.approach(tile, paths, at)
		}
	}
	if nearestRoad.Class != 0 {
		road = model.Some(nearestRoad)
	}
	const strollM = 100 // from a road this near, nobody looks for a path
	if nearestPath.Class != 0 && nearestRoad.DistanceM > max(strollM, 2*nearestPath.DistanceM) {
		path = model.Some(nearestPath)
	}
	return road, path
}

// approach takes any line of these classes that is nearer to a point, and not in a tunnel.
func (w *Way) approach(tile *vectormap.Tile, classes []vectormap.Class, at orb.Point) {
	inTile := maptile.Fraction(at, tile.ID.Z)
	inTile = orb.Point{inTile.X() - float64(tile.ID.X), inTile.Y() - float64(tile.ID.Y)}
	sideM := math.Ldexp(360*geo.MetresPerDegree*math.Cos(at.Lat()*math.Pi/180), -int(tile.ID.Z))
	point := func(p vectormap.Point) orb.Point { return orb.Point{float64(p.X), float64(p.Y)} }
	for _, class := range classes {
		for _, feature := range tile.Of(class) {
			for _, line := range feature.Parts {
				for i := 1; i < len(line) && !feature.Tunnel; i++ {
					distanceM := sideM * planar.DistanceFromSegment(point(line[i-1]), point(line[i]), inTile)
					if distanceM < w.DistanceM {
						*w = Way{Class: class, DistanceM: distanceM}
					}
				}
			}
		}
	}
}
