// Package advice is the questions of the Plan menu that simulation answers: what if, at how many nodes the
// mesh saturates, what is wrong with it, and whether it lasts the winter.
package advice

import (
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/plan/whatif"
)

const menuGroup = 2

// advisor holds the panels, each built when it is first asked for.
type advisor struct {
	*shell.Shell
	whatIf     *whatIf
	saturation *saturation
	checkup    *checkup
	winter     *winter

	panels []*panel
	pinned *baseline
	marked *panel // the one whose marking is on the map
}

// Install adds the questions to the Plan menu.
func Install(s *shell.Shell) {
	a := &advisor{Shell: s}
	moveTitle := func() string { return i18n.T("Should we move to %s?", whatif.UsualMove(s.Scene()).ChannelName()) }
	s.Add(shell.PlanMenu,
		shell.Command{Group: menuGroup, Label: i18n.T("What is wrong with this mesh?"), Do: func() { open(a, &a.checkup, newCheckup).ask() }},
		shell.Command{Group: menuGroup, Label: moveTitle(), Title: moveTitle, Do: func() { a.comparer().askUsualMove() }},
		shell.Command{Group: menuGroup, Label: i18n.T("At how many nodes does this mesh saturate?"), Do: func() { open(a, &a.saturation, newSaturation).ask() }},
		shell.Command{Group: menuGroup, Label: i18n.T("What if?"), Items: a.whatIfCommands},
		shell.Command{Group: menuGroup, Label: i18n.T("Will it last the winter?"), Do: func() { open(a, &a.winter, newWinter).ask() }},
	)
	s.Map.AddMenu(func(mapview.Pointer) []shell.Command {
		if selected := s.Doc.Selected(); len(selected) != 1 || !selected[0].Active() {
			return nil
		}
		return []shell.Command{{Group: menuGroup, Label: i18n.T("Which role suits it best?"), Do: func() { a.comparer().askAbout(roles) }}}
	})
	s.On(shell.Opened, func() {
		for _, p := range a.panels {
			s.Bottom.Close(p.tab)
		}
		*a = advisor{Shell: s}
	})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() {
		for _, p := range a.panels {
			p.markStale()
		}
	})
}

// open returns a panel, which it builds if need be.
func open[P any](a *advisor, kept **P, build func(*advisor) *P) *P {
	if *kept == nil {
		*kept = build(a)
	}
	return *kept
}

func (a *advisor) comparer() *whatIf { return open(a, &a.whatIf, newWhatIf) }

func (a *advisor) whatIfCommands() (commands []shell.Command) {
	for _, q := range []question{presets, hopLimits, roles, traffic} {
		commands = append(commands, shell.Command{Label: q.label(), Do: func() { a.comparer().askAbout(q) }})
	}
	return append(commands,
		shell.Command{Group: 1, Label: i18n.T("Pin this version as the baseline"), Do: a.pin},
		shell.Command{Group: 1, Label: i18n.T("Compare with the baseline"), Enabled: func() bool { return a.pinned != nil }, Do: func() { a.comparer().askAbout(versions) }},
		shell.Command{Group: 1, Label: i18n.T("Compare with a file…"), Do: a.chooseBaseline},
	)
}
