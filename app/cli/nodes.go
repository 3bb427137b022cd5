package cli

import (
	"time"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

func newNodesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "nodes SCENE",
		Short:   i18n.T("List the nodes of a scene"),
		Long:    i18n.T("The flags narrow the list, and add up. Times count back from the last moment at which any node was heard."),
		Example: "meshplan nodes city.meshplan --role ROUTER --heard-within 24h --min-airtime 2",
	}
	sieve := sieveFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene, err := s.load(args[0])
		if err != nil {
			return err
		}
		nodes := sieve().Sift(scene)
		return s.result(listNodes(scene, nodes), func() {
			switch {
			case len(nodes) == 0 && len(scene.Nodes) > 0:
				s.print(i18n.T("No node meets these conditions."))
			case len(nodes) > 0 && sieve().OfActivity():
				s.printActivity(nodes)
			default:
				s.printNodes(scene, nodes)
			}
		})
	}
	return cmd
}

// nodeListing is the JSON of the commands that list, add, change or remove nodes.
type nodeListing struct {
	Nodes []listedNode `json:"nodes"`
}

type listedNode struct {
	ID         string   `json:"id"`
	Name       string   `json:"name"`
	ShortName  string   `json:"short_name"`
	Lat        *float64 `json:"lat"`
	Lon        *float64 `json:"lon"`
	HeightM    float64  `json:"height_m"`
	Role       string   `json:"role"`
	Enabled    bool     `json:"enabled"`
	Device     string   `json:"device"`
	TxPowerDBm float64  `json:"tx_power_dbm"`
	GainDBi    float64  `json:"gain_dbi"`
	Preset     string   `json:"preset"`
	HopLimit   int      `json:"hop_limit"`

	Mine         bool     `json:"mine,omitempty"`
	Source       string   `json:"source,omitempty"`
	UncertaintyM float64  `json:"uncertainty_m,omitempty"`
	Doubtful     bool     `json:"doubtful,omitempty"`
	Moved        bool     `json:"moved,omitempty"`
	Assumed      []string `json:"assumed,omitempty"`

	LastHeard     time.Time `json:"last_heard,omitzero"`
	ChannelUsePct *float64  `json:"channel_use_pct,omitempty"`
	AirtimePct    *float64  `json:"airtime_pct,omitempty"`
}

func listNodes(scene *model.Scene, nodes []*model.Node) nodeListing {
	listing := nodeListing{make([]listedNode, len(nodes))}
	for i, n := range nodes {
		station := scene.Resolve(n)
		listed := listedNode{
			ID: n.ID.String(), Name: n.Label(), ShortName: n.Short(), HeightM: n.HeightM, Role: n.Role.String(), Enabled: n.Enabled,
			Device: n.Device, TxPowerDBm: station.TxPowerDBm, GainDBi: station.Beam.PeakDBi, HopLimit: station.HopLimit,
			Preset: station.Tuning.Preset.String(), UncertaintyM: n.UncertaintyM(), Doubtful: n.Doubtful(), Moved: n.Moved(), Assumed: n.Assumed,
		}
		listed.Mine = n.Mine
		if station.Tuning.Custom {
			listed.Preset = "CUSTOM"
		}
		if n.Position.Set {
			listed.Lat, listed.Lon = new(n.Position.Value.Lat()), new(n.Position.Value.Lon())
		}
		if n.Source != nil {
			activity := n.Source.Activity
			listed.Source, listed.LastHeard = n.Source.Name, activity.LastHeard
			listed.ChannelUsePct, listed.AirtimePct = answer.OrNull(activity.ChannelUsePct), answer.OrNull(activity.AirtimePct)
		}
		listing.Nodes[i] = listed
	}
	return listing
}

func (s *session) printNodes(scene *model.Scene, nodes []*model.Node) {
	if len(nodes) == 0 {
		s.print(i18n.T("The scene has no nodes yet. Give it some with add or import."))
		return
	}
	table := answer.Titled(i18n.T("Node number"), i18n.T("Name"), i18n.T("Position"), i18n.T("Antenna height"),
		i18n.T("Role"), i18n.T("Device"), i18n.T("Switched on"))
	for _, n := range nodes {
		table.Add(answer.Words(n.ID.String()), answer.Words(n.Label()), answer.Words(describePosition(n)),
			answer.Figure(n.HeightM, i18n.Height(n.HeightM)), answer.Words(n.Role.String()),
			answer.Words(scene.Device(n.Device).Label()), answer.Words(yesOrNo(n.Enabled)))
	}
	s.printTable(table)
}

func describePosition(n *model.Node) string {
	switch {
	case !n.Position.Set:
		return i18n.T("unplaced")
	case n.Doubtful():
		return geo.Format(n.Position.Value) + " ?"
	case n.UncertaintyM() > 0:
		return geo.Format(n.Position.Value) + " ±" + i18n.Distance(n.UncertaintyM()/2)
	}
	return geo.Format(n.Position.Value)
}

func yesOrNo(yes bool) string {
	if yes {
		return i18n.T("yes")
	}
	return i18n.T("no")
}
