package advice

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/canvas/adviceplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
)

// whatIf is the tab that sets variants of the scene side by side.
type whatIf struct {
	*panel

	questionChoice, presetChoice *kit.Select
	nodePicker                   *kit.NodePicker
	baselineName                 *kit.Text
	rowOf                        map[question]fyne.CanvasObject // shown for that question alone

	variants, nodes *fyne.Container
	plot            *kit.Plot
	detail          *kit.Note
	applyButton     *kit.Button
	chosen          *whatif.Outcome
}

func newWhatIf(a *advisor) *panel {
	w := &whatIf{variants: container.NewStack(), nodes: container.NewStack(), plot: a.NewPlot("what-if"), detail: newRemark(), baselineName: kit.NewText("")}
	w.panel = newPanel(a, whatIfID, i18n.T("What if?"), i18n.T("Choose what to try, and press Run. The scene changes only if you apply a result."))
	answers(w.panel, func() finder[*whatif.Comparison] { return a.request.answer }, w.showComparison)
	w.applyButton = kit.NewButton("", theme.ConfirmIcon(), i18n.T("One step, which can be undone"), func() { w.apply(w.chosen.Variant) })
	pages := kit.NewPages()
	pages.Add(i18n.T("Variants"), w.variants)
	pages.Add(i18n.T("Plots"), w.plot)
	pages.Add(i18n.T("Who gains"), w.nodes)
	header := kit.Inset(4, 0, container.NewBorder(nil, nil, pages.Buttons, w.applyButton))
	w.lay(container.NewBorder(container.NewVBox(kit.Inset(4, 0, w.detail), header), nil, nil, nil, pages.Body), w.formRows()...)
	w.showRows()
	a.whatIf = w
	return w.panel
}

func (w *whatIf) formRows() []fyne.CanvasObject {
	w.questionChoice = kit.Choice(&w.request.question, questions, question.label, w.questionChanged)
	w.presetChoice = kit.Choice(&w.request.preset, lora.Presets, lora.Preset.String, w.edited)
	w.nodePicker = kit.NewNodePicker(func() []*model.Node { return w.Scene().Active() }, "")
	w.nodePicker.Set(w.Scene().Node(w.request.node))
	w.nodePicker.OnPicked = func(n *model.Node) { w.request.node = n.ID; w.edited() }
	w.rowOf = map[question]fyne.CanvasObject{
		onePreset: kit.Row(i18n.T("Preset"), "", w.presetChoice),
		roles:     kit.Row(i18n.T("Node"), "", w.nodePicker),
		versions: container.NewVBox(kit.Row(i18n.T("Baseline"), "", w.baselineName), container.NewGridWithColumns(2,
			kit.NewButton(i18n.T("Pin this one"), nil, i18n.T("Pin this version as the baseline"), w.pin),
			kit.NewButton(i18n.T("File…"), theme.FolderOpenIcon(), i18n.T("The version to compare with"), w.chooseBaseline))),
	}
	return []fyne.CanvasObject{kit.Row(i18n.T("What to try"), "", w.questionChoice), w.rowOf[onePreset], w.rowOf[roles], w.rowOf[versions]}
}

func (w *whatIf) questionChanged() {
	w.showRows()
	w.edited()
}

// showRows shows the rows that the chosen question needs.
func (w *whatIf) showRows() {
	for q, row := range w.rowOf {
		kit.ShowIf(row, q == w.request.question)
	}
	if w.baselineName.Set(i18n.T("none yet"), kit.Muted); w.request.baseline != nil {
		w.baselineName.Set(w.request.baseline.label(), theme.ColorNameForeground)
	}
	w.tab.Content.Refresh()
}

func (w *whatIf) askUsualMove() {
	w.presetChoice.SetSelected(whatif.UsualMove(w.Scene()).String())
	w.askAbout(onePreset)
}

func (w *whatIf) askAbout(q question) {
	if selected := w.Doc.Selected(); len(selected) == 1 {
		w.request.node = selected[0].ID
		w.nodePicker.Set(selected[0])
	}
	w.questionChoice.SetSelected(q.label())
	w.ask()
}

func (w *whatIf) showComparison(c *whatif.Comparison) {
	const verdictColumn, cutOffColumn = 3, 6
	outcomes := c.Outcomes()
	table := planview.NewTable(c.Table(), func(row, column int) fyne.ThemeColorName {
		switch o := outcomes[row]; {
		case column == verdictColumn:
			return [...]fyne.ThemeColorName{whatif.WithinNoise: kit.Muted, whatif.Higher: theme.ColorNamePrimary, whatif.Lower: theme.ColorNameError}[whatif.Judge(o.Gain)]
		case column == cutOffColumn && len(o.With(whatif.CutOff)) > 0:
			return theme.ColorNameError
		}
		return theme.ColorNameForeground
	})
	table.OnSelected = func(row int) { w.row = row; w.choose(c, outcomes[row]) }
	w.headline.SetText(c.Headline())
	w.plot.SetPicture(adviceplot.Comparison(c))
	kit.Swap(w.variants, table.Scrolling())
	table.Select(w.rowOr(slices.Index(outcomes, c.Foremost())))
	table.ScrollTo(w.row) // again, for the words above the table have changed its height
}

// choose shows one variant in words, node by node and on the map.
func (w *whatIf) choose(c *whatif.Comparison, o *whatif.Outcome) {
	nodes := planview.NewTable(o.NodeTable(), nil)
	nodes.OnSelected = func(row int) { w.reveal(o.Nodes[row].Node) }
	kit.Swap(w.nodes, nodes.Scrolling())
	w.chosen = o
	w.applyButton.SetText(i18n.T("Apply: %s", o.Label()))
	kit.ShowIf(w.applyButton, o.Change != nil)
	if o == c.Baseline {
		w.detail.SetText(whatif.Conditions(o.Options) + " " + i18n.T("Choose a variant to see who gains and who is cut off."))
		w.mark(adviceplot.Marking{})
	} else {
		w.detail.SetText(strings.TrimPrefix(strings.Join(c.Describe(o), " "), c.Headline()+" "))
		w.mark(adviceplot.Fates(o))
	}
	w.results.Refresh()
}
