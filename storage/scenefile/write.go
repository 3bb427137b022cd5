package scenefile

import (
	"cmp"
	"errors"
	"fmt"

	"meshplan/model"
)

// write fills an empty file. It needs no journal and no sync of its own: the file is a draft, which
// is thrown away on failure and synced on success.
func write(path string, s *model.Scene) error {
	db, err := connectFile(path, "rw")
	if err == nil {
		err = errors.Join(writeTables(db, s), db.Close())
	}
	return cmp.Or(systemCause(err), err)
}

func writeTables(db database, s *model.Scene) error {
	begin := fmt.Sprintf(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
		PRAGMA application_id = %d; PRAGMA user_version = %d;`, applicationID, currentVersion())
	if err := db.exec(begin + schema); err != nil {
		return err
	}
	if err := sceneTable().insertAll(db, []model.Scene{*s}); err != nil {
		return err
	}
	for _, l := range lists() {
		if err := l.write(db, s); err != nil {
			return err
		}
	}
	return db.exec("COMMIT")
}
