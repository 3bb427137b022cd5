package area

import (
	"cmp"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
)

// Set is any number of polygons, such as a land registry's parcels, that can quickly be asked which holds a point.
//
// It is a tree of boxes. Each branch halves its polygons across the longer side of the box around them, so a
// point is tested against a few dozen boxes and hardly any outlines.
type Set struct {
	Polygons []Polygon
	root     *branch
}

type branch struct {
	box       orb.Bound
	low, high *branch // nil in a leaf
	members   []int   // of a leaf, as indexes of Polygons
}

// NewSet indexes some polygons.
func NewSet(polygons []Polygon) *Set {
	s := &Set{Polygons: polygons}
	members := make([]int, len(polygons))
	for i := range members {
		members[i] = i
	}
	if len(members) > 0 {
		s.root = s.grow(members)
	}
	return s
}

func (s *Set) grow(members []int) *branch {
	const leafSize = 16
	b := &branch{box: s.Polygons[members[0]].Box}
	for _, i := range members {
		b.box = b.box.Union(s.Polygons[i].Box)
	}
	if len(members) <= leafSize {
		b.members = members
		return b
	}
	axis := 0
	if b.box.Top()-b.box.Bottom() > b.box.Right()-b.box.Left() {
		axis = 1
	}
	slices.SortFunc(members, func(i, k int) int { return cmp.Compare(s.Polygons[i].Box.Min[axis], s.Polygons[k].Box.Min[axis]) })
	b.low = s.grow(members[:len(members)/2])
	b.high = s.grow(members[len(members)/2:])
	return b
}

// Find returns the index of a polygon that holds a point.
func (s *Set) Find(at orb.Point) (index int, found bool) { return s.find(s.root, at) }

// Contains reports whether any polygon holds a point.
func (s *Set) Contains(at orb.Point) bool {
	_, found := s.Find(at)
	return found
}

func (s *Set) find(b *branch, at orb.Point) (index int, found bool) {
	if b == nil || !b.box.Contains(geo.Beside(b.box.Center(), at)) {
		return 0, false
	}
	for _, i := range b.members {
		if s.Polygons[i].Contains(at) {
			return i, true
		}
	}
	index, found = s.find(b.low, at)
	if found {
		return index, true
	}
	return s.find(b.high, at)
}

// noGoPointM is how far a site keeps from a no-go area that is a single point.
const noGoPointM = 50

// NoGo is the ground of a scene on which nothing may stand.
type NoGo struct {
	*Set
	areas []int // the index in the scene of each polygon
}

// NewNoGo indexes a scene's no-go areas.
func NewNoGo(scene *model.Scene) NoGo {
	var polygons []Polygon
	var areas []int
	for i, a := range scene.Areas {
		if a.Purpose != model.NoGoArea || len(a.Outline) == 0 {
			continue
		}
		outline := a.Outline
		if !IsPolygon(a) {
			outline = geo.Ring(outline[0], noGoPointM, 16)
		}
		polygons = append(polygons, NewPolygon(outline))
		areas = append(areas, i)
	}
	return NoGo{Set: NewSet(polygons), areas: areas}
}

// At returns the index in the scene of a no-go area that holds a point.
func (n NoGo) At(at orb.Point) (index int, found bool) {
	index, found = n.Find(at)
	if !found {
		return 0, false
	}
	return n.areas[index], true
}
