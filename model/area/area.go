// Package area finds, measures and edits a scene's areas, and tells what lies inside them.
package area

import (
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/i18n"
)

// IsPolygon tells an outline from a single site.
func IsPolygon(a model.Area) bool { return len(a.Outline) >= 3 }

// Km2 is the size of an area. That of a single site is zero.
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
	return i18n.T("Area %d", index+1)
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
	return 0, i18n.Errorf("the scene has no area %q", name)
}

// Key is a text by which Find gives this very area: its name or, if others share that, its number.
func Key(scene *model.Scene, index int) string {
	name := Label(scene, index)
	if found, err := Find(scene, name); err == nil && found == index {
		return name
	}
	return strconv.Itoa(index + 1)
}

// ToCover is the codec of an area of the scene. It offers those that are to be covered.
var ToCover = model.Codec[model.Area]{
	Kind:    model.AreaKind,
	OfScene: true,
	Format:  func(a model.Area) string { return a.Name },
	Parse: func(scene *model.Scene, name string) (model.Area, error) {
		index, err := Find(scene, name)
		if err != nil {
			return model.Area{}, err
		}
		return scene.Areas[index], nil
	},
	Choices: func(scene *model.Scene) (choices []model.Choice) {
		const mostOffered = 100
		for i, a := range scene.Areas {
			if a.Purpose == model.CoverArea && len(choices) < mostOffered {
				choices = append(choices, model.Choice{Value: Key(scene, i), Label: Label(scene, i)})
			}
		}
		return choices
	},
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
	case !IsPolygon(a) && (len(a.Outline) != 1 || a.Purpose == model.CoverArea):
		return nil, i18n.Errorf("an area needs at least three corners; only a permitted or no-go site may be one point")
	case IsPolygon(a) && Km2(a) < smallestKm2:
		return nil, i18n.Errorf("these corners enclose no ground; give them in order around the area")
	case a.Name == "":
		a.Name = unusedName(scene)
	}
	return scene.With(func(s *model.Scene) {
		s.Areas = slices.Replace(slices.Clone(s.Areas), index, min(index+1, len(s.Areas)), a)
	}), nil
}

func unusedName(scene *model.Scene) string {
	used := map[string]bool{}
	for i := range scene.Areas {
		used[strings.ToLower(Label(scene, i))] = true
	}
	for number := 1; ; number++ {
		if name := i18n.T("Area %d", number); !used[strings.ToLower(name)] {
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
