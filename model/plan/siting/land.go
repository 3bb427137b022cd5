package siting

import (
	"cmp"
	"maps"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/terrain"
)

// Land says where a site may stand: on known, dry ground, outside every no-go area and, if the scene
// has any permitted sites, on one of them.
type Land struct {
	NoGo area.NoGo

	ground    *terrain.Map
	permitted *area.Set
	points    map[orb.Point]bool // permitted sites that are single points
}

// NewLand reads the scene's areas, unless a site may stand anywhere.
func NewLand(scene *model.Scene, ground *terrain.Map, anywhere bool) *Land {
	if anywhere {
		scene = scene.With(func(s *model.Scene) { s.Areas = nil })
	}
	l := &Land{NoGo: area.NewNoGo(scene), ground: ground, points: map[orb.Point]bool{}}
	var permitted []area.Polygon
	for _, a := range scene.Areas {
		switch {
		case a.Purpose != model.PermittedArea || len(a.Outline) == 0:
		case area.IsPolygon(a):
			permitted = append(permitted, area.NewPolygon(a.Outline))
		default:
			l.points[a.Outline[0]] = true
		}
	}
	l.permitted = area.NewSet(permitted)
	return l
}

// Limit says which of the scene's areas bound a search.
type Limit uint8

// The limits.
const (
	Unlimited Limit = iota
	NoGoLeftOut
	PermittedOnly
)

// Limit says which areas bound the land.
func (l *Land) Limit() Limit {
	switch {
	case len(l.permitted.Polygons)+len(l.points) > 0:
		return PermittedOnly
	case len(l.NoGo.Polygons) > 0:
		return NoGoLeftOut
	}
	return Unlimited
}

// Allows reports whether a site may stand at a point. A permitted point may be in water, as a lighthouse is.
func (l *Land) Allows(p orb.Point) bool {
	heightM, known := l.ground.HeightM(p)
	switch {
	case !known || l.NoGo.Contains(p):
		return false
	case l.points[p]:
		return true
	case l.Limit() == PermittedOnly && !l.permitted.Contains(p):
		return false
	}
	return !terrain.IsSea(heightM) && !l.wet(p)
}

// wet reports whether a point may be in a lake or a river. A cell of land cover is known only at its centre, and the
// shore lies somewhere between centres, so all four around the point must be dry.
func (l *Land) wet(p orb.Point) bool {
	const halfCellDeg = 0.5 / terrain.CoverCellsPerDegree
	for _, northDeg := range []float64{-halfCellDeg, halfCellDeg} {
		for _, eastDeg := range []float64{-halfCellDeg, halfCellDeg} {
			if l.ground.Cover(geo.At(p.Lat()+northDeg, p.Lon()+eastDeg)) == terrain.Water {
				return true
			}
		}
	}
	return false
}

// Snap is geo.Snap, except that a permitted point stays as the user gave it.
func (l *Land) Snap(p orb.Point) orb.Point {
	if l.points[p] {
		return p
	}
	return geo.Snap(p)
}

// SmallSites lists the permitted sites in a box that a grid may miss: the single points, and the
// highest ground in each permitted area, which may be as small as a roof.
func (l *Land) SmallSites(box orb.Bound) []orb.Point {
	points := slices.Collect(maps.Keys(l.points))
	for _, polygon := range l.permitted.Polygons {
		points = append(points, l.Highest(probes(polygon), 1)...)
	}
	slices.SortFunc(points, func(p, q orb.Point) int { return slices.Compare(p[:], q[:]) })
	return slices.DeleteFunc(points, func(p orb.Point) bool { return !geo.Contains(box, p) })
}

// probes returns a few points spread over a polygon.
func probes(polygon area.Polygon) (points []orb.Point) {
	const side = 7
	box := polygon.Box
	for i := range side * side {
		across, up := (float64(i%side)+0.5)/side, (float64(i/side)+0.5)/side
		p := geo.Snap(geo.At(box.Bottom()+up*(box.Top()-box.Bottom()), box.Left()+across*(box.Right()-box.Left())))
		if polygon.Contains(p) {
			points = append(points, p)
		}
	}
	return points
}

// Highest returns up to a number of the points that are on known ground, the highest first.
func (l *Land) Highest(points []orb.Point, count int) (highest []orb.Point) {
	heightsM := map[orb.Point]float64{}
	for _, p := range points {
		if heightM, known := l.ground.HeightM(p); known {
			heightsM[p] = heightM
			highest = append(highest, p)
		}
	}
	slices.SortStableFunc(highest, func(p, q orb.Point) int { return cmp.Compare(heightsM[q], heightsM[p]) })
	return First(count, highest)
}
