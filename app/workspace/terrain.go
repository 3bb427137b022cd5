package workspace

import (
	"meshplan/model"
	"meshplan/model/terrain"
)

// Terrain returns the ground for a scene.
func (w *Workspace) Terrain(*model.Scene) (*terrain.Map, error) {
	return terrain.New(terrain.Demo()), nil
}
