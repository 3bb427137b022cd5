// Package area finds, measures and edits a scene's areas and routes, and tells what lies inside them.
package area

import (
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
)

// IsPolygon tells an outline from a single site or a route.
func IsPolygon(a model.Area) bool { return len(a.Outline) >= 3 && a.Purpose != model.Route }

// Km2 is the size of an area. That of a single site or a route is zero.
func Km2(a model.Area) float64 {
	if !IsPolygon(a) {
		return 0
	}
	return NewPolygon(a.Outline).Km2()
}

// Contains reports whether a point lies inside an area's outline.
func Contains(a model.Area, at orb.Point) bool {
	return IsPolygon(a) && NewPolygon(a.Outline).Contains(at)
}

// Label is what people call the scene's area with this index.
func Label(scene *model.Scene, index int) string {
	if name := scene.Areas[index].Name; name != "" {
		return name
	}
	return numbered(scene.Areas[index].Purpose, index+1)
}

func numbered(purpose model.AreaPurpose, number int) string {
	if purpose == model.Route {
		return i18n.T("Route %d", number)
	}
	return i18n.T("Area %d", number)
}

// Find returns the index of the one area with this name or, counting from 1, this number.
func Find(scene *model.Scene, name string) (int, error) {
	var found []int
	for i := range scene.Areas {
		if strings.EqualFold(Label(scene, i), name) {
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
	return 0, i18n.Errorf("the scene has no area or route %q", name)
}

// Key is a text by which Find gives this very area: its name or, if others share that, its number.
func Key(scene *model.Scene, index int) string {
	name := Label(scene, index)
	if found, err := Find(scene, name); err == nil && found == index {
		return name
	}
	return strconv.Itoa(index + 1)
}

// All returns the scene's areas with a purpose.
func All(scene *model.Scene, purpose model.AreaPurpose) []model.Area {
	return slices.DeleteFunc(slices.Clone(scene.Areas), func(a model.Area) bool { return a.Purpose != purpose })
}

// Anticlockwise returns a polygon's outline in that direction, from the same first corner. Any other outline stays.
func Anticlockwise(a model.Area) []orb.Point {
	if !IsPolygon(a) || NewPolygon(a.Outline).ring.Orientation() != orb.CW {
		return a.Outline
	}
	outline := slices.Clone(a.Outline)
	slices.Reverse(outline[1:])
	return outline
}

const longestName = 100

// Put returns the scene with the area at an index replaced or, just past the last, added.
// An area without a name is given one.
func Put(scene *model.Scene, index int, a model.Area) (*model.Scene, error) {
	const smallestKm2 = 1e-6
	a.Name = strings.TrimSpace(a.Name)
	switch {
	case len([]rune(a.Name)) > longestName:
		return nil, i18n.Errorf("an area's name has at most %d characters", longestName)
	case a.Purpose == model.Route:
		if err := CheckRoute(a); err != nil {
			return nil, err
		}
	case !IsPolygon(a) && (len(a.Outline) != 1 || a.Purpose == model.CoverArea):
		return nil, i18n.Errorf("an area needs at least three corners; only a permitted or no-go site may be one point")
	case IsPolygon(a) && Km2(a) < smallestKm2:
		return nil, i18n.Errorf("these corners enclose no ground; give them in order around the area")
	}
	if a.Name == "" {
		a.Name = unusedName(scene, a.Purpose)
	}
	return scene.With(func(s *model.Scene) {
		s.Areas = slices.Replace(slices.Clone(s.Areas), index, min(index+1, len(s.Areas)), a)
	}), nil
}

func unusedName(scene *model.Scene, purpose model.AreaPurpose) string {
	used := map[string]bool{}
	for i := range scene.Areas {
		used[strings.ToLower(Label(scene, i))] = true
	}
	for number := 1; ; number++ {
		if name := numbered(purpose, number); !used[strings.ToLower(name)] {
			return name
		}
	}
}

// Remove returns the scene without the areas at these indexes.
func Remove(scene *model.Scene, indexes ...int) *model.Scene {
	return scene.With(func(s *model.Scene) {
		s.Areas = nil
		for i, a := range scene.Areas {
			if !slices.Contains(indexes, i) {
				s.Areas = append(s.Areas, a)
			}
		}
	})
}
