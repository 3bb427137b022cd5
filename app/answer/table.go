package answer

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/stats"
	"meshplan/storage/sheet"
)

// Table is rows of typed cells. The zero Table shows nothing.
type Table struct {
	Name    string   // of its tab in the window
	Columns []Column // none for a list of labels and values
	Rows    [][]Cell
	Only    Face // for rows that the other face gives in another form
	// InDrawer keeps a long list out of the side panel altogether.
	InDrawer bool
	// Nodes, unless it is nil, gives the node that each row is about. A click on the row shows it on the map.
	Nodes []model.NodeID
}

// Column is the head of a column.
type Column struct {
	Title string
	Help  string // says what it holds, where the title is not enough
	// Detail leaves the column out of the narrow side panel. The whole table is then in the drawer.
	Detail bool
	// Under sets the column below the one before it in the side panel, where rows then take two lines.
	Under bool
}

// Cell is one value as people read it, with the number that it sorts by. The zero Cell is blank.
type Cell struct {
	Text     string
	Value    model.Opt[float64]
	Interval model.Opt[stats.Estimate]
	Tone     Tone
	figure   bool
}

// Tone says whether a value is good news. Each face has its own colours for that.
type Tone uint8

// The tones.
const (
	Neutral Tone = iota
	Good
	Doubtful
	Bad
	Faint
)

// Words is a cell of text.
func Words(text string) Cell { return Cell{Text: text} }

// Figure is a cell that holds one number, written as text.
func Figure(value float64, text string) Cell {
	return Cell{Text: text, Value: model.Some(value), figure: true}
}

// NoFigure stands in a column of numbers where there is none, as a dash does.
func NoFigure(text string) Cell { return Cell{Text: text, figure: true} }

// Interval is a cell that holds a mean with its interval. The text has the mean first, then the interval in
// brackets or after a ±.
func Interval(estimate model.Opt[stats.Estimate], text string) Cell {
	switch e := estimate.Value; {
	case !estimate.Set:
		return NoFigure(text)
	case e.Low == e.High:
		return Figure(e.Mean, text)
	default:
		return Cell{Text: text, Value: model.Some(e.Mean), Interval: estimate}
	}
}

// In returns the cell in a tone.
func (c Cell) In(tone Tone) Cell {
	c.Tone = tone
	return c
}

// SortedAs returns a cell of words that sorts by a number, as a grade does by its rank.
func (c Cell) SortedAs(value float64) Cell {
	c.Value = model.Some(value)
	return c
}

// Brief is the cell's text without its interval.
func (c Cell) Brief() string {
	if !c.Interval.Set {
		return c.Text
	}
	if mean, _, found := strings.Cut(c.Text, " ± "); found {
		return mean
	}
	mean, rest, _ := strings.Cut(c.Text, " (")
	_, unit, _ := strings.Cut(rest, ")")
	return mean + unit
}

// Compare orders cells by their numbers, after those that have none, which go by their text.
func Compare(a, b Cell) int {
	switch {
	case a.Value.Set && b.Value.Set:
		return cmp.Compare(a.Value.Value, b.Value.Value)
	case a.Value.Set:
		return 1
	case b.Value.Set:
		return -1
	}
	return strings.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
}

// Add appends a row.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// AddWords appends a row that has no figures.
func (t *Table) AddWords(texts ...string) { t.Add(Each(texts, Words)...) }

// Titled returns an empty table whose columns have only their titles.
func Titled(titles ...string) Table {
	return Table{Columns: Each(titles, func(title string) Column { return Column{Title: title} })}
}

// Width is the number of columns.
func (t Table) Width() int {
	if len(t.Rows) == 0 {
		return len(t.Columns)
	}
	return len(t.Rows[0])
}

// Figures reports whether a column holds only single numbers, which are set to the right.
func (t Table) Figures(column int) bool {
	return t.Columns != nil && !slices.ContainsFunc(t.Rows, func(row []Cell) bool {
		return !row[column].figure && row[column].Text != ""
	})
}

// Titles returns the titles of the columns, or nil if they have none.
func (t Table) Titles() (titles []string) {
	for _, column := range t.Columns {
		titles = append(titles, column.Title)
	}
	return titles
}

// Brief returns the table without its columns of detail.
func (t Table) Brief() Table {
	brief := Table{Name: t.Name, Nodes: t.Nodes, Rows: make([][]Cell, len(t.Rows))}
	var kept []int
	for c := range t.Width() {
		if t.Columns == nil {
			kept = append(kept, c)
		} else if !t.Columns[c].Detail {
			kept, brief.Columns = append(kept, c), append(brief.Columns, t.Columns[c])
		}
	}
	cells := make([]Cell, 0, len(kept)*len(t.Rows)) // one block, since there may be a hundred thousand rows
	for r, row := range t.Rows {
		for _, c := range kept {
			cells = append(cells, row[c])
		}
		brief.Rows[r] = slices.Clip(cells[r*len(kept):])
	}
	return brief
}

// Flat returns the table with all its columns side by side.
func (t Table) Flat() Table {
	t.Columns = slices.Clone(t.Columns)
	for c := range t.Columns {
		t.Columns[c].Under = false
	}
	return t
}

// WriteCSV writes the table for a spreadsheet, as it is shown.
func (t Table) WriteCSV(w io.Writer) error {
	rows := make([][]string, len(t.Rows))
	for r, row := range t.Rows {
		for _, cell := range row {
			text := cell.Text
			if !cell.figure {
				text = sheet.Text(text)
			}
			rows[r] = append(rows[r], text)
		}
	}
	header := make([]string, t.Width())
	for c, title := range t.Titles() {
		header[c] = sheet.Text(title)
	}
	return sheet.Write(w, header, rows)
}
