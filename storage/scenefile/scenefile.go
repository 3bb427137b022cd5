// Package scenefile reads and writes scenes as SQLite files.
//
// A file is open only while it is read, and then read-only. A save builds a whole new file, reads it
// back, and only then puts it in the old one's place.
package scenefile

import (
	"errors"
	"io/fs"
	"os"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/safefile"
)

// Extension ends the name of a scene file.
const Extension = ".meshplan"

// MaxFileBytes is the size of the largest scene file, packed terrain included.
const MaxFileBytes = 1 << 30

// Refusals that a caller can offer a way round. Test for them with errors.Is.
var (
	ErrChanged = i18n.Errorf("it was changed by another program after it was opened")
	ErrExists  = i18n.Errorf("the file already exists")
)

// Open reads and checks a scene. It never changes the file.
func Open(path string) (*model.Scene, Stamp, error) {
	info, err := safefile.Stat(path)
	if err != nil {
		return nil, Stamp{}, err
	}
	scene, stamp, err := open(safefile.Target(path), info.Size(), toKeep)
	if err != nil {
		return nil, Stamp{}, safefile.ReadError(path, err)
	}
	return scene, stamp, nil
}

func open(path string, size int64, why purpose) (*model.Scene, Stamp, error) {
	if err := checkHeader(path, size); err != nil {
		return nil, Stamp{}, err
	}
	// The stamp comes first: if the file changes meanwhile, the next save asks rather than overwrites.
	stamp, err := stampOf(path)
	if err != nil {
		return nil, Stamp{}, err
	}
	scene, err := read(path, why)
	return scene, stamp, err
}

// Create writes a scene to a new file. It fails with ErrExists rather than overwrite anything.
func Create(path string, scene *model.Scene) (Stamp, error) {
	return saveIf(path, scene, func() error {
		if _, err := os.Lstat(path); err == nil {
			return ErrExists
		}
		return nil
	})
}

// Save writes a scene over the file that it was read from or last saved to. It fails with ErrChanged
// if that file no longer has this stamp. A file that has been deleted is written anew.
func Save(path string, scene *model.Scene, last Stamp) (Stamp, error) {
	return saveIf(path, scene, func() error { return CheckUnchanged(path, last) })
}

// CheckUnchanged fails with ErrChanged if the file is there and no longer has this stamp.
func CheckUnchanged(path string, last Stamp) error {
	now, err := stampOf(safefile.Target(path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err == nil && now != last:
		return ErrChanged
	}
	return err
}

// Overwrite writes a scene over whatever is there, for a user who has been asked.
func Overwrite(path string, scene *model.Scene) (Stamp, error) {
	return saveIf(path, scene, func() error { return nil })
}

// Edit opens a scene, changes it and saves it, while other copies of the program wait to write it.
// If change returns the scene that it was given, the file is left alone.
func Edit(path string, change func(*model.Scene) (*model.Scene, error)) (edited *model.Scene, err error) {
	if _, err := safefile.Stat(path); err != nil {
		return nil, err
	}
	err = safefile.Locked(path, func() error {
		scene, _, err := Open(path)
		if err != nil {
			return err
		}
		edited, err = change(scene)
		if err != nil || edited == scene {
			return err
		}
		_, err = save(path, edited)
		return err
	})
	return edited, err
}

func saveIf(path string, scene *model.Scene, allowed func() error) (stamp Stamp, err error) {
	err = safefile.Locked(path, func() error {
		if err := allowed(); err != nil {
			return safefile.WriteError(path, err)
		}
		stamp, err = save(path, scene)
		return err
	})
	return stamp, err
}

func save(path string, scene *model.Scene) (stamp Stamp, err error) {
	err = safefile.Build(path, func(draft string) error {
		if _, err := model.NewScene().Add(scene.Nodes...); err != nil { // what no single row shows: too many, or a number twice
			return err
		}
		if err := write(draft, scene); err != nil {
			return err
		}
		info, err := os.Stat(draft)
		if err != nil {
			return err
		}
		// A good file is never replaced by one that would not open.
		if _, stamp, err = open(draft, info.Size(), toCheck); err != nil {
			return err
		}
		return removeJournals(safefile.Target(path))
	})
	return stamp, err
}

// removeJournals deletes what another SQLite program left beside the old file. SQLite would play it
// into the new one, and ruin it (sqlite.org/howtocorrupt.html, 1.4).
func removeJournals(path string) error {
	for _, suffix := range []string{"-journal", "-wal", "-shm"} {
		if _, err := os.Lstat(path + suffix); err != nil {
			continue
		}
		if err := os.Remove(path + suffix); err != nil {
			return err
		}
	}
	return nil
}
