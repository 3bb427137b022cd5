package scenefile

import (
	"errors"
	"strings"

	"github.com/mattn/go-sqlite3"

	"meshplan/model"
	"meshplan/model/i18n"
)

// read loads a file whose header has been checked.
func read(path string, why purpose) (*model.Scene, error) {
	scene, err := readFile(path, why)
	if err == nil {
		return scene, nil
	}
	if _, newer := errors.AsType[newerError](err); newer {
		return nil, err
	}
	if cause := systemCause(err); cause != nil {
		return nil, cause
	}
	switch failure, _ := errors.AsType[sqlite3.Error](err); failure.Code {
	case sqlite3.ErrBusy, sqlite3.ErrReadonly: // the second is a journal that waits to be rolled back
		return nil, i18n.Errorf("another program is changing it, or stopped halfway; open and close it in that program first")
	case sqlite3.ErrCorrupt, sqlite3.ErrNotADB:
		err = errBrokenPages
	}
	if why == toCheck { // the user's file is sound; it is the change that is refused
		return nil, err
	}
	return nil, damaged(err)
}

var errBrokenPages = i18n.Errorf("part of the file is missing or overwritten")

func readFile(path string, why purpose) (*model.Scene, error) {
	db, err := connectFile(path, "ro")
	if err != nil {
		return nil, err
	}
	defer db.Close()
	if err := db.exec("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON; BEGIN"); err != nil {
		return nil, err
	}
	pending, err := checkVersion(db)
	if err != nil {
		return nil, err
	}
	if err := checkIntegrity(db); err != nil {
		return nil, err
	}
	if len(pending) == 0 {
		return readTables(db, why)
	}
	upgraded, err := db.inMemory()
	if err != nil {
		return nil, err
	}
	defer upgraded.Close()
	if err := upgraded.exec(strings.Join(pending, ";\n")); err != nil {
		return nil, err
	}
	return readTables(upgraded, why)
}

func checkIntegrity(db database) error {
	// A view or a generated column in a table's place could calculate for ever.
	names := []string{"scene"}
	for _, l := range lists() {
		names = append(names, l.name)
	}
	impostor, err := scalar[string](db, `
		SELECT name FROM sqlite_schema AS s
		WHERE lower(name) IN ('`+strings.Join(names, "', '")+`')
		AND (rootpage = 0 OR EXISTS (SELECT 1 FROM pragma_table_xinfo(s.name) WHERE hidden))`)
	if err != nil {
		return err
	}
	if impostor != "" {
		return i18n.Errorf("%s is not a plain table", impostor)
	}
	verdict, err := scalar[string](db, "PRAGMA integrity_check(1)")
	if err == nil && verdict != "ok" {
		return errBrokenPages
	}
	return err
}

func readTables(db database, why purpose) (*model.Scene, error) {
	settings, err := sceneTable().load(db, model.NewScene(), toKeep)
	if err != nil {
		return nil, err
	}
	if len(settings) == 0 {
		return nil, i18n.Errorf("its settings are missing")
	}
	s := &settings[0]
	for _, l := range lists() {
		if err := l.read(db, s, why); err != nil {
			return nil, err
		}
	}
	return s.WithPinSetups(), nil // which version 1 did not store
}
