package document

import (
	"slices"
	"unsafe"

	"meshplan/model"
)

// The history forgets its oldest steps beyond either bound, but always keeps the last few.
const (
	maxSteps        = 1000
	maxHistoryBytes = 200 << 20
	minSteps        = 5
)

// step is one edit: its label, and the state on its far side.
type step struct {
	label string
	state
	bytes int // roughly what is kept alive for this step alone
}

// gesture is a run of edits that makes one step.
type gesture struct {
	key  string
	redo []step // from before it began, for when it is cancelled
}

// Edit makes next the scene, as one step that the menu offers to undo under this label.
// Selected nodes that next lacks leave the selection.
func (d *Document) Edit(label string, next *model.Scene) { d.Gesture("", label, next) }

// Gesture is Edit for a drag, or typing in a field: consecutive edits with one key make one step.
// Any other edit, undo, save or change of selection ends the gesture, as does EndGesture.
func (d *Document) Gesture(key, label string, next *model.Scene) {
	if next == d.scene {
		return
	}
	next = next.Settled(d.scene)
	if key == "" || key != d.gesture.key {
		d.undo = append(d.undo, step{state: d.state})
		d.gesture, d.redo = gesture{key, d.redo}, nil
	}
	last := &d.undo[len(d.undo)-1]
	if next == last.scene {
		d.CancelGesture() // it has come back to where it began
		return
	}
	last.label, last.bytes = label, bytesLeftBehind(last.scene, next)
	if key == "" {
		d.EndGesture()
	}
	d.trimHistory()
	d.moveTo(state{next, carrySelection(d.selection, d.scene, next)})
}

// EndGesture makes the next edit a step of its own, whatever its key.
func (d *Document) EndGesture() { d.gesture = gesture{} }

// CancelGesture takes back the gesture in progress, if any, and leaves no trace of it in the history.
func (d *Document) CancelGesture() {
	if d.gesture.key == "" {
		return
	}
	start := pop(&d.undo)
	d.gesture, d.redo = gesture{}, d.gesture.redo
	d.moveTo(start.state)
}

// UndoLabel returns the label of the edit that Undo would take back, if there is one.
func (d *Document) UndoLabel() (label string, possible bool) { return lastLabel(d.undo) }

// RedoLabel returns the label of the edit that Redo would make again, if there is one.
func (d *Document) RedoLabel() (label string, possible bool) { return lastLabel(d.redo) }

// Undo takes back the last edit, and brings back the selection from before it.
func (d *Document) Undo() { d.travel(&d.undo, &d.redo) }

// Redo makes the last undone edit again.
func (d *Document) Redo() { d.travel(&d.redo, &d.undo) }

func (d *Document) travel(from, to *[]step) {
	d.EndGesture()
	if len(*from) == 0 {
		return
	}
	target := pop(from)
	*to = append(*to, step{target.label, d.state, bytesLeftBehind(d.scene, target.scene)})
	d.moveTo(target.state)
}

func lastLabel(steps []step) (string, bool) {
	if len(steps) == 0 {
		return "", false
	}
	return steps[len(steps)-1].label, true
}

// pop clears the place that it empties, so that the scene there can be collected.
func pop(steps *[]step) step {
	end := len(*steps)
	last := (*steps)[end-1]
	*steps = slices.Delete(*steps, end-1, end)
	return last
}

func (d *Document) trimHistory() {
	kept, bytes := 0, 0
	for _, s := range slices.Backward(d.undo) {
		bytes += s.bytes
		if kept >= maxSteps || kept >= minSteps && bytes > maxHistoryBytes {
			break
		}
		kept++
	}
	d.undo = slices.Delete(d.undo, 0, len(d.undo)-kept)
}

// bytesLeftBehind estimates the memory that old holds and does not share with next.
func bytesLeftBehind(old, next *model.Scene) (bytes int) {
	if !shared(old.Nodes, next.Nodes) {
		bytes += len(old.Nodes) * int(unsafe.Sizeof(old.Nodes[0]))
		// A shared node keeps its place counted from the front, or after a removal from the back.
		shift := len(next.Nodes) - len(old.Nodes)
		for i, n := range old.Nodes {
			if (i >= len(next.Nodes) || next.Nodes[i] != n) && (i+shift < 0 || next.Nodes[i+shift] != n) {
				bytes += int(unsafe.Sizeof(*n))
			}
		}
	}
	if !shared(old.Measured, next.Measured) {
		bytes += len(old.Measured) * int(unsafe.Sizeof(model.Measurement{}))
	}
	if !shared(old.Terrain, next.Terrain) {
		for _, blob := range old.Terrain {
			bytes += len(blob.Data)
		}
	}
	return bytes
}

func shared[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
