// Package loadstudy is Simulate → Load study: hours of traffic over many runs, and how the mesh coped.
package loadstudy

import (
	"cmp"
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// slot names the job, the tab and the overlay.
const slot = "load study"

// Sizes in display units.
const (
	formWidth   = 330
	panelHeight = 310
)

// kept is what outlasts a change of language, theme or units.
type kept struct {
	settings settings
	shown    *outcome         // nil until a study has run
	figure   study.NodeFigure // that colours the map, and is plotted by node
}

// Install adds the study to the Simulate menu.
func Install(s *shell.Shell) {
	var p *panel
	state := shell.Kept[kept](s)
	open := func() {
		if p == nil {
			p = newPanel(s, state)
		}
		s.Drawer.Show(p.tab)
	}
	s.Add(shell.SimulateMenu, shell.Command{Group: 3, Label: i18n.T("Load study"), Do: open})
	s.Reopen(slot, open)
	s.On(shell.Opened, func() {
		if p != nil {
			s.Drawer.Close(p.tab)
		}
		p, *state = nil, kept{}
	})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() {
		if p != nil {
			p.markStale()
		}
	})
}

// outcome is a report with what it was made from.
type outcome struct {
	*study.Report
	table    *link.Table
	settings settings
}

// panel is the study's tab.
type panel struct {
	*shell.Shell
	*kept
	tab     *shell.Page
	form    *form
	right   *fyne.Container
	results *results // nil until there are some
}

func newPanel(s *shell.Shell, state *kept) *panel {
	state.settings = cmp.Or(state.settings, usualSettings())
	p := &panel{Shell: s, kept: state, right: container.NewStack()}
	p.form = newForm(s, &state.settings, p.markStale, p.run)
	p.tab = &shell.Page{ID: slot, Title: i18n.T("Load study"), Content: kit.Beside(formWidth, p.form.content, p.right), OnClose: p.clear}
	if p.shown != nil {
		p.show(p.shown)
	} else {
		p.clear()
	}
	return p
}

func (p *panel) clear() {
	p.Jobs.Cancel(slot)
	p.shown, p.results = nil, nil
	p.Map.Set(slot, canvas.Overlay{})
	p.invite()
}

func (p *panel) invite() {
	p.say(i18n.T("See how the mesh copes with hours of traffic: what arrives, how soon, and where the channel is crowded. Press Run."))
}

// say fills the place of the results while there are none.
func (p *panel) say(text string) {
	if p.shown == nil {
		kit.Swap(p.right, kit.Empty(theme.HistoryIcon(), text))
	}
}

func (p *panel) run() {
	if !p.form.commit() {
		return
	}
	chosen := p.settings
	p.WithLinks(func(table *link.Table) {
		p.say(i18n.T("The study is running. Its progress is in the status bar."))
		shell.Start(p.Shell, jobs.Job[*outcome]{
			Slot: slot, Title: i18n.T("Load study"), Done: p.show, Cancelled: p.invite,
			Failed: func(err error) {
				p.invite()
				p.Fail(p.tab.Title, err)
			},
			Work: func(ctx context.Context, progress work.Progress) (*outcome, error) {
				return carryOut(ctx, table, chosen, progress)
			},
		})
	})
}

func carryOut(ctx context.Context, table *link.Table, chosen settings, progress work.Progress) (*outcome, error) {
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	options, err := chosen.options(network)
	if err != nil {
		return nil, err
	}
	report, err := study.Run(ctx, network, options, progress)
	return &outcome{report, table, chosen}, err
}

func (p *panel) show(o *outcome) {
	if p.shown = o; p.results == nil {
		p.results = newResults(p.Shell, p.tab, &p.figure)
	}
	p.results.show(o)
	p.markStale()
	kit.Swap(p.right, p.results.content)
}

func (p *panel) markStale() {
	switch o := p.shown; {
	case p.results == nil:
	case o.table.Scene != p.Scene() || o.table.Ground != p.Terrain():
		p.results.warn(i18n.T("The scene has changed since this study. Run it again."))
	case o.settings != p.settings:
		p.results.warn(i18n.T("The settings have changed since this study. Run it again."))
	default:
		p.results.warn(linkwords.TerrainWarning(o.table.Terrain(), o.table.Scene.Model))
	}
}
