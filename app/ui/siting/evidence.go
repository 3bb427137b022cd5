package siting

import (
	"strings"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/plan"
)

// evidence is a result's table beside the picture of its selected row.
type evidence struct {
	content  *fyne.Container
	plot     *kit.Plot
	row      int
	selected func(row int)
}

func newEvidence(s *shell.Shell, selected func(row int)) *evidence {
	return &evidence{content: container.NewStack(), plot: s.NewPlot("siting"), selected: selected}
}

func (e *evidence) clear(reason string) { kit.Swap(e.content, kit.Empty(theme.SearchIcon(), reason)) }

func (e *evidence) show(t plan.Table, row int) {
	table, width := newTable(t)
	table.OnSelected = func(row int) { e.row = row; e.selected(row) }
	kit.Swap(e.content, container.NewBorder(nil, nil, container.NewHBox(kit.Wide(width, table), widget.NewSeparator()), nil, e.plot))
	table.Select(row)
}

// newTable shows rows of text in columns as wide as they need, and returns the width of them all.
// A row is known by its index.
func newTable(t plan.Table) (table *kit.Table[int], width float32) {
	const widest, gap = 250, 8
	columns, rows := make([]kit.TableColumn[int], len(t.Header)), make([]int, len(t.Rows))
	for c, title := range t.Header {
		column := kit.TableColumn[int]{Title: title, Right: true, Text: func(row int) string { return t.Rows[row][c] }}
		column.Width = fyne.MeasureText(title, theme.CaptionTextSize(), fyne.TextStyle{}).Width
		for r, row := range t.Rows {
			rows[r] = r
			column.Width = max(column.Width, fyne.MeasureText(row[c], theme.TextSize(), fyne.TextStyle{}).Width)
			column.Right = column.Right && strings.IndexFunc(row[c], unicode.IsLetter) != 0
		}
		column.Width = min(column.Width, widest) + gap
		columns[c], width = column, width+column.Width+gap
	}
	table = kit.NewTable(columns...)
	table.SetRows(rows)
	return table, width + 2*gap
}
