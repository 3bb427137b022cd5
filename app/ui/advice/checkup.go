package advice

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/canvas/adviceplot"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// checkup is the tab that lists what is wrong with the mesh.
type checkup struct {
	*panel
	body, findings  *fyne.Container
	title           *widget.Label
	conditions, fix *kit.Note
	detail          prose
	applyButton     *kit.Button
	chosen          *diagnose.Finding
}

func newCheckup(a *advisor) *panel {
	c := &checkup{title: kit.Paragraph(""), conditions: kit.NewNote("", kit.Muted), fix: newRemark(), detail: newProse(), findings: container.NewStack()}
	c.panel = newPanel(a, checkupID, i18n.T("Check-up"), i18n.T("Look for islands, weak points and settings that lose messages. Press Run."))
	answers(c.panel, func() finder[*diagnose.Report] {
		lighten := a.lighten
		return func(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*diagnose.Report, error) {
			if lighten {
				options = diagnose.Lighten(options, len(table.Sites))
			}
			return diagnose.Check(ctx, table, options, progress)
		}
	}, c.showReport)
	c.title.TextStyle.Bold = true
	c.applyButton = kit.MainButton("", theme.ConfirmIcon(), func() {
		c.apply(c.chosen.Fix.Variant)
		c.applyButton.Hide()
		c.ask() // one fix may cure or cause other findings
	})
	evidence := container.NewBorder(kit.Inset(8, 0, c.title), kit.Inset(8, 4, container.NewVBox(c.fix, container.NewHBox(c.applyButton))), nil, nil, c.detail.Scroll)
	c.body = container.NewGridWithColumns(2, c.findings, evidence)
	c.lay(container.NewBorder(kit.Inset(4, 0, c.conditions), nil, nil, nil, c.body),
		kit.NewNote(i18n.T("A change of role or hop limit is offered only if a second set of runs confirms it."), kit.Muted),
		kit.Check(i18n.T("Fewer runs for a large mesh"), &a.lighten, c.edited))
	return c.panel
}

func (c *checkup) showReport(r *diagnose.Report) {
	colours := [...]fyne.ThemeColorName{diagnose.Problem: theme.ColorNameError, diagnose.Risk: theme.ColorNameWarning, diagnose.Note: kit.Muted}
	table := kit.NewTable(
		kit.TableColumn[int]{
			Title: i18n.T("Severity"), Width: 70, Text: func(row int) string { return r.Findings[row].Severity.Label().String() },
			Colour: func(row int) fyne.ThemeColorName { return colours[r.Findings[row].Severity] },
		},
		kit.TableColumn[int]{Title: i18n.T("Finding"), Text: func(row int) string { return r.Findings[row].Words().Title }},
	)
	table.SetRows(planview.Indexes(len(r.Findings)))
	table.OnSelected = func(row int) { c.row = row; c.choose(r.Findings[row]) }
	c.headline.SetText(r.Headline())
	c.conditions.SetText(whatif.DeliveryHelp() + " " + whatif.Conditions(r.Baseline.Options))
	kit.Swap(c.findings, table)
	kit.ShowIf(c.body, len(r.Findings) > 0)
	if len(r.Findings) > 0 {
		table.Select(c.rowOr(0))
	} else {
		c.mark(adviceplot.Marking{})
	}
}

func (c *checkup) choose(f *diagnose.Finding) {
	words := f.Words()
	c.chosen = f
	c.detail.set(slices.Concat(words.Evidence, []string{words.Advice})...)
	c.title.SetText(words.Title)
	c.fix.SetText(f.FixText())
	if kit.ShowIf(c.applyButton, f.Fix != nil); f.Fix != nil {
		c.applyButton.SetText(i18n.T("Apply: %s", f.Fix.Label()))
	}
	c.mark(adviceplot.Finding(f))
	c.results.Refresh()
}
