package workspace

import (
	"slices"

	"meshplan/model"
	"meshplan/model/places"
)

// Places returns what finds places for a scene. It keeps the names that it has read until the maps change.
func (w *Workspace) Places(scene *model.Scene) *places.Finder {
	maps, _ := w.Maps(scene) // whoever draws or calculates tells of a map that cannot be read
	finder := w.finder.Load()
	if finder == nil || !slices.Equal(finder.Maps(), maps) {
		finder = places.NewFinder(maps...)
		w.finder.Store(finder)
	}
	return finder
}
