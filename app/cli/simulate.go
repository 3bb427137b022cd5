package cli

import (
	"sync"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

type simulateCommand struct {
	*session
	traffic *trafficFlags
	perNode bool
}

func newSimulateCommand(s *session) *cobra.Command {
	c := &simulateCommand{session: s}
	cmd := &cobra.Command{
		Use:   "simulate SCENE",
		Short: i18n.T("Run the mesh under load"),
		Long:  i18n.T("Simulates periodic broadcasts and chat, or else the messages of a traffic file, and prints means over the runs. With several runs each mean has its 95 %% interval."),
		Example: "meshplan simulate hills.meshplan --duration 6h --runs 20 --chat 60 --nodes\n" +
			"meshplan simulate hills.meshplan --runs 50 --link-error 8\n" +
			"meshplan simulate hills.meshplan --traffic evening.csv",
		RunE: c.run,
	}
	c.traffic = newTrafficFlags(cmd, study.DefaultOptions(), 1)
	cmd.Flags().BoolVar(&c.perNode, "nodes", false, i18n.T("also print the figures of each node"))
	return cmd
}

func (c *simulateCommand) run(_ *cobra.Command, args []string) error {
	scene, ground, err := c.loadWithTerrain(args[0])
	if err != nil {
		return err
	}
	makeNetwork := sync.OnceValues(func() (*sim.Network, error) { return c.buildNetwork(scene, ground) })
	options, err := c.traffic.options(makeNetwork)
	if err != nil {
		return err
	}
	network, err := makeNetwork()
	if err != nil {
		return err
	}
	report, err := study.Run(c.ctx, network, options, c.progress(i18n.T("Simulating")))
	if err != nil {
		return err
	}
	if report.Unsent > 0 {
		c.warn(i18n.T("messages of the traffic file that come after the end, and were not sent: %d", report.Unsent))
	}
	return c.result(listStudy(network, report), func() { c.printReport(report) })
}

func (c *simulateCommand) printReport(r *study.Report) {
	c.print(r.Summary())
	var figures, hops [][]string
	for f, measure := range study.Figures {
		figures = append(figures, []string{measure.Label.String(), measure.Format(r.Estimates[f])})
	}
	for i, share := range r.Hops {
		hops = append(hops, []string{sim.Hops(i + 1), i18n.T("%s %%", share.Scale(100).Format(1))})
	}
	c.printSpacedTable(nil, figures)
	c.printSpacedTable([]string{i18n.T("Delivered in"), i18n.T("Share of deliveries")}, hops)
	if c.perNode {
		header := listEach(study.NodeFigures[:], func(m study.Measure) string { return m.Label.String() })
		c.printSpacedTable(append([]string{i18n.T("Node")}, header...), listEach(r.Nodes, nodeFigureRow))
	}
	if len(r.Runs) == 1 {
		c.print("", i18n.T("This is one run. With --runs 20 each figure gets a 95 %% interval."))
	}
}

func nodeFigureRow(n study.NodeReport) []string {
	row := []string{n.Node.Label()}
	for f, measure := range study.NodeFigures {
		row = append(row, measure.Format(n.Estimates[f]))
	}
	return row
}

// listStudy gives each figure's mean under its key, and its interval under the same key in "intervals".
func listStudy(network *sim.Network, r *study.Report) map[string]any {
	listing := listFigures(study.Figures[:], r.Estimates[:])
	if !r.Estimates[study.Reach].Set { // scripts rely on a number here
		listing[study.Figures[study.Reach].Key] = 0
	}
	listing["runs"], listing["duration_s"], listing["terrain"] = len(r.Runs), r.Options.Duration.Seconds(), network.Table.Terrain().String()
	listing["hop_shares"], listing["latency_bins"] = r.Hops, r.Latency
	listing["nodes"] = listEach(r.Nodes, func(n study.NodeReport) map[string]any {
		node := listFigures(study.NodeFigures[:], n.Estimates[:])
		node["name"], node["id"] = n.Node.Label(), n.Node.ID.String()
		return node
	})
	return listing
}

func listFigures(measures []study.Measure, estimates []model.Opt[stats.Estimate]) map[string]any {
	intervals := map[string][2]float64{}
	listing := map[string]any{"intervals": intervals}
	for i, measure := range measures {
		listing[measure.Key] = nil
		if e := estimates[i]; e.Set {
			listing[measure.Key], intervals[measure.Key] = e.Value.Mean, [2]float64{e.Value.Low, e.Value.High}
		}
	}
	return listing
}
