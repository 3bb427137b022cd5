package sheet

import (
	"errors"
	"slices"
	"strings"

	"meshplan/model/i18n"
)

// Table is a sheet whose header has been found.
type Table struct {
	*Sheet
	header  header
	columns []Column
	index   map[string]int // of the first column with each key
}

func newTable(s *Sheet, h header, mean func(string) Column) *Table {
	columns := make([]Column, len(h.names))
	for i, name := range h.names {
		columns[i] = mean(name)
	}
	t := &Table{Sheet: s, header: h}
	t.SetColumns(columns)
	return t
}

// Columns returns a copy of the columns, in the file's order.
func (t *Table) Columns() []Column { return slices.Clone(t.columns) }

// SetColumns gives the columns other meanings.
func (t *Table) SetColumns(columns []Column) {
	t.columns, t.index = columns, map[string]int{}
	for i, c := range slices.Backward(columns) {
		if c.Key != "" {
			t.index[c.Key] = i
		}
	}
}

// Known is the number of different meanings that the columns have.
func (t *Table) Known() int { return len(t.index) }

// weight compares headers. A column that can stand alone counts for more than one, but less than two.
func (t *Table) weight() int {
	if slices.ContainsFunc(t.columns, func(c Column) bool { return c.Alone }) {
		return 2*t.Known() + 1
	}
	return 2 * t.Known()
}

// Has reports whether the table has a column with any of the keys.
func (t *Table) Has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return t.Index(key) >= 0 })
}

// Index returns the place of the column with a key, or -1.
func (t *Table) Index(key string) int {
	if i, ok := t.index[key]; ok {
		return i
	}
	return -1
}

// Column returns the column with a key, or a zero one.
func (t *Table) Column(key string) Column {
	if i, ok := t.index[key]; ok {
		return t.columns[i]
	}
	return Column{}
}

// Read returns the first of the sheets that has each of the required columns, and none twice.
func Read(sheets []*Sheet, v *Vocabulary, required ...string) (*Table, error) {
	refusal := i18n.Errorf("%v; it needs %s", ErrNoHeader, strings.Join(required, ", "))
	for _, s := range sheets {
		t, err := s.Table(v.Column)
		if err != nil && !errors.Is(err, ErrNoHeader) {
			return nil, err
		}
		if err == nil && t.Known() >= 2 {
			refusal = t.require(required)
			if refusal == nil {
				return t, nil
			}
		}
	}
	return nil, refusal
}

func (t *Table) require(keys []string) error {
	for _, key := range keys {
		if !t.Has(key) {
			return i18n.Errorf("the column %s is missing", key)
		}
	}
	for i, c := range t.columns {
		if c.Key != "" && t.index[c.Key] != i {
			return ErrTwice(t.Column(c.Key), c)
		}
	}
	return nil
}

// ErrTwice refuses two columns of one meaning, of which neither is the likelier.
func ErrTwice(first, second Column) error {
	return i18n.Errorf("the columns %q and %q both mean %s; remove or rename one", first.Heading, second.Heading, first.Key)
}
