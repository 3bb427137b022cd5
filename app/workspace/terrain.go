package workspace

import (
	"meshplan/model"
	"meshplan/model/terrain"
	"meshplan/storage/elevation"
)

// Elevation returns the folder's terrain store, the same one each time.
func (w *Workspace) Elevation() (*elevation.Store, error) {
	w.openStore.Do(func() { w.store, w.storeErr = elevation.Open(w.Dir) })
	return w.store, w.storeErr
}

// Terrain returns the ground for a scene: its packed terrain, the folder's and the demo's. It is the
// same Map until one of those changes. With an error comes a Map of whatever could be used.
func (w *Workspace) Terrain(scene *model.Scene) (*terrain.Map, error) {
	store, err := w.Elevation()
	if err != nil {
		return nil, err
	}
	return store.Map(scene.Terrain)
}
