package advice

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/canvas/adviceplot"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
)

// checkup is the tab that lists what is wrong with the mesh.
type checkup struct {
	*panel
	findings    *kit.Table[*diagnose.Finding]
	title       *widget.Label
	fix         *kit.Note
	detail      prose
	applyButton *kit.Button
	chosen      *diagnose.Finding
}

func newCheckup(a *advisor) *checkup {
	c := &checkup{title: kit.Paragraph(""), fix: newRemark(), detail: newProse(), findings: findingTable()}
	c.panel = newPanel(a, i18n.T("Check-up"), i18n.T("Look for islands, weak points and settings that lose messages. Press Run."), func() {
		start(c.panel, diagnose.Check, c.show)
	})
	c.findings.OnSelected, c.title.TextStyle.Bold = c.choose, true
	c.applyButton = kit.MainButton("", theme.ConfirmIcon(), func() {
		c.apply(c.chosen.Fix.Variant)
		c.applyButton.Hide()
		c.ask() // one fix may cure or cause other findings
	})
	evidence := container.NewBorder(kit.Inset(8, 0, c.title), kit.Inset(8, 4, container.NewVBox(c.fix, container.NewHBox(c.applyButton))), nil, nil, c.detail.Scroll)
	c.lay(container.NewGridWithColumns(2, c.findings, evidence),
		kit.NewNote(i18n.T("A change of role or hop limit is offered only if simulation on fresh seeds confirms it."), kit.Muted))
	return c
}

func findingTable() *kit.Table[*diagnose.Finding] {
	colours := [...]fyne.ThemeColorName{diagnose.Problem: theme.ColorNameError, diagnose.Risk: theme.ColorNameWarning, diagnose.Note: kit.Muted}
	return kit.NewTable(
		kit.TableColumn[*diagnose.Finding]{
			Title: i18n.T("Severity"), Width: 70, Text: func(f *diagnose.Finding) string { return f.Severity.Label().String() },
			Colour: func(f *diagnose.Finding) fyne.ThemeColorName { return colours[f.Severity] },
		},
		kit.TableColumn[*diagnose.Finding]{Title: i18n.T("Finding"), Text: func(f *diagnose.Finding) string { return f.Title }},
	)
}

func (c *checkup) show(r *diagnose.Report) {
	c.headline.SetText(r.Headline())
	c.findings.SetRows(r.Findings)
	c.detail.set(whatif.Conditions(r.Baseline.Options))
	c.title.SetText("")
	c.fix.SetText("")
	c.applyButton.Hide()
	c.mark(adviceplot.Marking{})
	if len(r.Findings) > 0 {
		c.findings.Select(0)
	}
}

func (c *checkup) choose(f *diagnose.Finding) {
	c.chosen = f
	c.detail.set(slices.Concat(f.Evidence, []string{f.Advice})...)
	c.title.SetText(f.Title)
	c.fix.SetText(f.FixText())
	if kit.ShowIf(c.applyButton, f.Fix != nil); f.Fix != nil {
		c.applyButton.SetText(i18n.T("Apply: %s", f.Fix.Label))
	}
	c.mark(adviceplot.Finding(f))
	c.answer.Refresh()
}
