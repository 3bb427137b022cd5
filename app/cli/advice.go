package cli

import (
	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/terrain"
)

// adviceFlags adds the traffic flags of a question that is answered by simulation, and returns what
// makes a scene ready for it.
func (s *session) adviceFlags(cmd *cobra.Command) func(*model.Scene, *terrain.Map) (*link.Table, study.Options, error) {
	flags := newTrafficFlags(cmd, whatif.DefaultOptions(), whatif.MinRuns)
	return func(scene *model.Scene, ground *terrain.Map) (*link.Table, study.Options, error) {
		table, err := link.Build(s.ctx, scene, ground, nil, s.progress(i18n.T("Links")))
		if err != nil {
			return nil, study.Options{}, err
		}
		options, err := flags.options(func() (*sim.Network, error) { return sim.NewNetwork(s.ctx, table) })
		return table, options, err
	}
}

// inform is propose for a question that leaves nothing to apply.
func (s *session) inform(cmd *cobra.Command, find func(*model.Scene, *terrain.Map, []string) (proposal, error)) *cobra.Command {
	s.propose(cmd, "", func(scene *model.Scene, ground *terrain.Map, args []string) (proposal, error) {
		if cmd.Flags().Changed("apply") {
			return proposal{}, misuse(cmd, i18n.Errorf("this command changes nothing, so it takes no --apply"))
		}
		return find(scene, ground, args)
	})
	cmd.Flags().Lookup("apply").Hidden = true
	return cmd
}

func nodeNames(nodes []*model.Node) []string {
	return listEach(nodes, (*model.Node).Label)
}
