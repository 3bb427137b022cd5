// Package document is the scene that the window has open: its edits, undo history, selection and file.
//
// A Document belongs to one goroutine, the window's. What may run on another says so.
package document

import (
	"slices"

	"meshplan/model"
)

// Document is an open scene.
type Document struct {
	state
	undo, redo []step
	gesture    gesture

	file  *file        // nil until the scene is first saved
	saved *model.Scene // as the file has it; nil for a recovered scene
	// turn counts saves and replacements. A save that began before settledTurn has been overtaken.
	turn, settledTurn int

	listeners []*func(Change)
}

// state is what undo brings back.
type state struct {
	scene     *model.Scene
	selection []model.NodeID
}

// New returns a document with a scene that has no file yet, and no changes to lose.
func New(scene *model.Scene) *Document {
	return &Document{state: state{scene: scene}, saved: scene}
}

// Scene returns the scene as it is now. It never changes, so any goroutine may keep it.
func (d *Document) Scene() *model.Scene { return d.scene }

// Dirty reports whether there are unsaved changes. Undoing back to the saved scene clears it.
func (d *Document) Dirty() bool { return d.scene != d.saved }

// Change tells a listener what is different. A listener is also called when only the history is.
type Change struct {
	Before    *model.Scene // the scene until now
	Scene     bool
	Selection bool
	File      bool // the path or the dirty mark
	Replaced  bool // another scene was opened; all of the above are set too
}

// Listen calls listener after each change, until stop is called.
func (d *Document) Listen(listener func(Change)) (stop func()) {
	d.listeners = append(slices.Clip(d.listeners), &listener)
	return func() {
		d.listeners = slices.DeleteFunc(slices.Clone(d.listeners), func(l *func(Change)) bool { return l == &listener })
	}
}

// moveTo makes a state the present one and tells the listeners.
func (d *Document) moveTo(next state) {
	before, wasDirty := d.state, d.Dirty()
	d.state = next
	d.announce(Change{
		Before:    before.scene,
		Scene:     next.scene != before.scene,
		Selection: !slices.Equal(next.selection, before.selection),
		File:      d.Dirty() != wasDirty,
	})
}

func (d *Document) announce(change Change) {
	for _, listener := range d.listeners {
		(*listener)(change)
	}
}
