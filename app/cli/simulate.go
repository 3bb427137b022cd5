package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/storage/sheet"
	"meshplan/storage/traffic"
)

type simulateCommand struct {
	*session
	duration                     *time.Duration
	runs, textBytes              *int
	chat, directPct, linkErrorDB *float64
	trafficPath, encoding        string
	periodic, perNode            bool
}

func newSimulateCommand(s *session) *cobra.Command {
	c, usual := &simulateCommand{session: s}, study.DefaultOptions()
	cmd := &cobra.Command{
		Use:   "simulate SCENE",
		Short: i18n.T("Run the mesh under load"),
		Long:  i18n.T("Simulates periodic broadcasts and chat, or else the messages of a traffic file, and prints means over the runs. With several runs each mean has its 95 %% interval."),
		Example: "meshplan simulate hills.meshplan --duration 6h --runs 20 --chat 60 --nodes\n" +
			"meshplan simulate hills.meshplan --runs 50 --link-error 8\n" +
			"meshplan simulate hills.meshplan --traffic evening.csv",
		RunE: c.run,
	}
	flags := cmd.Flags()
	c.duration = durationFlag(cmd, "duration", "1h", i18n.T("how long the traffic lasts; unless given, long enough for the whole traffic file"))
	c.runs = countFlag(cmd, "runs", fmt.Sprint(usual.Runs), 1, study.MaxRuns, i18n.T("how many runs, each with luck of its own"))
	flags.StringVar(&c.trafficPath, "traffic", "", i18n.T("send only the messages in this `FILE.csv`: at_ms, from, to, text_bytes, want_ack"))
	flags.StringVar(&c.encoding, "encoding", "", i18n.T("the encoding of text that is not Unicode, such as windows-1251"))
	completeFlag(cmd, "encoding", sheet.Encodings...)
	c.chat = numberFlag(cmd, "chat", fmt.Sprint(usual.ChatPerHour), 0, study.MaxChatPerHour, i18n.T("texts an hour in the whole mesh"))
	c.directPct = numberFlag(cmd, "direct", fmt.Sprint(100*usual.DirectShare), 0, 100, i18n.T("the percentage of texts that are direct messages"))
	c.textBytes = countFlag(cmd, "text-bytes", fmt.Sprint(usual.TextBytes), 0, mesh.MaxBroadcastTextBytes, i18n.T("the length of the text"))
	flags.BoolVar(&c.periodic, "periodic", usual.Periodic, i18n.T("send NodeInfo, position and telemetry, unless --periodic=false"))
	c.linkErrorDB = numberFlag(cmd, "link-error", "0", 0, study.MaxLinkErrorDB, i18n.T("draw an error for each link and run, with this standard deviation in dB; 8 is typical"))
	flags.BoolVar(&c.perNode, "nodes", false, i18n.T("also print the figures of each node"))
	return cmd
}

// postponeCollection lets the heap grow to about 16 MB before the next garbage collection, and then
// returns to the usual pace. A small study fits in that, and would otherwise spend a sixth of its time collecting.
var postponeCollection = sync.OnceFunc(func() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
})

func (c *simulateCommand) run(cmd *cobra.Command, args []string) error {
	postponeCollection()
	for _, name := range []string{"chat", "direct", "text-bytes", "periodic"} {
		if cmd.Flags().Changed("traffic") && cmd.Flags().Changed(name) {
			return misuse(cmd, i18n.Errorf("--%s does not go with --traffic, which replaces all other traffic", name))
		}
	}
	network, err := c.loadNetwork(args[0])
	if err != nil {
		return err
	}
	options, err := c.options(cmd, network)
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

func (c *simulateCommand) options(cmd *cobra.Command, network *sim.Network) (o study.Options, err error) {
	o = study.Options{
		Duration: mesh.Time(c.duration.Milliseconds()), Runs: *c.runs, Periodic: c.periodic, ChatPerHour: *c.chat,
		DirectShare: *c.directPct / 100, TextBytes: *c.textBytes, LinkErrorDB: *c.linkErrorDB,
	}
	if cmd.Flags().Changed("traffic") {
		o.Traffic, err = traffic.Load(c.trafficPath, network, c.encoding)
		if !cmd.Flags().Changed("duration") {
			o.Duration = study.Span(o.Traffic)
		}
	}
	return o, err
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
