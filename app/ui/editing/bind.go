package editing

import (
	"meshplan/app/linkwords"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// Bind makes a planned node the radio that was installed there, and selects it.
func Bind(s *shell.Shell, planned, radio *model.Node) {
	bind := func(scene *model.Scene) (*model.Scene, error) { return scene.Bind(planned.ID, radio.ID) }
	if s.Edit(i18n.T("Merge with the installed radio"), bind) {
		s.Doc.Select(radio.ID)
		s.Notify(linkwords.Bound(s.Scene().Node(radio.ID), radio))
	}
}

// bindCommand binds two selected nodes, of which one is planned and the other a real radio.
func bindCommand(s *shell.Shell, group int) shell.Command {
	pair := func() (planned, radio *model.Node, found bool) {
		if len(s.Doc.Selection()) != 2 {
			return nil, nil, false
		}
		nodes := s.Doc.Selected()
		planned, radio = nodes[0], nodes[1]
		if planned.Real() {
			planned, radio = radio, planned
		}
		return planned, radio, radio.Real() && !planned.Real()
	}
	return shell.Command{
		Group: group, Label: i18n.T("Merge with the installed radio"),
		Enabled: func() bool {
			_, _, found := pair()
			return found
		},
		Do: func() {
			if planned, radio, found := pair(); found {
				Bind(s, planned, radio)
			}
		},
	}
}
