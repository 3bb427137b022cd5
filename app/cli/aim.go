package cli

import (
	"github.com/spf13/cobra"

	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

func newAimCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "aim SCENE NODE [PEER...]",
		Short:   i18n.T("Find which way to point a directional antenna"),
		Long:    i18n.T("Serves as many of the peers as it can, and makes the weakest of those links as strong as it can be. With none named, every node that the antenna can reach is a peer."),
		Example: "meshplan aim hills.meshplan Marina \"East ridge\" \"Water tower\" --antenna yagi --apply",
	}
	kind := valueFlag(cmd, "antenna", model.AntennaKinds[model.Yagi:], i18n.T("try a typical antenna of this kind instead of the node's own"))
	return s.propose(cmd, i18n.T("turn the antenna"), func(scene *model.Scene, ground *terrain.Map, names []string) (proposal, error) {
		nodes, err := findPlaced(scene, names...)
		if err != nil {
			return proposal{}, err
		}
		aim, err := siting.FindAim(scene, ground, siting.AimRequest{Node: nodes[0], Peers: nodes[1:], Antenna: *kind})
		if err != nil {
			return proposal{}, err
		}
		p := proposal{Answer: aim, picture: sitingplot.Aim(aim), json: func(outcome sitingOutcome) any {
			return listedAim{aim.AzimuthDeg, aim.To.Node.Antenna.Kind.String(), fourPlaces(aim.GainDB), aim.Turns(), listLinkChanges(aim.Links), outcome}
		}}
		if aim.Turns() {
			p.apply, p.applied = aim.Apply, i18n.T("Changed in the scene: %s.", nodes[0].Label())
		}
		return p, nil
	})
}

// listedAim is the JSON of the aim command.
type listedAim struct {
	AzimuthDeg float64            `json:"azimuth_deg"`
	Antenna    string             `json:"antenna"`
	GainDB     float64            `json:"gain_db"`
	Worthwhile bool               `json:"worthwhile"`
	Links      []listedLinkChange `json:"links"`
	sitingOutcome
}
