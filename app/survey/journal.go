package survey

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/export"
	"meshplan/storage/importer"
	"meshplan/storage/importer/format"
	"meshplan/storage/safefile"
)

// A journal's name ends in openSuffix until its scene has taken it.
const (
	Extension  = ".jsonl"
	openSuffix = ".open"
)

// entry is one line of a journal, with one of its fields set. The first names the scene.
type entry struct {
	Scene *string            `json:"survey_of,omitempty"`
	Fix   *model.TrackPoint  `json:"fix,omitempty"`
	Frame *model.Measurement `json:"frame,omitempty"`
	Node  *journalNode       `json:"node,omitempty"`
}

type journalNode struct {
	ID   model.NodeID
	Name string
	Fix  format.Fix
}

// Journal is the file of one survey. Whoever holds an open one has its lock, which ends with the process.
type Journal struct {
	path   string
	lock   *flock.Flock // nil for a finished one
	source string       // of its measurements

	file     *os.File // nil unless it is being written
	unsynced bool
	err      error
}

func lockOf(path string) (lock *flock.Flock, free bool) {
	lock = flock.New(path + ".lock")
	free, err := lock.TryLock()
	return lock, free || errors.Is(err, errors.ErrUnsupported)
}

func absolute(scenePath string) string {
	if path, err := filepath.Abs(scenePath); scenePath != "" && err == nil {
		return safefile.Target(path)
	}
	return scenePath
}

func newJournal(dir, scenePath string, now time.Time) (*Journal, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, safefile.WriteError(dir, err)
	}
	file, err := os.CreateTemp(dir, now.Format("2006-01-02-1504-")+"*"+Extension+openSuffix)
	if err != nil {
		return nil, safefile.WriteError(dir, err)
	}
	j := &Journal{path: file.Name(), file: file, source: "survey " + now.Format(time.DateTime)}
	j.lock, _ = lockOf(j.path) // nobody looks at a journal before it names its scene
	j.add(entry{Scene: new(absolute(scenePath))})
	return j, j.sync()
}

// add writes at once, so that a crash of the program loses nothing. The first failure is kept for sync.
func (j *Journal) add(e entry) {
	j.err, j.unsynced = cmp.Or(j.err, json.NewEncoder(j.file).Encode(e)), true
}

// sync guards against a loss of power.
func (j *Journal) sync() error {
	if j.unsynced {
		j.err, j.unsynced = cmp.Or(j.err, j.file.Sync()), false
	}
	if j.err != nil {
		return safefile.WriteError(j.path, j.err)
	}
	return nil
}

// read goes through the entries while take returns true. It passes over a line that a crash has cut short.
func (j *Journal) read(take func(entry) bool) error {
	file, err := os.Open(j.path)
	if err != nil {
		return safefile.ReadError(j.path, err)
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	for first := true; lines.Scan(); first = false {
		var e entry
		whole := json.Unmarshal(lines.Bytes(), &e) == nil
		if first && e.Scene == nil {
			return i18n.Errorf("%s is not the journal of a survey", filepath.Base(j.path))
		}
		if whole && !take(e) {
			break
		}
	}
	return lines.Err()
}

// Finished returns the journal of an earlier survey.
func Finished(path string) *Journal { return &Journal{path: path} }

// Interrupted returns the journals of a scene that were never finished, and that nobody is writing.
// Finish or Release each.
func Interrupted(dir, scenePath string) (found []*Journal) {
	files, _ := os.ReadDir(dir) // there is none before the first survey
	for _, file := range files {
		if !strings.HasSuffix(file.Name(), openSuffix) {
			continue
		}
		j, ours := &Journal{path: filepath.Join(dir, file.Name())}, false
		err := j.read(func(e entry) bool {
			ours = *e.Scene == absolute(scenePath)
			return false
		})
		if err == nil && ours {
			j.lock, ours = lockOf(j.path)
		}
		if err == nil && ours {
			found = append(found, j)
		}
	}
	return found
}

// AddTo returns the scene with the journal's frames, and with those of their senders that it lacks. What the
// scene has already is not added again. It may be called while the survey goes on.
func (j *Journal) AddTo(ctx context.Context, scene *model.Scene) (*importer.Preview, error) {
	b := &format.Batch{Name: filepath.Base(j.path), Format: i18n.T("Survey")}
	index := map[model.NodeID]int{}
	err := j.read(func(e entry) bool {
		if e.Frame != nil {
			b.Measurements = append(b.Measurements, *e.Frame)
		}
		if e.Node == nil || scene.Node(e.Node.ID) != nil {
			return true
		}
		if _, known := index[e.Node.ID]; !known {
			index[e.Node.ID], b.Records = len(b.Records), append(b.Records, format.Record{})
		}
		b.Records[index[e.Node.ID]] = format.Record{
			ID: e.Node.ID, Fix: e.Node.Fix, Hearsay: true, Values: []format.Value{{Key: "name", Text: e.Node.Name}},
		}
		return true
	})
	if err != nil || len(b.Measurements) == 0 {
		return &importer.Preview{Scene: scene}, err
	}
	return importer.Merge(ctx, scene, []*format.Batch{b}, importer.Options{})
}

// Release leaves a journal for later.
func (j *Journal) Release() {
	if j.file != nil {
		_ = j.file.Close() // it has been synced
	}
	if j.lock != nil {
		_ = j.lock.Unlock()
		_ = os.Remove(j.lock.Path())
	}
	j.file, j.lock = nil, nil
}

// Finish writes the track as GPX beside the journal, and returns its path if there is one. The journal stays
// unless it is empty, but is not offered again.
func (j *Journal) Finish() (trackPath string, err error) {
	finished, open := strings.CutSuffix(j.path, openSuffix)
	if !open {
		return "", nil
	}
	defer j.Release()
	if j.file != nil {
		_ = j.file.Close() // Windows renames no open file
	}
	var track []model.TrackPoint
	err = j.read(func(e entry) bool {
		if e.Fix != nil {
			track = append(track, *e.Fix)
		}
		return true
	})
	switch {
	case err != nil:
		return "", err
	case len(track) == 0: // and so no frames either
		return "", os.Remove(j.path)
	}
	trackPath = strings.TrimSuffix(finished, Extension) + ".gpx"
	if err := safefile.Write(trackPath, func(w io.Writer) error { return export.WriteTrack(w, track) }); err != nil {
		return "", err
	}
	return trackPath, os.Rename(j.path, finished)
}
