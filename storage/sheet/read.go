// Package sheet reads CSV as spreadsheets save it, and writes CSV that is safe to open in one.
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

const maxLineBytes = 1 << 20

// Table is a CSV text whose header has been found.
type Table struct {
	header header
	text   string // from the header on
	index  map[string]int
}

// Read finds the header of a CSV text, under any title rows, and with it the separator.
func Read(text string, columns []Column) (*Table, error) {
	h := findHeader(text, columns)
	if err := h.check(columns); err != nil {
		return nil, err
	}
	for line := range strings.Lines(text) {
		if len(line) > maxLineBytes {
			return nil, i18n.Errorf("a line is longer than the limit of %d MB", maxLineBytes>>20)
		}
	}
	t := &Table{header: h, text: text[h.offset:], index: map[string]int{}}
	for i, key := range h.keys {
		if key != "" {
			t.index[key] = i
		}
	}
	return t, nil
}

// Keys returns the key of each column of the file, in its order. An unknown column's is empty.
func (t *Table) Keys() []string { return t.header.keys }

// Has reports whether the file has the column.
func (t *Table) Has(key string) bool {
	_, ok := t.index[key]
	return ok
}

// Unknown returns the names of the columns that nobody asked for.
func (t *Table) Unknown() []string {
	var unknown []string
	for i, name := range t.header.names {
		if t.header.keys[i] == "" && name != "" {
			unknown = append(unknown, name)
		}
	}
	return unknown
}

// Rows yields the rows under the header, except empty ones and repeats of the header. It ends
// after the first error.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		r := t.header.reader(strings.NewReader(t.text))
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
				err = row.tidy(t.text[start:r.InputOffset()])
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

// Lines is Rows for logs whose writers escape nothing. Each line is a row, of any number of cells,
// and a line with stray quotes is split at every separator.
func (t *Table) Lines() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		number, buffer := t.header.line-1, bufio.NewReader(nil) // else each line's reader would make its own
		for line := range strings.Lines(t.text) {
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
			if !isBlank(cells) && !slices.Equal(cells, t.header.names) && !yield(Row{number, cells, t}) {
				return
			}
		}
	}
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

// Row is one row of a table.
type Row struct {
	Line  int      // in the file, from 1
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
	for i, cell := range r.Cells {
		r.Cells[i] = strings.TrimSpace(cell)
	}
	if len(r.Cells) > len(h.names) && !isBlank(r.Cells[len(h.names):]) {
		return r.Fail("", i18n.Errorf("there are more cells than columns; put quotes around a value that holds %q", string(h.separator)))
	}
	return nil
}

// Get returns a cell as it was before Text guarded it. A missing cell or column is empty.
func (r Row) Get(key string) string {
	i, ok := r.table.index[key]
	if !ok || i >= len(r.Cells) {
		return ""
	}
	if bare, guarded := strings.CutPrefix(r.Cells[i], "'"); guarded && needsGuard(bare) {
		return bare
	}
	return r.Cells[i]
}

// Fail returns the cause with the row's line and, if the file has this column, its name there.
func (r Row) Fail(key string, cause error) error {
	line := strconv.Itoa(r.Line)
	if i, ok := r.table.index[key]; ok {
		return i18n.Errorf("line %s, column %s: %v", line, r.table.header.names[i], cause)
	}
	return i18n.Errorf("line %s: %v", line, cause)
}
