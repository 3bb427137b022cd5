package cli

import (
	"github.com/spf13/cobra"

	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
)

func newRouteCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "route SCENE A B",
		Short: i18n.T("Find the most reliable chain between two nodes"),
		Long:  i18n.T("Looks for the chain that is likeliest to work, through nodes that relay and within the hop limit. A link in it may fall short by up to 10 dB. If there is none, says why."),
	}
	hopLimit := hopLimitFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		scene, ground, err := s.loadWithTerrain(args[0])
		if err != nil {
			return err
		}
		ends, err := findNodes(scene, args[1:]...)
		if err != nil {
			return err
		}
		if ends[0] == ends[1] {
			return i18n.Errorf("a route joins two different nodes")
		}
		network, err := s.buildNetwork(scene, ground)
		if err != nil {
			return err
		}
		route := network.FindRoute(ends[0], ends[1], hopLimit())
		return s.result(listRoute(network, route), func() { s.printRoute(route) })
	}
	return cmd
}

type routeListing struct {
	Path        []string    `json:"path"`
	Chance      float64     `json:"chance"`
	Probability float64     `json:"probability"`
	Legs        []listedLeg `json:"legs"`
	HopLimit    int         `json:"hop_limit"`
	Terrain     string      `json:"terrain"`
	Reason      string      `json:"reason,omitempty"`
	Cause       string      `json:"cause,omitempty"`
}

type listedLeg struct {
	MarginDB    float64 `json:"margin_db"`
	Chance      float64 `json:"chance"`
	Verdict     string  `json:"verdict"`
	Probability float64 `json:"probability"`
}

func listRoute(network *sim.Network, route *sim.Route) routeListing {
	listing := routeListing{
		Path: listEach(route.Path, (*model.Node).Label), Chance: route.Chance, Probability: route.Probability, HopLimit: route.HopLimit,
		Legs: listEach(route.Legs, func(leg link.Signal) listedLeg {
			return listedLeg{MarginDB: leg.MarginDB, Chance: leg.Chance(), Verdict: leg.Grade().String(), Probability: leg.Probability()}
		}),
		Terrain: network.Table.Terrain().String(),
	}
	if !route.Found() {
		listing.Reason, listing.Cause = route.Summary(), route.Obstacle.Cause.String()
	}
	return listing
}

func (s *session) printRoute(route *sim.Route) {
	s.print(route.Summary())
	rows := make([][]string, len(route.Legs))
	for i, leg := range route.Legs {
		rows[i] = []string{
			route.Path[i].Label() + " → " + route.Path[i+1].Label(), linkwords.Chance(leg),
			i18n.Number(leg.MarginDB, 1), i18n.Number(100*leg.Probability(), 1),
		}
	}
	s.printSpacedTable([]string{
		i18n.T("Link"), i18n.T("Chance"), i18n.T("Calculated margin, dB"), i18n.T("Frames if the margin is exact, %%"),
	}, rows)
}
