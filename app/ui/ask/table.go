package ask

import (
	"slices"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/ui/kit"
)

// Table shows an answer's table, sorted by a click on any title. A row is known by its index.
type Table struct {
	*kit.Table[int]
	cells *answer.Table
	width float32 // of all the columns
}

// ToneColour is the window's colour for a tone.
func ToneColour(tone answer.Tone) fyne.ThemeColorName {
	return [...]fyne.ThemeColorName{
		answer.Neutral: theme.ColorNameForeground, answer.Good: theme.ColorNameSuccess, answer.Doubtful: theme.ColorNameWarning,
		answer.Bad: theme.ColorNameError, answer.Faint: kit.Muted,
	}[tone]
}

// NewTable makes each column as wide as its cells need. The widest column of words gives and takes
// whatever room is left.
func NewTable(t answer.Table) Table {
	const gap, widest = 8, 260
	columns := make([]kit.TableColumn[int], t.Width())
	for c := range columns {
		columns[c] = newColumn(&t, c)
		columns[c].Width = min(columnWidth(t, c), widest)
		if columns[c].Under {
			columns[c-1].Width = max(columns[c-1].Width, columns[c].Width)
		}
	}
	width, elastic := float32(2*gap), -1
	for c, column := range columns {
		if column.Under {
			continue
		}
		width += column.Width + gap
		if !column.Right && column.Whisker == nil && (elastic < 0 || column.Width > columns[elastic].Width) {
			elastic = c
		}
	}
	if elastic >= 0 {
		columns[elastic].Width = 0
	}
	table := Table{Table: kit.NewTable(columns...), cells: &t, width: width}
	table.Update(t)
	return table
}

// Update shows other rows under the same columns, which have no intervals, in the order that the user chose.
func (t Table) Update(cells answer.Table) {
	*t.cells = cells
	indexes := make([]int, len(cells.Rows))
	for i := range indexes {
		indexes[i] = i
	}
	t.SetRows(indexes)
}

func newColumn(t *answer.Table, c int) kit.TableColumn[int] {
	column := kit.TableColumn[int]{
		Right:   t.Figures(c),
		Text:    func(row int) string { return t.Rows[row][c].Brief() },
		Colour:  func(row int) fyne.ThemeColorName { return ToneColour(t.Rows[row][c].Tone) },
		Compare: func(a, b int) int { return answer.Compare(t.Rows[a][c], t.Rows[b][c]) },
		Whisker: whiskers(*t, c),
	}
	if t.Columns != nil {
		column.Title, column.Under = t.Columns[c].Title, t.Columns[c].Under
		column.Help = strings.TrimSpace(column.Title + "\n" + t.Columns[c].Help)
	}
	return column
}

// whiskers puts a column's intervals on one scale that includes zero. It is nil if there are none.
func whiskers(t answer.Table, c int) func(row int) (kit.Whisker, string) {
	var low, high float64
	found := false
	for _, row := range t.Rows {
		cell := row[c]
		low, high = min(low, cell.Interval.Value.Low, cell.Value.Value), max(high, cell.Interval.Value.High, cell.Value.Value)
		found = found || cell.Interval.Set
	}
	if !found {
		return nil
	}
	share := func(value float64) float32 { return float32((value - low) / (high - low)) }
	return func(row int) (kit.Whisker, string) {
		cell := t.Rows[row][c]
		e := cell.Interval.Value
		return kit.Whisker{Zero: share(0), Mean: share(cell.Value.Value), Low: share(e.Low), High: share(e.High)}, cell.Text
	}
}

// columnWidth measures only the longest few cells, because there may be thousands.
func columnWidth(t answer.Table, c int) float32 {
	const measured, leastBar, slack = 24, 72, 3
	var width float32
	if t.Columns != nil {
		width = fyne.MeasureText(t.Columns[c].Title, theme.CaptionTextSize(), fyne.TextStyle{}).Width
	}
	longerFirst := func(a, b string) int { return utf8.RuneCountInString(b) - utf8.RuneCountInString(a) }
	var longest []string
	for _, row := range t.Rows {
		if row[c].Interval.Set {
			width = max(width, leastBar)
		}
		text := row[c].Brief()
		if len(longest) < measured || longerFirst(text, longest[measured-1]) < 0 {
			place, _ := slices.BinarySearchFunc(longest, text, longerFirst)
			longest = slices.Insert(longest[:min(len(longest), measured-1)], place, text)
		}
	}
	for _, text := range longest {
		width = max(width, fyne.MeasureText(text, theme.TextSize(), fyne.TextStyle{}).Width)
	}
	return width + slack
}

// Choose highlights a row wherever sorting has put it, and reports it as a click would.
func (t Table) Choose(row int) { t.Select(slices.Index(t.Rows(), row)) }

// Scrolling lets the table fill its place, and scroll sideways if that is too narrow.
func (t Table) Scrolling() fyne.CanvasObject { return container.NewHScroll(kit.Wide(t.width, t.Table)) }

// Facts shows a table that has no titles as labels and their values, each row as tall as it needs.
func Facts(t answer.Table) fyne.CanvasObject {
	rows := container.New(layout.NewCustomPaddedVBoxLayout(1))
	for _, row := range t.Rows {
		values := container.NewHBox()
		for _, cell := range row[1:] {
			value := kit.Caption(cell.Brief())
			value.Colour = ToneColour(cell.Tone)
			values.Add(kit.WithTip(value, cell.Text))
		}
		rows.Add(container.NewBorder(nil, nil, nil, values, kit.WithTip(kit.NewText(row[0].Text), row[0].Text)))
	}
	return kit.Inset(4, 2, rows)
}
