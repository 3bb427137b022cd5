package siting

import (
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/plan"
)

// polygon is an area's outline, with longitudes that run on across the antimeridian.
type polygon struct {
	ring orb.Ring
	box  orb.Bound
}

func newPolygon(outline []orb.Point) polygon {
	ring := make(orb.Ring, 0, len(outline)+1)
	for _, p := range outline {
		ring = append(ring, beside(outline[0], p))
	}
	ring = append(ring, ring[0])
	return polygon{ring, ring.Bound()}
}

// beside moves a point to the turn of the globe that another is on.
func beside(other, p orb.Point) orb.Point {
	return geo.At(p.Lat(), p.Lon()+360*math.Round((other.Lon()-p.Lon())/360))
}

func (p polygon) contains(at orb.Point) bool {
	at = beside(p.box.Center(), at)
	return p.box.Contains(at) && planar.RingContains(p.ring, at)
}

func (p polygon) areaKm2() float64 {
	const kmPerDegree = geo.MetresPerDegree / 1000
	return math.Abs(planar.Area(p.ring)) * kmPerDegree * kmPerDegree * math.Cos(p.box.Center().Lat()*math.Pi/180)
}

// paint sets the cells whose centres lie inside. It goes row by row, so that an imported boundary
// with thousands of corners costs little more than a square. It returns how many it set.
func (p polygon) paint(g coverage.Grid, cells []bool, value bool) (count int) {
	shiftDeg := beside(g.Bound().Center(), p.box.Center()).Lon() - p.box.Center().Lon()
	top, bottom := int(math.Ceil(-p.box.Top()/g.StepLatDeg)), int(math.Floor(-p.box.Bottom()/g.StepLatDeg))
	var crossings []float64
	for y := max(top, g.Rect.Min.Y); y <= min(bottom, g.Rect.Max.Y-1); y++ {
		lat := g.Centre(image.Pt(0, y)).Lat()
		crossings = crossings[:0]
		for i, b := range p.ring[1:] {
			if a := p.ring[i]; (a.Lat() > lat) != (b.Lat() > lat) {
				lon := a.Lon() + (b.Lon()-a.Lon())*(lat-a.Lat())/(b.Lat()-a.Lat())
				crossings = append(crossings, (lon+shiftDeg)/g.StepLonDeg)
			}
		}
		slices.Sort(crossings)
		for span := range slices.Chunk(crossings, 2) {
			for x := max(int(math.Ceil(span[0])), g.Rect.Min.X); x < g.Rect.Max.X && float64(x) < span[1]; x++ {
				cells[g.Index(image.Pt(x, y))] = value
				count++
			}
		}
	}
	return count
}

// isPolygon tells an outline from a single site.
func isPolygon(a model.Area) bool { return len(a.Outline) >= 3 }

// AreaKm2 is the size of an area. That of a single site is zero.
func AreaKm2(a model.Area) float64 {
	if !isPolygon(a) {
		return 0
	}
	return newPolygon(a.Outline).areaKm2()
}

// AreaContains reports whether a point lies inside an area's outline.
func AreaContains(a model.Area, at orb.Point) bool {
	return isPolygon(a) && newPolygon(a.Outline).contains(at)
}

// AreaLabel is what people call the scene's area with this index.
func AreaLabel(scene *model.Scene, index int) string {
	if name := scene.Areas[index].Name; name != "" {
		return name
	}
	return i18n.T("Area %d", index+1)
}

// AreaTable lists the scene's areas.
func AreaTable(scene *model.Scene) plan.Table {
	t := plan.Table{Header: []string{"#", i18n.T("Name"), i18n.T("Purpose"), i18n.T("Size")}}
	for i, a := range scene.Areas {
		size := i18n.Area(AreaKm2(a))
		if !isPolygon(a) {
			size = i18n.T("one point")
		}
		t.Rows = append(t.Rows, []string{strconv.Itoa(i + 1), AreaLabel(scene, i), a.Purpose.Label().String(), size})
	}
	return t
}

// FindArea returns the index of the one area with this name or, counting from 1, this number.
func FindArea(scene *model.Scene, name string) (int, error) {
	var found []int
	for i := range scene.Areas {
		if strings.EqualFold(AreaLabel(scene, i), name) {
			found = append(found, i)
		}
	}
	number, _ := strconv.Atoi(name)
	switch {
	case len(found) == 1:
		return found[0], nil
	case number >= 1 && number <= len(scene.Areas):
		return number - 1, nil
	case len(found) > 1:
		return 0, i18n.Errorf("several areas are called %q; give the number of one", name)
	}
	return 0, i18n.Errorf("the scene has no area %q", name)
}

const maxAreaName = 100

// PutArea returns the scene with the area at an index replaced or, just past the last, added.
// An area without a name is given one.
func PutArea(scene *model.Scene, index int, a model.Area) (*model.Scene, error) {
	switch a.Name = strings.TrimSpace(a.Name); {
	case len([]rune(a.Name)) > maxAreaName:
		return nil, i18n.Errorf("an area's name has at most %d characters", maxAreaName)
	case !isPolygon(a) && (len(a.Outline) != 1 || a.Purpose == model.CoverArea):
		return nil, i18n.Errorf("an area needs at least three corners; only a permitted or no-go site may be one point")
	case isPolygon(a) && AreaKm2(a) < 1e-6:
		return nil, i18n.Errorf("these corners enclose no ground; give them in order around the area")
	}
	for number := 1; a.Name == ""; number++ {
		name := i18n.T("Area %d", number)
		if _, err := FindArea(scene, name); err != nil {
			a.Name = name
		}
	}
	return scene.With(func(s *model.Scene) {
		s.Areas = slices.Replace(slices.Clone(s.Areas), index, min(index+1, len(s.Areas)), a)
	}), nil
}

// RemoveAreas returns the scene without the areas at these indexes.
func RemoveAreas(scene *model.Scene, indexes ...int) *model.Scene {
	return scene.With(func(s *model.Scene) {
		s.Areas = nil
		for i, a := range scene.Areas {
			if !slices.Contains(indexes, i) {
				s.Areas = append(s.Areas, a)
			}
		}
	})
}
