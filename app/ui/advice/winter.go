package advice

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/canvas/adviceplot"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/energy"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// winter is the tab of batteries and solar panels.
type winter struct {
	*panel

	nodes, months *fyne.Container
	plot, skyline *kit.Plot
	detail        *kit.Note
	pages         *kit.Pages
	figures       []*kit.Field // of energy.Settings, for the chosen node
	fitButton     *kit.Button
	chosen        *energy.Budget
}

// The pages of a node.
const (
	yearPage = iota
	_
	_
	supplyPage
)

func newWinter(a *advisor) *panel {
	const listWidth = 270
	w := &winter{nodes: container.NewStack(), months: container.NewStack(), plot: a.NewPlot("winter"), skyline: a.NewPlot("skyline"), detail: newRemark()}
	w.panel = newPanel(a, winterID, i18n.T("Winter"), i18n.T("See how long each battery lasts, and whether its panel carries it through the year. Press Run."))
	answers(w.panel, func() finder[*energy.Report] {
		assumptions := a.assumptions
		return func(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*energy.Report, error) {
			return energy.Assess(ctx, table, nil, options, assumptions, progress)
		}
	}, w.showReport)
	w.fitButton = kit.NewButton("", theme.ConfirmIcon(), i18n.T("One step, which can be undone"), func() {
		const panel = 3
		_ = w.store(energy.Settings()[panel], model.FormatNumber(w.chosen.NeedsPanelW.Value)) // within the setting's range
	})
	w.pages = kit.NewPages()
	w.pages.Add(i18n.T("Plots"), w.plot)
	w.pages.Add(i18n.T("Months"), w.months)
	w.pages.Add(i18n.T("Shade"), w.skyline)
	w.pages.Add(i18n.T("Power supply"), w.supplyForm())
	header := container.NewVBox(kit.Inset(4, 0, w.detail), kit.Inset(4, 0, container.NewBorder(nil, nil, w.pages.Buttons, w.fitButton)))
	w.lay(kit.Beside(listWidth, w.nodes, container.NewBorder(header, nil, nil, nil, w.pages.Body)), w.formRows()...)
	return w.panel
}

func (w *winter) formRows() []fyne.CanvasObject {
	a := &w.assumptions
	clouds := kit.NewField("%", func(text string) error {
		clouds, err := energy.ParseClouds(text)
		if err == nil {
			a.CloudPct = clouds
			w.edited()
		}
		return err
	})
	clouds.Reset(a.CloudPct.String())
	return []fyne.CanvasObject{
		w.field(i18n.T("Cloud"), i18n.T("The share of the daylight with no sunshine: one figure, or twelve from January."), clouds),
		w.field(i18n.T("Frost or snow"), i18n.T("Days around midwinter on which nothing is charged."),
			kit.NumberField(&a.FrostDays, 0, energy.MaxFrostDays, i18n.T("days"), w.edited)),
		w.field(i18n.T("Panel tilt"), i18n.T("From flat, towards the equator."), kit.NumberField(&a.TiltDeg, 0, 90, "°", w.edited)),
		w.field(i18n.T("Efficiency"), i18n.T("The share of a panel's rated output that is stored."), kit.NumberField(&a.EfficiencyPct, 1, 100, "%", w.edited)),
		w.field(i18n.T("Usable battery"), i18n.T("Cold and age leave less than the label says."), kit.NumberField(&a.UsablePct, 1, 100, "%", w.edited)),
		kit.NewNote(energy.ShadeRule(), kit.Muted),
	}
}

// supplyForm asks for the chosen node's figures.
func (w *winter) supplyForm() fyne.CanvasObject {
	grid := container.NewGridWithColumns(2)
	for _, setting := range energy.Settings() {
		field := kit.NewField(setting.Unit.String(), func(text string) error { return w.store(setting, text) })
		w.figures = append(w.figures, field)
		grid.Add(kit.Inset(4, 0, kit.Row(setting.Label.String(), setting.Help.String(), field)))
	}
	return kit.FormColumn(grid, kit.NewNote(i18n.T("These are saved in the node. An empty field takes its device's figure, if that is known."), kit.Muted))
}

// store changes a figure of the chosen node as one undo step, and works the answer out again.
func (w *winter) store(setting *model.Setting[model.Node], text string) error {
	scene, err := w.Scene().SetNodes([]model.NodeID{w.chosen.Node.ID}, setting, text)
	if refusal, ok := errors.AsType[*model.SettingError](err); ok {
		return refusal.Cause
	}
	if w.Edit(setting.Label.String(), func(*model.Scene) (*model.Scene, error) { return scene, err }) {
		w.run()
	}
	return nil
}

func (w *winter) showReport(r *energy.Report) {
	colours := [...]fyne.ThemeColorName{theme.ColorNameError, theme.ColorNameWarning, theme.ColorNamePrimary, theme.ColorNameForeground, kit.Muted}
	table := kit.NewTable(
		kit.TableColumn[int]{Title: i18n.T("Node"), Text: func(row int) string { return r.Budgets[row].Node.Label() }},
		kit.TableColumn[int]{
			Title: i18n.T("Verdict"), Width: 102, Text: func(row int) string { return r.Budgets[row].Verdict.Label().String() },
			Colour: func(row int) fyne.ThemeColorName { return colours[r.Budgets[row].Verdict] },
		},
	)
	table.SetRows(planview.Indexes(len(r.Budgets)))
	table.OnSelected = func(row int) { w.row = row; w.choose(r.Budgets[row]) }
	w.headline.SetText(r.Headline())
	kit.Swap(w.nodes, table)
	wanted := w.Doc.Selection()
	if w.chosen != nil {
		wanted = []model.NodeID{w.chosen.Node.ID}
	}
	table.Select(w.rowOr(max(slices.IndexFunc(r.Budgets, func(b *energy.Budget) bool { return slices.Contains(wanted, b.Node.ID) }), 0)))
	table.OnSelected = func(row int) { // from here on it is the user who chooses
		w.row = row
		w.choose(r.Budgets[row])
		w.reveal(r.Budgets[row].Node)
	}
	w.mark(adviceplot.Supplies(r))
}

func (w *winter) choose(b *energy.Budget) {
	another := w.chosen == nil || w.chosen.Node.ID != b.Node.ID
	if another {
		kit.CommitFocused(w.Window.Canvas())
	}
	w.chosen = b
	w.detail.SetText(strings.Join(b.Describe(), " "))
	w.plot.SetPicture(adviceplot.Year(b))
	w.skyline.SetPicture(adviceplot.Skyline(b))
	kit.Swap(w.months, planview.NewTable(b.MonthTable(), nil).Scrolling())
	for i, setting := range energy.Settings() {
		w.figures[i].SetPlaceholder(cmp.Or(setting.Inherited(w.basis.Scene, b.Node), i18n.T("unknown")))
		if another {
			w.figures[i].Reset(setting.Get(b.Node))
		} else {
			w.figures[i].Update(setting.Get(b.Node))
		}
	}
	if b.Months == nil {
		lacking := chart.Chart{Empty: i18n.T("A balance needs the currents, the battery and a solar panel.")}
		if w.plot.SetPicture(lacking); b.Shade == nil {
			w.skyline.SetPicture(lacking)
		}
		w.pages.Show(supplyPage)
	} else if another {
		w.pages.Show(yearPage)
	}
	w.fitButton.SetText(i18n.T("Fit a panel of %s W", i18n.Number(b.NeedsPanelW.Value, 1)))
	kit.ShowIf(w.fitButton, b.NeedsPanelW.Set && b.NeedsPanelW.Value > b.Power.PanelW.Value)
	w.results.Refresh()
}
