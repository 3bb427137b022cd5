package cli

import (
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/storage/scenefile"
)

// load reads a scene to calculate with, under --seed if that was given.
func (s *session) load(path string) (*model.Scene, error) {
	scene, _, err := s.loadStamped(path)
	return scene, err
}

func (s *session) loadStamped(path string) (*model.Scene, scenefile.Stamp, error) {
	scene, stamp, err := scenefile.Open(path)
	if err != nil {
		return nil, stamp, err
	}
	return scene.With(func(scene *model.Scene) { scene.Seed = s.seed.Or(scene.Seed) }), stamp, nil
}

// loadWithTerrain is load, with the ground that the scene stands on.
func (s *session) loadWithTerrain(path string) (*model.Scene, *terrain.Map, error) {
	scene, err := s.load(path)
	if err != nil {
		return nil, nil, err
	}
	ground, err := s.terrain(scene)
	return scene, ground, err
}

// loadLinks reads a scene and calculates its links. It warns where terrain is missing.
func (s *session) loadLinks(path string) (*link.Table, error) {
	scene, ground, err := s.loadWithTerrain(path)
	if err != nil {
		return nil, err
	}
	table, err := link.Build(s.ctx, scene, ground, nil, s.progress(i18n.T("Links")))
	if err != nil {
		return nil, err
	}
	if warning := linkwords.TerrainWarning(table.Terrain(), scene.Model); warning != "" {
		s.warn(warning)
	}
	return table, nil
}

// terrain returns the ground for a scene, and warns of files that had to be left out of it.
func (s *session) terrain(scene *model.Scene) (*terrain.Map, error) {
	data, err := s.workspace.MapData()
	if err != nil {
		return nil, err
	}
	s.ground, err = data.Ground(scene.Terrain)
	for _, problem := range append(data.Problems(), err) {
		if problem != nil {
			s.warn(problem.Error())
		}
	}
	return s.ground, nil
}

// edit changes a scene file, or on an error leaves it as it was. Other copies of the program wait to
// save it meanwhile, so slow work such as a download belongs before the edit.
func (s *session) edit(path string, change func(*model.Scene) (*model.Scene, error)) (*model.Scene, error) {
	var consequences []string
	edited, err := scenefile.Edit(path, func(scene *model.Scene) (*model.Scene, error) {
		edited, err := change(scene)
		if err != nil {
			return nil, err
		}
		edited = edited.Settled(scene)
		consequences = linkwords.Consequences(scene, edited)
		return edited, s.ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	for _, sentence := range consequences {
		s.warn(sentence)
	}
	return edited, nil
}

// findNodes returns the nodes with these names, in the same order.
func findNodes(scene *model.Scene, names ...string) ([]*model.Node, error) {
	nodes := make([]*model.Node, len(names))
	for i, name := range names {
		var err error
		if nodes[i], err = scene.Find(name); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

// findPlaced is findNodes for work that needs positions.
func findPlaced(scene *model.Scene, names ...string) (nodes []*model.Node, err error) {
	nodes = make([]*model.Node, len(names))
	for i, name := range names {
		if nodes[i], err = model.PlacedNode.Parse(scene, name); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}
