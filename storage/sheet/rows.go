package sheet

import (
	"bufio"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"meshplan/model/i18n"
)

// Rows yields the rows under the header, except empty ones and repeats of the header. It ends
// after the first error.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		if t.Kind != CSV {
			t.eachHeld(func(row Row) bool { return yield(row, nil) })
			return
		}
		text := t.text[t.header.offset:]
		r := t.header.reader(strings.NewReader(text))
		for {
			start := r.InputOffset()
			cells, err := r.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			row := Row{Cells: cells, table: t}
			if err == nil {
				line, _ := r.FieldPos(0)
				row.Line = t.header.line + line - 1
				err = row.tidy(text[start:r.InputOffset()])
			}
			if err == nil && (isBlank(cells) || slices.Equal(cells, t.header.names)) {
				continue
			}
			if !yield(row, err) || err != nil {
				return
			}
		}
	}
}

// eachHeld is Rows for a sheet that came already split into cells.
func (t *Table) eachHeld(yield func(Row) bool) {
	for _, row := range t.rows[t.header.offset:] {
		row.table = t
		if !isBlank(row.Cells) && !slices.Equal(row.Cells, t.header.names) && !yield(row) {
			return
		}
	}
}

// Lines is Rows for logs whose writers escape nothing. Each line is a row, of any number of cells,
// and a line with stray quotes is split at every separator.
func (t *Table) Lines() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if t.Kind != CSV {
			t.eachHeld(yield)
			return
		}
		number, buffer := t.header.line-1, bufio.NewReader(nil) // else each line's reader would make its own
		for line := range strings.Lines(t.text[t.header.offset:]) {
			number++
			buffer.Reset(strings.NewReader(line))
			strict := t.header.reader(buffer)
			strict.LazyQuotes = false
			cells, err := strict.Read()
			if err != nil {
				cells = strings.Split(strings.TrimSpace(line), string(t.header.separator))
			}
			for i, cell := range cells {
				if err != nil && strings.HasPrefix(cell, `"`) {
					cell = strings.TrimSuffix(cell[1:], `"`)
				} else if err != nil && strings.Count(cell, `"`)%2 == 1 {
					cell = strings.TrimSuffix(cell, `"`)
				}
				cells[i] = strings.TrimSpace(cell)
			}
			if !isBlank(cells) && !slices.Equal(cells, t.header.names) && !yield(Row{Line: number, Cells: cells, table: t}) {
				return
			}
		}
	}
}

func trim(cells []string) {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// Row is one row of a table.
type Row struct {
	Line  int      // in the file, the sheet or the list, from 1
	Cells []string // without the spaces around them

	table *Table
}

// tidy trims the cells, and refuses a row whose cells may have slid out of their columns.
func (r Row) tidy(source string) error {
	h := &r.table.header
	// A stray quote is harmless, unless it has swallowed separators or the lines that follow.
	if len(r.Cells) < len(h.names) || strings.Contains(strings.Trim(source, "\r\n"), "\n") {
		strict := h.reader(strings.NewReader(source))
		strict.LazyQuotes = false
		if _, err := strict.Read(); err != nil {
			return r.Fail("", i18n.Errorf("a quotation mark is not closed"))
		}
	}
	trim(r.Cells)
	if len(r.Cells) > len(h.names) && !isBlank(r.Cells[len(h.names):]) {
		return r.Fail("", i18n.Errorf("there are more cells than columns; put quotes around a value that holds %q", string(h.separator)))
	}
	return nil
}

// Get returns the cell of the column with a key. A missing cell or column is empty.
func (r Row) Get(key string) string { return r.At(r.table.Index(key)) }

// At returns a cell as it was before Text guarded it.
func (r Row) At(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	if bare, guarded := strings.CutPrefix(r.Cells[column], "'"); guarded && needsGuard(bare) {
		return bare
	}
	return r.Cells[column]
}

// Fail returns the cause with the row's place and, if the file has this column, its name there.
func (r Row) Fail(key string, cause error) error { return r.Place().Fail(key, cause) }

// Place is where a row was, without its cells.
type Place struct {
	line  int
	table *Table
}

// Place returns where the row is.
func (r Row) Place() Place { return Place{line: r.Line, table: r.table} }

// Fail is Row.Fail.
func (p Place) Fail(key string, cause error) error {
	number := strconv.Itoa(p.line)
	where := i18n.T("row %s", number)
	switch p.table.Kind {
	case CSV:
		where = i18n.T("line %s", number)
	case JSON:
		where = i18n.T("entry %s", number)
	default:
	}
	if p.table.Has(key) {
		return i18n.Errorf("%s, column %s: %v", where, p.table.Column(key).Heading, cause)
	}
	return i18n.Errorf("%s: %v", where, cause)
}
