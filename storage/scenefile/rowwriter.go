package scenefile

import (
	"database/sql/driver"
	"fmt"
	"strings"
)

// rowWriter inserts rows with a statement that widens as they fill more columns.
type rowWriter struct {
	db      database
	table   string
	columns []string

	statement driver.Stmt
	named     []bool // for each column, whether the statement has it
	values    []cell
}

func (w *rowWriter) write(row []cell) error {
	if err := w.widen(row); err != nil {
		return err
	}
	w.values = w.values[:0]
	for i, named := range w.named {
		if named {
			w.values = append(w.values, row[i])
		}
	}
	_, err := w.statement.Exec(w.values) //nolint:staticcheck // the context form starts a goroutine for each row
	return err
}

// widen prepares a new statement if the row fills a column that the present one lacks.
func (w *rowWriter) widen(row []cell) (err error) {
	fits := w.statement != nil
	if !fits {
		w.named = make([]bool, len(w.columns))
		w.named[0] = true // SQL wants at least one
	}
	for i, value := range row {
		if value != nil && !w.named[i] {
			w.named[i], fits = true, false
		}
	}
	if fits {
		return nil
	}
	var names []string
	for i, named := range w.named {
		if named {
			names = append(names, w.columns[i])
		}
	}
	w.close()
	w.statement, err = w.db.Prepare(fmt.Sprintf("INSERT INTO %s (%s) VALUES (?%s)",
		w.table, strings.Join(names, ", "), strings.Repeat(", ?", len(names)-1)))
	return err
}

func (w *rowWriter) close() {
	if w.statement != nil {
		_ = w.statement.Close() // it could only repeat the error of the last row
	}
}
