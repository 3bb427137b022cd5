package document

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"meshplan/model"
	"meshplan/storage/safefile"
	"meshplan/storage/scenefile"
)

// The files in an autosave folder, beside the scene.
const (
	noteName = "note.json"
	lockName = "lock"
)

// note says which file of an autosave folder holds the scene, and where the scene came from.
type note struct {
	Serial int             `json:"serial"`
	Path   string          `json:"path"`
	Stamp  scenefile.Stamp `json:"stamp"`
	Name   string          `json:"name"`
	Nodes  int             `json:"nodes"`
	Time   time.Time       `json:"time"`
}

// Recovery is unsaved work that a program left when it crashed. It stays until it is restored or
// discarded.
type Recovery struct {
	Title string
	Path  string // of the scene's own file, or "" if it never had one
	Nodes int
	Time  time.Time // of the autosave

	dir  string
	note note
}

// Recoveries lists what crashes have left under root, the latest first. It leaves out the autosaves
// of programs that are still running.
func Recoveries(root string) (found []Recovery) {
	entries, _ := os.ReadDir(root) // no folder, no autosaves
	for _, entry := range entries {
		dir := filepath.Join(root, entry.Name())
		if !abandoned(dir) {
			continue
		}
		n, err := readNote(dir)
		if err == nil {
			found = append(found, Recovery{Title: title(n.Path, n.Name), Path: n.Path, Nodes: n.Nodes, Time: n.Time, dir: dir, note: n})
		} else if info, statErr := entry.Info(); errors.Is(err, fs.ErrNotExist) && statErr == nil && time.Since(info.ModTime()) > time.Hour {
			sweep(dir) // a younger one may be in its very first autosave
		}
	}
	slices.SortFunc(found, func(a, b Recovery) int { return b.Time.Compare(a.Time) })
	return found
}

func abandoned(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	free, _ := lock.TryRLock() // shared, so that two programs that start together both see it
	return free
}

func readNote(dir string) (n note, err error) {
	text, err := os.ReadFile(filepath.Join(dir, noteName))
	if err != nil {
		return n, err
	}
	err = json.Unmarshal(text, &n)
	return n, err
}

// Read loads the recovered scene, for Autosave.Restore. It may run on any goroutine. The scene comes
// back unsaved and tied to its own file, so a save notices if that file has changed since.
func (r Recovery) Read() (Content, error) {
	scene, _, err := scenefile.Open(scenePath(r.dir, r.note.Serial))
	if err != nil {
		return Content{}, err
	}
	c := Content{Scene: scene, recovered: true}
	if r.Path != "" {
		c.file = &file{path: r.Path, stamp: model.Some(r.note.Stamp)}
	}
	return c, nil
}

// Discard deletes the recovery for good.
func (r Recovery) Discard() error {
	err := removeNote(r.dir)
	sweep(r.dir)
	return err
}

// removeNote is all that it takes for a folder never to be offered as a recovery.
func removeNote(dir string) error {
	if err := os.Remove(filepath.Join(dir, noteName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return safefile.WriteError(dir, err)
	}
	return nil
}

// sweep deletes a folder that has no note. On Windows another program may hold a file in it, and a
// later start then sweeps what is left.
func sweep(dir string) { _ = os.RemoveAll(dir) }
