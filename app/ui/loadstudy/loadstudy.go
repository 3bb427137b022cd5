// Package loadstudy is Simulate → Load study: hours of traffic over many runs, and how the mesh coped.
package loadstudy

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// slot names both the job and the overlay.
const slot = "load study"

// Sizes in display units.
const (
	formWidth   = 330
	panelHeight = 310
)

// Install adds the study to the Simulate menu.
func Install(s *shell.Shell) {
	var p *panel
	s.Add(shell.SimulateMenu, shell.Command{Group: 3, Label: i18n.T("Load study"), Do: func() {
		if p == nil {
			p = newPanel(s)
		}
		s.Bottom.Show(p.tab)
	}})
	s.On(shell.Opened, func() {
		if p != nil {
			s.Bottom.Close(p.tab)
			p = nil
		}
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
	tab     *shell.Tab
	form    *form
	right   *fyne.Container
	results *results
	shown   *outcome // nil until a study has run
}

func newPanel(s *shell.Shell) *panel {
	p := &panel{Shell: s, right: container.NewStack()}
	p.form, p.results = newForm(s, p.markStale, p.run), newResults(s)
	p.tab = &shell.Tab{Title: i18n.T("Load study"), Room: panelHeight, Content: kit.Beside(formWidth, p.form.content, p.right), OnClose: p.clear}
	p.clear()
	return p
}

func (p *panel) clear() {
	p.Jobs.Cancel(slot)
	p.shown = nil
	p.Map.Set(slot, shell.Overlay{})
	kit.Swap(p.right, kit.Empty(theme.HistoryIcon(),
		i18n.T("See how the mesh copes with hours of traffic: what arrives, how soon, and where the channel is crowded. Press Run.")))
}

func (p *panel) run() {
	if !p.form.commit() {
		return
	}
	chosen := p.form.settings
	p.WithLinks(func(table *link.Table) {
		shell.Start(p.Shell, jobs.Job[*outcome]{
			Slot: slot, Title: i18n.T("Load study"), Done: p.show,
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
	p.shown = o
	p.results.show(o)
	p.markStale()
	kit.Swap(p.right, p.results.content)
}

func (p *panel) markStale() {
	switch o := p.shown; {
	case o == nil:
	case o.table.Scene != p.Scene() || o.table.Ground != p.Terrain():
		p.results.warn(i18n.T("The scene has changed since this study. Run it again."))
	case o.settings != p.form.settings:
		p.results.warn(i18n.T("The settings have changed since this study. Run it again."))
	default:
		p.results.warn(o.table.Terrain().Warning(o.table.Scene.Model))
	}
}
