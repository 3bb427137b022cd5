// Package shell is the frame of the window and the state that its features share. A feature is a
// function that is given the Shell and adds its commands, panels and map layers to it.
//
// Everything here belongs to the window's goroutine. Scenes, terrain and link tables never change,
// so background work may keep those that it was given.
package shell

import (
	"cmp"
	"context"
	"reflect"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/app/document"
	"meshplan/app/jobs"
	"meshplan/app/linkwords"
	"meshplan/app/ui/mapview"
	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Event is a set of things that have changed.
type Event uint8

// The events. Opened comes with every other but LinksChanged, when another scene takes the window.
const (
	SceneChanged Event = 1 << iota
	SelectionChanged
	FileChanged // the path, the mark for unsaved changes or the history
	LinksChanged
	TerrainChanged
	PreferencesChanged
	Opened
)

// Session is what outlasts a change of language or theme, when the Shell is built anew.
type Session struct {
	Window    fyne.Window
	Workspace *workspace.Workspace
	Doc       *document.Document
	Jobs      *jobs.Runner
	Autosave  *document.Autosave

	features    []Feature
	shell       *Shell
	view        *mapview.Widget
	preferences workspace.Preferences
	hidden      canvas.Hidden
	colouring   canvas.Colouring
	switchedOff map[string]bool // overlays, by their keys
	ground      *terrain.Map
	table       *link.Table
	waiting     []func(*link.Table)
	pending     Event
	queue       queue
	kept        map[reflect.Type]any // see Kept
	quitting    bool
}

// Feature adds its part to a new shell.
type Feature func(*Shell)

// Open fills a window with the features, over a scene.
func Open(window fyne.Window, ws *workspace.Workspace, renderer mapview.StartRenderer, features []Feature) *Session {
	s := &Session{
		Window: window, Workspace: ws, Doc: document.New(model.NewScene()),
		features: features, hidden: canvas.Hidden{Unlikely: true}, kept: map[reflect.Type]any{},
		switchedOff: map[string]bool{},
	}
	s.Jobs, s.view = jobs.New(s.Later), mapview.New(renderer, s.Later)
	preferences, err := ws.Preferences()
	s.preferences = preferences
	s.Autosave = document.StartAutosave(s.Doc, ws.AutosaveDir(), func(err error) { s.Later(func() { s.shell.Warn(err) }) })
	s.Doc.Listen(s.follow)
	s.Rebuild()
	if err != nil {
		s.shell.Warn(err)
	}
	return s
}

// Later makes a call on the window's goroutine, once the current event is over. Any goroutine may use it.
func (s *Session) Later(call func()) { s.queue.add(func() { s.shell.guard(call) }) }

// Shell returns the shell as it is built now.
func (s *Session) Shell() *Shell { return s.shell }

// Close stops all background work. Unless the user chose to quit, unsaved work is kept for the next start.
func (s *Session) Close() error {
	s.shell.retire()
	s.view.Close()
	s.Jobs.Stop()
	if s.quitting {
		return s.Autosave.Discard()
	}
	return s.Autosave.Keep()
}

// Scene returns the open scene.
func (s *Session) Scene() *model.Scene { return s.Doc.Scene() }

// Terrain returns the ground of the open scene. Nil knows none.
func (s *Session) Terrain() *terrain.Map { return s.ground }

// Preferences returns what the user has chosen.
func (s *Session) Preferences() workspace.Preferences { return s.preferences }

// UpdatePreferences makes a change, and saves it. If it cannot be saved, it holds until the program ends.
func (s *Session) UpdatePreferences(change func(*workspace.Preferences)) {
	if saved, err := s.Workspace.UpdatePreferences(change); err == nil {
		s.preferences = saved
	} else {
		change(&s.preferences)
		s.shell.Warn(err)
	}
	s.announce(PreferencesChanged)
}

func (s *Session) follow(change document.Change) {
	events := FileChanged
	if change.Selection {
		events |= SelectionChanged
	}
	if change.Replaced {
		events |= Opened | TerrainChanged
		s.table, s.waiting = nil, nil
		s.Jobs.Cancel(linksSlot)
		s.shell.cancelJobs()
	}
	if change.Scene {
		events |= SceneChanged
		s.updateLinks()
	}
	if change.Scene && !change.Replaced {
		if sentences := linkwords.Consequences(change.Before, s.Scene()); len(sentences) > 0 {
			s.Later(func() { s.shell.Notify(strings.Join(sentences, " ")) })
		}
	}
	s.announce(events)
}

// announce tells the listeners once the current event is over, so that a burst of changes costs one update.
func (s *Session) announce(events Event) {
	scheduled := s.pending != 0
	s.pending |= events
	if !scheduled {
		s.Later(func() {
			events := s.pending
			s.pending = 0
			s.shell.dispatch(events)
		})
	}
}

// ReloadTerrain is for after the data folder has gained or lost terrain.
func (s *Session) ReloadTerrain() { s.updateLinks() }

const linksSlot = "links"

// updateLinks brings the terrain and the table of links up to date with the scene.
func (s *Session) updateLinks() {
	scene, earlier := s.Scene(), s.table
	job := jobs.Job[*link.Table]{
		Slot: linksSlot, Title: i18n.T("Calculating links"),
		Work: func(ctx context.Context, progress work.Progress) (*link.Table, error) {
			ground, err := s.Workspace.Terrain(scene)
			s.Later(func() { s.setGround(ground, err) })
			return link.Build(ctx, scene, ground, earlier, progress)
		},
		Done: s.setTable,
		Failed: func(err error) {
			s.waiting = nil
			s.setTable(nil)
			s.shell.Warn(err)
		},
		Cancelled: func() { s.waiting = nil },
	}
	// A quick update may finish, so that links follow a drag. A long one is not worth finishing.
	for _, running := range s.Jobs.Running() {
		if running.Slot == linksSlot && time.Since(running.Started) > time.Second/2 && running.Done < 0.5 {
			jobs.Start(s.Jobs, job)
			return
		}
	}
	jobs.Follow(s.Jobs, job)
}

// setGround takes the terrain even with an error, since what could be read is still of use.
func (s *Session) setGround(ground *terrain.Map, err error) {
	if err = cmp.Or(err, ground.Err()); err != nil {
		s.shell.Warn(err)
	}
	if ground != s.ground {
		s.ground = ground
		s.announce(TerrainChanged)
	}
}

func (s *Session) setTable(table *link.Table) {
	s.table = table
	s.announce(LinksChanged)
	if table != nil && table.Scene == s.Scene() {
		waiting := s.waiting
		s.waiting = nil
		for _, use := range waiting {
			use(table)
		}
	}
}

// Links returns the latest table of links, which may be of an earlier scene, or nil.
func (s *Session) Links() *link.Table { return s.table }

// WithLinks calls use with the table of the current scene, now or as soon as it is calculated. If
// that fails or is cancelled, the user has been told and use is never called.
func (s *Session) WithLinks(use func(*link.Table)) {
	if s.table != nil && s.table.Scene == s.Scene() {
		use(s.table)
		return
	}
	s.waiting = append(s.waiting, use)
	if !s.Jobs.Busy(linksSlot) {
		s.updateLinks()
	}
}

// Quit remembers the window's size and ends the program, once the user has saved or chosen not to.
func (s *Session) Quit() {
	size := s.Window.Canvas().Size()
	s.UpdatePreferences(func(p *workspace.Preferences) { p.Window = workspace.WindowSize(size) })
	s.quitting = true
	fyne.CurrentApp().Quit()
}
