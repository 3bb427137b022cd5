package advice

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/plan"
)

// newTable shows an answer's table. Its rows are their own indices. Columns without a width share the rest.
func newTable(t plan.Table, colour func(row, column int) fyne.ThemeColorName, widths ...float32) *kit.Table[int] {
	columns, rows := make([]kit.TableColumn[int], len(t.Header)), make([]int, len(t.Rows))
	for i, title := range t.Header {
		columns[i] = kit.TableColumn[int]{Title: title, Text: func(row int) string { return t.Rows[row][i] }}
		if i < len(widths) {
			columns[i].Width = widths[i]
		}
		if colour != nil {
			columns[i].Colour = func(row int) fyne.ThemeColorName { return colour(row, i) }
		}
	}
	for i := range rows {
		rows[i] = i
	}
	table := kit.NewTable(columns...)
	table.SetRows(rows)
	return table
}

// newRemark returns small print that takes the lines that it needs.
func newRemark() *kit.Note { return kit.NewNote("", theme.ColorNameForeground) }

// prose is sentences, each on a line of its own, that wrap and scroll.
type prose struct {
	*container.Scroll
	label *widget.Label
}

func newProse() prose {
	label := kit.Paragraph("")
	return prose{kit.Column(label), label}
}

func (p prose) set(sentences ...string) {
	p.label.SetText(strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), "\n"))
	p.Refresh()
	p.ScrollToTop()
}

// reveal selects a node of an answer and brings it into view, if the scene still has it.
func (p *panel) reveal(studied *model.Node) {
	if n := p.Scene().Node(studied.ID); n != nil && n.Position.Set {
		p.Doc.Select(n.ID)
		p.Map.Reveal(n.Position.Value)
	}
}
