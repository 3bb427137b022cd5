package placewords

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/places"
)

// Position is a point as a user gave it.
type Position struct {
	At    orb.Point
	Place model.Opt[places.Place] // if it was given by name
}

var twoLetters = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL\pL`) })

// IsName reports whether a text is meant as a name. Coordinates have only single letters, for the hemispheres.
func IsName(text string) bool {
	_, err := geo.Parse(text)
	return err != nil && twoLetters().MatchString(text)
}

// Parse reads coordinates, or the name of a place. It refuses a name that may as well mean another place.
func Parse(ctx context.Context, finder *places.Finder, text string, focus model.Opt[orb.Point]) (Position, error) {
	if !IsName(text) {
		at, err := geo.Parse(text)
		return Position{At: at}, err
	}
	const mostListed = 4
	found, err := finder.Search(ctx, places.Query{Text: text, Focus: focus, Most: mostListed})
	meant := places.Meant(found)
	switch {
	case err != nil:
		return Position{}, err
	case len(found) == 0:
		return Position{}, NotFound(text)
	case len(meant) == 0:
		return Position{}, i18n.Errorf("no place is called %q; did you mean %s?", text, Full(found[0].Place))
	case len(meant) == 1:
		return Position{At: meant[0].At, Place: model.Some(meant[0])}, nil
	}
	rivals := make([]string, len(meant))
	for i, place := range meant {
		rivals[i] = Full(place) + " (" + geo.Format(place.At) + ")"
	}
	return Position{}, i18n.Errorf("%q may mean %s. Add the region after a comma, or give coordinates",
		text, strings.Join(rivals, "; "))
}

// NotFound says that no place has a name, and what to do about it.
func NotFound(text string) error {
	return i18n.Errorf("no place is called %q. Villages and peaks come with the area's map; or give coordinates, such as 59.94, 30.32", text)
}

// Taken says which place a name was taken for.
func Taken(place places.Place) string {
	return i18n.T("%s is at %s.", Full(place), geo.Format(place.At))
}

// NodeName is the name for a new node at a place: the place's own, unless a node has that already.
func NodeName(scene *model.Scene, place places.Place) string {
	name := Name(place)
	if slices.ContainsFunc(scene.Nodes, func(n *model.Node) bool { return strings.EqualFold(n.Name, name) }) {
		return scene.FreeName(name)
	}
	return name
}
