package workspace

import (
	"meshplan/model"
	"meshplan/model/terrain"
	"meshplan/model/vectormap"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

// MapData returns the folder's terrain, maps and land cover, the same value each time.
func (w *Workspace) MapData() (*mapdata.Folder, error) {
	w.openData.Do(func() { w.data, w.dataErr = mapdata.Open(w.Dir) })
	return w.data, w.dataErr
}

// Elevation returns the folder's store of terrain.
func (w *Workspace) Elevation() (*elevation.Store, error) {
	data, err := w.MapData()
	return data.Terrain, err
}

// Terrain returns the ground for a scene, with its land cover: what is packed into the scene, the folder's
// and the demo's. It is the same Map until one of those changes. With an error comes a Map of the rest.
func (w *Workspace) Terrain(scene *model.Scene) (*terrain.Map, error) {
	data, err := w.MapData()
	if err != nil {
		return nil, err
	}
	return data.Ground(scene.Terrain)
}

// Maps returns the vector maps for a scene: those packed into it, then the folder's, the newest first.
// They compare equal until the files change. With an error come the maps that can be used.
func (w *Workspace) Maps(scene *model.Scene) ([]vectormap.Source, error) {
	data, err := w.MapData()
	if err != nil {
		return nil, err
	}
	maps, err := data.Maps(scene.Terrain)
	sources := make([]vectormap.Source, len(maps))
	for i, m := range maps {
		sources[i] = m
	}
	return sources, err
}
