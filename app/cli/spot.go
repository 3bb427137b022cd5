package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

func newSpotCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "spot SCENE NODE [PEER...]",
		Short:   i18n.T("Find the best spot for a node near where it is"),
		Long:    i18n.T("Makes the weakest link with the named peers as strong as it can be. With none named, gives the node as many dependable links as it can have, and keeps those that it has."),
		Example: "meshplan spot hills.meshplan Marina \"East ridge\" --radius 300 --apply",
	}
	radiusM := lengthFlag(cmd, "radius", model.FormatNumber(siting.DefaultSpotM), i18n.T("how far the node may move"))
	anywhere := anywhereFlag(cmd)
	return s.propose(cmd, i18n.T("move the node"), func(scene *model.Scene, ground *terrain.Map, names []string) (proposal, error) {
		nodes, err := findPlaced(scene, names...)
		if err != nil {
			return proposal{}, err
		}
		r := siting.SpotRequest{Node: nodes[0], Peers: nodes[1:], RadiusM: *radiusM, Anywhere: *anywhere}
		spot, err := siting.FindSpot(s.ctx, scene, ground, r, s.progress(i18n.T("Looking for a better spot")))
		if err != nil {
			return proposal{}, err
		}
		p := proposal{Answer: spot, picture: sitingplot.Profiles([]siting.Leg{spot.Links[0].Leg}, 1), json: func(outcome sitingOutcome) any {
			return listedSpot{listPlace(spot.To), fourPlaces(geo.DistanceM(spot.From.At, spot.To.At)), fourPlaces(spot.GainDB), spot.Worth.String(), listLinkChanges(spot.Links), outcome}
		}}
		if spot.Moves() {
			p.apply, p.applied = spot.Apply, i18n.T("Changed in the scene: %s.", r.Node.Label())
		}
		return p, nil
	})
}

// listedSpot is the JSON of the spot command.
type listedSpot struct {
	listedPlace
	MovedM float64            `json:"moved_m"`
	GainDB float64            `json:"gain_db"`
	Worth  string             `json:"worth"`
	Links  []listedLinkChange `json:"links"`
	sitingOutcome
}
