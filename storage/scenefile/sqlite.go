package scenefile

import (
	"database/sql/driver"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/mattn/go-sqlite3"
)

// database is one connection. A scene has millions of cells and needs no pool, so this speaks to the
// driver without database/sql between.
type database struct{ *sqlite3.SQLiteConn }

// cell is an SQLite value: nil, int64, float64, string or []byte.
type cell = driver.Value

func connect(uri string) (database, error) {
	conn, err := new(sqlite3.SQLiteDriver).Open(uri)
	if err != nil {
		return database{}, err
	}
	return database{conn.(*sqlite3.SQLiteConn)}, nil
}

// connectFile opens a file by URI, so that ?, # and % in its path stay part of the path.
func connectFile(path, mode string) (database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return database{}, err
	}
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a Windows drive
	}
	return connect((&url.URL{Scheme: "file", Path: path, RawQuery: "_mutex=no&mode=" + mode}).String())
}

func (db database) exec(script string) error {
	_, err := db.Exec(script, nil)
	return err
}

// each calls visit with every row of a query. The slice is reused; its cells are not.
func (db database) each(query string, visit func(row []cell) error) error {
	rows, err := db.Query(query, nil)
	if err != nil {
		return err
	}
	defer rows.Close()
	row := make([]cell, len(rows.Columns()))
	for {
		if err := rows.Next(row); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if err := visit(row); err != nil {
			return err
		}
	}
}

// scalar returns the first cell of a query's last row.
func scalar[V int64 | string](db database, query string) (value V, err error) {
	err = db.each(query, func(row []cell) error {
		value, _ = row[0].(V)
		return nil
	})
	return value, err
}

// inMemory returns a copy of the database that can be changed without touching its file.
func (db database) inMemory() (database, error) {
	memory, err := connect(":memory:")
	if err != nil {
		return database{}, err
	}
	backup, err := memory.Backup("main", db.SQLiteConn, "main")
	if err == nil {
		_, err = backup.Step(-1)
		err = errors.Join(err, backup.Finish())
	}
	if err != nil {
		return database{}, errors.Join(err, memory.Close())
	}
	return memory, nil
}

// systemCause returns the system's error behind one of SQLite's, or nil if the disk is not to blame.
func systemCause(err error) error {
	failure, _ := errors.AsType[sqlite3.Error](err)
	switch {
	case failure.Code == sqlite3.ErrFull:
		return syscall.ENOSPC
	case failure.SystemErrno != 0:
		return failure.SystemErrno
	}
	return nil
}
