// Package planview is what the panels that answer the planner's questions share.
package planview

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/plan"
	"meshplan/model/terrain"
)

// Basis is what an answer was worked out from.
type Basis struct {
	Scene  *model.Scene
	Ground *terrain.Map
}

// Stale reports whether the window has moved on to another scene or terrain.
func (b Basis) Stale(s *shell.Shell) bool { return b != Basis{s.Scene(), s.Terrain()} }

// Table shows an answer's table in columns as wide as they need. A row is known by its index.
type Table struct {
	*kit.Table[int]
	Width float32 // of all the columns
}

// NewTable sets figures to the right and words to the left. colour may be nil.
func NewTable(t plan.Table, colour func(row, column int) fyne.ThemeColorName) Table {
	const widest, gap = 250, 8
	var columns []kit.TableColumn[int]
	for c, title := range t.Header {
		cells := make([]string, len(t.Rows))
		for r, row := range t.Rows {
			cells[r] = row[c]
		}
		column := kit.TableColumn[int]{
			Title: title, Help: t.Help[c], Width: min(columnWidth(title, cells), widest) + gap, Right: !slices.ContainsFunc(cells, isWords),
			Text: func(row int) string { return cells[row] },
		}
		if colour != nil {
			column.Colour = func(row int) fyne.ThemeColorName { return colour(row, c) }
		}
		if c > 0 && columns[len(columns)-1].Right && !column.Right { // figures and words would run together
			columns = append(columns, kit.TableColumn[int]{Width: gap / 2, Text: func(int) string { return "" }})
		}
		columns = append(columns, column)
	}
	width := float32(2 * gap)
	for _, column := range columns {
		width += column.Width + gap
	}
	table := Table{kit.NewTable(columns...), width}
	table.SetRows(Indexes(len(t.Rows)))
	return table
}

// Scrolling lets the table fill its place, and scroll sideways if that is too narrow.
func (t Table) Scrolling() fyne.CanvasObject { return container.NewHScroll(kit.Wide(t.Width, t.Table)) }

// Indexes counts from 0.
func Indexes(count int) []int {
	indexes := make([]int, count)
	for i := range indexes {
		indexes[i] = i
	}
	return indexes
}

func isWords(cell string) bool { return strings.IndexFunc(cell, unicode.IsLetter) == 0 }

// columnWidth measures only the longest few cells, because there may be thousands.
func columnWidth(title string, cells []string) float32 {
	const measured = 24
	longest := slices.SortedFunc(slices.Values(cells), func(a, b string) int { return utf8.RuneCountInString(b) - utf8.RuneCountInString(a) })
	width := fyne.MeasureText(title, theme.CaptionTextSize(), fyne.TextStyle{}).Width
	for _, cell := range longest[:min(len(longest), measured)] {
		width = max(width, fyne.MeasureText(cell, theme.TextSize(), fyne.TextStyle{}).Width)
	}
	return width
}
