package paper

import (
	"strings"

	"gonum.org/v1/gonum/floats"
)

const (
	cellPad     = 1.2 // at a table's two sides
	leastGap    = 2.4 // between columns
	mostGap     = 7
	longestWord = 36   // that is never broken while others could wrap
	slack       = 0.01 // so that rounding breaks no line that just fits
)

// table is columns that have been fitted to their rows.
type table struct {
	*Document
	columns []Column
	widths  []float64 // of the text
	gap     float64
}

// need is the widths at which a column breaks no word, no line of a cell, and no line of its title.
type need struct{ word, line, title float64 }

// newTable keeps every cell on one line if there is room. What is left goes to the titles, then between the columns.
func (d *Document) newTable(columns []Column, rows []Row) table {
	gaps := float64(len(columns) - 1)
	room := d.Wide - 2*cellPad - gaps*leastGap
	needs := d.needs(columns, rows)
	t := table{Document: d, columns: columns, widths: fitCells(needs, room), gap: leastGap}
	widenTitles(t.widths, needs, room-floats.Sum(t.widths))
	total := floats.Sum(t.widths)
	if total < room && gaps > 0 {
		t.gap = min(leastGap+(room-total)/gaps, mostGap)
		room -= gaps * (t.gap - leastGap)
	}
	for c := range t.widths {
		t.widths[c] *= room / total
	}
	return t
}

// fitCells wraps the widest columns first, so that figures stay whole. If even the words do not fit, neither do the widths.
func fitCells(needs []need, room float64) []float64 {
	const step = 0.5
	widths := make([]float64, len(needs))
	for widest := room; widest > 0; widest -= step {
		for c, n := range needs {
			widths[c] = max(n.word, min(n.line, widest)) + slack
		}
		if floats.Sum(widths) <= room {
			break
		}
	}
	return widths
}

func widenTitles(widths []float64, needs []need, spare float64) {
	lacking := make([]float64, len(needs))
	for c, n := range needs {
		lacking[c] = max(n.title+slack-widths[c], 0)
	}
	if spare <= 0 || floats.Sum(lacking) == 0 {
		return
	}
	share := min(spare/floats.Sum(lacking), 1)
	for c := range widths {
		widths[c] += share * lacking[c]
	}
}

func (d *Document) needs(columns []Column, rows []Row) []need {
	needs := make([]need, len(columns))
	for c, title := range header(columns) {
		head := d.needOf(title.Text, title.style())
		n := need{word: max(columns[c].Least, head.word), title: head.line}
		for _, row := range rows {
			text, under := d.needOf(row[c].Text, row[c].style()), d.needOf(row[c].Under, Tabular)
			n.word, n.line = max(n.word, text.word), max(n.line, text.line, under.line)
		}
		needs[c] = n
	}
	return needs
}

func (d *Document) needOf(text string, s Style) (n need) {
	for line := range strings.SplitSeq(d.printable(text), "\n") {
		n.line = max(n.line, d.widthOf(line, s))
		for word := range strings.SplitSeq(line, " ") {
			n.word = max(n.word, min(d.widthOf(word, s), longestWord))
		}
	}
	return n
}
