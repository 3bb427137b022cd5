package imports

import (
	"slices"
	"strings"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/importer"
)

const wakeBanner = "wake"

func wakeCommand(s *shell.Shell) shell.Command {
	return shell.Command{
		ID: shell.SwitchOnHeard, Group: 4, Label: i18n.T("Switch on the nodes heard in the last day"),
		Do: func() { wake(s, model.HeardLately(s.Scene().Nodes)) },
		Enabled: func() bool {
			return slices.ContainsFunc(s.Scene().Nodes, func(n *model.Node) bool { return !n.Enabled && !n.Activity().LastHeard.IsZero() })
		},
	}
}

// offerWaking puts the live nodes of an import one click away, until the next edit. Where every node is
// off, the list of nodes makes that offer.
func offerWaking(s *shell.Shell, p *importer.Preview) {
	asleep := model.IDs(p.Asleep())
	if len(asleep) == 0 || len(p.Scene.Enabled()) == 0 {
		return
	}
	s.Banner(wakeBanner, i18n.T("Heard in the last day, but switched off here: %d.", len(asleep)), kit.Answer{
		Label: i18n.T("Switch them on"), Do: func() { wake(s, s.Scene().Pick(asleep...)) },
	})
}

func wake(s *shell.Shell, heard []*model.Node) {
	before := s.Scene()
	s.Doc.Edit(i18n.T("Switch on the nodes heard in the last day"), before.Woken(heard))
	s.Map.FitNodes(slices.DeleteFunc(slices.Clone(heard), (*model.Node).Doubtful))
	said := i18n.T("Switched on: %s.", i18n.Nodes(len(s.Scene().Enabled())-len(before.Enabled())))
	if changes := importer.SceneChanges(before, s.Scene()); len(changes) > 0 {
		said += " " + i18n.T("The scene's settings change (%s).", strings.Join(changes, "; "))
	}
	s.Notify(said)
}
