package paper

import (
	"cmp"
	"image/color"
)

// Column is a column of a table. Widths are shares of the whole.
type Column struct {
	Title string
	Share float64
	Align Align
}

// Cell is a table's text at one place. A zero colour is Ink.
type Cell struct {
	Text   string
	Bold   bool
	Colour color.NRGBA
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
	cellPad       = 1.3
	rowPad        = 0.55
	mostCellLines = 5
)

// Table lets rows flow, under a header that repeats on each page. Columns with no titles have no header.
func (d *Document) Table(columns []Column, rows []Row) {
	var header Row
	total, titled := 0.0, false
	for _, c := range columns {
		header = append(header, Cell{c.Title, true, Muted})
		total, titled = total+c.Share, titled || c.Title != ""
	}
	t := table{d, columns, d.Wide / total}
	heading := t.layOut(header, Small)
	for i, row := range rows {
		line := t.layOut(row, Tabular)
		needed := line.height
		if i == 0 {
			needed += heading.height
		}
		if turned := d.Need(needed); titled && (turned || i == 0) {
			d.Box(d.Left, d.Y, d.Wide, heading.height, Tint)
			t.set(heading)
		}
		t.set(line)
	}
	d.Y += 2
}

// Facts sets pairs of a label and a value.
func (d *Document) Facts(facts [][2]string) {
	rows := make([]Row, len(facts))
	for i, fact := range facts {
		rows[i] = Row{{Text: fact[0], Colour: Muted}, {Text: fact[1]}}
	}
	d.Table([]Column{{Share: 43}, {Share: 57}}, rows)
}

type table struct {
	*Document
	columns    []Column
	shareWidth float64
}

// laidRow is a row broken into lines.
type laidRow struct {
	styles []Style
	lines  [][]string
	height float64
}

func (t table) layOut(row Row, base Style) (laid laidRow) {
	for i, cell := range row {
		style := Style{base.SizePt, cell.Bold, cmp.Or(cell.Colour, Ink), t.columns[i].Align}
		lines := t.wrap(cell.Text, style, t.columns[i].Share*t.shareWidth-2*cellPad, mostCellLines)
		laid.styles, laid.lines = append(laid.styles, style), append(laid.lines, lines)
		laid.height = max(laid.height, float64(len(lines))*style.Leading()+2*rowPad)
	}
	return laid
}

func (t table) set(row laidRow) {
	x := t.Left
	for i, lines := range row.lines {
		width := t.columns[i].Share * t.shareWidth
		t.setLines(x+cellPad, t.Y+rowPad, width-2*cellPad, row.styles[i], lines)
		x += width
	}
	t.Y += row.height
	t.Line(t.Left, t.Y, t.Left+t.Wide, t.Y, 0.15, Rule)
}
