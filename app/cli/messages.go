package cli

import (
	"github.com/spf13/cobra"

	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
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

// buildNetwork makes a scene ready to simulate. That can take long, so commands check their arguments first.
func (s *session) buildNetwork(scene *model.Scene, ground *terrain.Map) (*sim.Network, error) {
	table, err := s.buildLinks(scene, ground)
	if err != nil {
		return nil, err
	}
	return sim.NewNetwork(s.ctx, table)
}

// hopLimitFlag is absent unless it is given.
func hopLimitFlag(cmd *cobra.Command) func() model.Opt[int] {
	limit := countFlag(cmd, "hop-limit", "", 0, mesh.MaxHopLimit, i18n.T("the most relays in a row, instead of the sender's own limit"))
	return func() model.Opt[int] { return model.Opt[int]{Value: *limit, Set: cmd.Flags().Changed("hop-limit")} }
}

// labelOrEmpty names a node that may be nil.
func labelOrEmpty(n *model.Node) string {
	if n == nil {
		return ""
	}
	return n.Label()
}
