package cli

import (
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

// loadLinks reads a scene and calculates its links, with a warning where terrain is missing.
func (s *session) loadLinks(path string) (*link.Table, error) {
	scene, ground, err := s.loadWithTerrain(path)
	if err != nil {
		return nil, err
	}
	table, err := link.Build(s.ctx, scene, ground, nil, s.progress(i18n.T("Links")))
	if err != nil {
		return nil, err
	}
	if warning := table.Terrain().Warning(scene.Model); warning != "" {
		s.warn(warning)
	}
	return table, nil
}

// loadNetwork reads a scene and makes it ready to simulate.
func (s *session) loadNetwork(path string) (*sim.Network, error) {
	table, err := s.loadLinks(path)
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
