package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/model"
	"meshplan/model/i18n"
)

func newBindCommand(s *session) *cobra.Command {
	return &cobra.Command{
		Use:   "bind SCENE NODE RADIO",
		Short: i18n.T("Say which real radio was installed at a planned node"),
		Long: i18n.T("RADIO is a node that was imported, or a number such as !a1b2c3d4. The planned node takes that number, " +
			"and keeps its name, place and settings. The radio's measurements, pins and favourites become its own."),
		Example: "meshplan bind town.meshplan \"Relay 2\" \"Meshtastic c3d4\"",
		RunE:    func(_ *cobra.Command, args []string) error { return s.bind(args[0], args[1], args[2]) },
	}
}

func (s *session) bind(path, plannedName, radioName string) error {
	var id model.NodeID
	var radio *model.Node
	scene, err := s.edit(path, func(scene *model.Scene) (*model.Scene, error) {
		planned, err := scene.Find(plannedName)
		if err != nil {
			return nil, err
		}
		if strings.HasPrefix(radioName, "!") {
			id, err = model.ParseNodeID(radioName)
			radio = scene.Node(id)
		} else if radio, err = scene.Find(radioName); err == nil {
			id = radio.ID
		}
		if err != nil {
			return nil, err
		}
		if radio == planned {
			return nil, i18n.Errorf("%s is that radio already", planned.Label())
		}
		return scene.Bind(planned.ID, id)
	})
	if err != nil {
		return err
	}
	return s.result(listNodes(scene, scene.Pick(id)), func() { s.print(linkwords.Bound(scene.Node(id), radio)) })
}

// askAboutTwins names the first few radios of an import that may be planned nodes.
func (s *session) askAboutTwins(twins []model.Twin) {
	for _, twin := range twins[:min(len(twins), answer.MostNamed)] {
		s.print("  " + linkwords.AskTwin(twin))
	}
	if len(twins) > 0 {
		s.print("  " + i18n.T("If so, merge the two with the command bind."))
	}
}

type listedTwin struct {
	Planned string `json:"planned"`
	Radio   string `json:"radio"`
}

func listTwins(twins []model.Twin) []listedTwin {
	return answer.Each(twins, func(t model.Twin) listedTwin {
		return listedTwin{Planned: t.Planned.Label(), Radio: t.Radio.ID.String()}
	})
}
