package document

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/safefile"
	"meshplan/storage/scenefile"
)

const (
	autosaveDelay = 3 * time.Second // from the first change that is not yet autosaved
	retryDelay    = time.Minute     // after a failure, if nothing changes meanwhile
	restPerWrite  = 10              // a large scene spends at most a tenth of the time being autosaved
)

// Autosave keeps a copy of a document's unsaved changes, and never touches the user's own file.
//
// Each running program has a folder of its own, and holds a lock in it. A folder whose lock is free
// was left by a crash. Nothing runs while nothing changes.
type Autosave struct {
	doc           *Document
	root          string
	failed        func(error)
	stopListening func()

	mu       sync.Mutex // guards those below
	latest   *draft     // waiting to be written
	timer    *time.Timer
	retrying bool // the timer is a retry, which a change need not wait for
	delay    time.Duration
	adopted  []Recovery // to discard once their scene is safe in this folder

	writing sync.Mutex // guards the rest
	dir     string
	lock    *flock.Flock
	serial  int
	failing bool
}

// draft is a document at one moment. Its scene is nil if nothing was unsaved.
type draft struct {
	scene *model.Scene
	file  *file
}

// StartAutosave follows a document, writing under root. failed is told, on any goroutine, when
// autosaving stops working, and not again until it has worked.
func StartAutosave(doc *Document, root string, failed func(error)) *Autosave {
	a := &Autosave{doc: doc, root: root, failed: failed, delay: autosaveDelay}
	a.stopListening = doc.Listen(func(change Change) {
		if change.Scene || change.File {
			a.schedule()
		}
	})
	return a
}

func (a *Autosave) schedule() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.latest = &draft{file: a.doc.file}
	if a.doc.Dirty() {
		a.latest.scene = a.doc.scene
	}
	switch {
	case a.latest.scene == nil: // at once, so that a crash does not offer back what was saved or given up
		a.stopTimer()
		a.timer = time.AfterFunc(0, a.flushAndReport)
	case a.timer == nil || a.retrying:
		a.stopTimer()
		a.timer = time.AfterFunc(a.delay, a.flushAndReport)
	}
}

func (a *Autosave) stopTimer() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer, a.retrying = nil, false
	}
}

func (a *Autosave) flushAndReport() {
	a.writing.Lock()
	err := work.Guard(a.flush)
	news := err != nil && !a.failing
	a.failing = err != nil
	if a.failing {
		a.retryLater()
	}
	a.writing.Unlock()
	if news {
		a.failed(i18n.Errorf("autosave is not working: %v", err))
	}
}

// retryLater tries again even if the user only looks at the scene: they may have made room on the disk.
func (a *Autosave) retryLater() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.timer == nil {
		a.timer, a.retrying = time.AfterFunc(max(retryDelay, a.delay), a.flushAndReport), true
	}
}

// flush brings the folder up to date. The caller holds a.writing.
func (a *Autosave) flush() error {
	a.mu.Lock()
	a.stopTimer()
	latest, adopted := a.latest, a.adopted
	a.mu.Unlock()
	if latest == nil {
		return nil
	}

	start := time.Now()
	err := a.write(latest)
	a.mu.Lock()
	a.delay = max(autosaveDelay, restPerWrite*time.Since(start))
	if err == nil {
		a.adopted = a.adopted[len(adopted):]
		if a.latest == latest {
			a.latest = nil
		}
	}
	a.mu.Unlock()
	if err != nil {
		return err
	}
	for _, r := range adopted {
		_ = r.Discard() // at worst it is offered again
	}
	return nil
}

// write puts the scene in a new file and only then points the note at it, so that a crash never
// pairs one scene with another's path.
func (a *Autosave) write(d *draft) error {
	if d.scene == nil {
		return a.removeFolder()
	}
	if err := a.makeFolder(); err != nil {
		return safefile.WriteError(a.root, err)
	}
	n := note{Serial: a.serial + 1, Name: d.scene.Name, Nodes: len(d.scene.Nodes), Time: time.Now()}
	if d.file != nil {
		n.Path, n.Stamp = d.file.path, d.file.lastStamp()
	}
	if _, err := scenefile.Overwrite(scenePath(a.dir, n.Serial), d.scene); err != nil {
		return err
	}
	text, err := json.Marshal(n)
	if err != nil {
		return err
	}
	if err := safefile.WriteBytes(filepath.Join(a.dir, noteName), text); err != nil {
		return err
	}
	_ = os.Remove(scenePath(a.dir, a.serial)) // the first time there is none
	a.serial = n.Serial
	return nil
}

func scenePath(dir string, serial int) string {
	return filepath.Join(dir, strconv.Itoa(serial)+scenefile.Extension)
}

func (a *Autosave) makeFolder() error {
	if _, err := os.Stat(a.dir); err == nil {
		return nil
	}
	if err := a.removeFolder(); err != nil { // in case the user has cleared the data folder meanwhile
		return err
	}
	if err := os.MkdirAll(a.root, 0o700); err != nil {
		return err
	}
	dir, err := os.MkdirTemp(a.root, "")
	if err != nil {
		return err
	}
	a.dir, a.lock = dir, flock.New(filepath.Join(dir, lockName))
	return a.lock.Lock()
}

func (a *Autosave) removeFolder() error {
	if a.dir == "" {
		return nil
	}
	// The note goes before the lock, or another copy might take this folder for a crash's.
	err := removeNote(a.dir)
	sweep(a.releaseFolder())
	return err
}

func (a *Autosave) releaseFolder() (dir string) {
	if a.lock != nil {
		_ = a.lock.Close() // the system frees it in any case
	}
	dir, a.dir, a.lock = a.dir, "", nil
	return dir
}

// Restore opens recovered content in the document. The recovery is discarded once this program has
// autosaved the scene itself.
func (a *Autosave) Restore(r Recovery, c Content) {
	a.doc.Replace(c)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.adopted = append(a.adopted, r)
	a.stopTimer()
	a.timer = time.AfterFunc(0, a.flushAndReport)
}

// Discard ends autosaving and deletes the copy: the user has saved, or has chosen not to.
func (a *Autosave) Discard() error {
	a.mu.Lock()
	a.latest = &draft{}
	a.mu.Unlock()
	return a.stop()
}

// Keep ends autosaving and leaves any unsaved changes to be recovered, for when the program must end
// without asking the user.
func (a *Autosave) Keep() error {
	a.schedule()
	return a.stop()
}

func (a *Autosave) stop() error {
	a.stopListening()
	a.writing.Lock()
	defer a.writing.Unlock()
	defer a.releaseFolder()
	err := a.flush()
	a.mu.Lock()
	defer a.mu.Unlock()
	a.latest = nil // for a timer that has fired already
	return err
}
