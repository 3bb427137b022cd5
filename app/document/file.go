package document

import (
	"path/filepath"
	"strings"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/scenefile"
)

// file is a scene file as this program last knew it. Saves in the background share it.
type file struct {
	path string

	mu       sync.Mutex
	stamp    model.Opt[scenefile.Stamp] // absent until it has been read or written
	lastTurn int                        // of the latest save written
}

func (f *file) lastStamp() scenefile.Stamp {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.stamp.Value
}

// Content is a scene that is ready to take a document's place.
type Content struct {
	Scene     *model.Scene
	file      *file
	recovered bool
}

// Untitled is a new scene, or the demo.
func Untitled(scene *model.Scene) Content { return Content{Scene: scene} }

// Read opens a scene file. It may run on any goroutine.
func Read(path string) (Content, error) {
	scene, stamp, err := scenefile.Open(path)
	if err != nil {
		return Content{}, err
	}
	return Content{Scene: scene, file: &file{path: absolute(path), stamp: model.Some(stamp)}}, nil
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// Replace opens other content in the document, with no history and nothing selected. Listeners stay.
func (d *Document) Replace(c Content) {
	before := d.scene
	*d = Document{
		state: state{scene: c.Scene}, file: c.file, saved: c.Scene,
		turn: d.turn + 1, settledTurn: d.turn + 1, listeners: d.listeners,
	}
	if c.recovered {
		d.saved = nil
	}
	d.announce(Change{Before: before, Scene: true, Selection: true, File: true, Replaced: true})
}

// Path returns the absolute path of the scene's file, or "" if it has none yet.
func (d *Document) Path() string {
	if d.file == nil {
		return ""
	}
	return d.file.path
}

// Title is what to call the document: its file's name, else the scene's.
func (d *Document) Title() string { return title(d.Path(), d.scene.Name) }

func title(path, sceneName string) string {
	switch {
	case path != "":
		return strings.TrimSuffix(filepath.Base(path), scenefile.Extension)
	case sceneName != "":
		return sceneName
	}
	return i18n.T("Untitled")
}

// Save is a save in three steps, so that the window need not wait for the disk: BeginSave, then Write
// on any goroutine, then FinishSave. Editing may go on meanwhile, and saves may overlap.
type Save struct {
	// Overwrite replaces whatever is at the path. Set it, and Write again, once the user has agreed.
	Overwrite bool

	scene   *model.Scene
	file    *file
	turn    int
	written bool
}

// BeginSave takes the scene as it is now, to be written to Path or, for Save As, to another path.
func (d *Document) BeginSave(path string) *Save {
	d.EndGesture()
	d.turn++
	save := &Save{scene: d.scene, file: d.file, turn: d.turn}
	path = absolute(path)
	if path != d.Path() {
		save.file = &file{path: path}
	}
	return save
}

// Write writes the file. Without Overwrite it fails with scenefile.ErrChanged if somebody else has
// changed the document's own file, and with scenefile.ErrExists if another path is taken.
func (s *Save) Write() (err error) {
	f := s.file
	f.mu.Lock()
	defer f.mu.Unlock()
	var stamp scenefile.Stamp
	switch {
	case s.turn < f.lastTurn:
		return nil // a later save got there first
	case s.Overwrite:
		stamp, err = scenefile.Overwrite(f.path, s.scene)
	case f.stamp.Set:
		stamp, err = scenefile.Save(f.path, s.scene, f.stamp.Value)
	default:
		stamp, err = scenefile.Create(f.path, s.scene)
	}
	if err == nil {
		f.stamp, f.lastTurn, s.written = model.Some(stamp), s.turn, true
	}
	return err
}

// FinishSave takes note of a save that was written. After a failed one it does nothing.
func (d *Document) FinishSave(s *Save) {
	if s.written && s.turn > d.settledTurn {
		d.file, d.saved, d.settledTurn = s.file, s.scene, s.turn
		d.announce(Change{Before: d.scene, File: true})
	}
}
