package siting

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/app/ui/shell"
	"meshplan/model/plan"
)

// evidence is a result's table beside the picture of its selected row.
type evidence struct {
	content  *fyne.Container
	plot     *kit.Plot
	selected func(row int)
}

func newEvidence(s *shell.Shell, selected func(row int)) *evidence {
	return &evidence{content: container.NewStack(), plot: s.NewPlot("siting"), selected: selected}
}

func (e *evidence) clear(reason string) { kit.Swap(e.content, kit.Empty(theme.SearchIcon(), reason)) }

func (e *evidence) show(t plan.Table, row int) {
	table := planview.NewTable(t, nil)
	table.OnSelected = e.selected
	kit.Swap(e.content, kit.Beside(table.Width, table.Table, e.plot))
	table.Select(row)
}
