package scenefile

import (
	"fmt"
	"strings"

	"meshplan/model"
	"meshplan/model/i18n"
)

// field stores one part of a T in one column, or for a position in two.
type field[T any] struct {
	columns []string
	write   func(from *T, cells []cell)
	read    func(scene *model.Scene, into *T, cells []cell) error // the scene is for looking up devices
}

// table stores a list of Ts, one in each row.
type table[T any] struct {
	name    string
	maxRows int64
	blank   T // what reading a row starts from
	fields  []field[T]
}

func columnsOf[T any](fields []field[T]) (columns []string) {
	for _, f := range fields {
		columns = append(columns, f.columns...)
	}
	return columns
}

func (f field[T]) cellsOf(item *T) []cell {
	cells := make([]cell, len(f.columns))
	f.write(item, cells)
	return cells
}

// insert writes count rows. Most cells of a large import are NULL, and to hand one over costs as much
// as any other, so the statement names only the columns that some row so far has filled.
func (t table[T]) insert(db database, count int, item func(index int) *T) error {
	w := rowWriter{db: db, table: t.name, columns: columnsOf(t.fields)}
	defer w.close()
	row := make([]cell, len(w.columns))
	for i := range count {
		t.fill(row, item(i))
		if err := w.write(row); err != nil {
			return err
		}
	}
	return nil
}

func (t table[T]) fill(row []cell, item *T) {
	clear(row)
	for _, f := range t.fields {
		f.write(item, row[:len(f.columns)])
		row = row[len(f.columns):]
	}
}

func (t table[T]) insertAll(db database, items []T) error {
	return t.insert(db, len(items), func(i int) *T { return &items[i] })
}

// purpose is why a file is read.
type purpose bool

// A draft is read only to check it, and nothing of it need be held.
const (
	toKeep  purpose = true
	toCheck purpose = false
)

// load reads and checks every row.
func (t table[T]) load(db database, scene *model.Scene, why purpose) (items []T, _ error) {
	count, fields, err := t.survey(db)
	if err != nil || count == 0 {
		return nil, err
	}
	blanks := make([][]cell, len(fields))
	for i, f := range fields {
		blanks[i] = f.cellsOf(&t.blank)
	}
	if why == toKeep {
		items = make([]T, 0, count)
	}
	columns, item, number := append(columnsOf(fields), "ordinal"), new(T), 0
	query := fmt.Sprintf("SELECT %s FROM %s ORDER BY ordinal", strings.Join(columns, ", "), t.name)
	err = db.each(query, func(row []cell) error {
		*item = t.blank
		number++
		for i, f := range fields {
			cells := row[:len(f.columns)]
			row = row[len(cells):]
			if sameCells(cells, blanks[i]) {
				continue
			}
			if err := f.read(scene, item, cells); err != nil {
				return i18n.Errorf("table %s, row %d: %v", t.name, number, err)
			}
		}
		if why == toKeep {
			items = append(items, *item)
		}
		return nil
	})
	return items, err
}

// survey counts the rows, and finds the fields that any of them fills. Most columns of a large import
// are all NULL, and SQLite sees that far faster than it can hand each cell over.
func (t table[T]) survey(db database) (count int64, filled []field[T], err error) {
	query := fmt.Sprintf("SELECT count(*), count(%s) FROM %s", strings.Join(columnsOf(t.fields), "), count("), t.name)
	err = db.each(query, func(row []cell) error {
		count, row = row[0].(int64), row[1:]
		for _, f := range t.fields {
			if row[0] != int64(0) || row[len(f.columns)-1] != int64(0) {
				filled = append(filled, f)
			}
			row = row[len(f.columns):]
		}
		return nil
	})
	if count > t.maxRows {
		err = i18n.Errorf("table %s has %d rows, and the limit is %d", t.name, count, t.maxRows)
	}
	return count, filled, err
}

func sameCells(a, b []cell) bool {
	for i := range a {
		if _, blob := a[i].([]byte); blob || a[i] != b[i] {
			return false
		}
	}
	return true
}
