package cli

import (
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// loadLinks reads a scene and calculates its links.
func (s *session) loadLinks(path string) (*link.Table, error) {
	scene, ground, err := s.loadWithTerrain(path)
	if err != nil {
		return nil, err
	}
	return s.buildLinks(scene, ground)
}

// buildLinks warns where terrain is missing.
func (s *session) buildLinks(scene *model.Scene, ground *terrain.Map) (*link.Table, error) {
	table, err := link.Build(s.ctx, scene, ground, nil, s.progress(i18n.T("Links")))
	if err != nil {
		return nil, err
	}
	if warning := linkwords.TerrainWarning(table.Terrain(), scene.Model); warning != "" {
		s.warn(warning)
	}
	return table, nil
}
