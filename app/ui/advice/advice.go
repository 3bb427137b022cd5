// Package advice is the questions of the Plan menu that simulation answers: what if, at how many nodes the
// mesh saturates, what is wrong with it, and whether it lasts the winter.
package advice

import (
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/plan/energy"
	"meshplan/model/plan/whatif"
)

const menuGroup = 2

// memory is what outlasts a change of language, theme or units. It ends with the scene.
type memory struct {
	inquiries map[string]*inquiry // by the ID of the tab

	request     request // of What if?
	lighten     bool    // the check-up of a large mesh
	assumptions energy.Assumptions
}

func newMemory() memory {
	return memory{
		inquiries: map[string]*inquiry{}, request: request{preset: lora.MediumFast},
		lighten: true, assumptions: energy.DefaultAssumptions(),
	}
}

// The IDs of the tabs, which also name their jobs and overlays.
const (
	checkupID = "study: check-up"
	whatIfID  = "study: what if"
	winterID  = "study: winter"
)

// advisor holds the panels, each built when it is first asked for.
type advisor struct {
	*shell.Shell
	*memory
	panels map[string]*panel
	whatIf *whatIf // nil until its panel is built
}

// panel returns the panel of a tab, which it builds if need be.
func (a *advisor) panel(id string) *panel {
	builders := map[string]func(*advisor) *panel{checkupID: newCheckup, whatIfID: newWhatIf, winterID: newWinter}
	if a.panels[id] == nil {
		a.panels[id] = builders[id](a)
	}
	return a.panels[id]
}

func (a *advisor) comparer() *whatIf {
	a.panel(whatIfID)
	return a.whatIf
}

// Install adds the questions to the Plan menu.
func Install(s *shell.Shell) {
	a := &advisor{Shell: s, memory: shell.Kept[memory](s), panels: map[string]*panel{}}
	if a.inquiries == nil {
		*a.memory = newMemory()
	}
	for id := range a.inquiries {
		s.Reopen(id, func() { a.panel(id).reopen() })
	}
	moveTitle := func() string { return i18n.T("Should we move to %s?", whatif.UsualMove(s.Scene()).String()) }
	s.Add(shell.PlanMenu,
		shell.Command{Group: menuGroup, Label: i18n.T("What is wrong with this mesh?"), Do: func() { a.panel(checkupID).ask() }},
		shell.Command{Group: menuGroup, Label: moveTitle(), Title: moveTitle, Do: func() { a.comparer().askUsualMove() }},
		shell.Command{Group: menuGroup, Label: i18n.T("What if?"), Items: a.whatIfCommands},
		shell.Command{Group: menuGroup, Label: i18n.T("Will it last the winter?"), Do: func() { a.panel(winterID).ask() }},
	)
	s.Map.AddMenu(func(at mapview.Pointer) []shell.Command {
		if selected := s.Doc.Selected(); len(at.Picker.Nodes(at.Pixel)) == 0 || len(selected) != 1 || !selected[0].Active() {
			return nil
		}
		return []shell.Command{{Group: menuGroup, Label: i18n.T("Which role suits it best?"), Do: func() { a.comparer().askAbout(roles) }}}
	})
	s.On(shell.Opened, func() {
		for _, p := range a.panels {
			s.Drawer.Close(p.tab)
		}
		*a.memory, a.panels, a.whatIf = newMemory(), map[string]*panel{}, nil
	})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() {
		for _, p := range a.panels {
			p.markStale()
		}
	})
}

func (a *advisor) whatIfCommands() (commands []shell.Command) {
	for _, q := range []question{presets, hopLimits, roles, traffic} {
		commands = append(commands, shell.Command{Label: q.label(), Do: func() { a.comparer().askAbout(q) }})
	}
	return append(commands,
		shell.Command{Group: 1, Label: i18n.T("Pin this version as the baseline"), Do: a.pin},
		shell.Command{Group: 1, Label: i18n.T("Compare with the baseline"), Enabled: func() bool { return a.request.baseline != nil }, Do: func() { a.comparer().askAbout(versions) }},
		shell.Command{Group: 1, Label: i18n.T("Compare with a file…"), Do: a.chooseBaseline},
	)
}
