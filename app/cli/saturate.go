package cli

import (
	"strconv"

	"github.com/spf13/cobra"

	"meshplan/canvas/adviceplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/stats"
	"meshplan/model/terrain"
)

func newSaturateCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "saturate SCENE",
		Short:   i18n.T("Find at how many nodes the mesh saturates"),
		Long:    i18n.T("Adds imagined clients near today's nodes, each with as much chat, until the channel at the busiest node passes a limit."),
		Example: "meshplan saturate hills.meshplan --chat 60 --plot growth.png",
	}
	limitPct := numberFlag(cmd, "limit", model.FormatNumber(100*whatif.BusyShare), 1, 100, i18n.T("the channel utilisation, in percent, that counts as saturated"))
	most := countFlag(cmd, "max-nodes", strconv.Itoa(whatif.DefaultMostNodes), 2, link.MaxNodes, i18n.T("the largest mesh to try"))
	prepare := s.adviceFlags(cmd)
	return s.inform(cmd, func(scene *model.Scene, ground *terrain.Map, _ []string) (p proposal, err error) {
		table, options, err := prepare(scene, ground)
		if err != nil {
			return p, err
		}
		found, err := whatif.Saturate(s.ctx, table, options, *limitPct/100, *most, s.progress(i18n.T("Simulating")))
		if err != nil {
			return p, err
		}
		return proposal{Answer: found, picture: adviceplot.Saturation(found), json: func(outcome sitingOutcome) any {
			sizes := listEach(found.Sizes, func(o *whatif.Outcome) listedSize { return listedSize{o.Size(), listCompared(found.Lab, o)} })
			return listedSaturation{orNull(found.Nodes), found.Baseline.Size(), sizes, outcome}
		}}, nil
	})
}

// listedSaturation is the JSON of the saturate command.
type listedSaturation struct {
	SaturatesAt *stats.Estimate `json:"saturates_at"`
	Nodes       int             `json:"nodes"`
	Sizes       []listedSize    `json:"sizes"`
	sitingOutcome
}

type listedSize struct {
	Nodes int `json:"nodes"`
	listedFigures
}
