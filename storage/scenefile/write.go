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
	for _, step := range []func() error{
		func() error { return db.exec(begin + schema) },
		func() error { return sceneTable().insertAll(db, []model.Scene{*s}) },
		func() error { return deviceTable().insertAll(db, s.Devices) },
		func() error {
			return nodeTable().insert(db, len(s.Nodes), func(i int) *model.Node { return s.Nodes[i] })
		},
		func() error { return pinTable().insertAll(db, s.Pins) },
		func() error { return measurementTable().insertAll(db, s.Measured) },
		func() error { return areaTable().insertAll(db, s.Areas) },
		func() error { return terrainTable().insertAll(db, s.Terrain) },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return db.exec("COMMIT")
}
