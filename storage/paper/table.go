package paper

import (
	"cmp"
	"image/color"
	"math"
)

// Column is a column of a table. It is as wide as its text needs.
type Column struct {
	Title string
	Align Align
	Least float64 // its width, for a column that is left empty to write in
}

// Cell is a table's text at one place. A zero colour is Ink.
type Cell struct {
	Text        string
	Bold, Small bool
	Colour      color.NRGBA
	Under       string // a paragraph below the text
}

func (c Cell) style() Style {
	style := Tabular
	if c.Small {
		style = Small
	}
	style.Bold, style.Colour = c.Bold, cmp.Or(c.Colour, Ink)
	return style
}

// Row is a line of a table.
type Row []Cell

// Plain makes a row of ordinary cells.
func Plain(texts ...string) Row {
	row := make(Row, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	return row
}

const (
	rowPad         = 0.55
	underTable     = 2
	mostCellLines  = 5
	mostUnderLines = 50 // which a page still holds
)

// Table lets rows flow, under a header that repeats on each page. Columns with no titles have no header.
func (d *Document) Table(columns []Column, rows []Row) { d.TableWithin(math.Inf(1), columns, rows) }

// TableWithin is a Table of as many rows as fit a height, and returns their number.
func (d *Document) TableWithin(height float64, columns []Column, rows []Row) (shown int) {
	t := d.newTable(columns, rows)
	heading := t.layOut(header(columns))
	height -= heading.height + underTable
	var laid []laidRow
	for _, row := range rows {
		line := t.layOut(row)
		height -= line.height
		if height < 0 {
			break
		}
		laid = append(laid, line)
	}
	for i, line := range laid {
		needed := keptHeight(laid, i)
		if i == 0 {
			needed += heading.height
		}
		turned := d.Need(needed)
		if heading.height > 0 && (turned || i == 0) {
			d.Box(d.Left, d.Y, d.Wide, heading.height, Tint)
			t.set(heading)
		}
		t.set(line)
	}
	d.Y += underTable
	return len(laid)
}

// keptHeight is the room that a row needs. The last few go to a new page together, so that none stands there alone.
func keptHeight(rows []laidRow, i int) float64 {
	const lastRows, mostHeight = 3, 30
	if i != max(len(rows)-lastRows, 0) {
		return rows[i].height
	}
	var height float64
	for _, row := range rows[i:] {
		height += row.height
	}
	return max(rows[i].height, min(height, mostHeight))
}

// Halved sets a narrow table in two halves side by side. They must fit a page.
func (d *Document) Halved(columns []Column, rows []Row) {
	half := (len(rows) + 1) / 2
	d.Beside(Pane{Fill: func() { d.Table(columns, rows[:half]) }}, Pane{Fill: func() { d.Table(columns, rows[half:]) }})
}

// Facts makes a table of labels and values.
func Facts(facts [][2]string) ([]Column, []Row) {
	rows := make([]Row, len(facts))
	for i, fact := range facts {
		rows[i] = Row{{Text: fact[0], Colour: Muted}, {Text: fact[1]}}
	}
	return make([]Column, 2), rows
}

func header(columns []Column) Row {
	row := make(Row, len(columns))
	for i, c := range columns {
		row[i] = Cell{Text: c.Title, Bold: true, Small: true, Colour: Muted}
	}
	return row
}

// laidRow is a row broken into lines. One with no text has no height.
type laidRow struct {
	cells  []laidCell
	height float64
}

type laidCell struct {
	style        Style
	lines, under []string
}

func (c laidCell) textHeight() float64 { return float64(len(c.lines)) * c.style.Leading() }

func (t table) layOut(row Row) (laid laidRow) {
	for i, cell := range row {
		c := laidCell{style: cell.style().Aligned(t.columns[i].Align)}
		c.lines = t.wrap(cell.Text, c.style, t.widths[i], mostCellLines)
		c.under = t.wrap(cell.Under, Tabular, t.widths[i], mostUnderLines)
		laid.cells = append(laid.cells, c)
		laid.height = max(laid.height, c.textHeight()+float64(len(c.under))*Tabular.Leading())
	}
	if laid.height > 0 {
		laid.height += 2 * rowPad
	}
	return laid
}

func (t table) set(row laidRow) {
	x, y := t.Left+cellPad, t.Y+rowPad
	for i, c := range row.cells {
		t.setLines(x, y, t.widths[i], c.style, c.lines)
		t.setLines(x, y+c.textHeight(), t.widths[i], Tabular, c.under)
		x += t.widths[i] + t.gap
	}
	t.Y += row.height
	t.Line(t.Left, t.Y, t.Left+t.Wide, t.Y, 0.15, Rule)
}
