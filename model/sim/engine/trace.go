package engine

import (
	"cmp"
	"slices"

	"meshplan/model/mesh"
)

// Trace is an Observer that keeps everything.
type Trace struct {
	Frames []Frame // in the order of their ends, until Sort
	Events []Event // in the order in which they happened
}

// Frame keeps a frame.
func (t *Trace) Frame(f *Frame) {
	kept := *f
	kept.Receptions, kept.Overlaps = slices.Clone(f.Receptions), nil
	t.Frames = append(t.Frames, kept)
}

// Event keeps an event.
func (t *Trace) Event(e *Event) { t.Events = append(t.Events, *e) }

// Wants asks for every event.
func (t *Trace) Wants() mesh.Kinds { return mesh.AllKinds }

// Sort puts the frames in the order of their numbers, which is that of their starts.
func (t *Trace) Sort() {
	slices.SortFunc(t.Frames, func(a, b Frame) int { return cmp.Compare(a.Packet.Frame, b.Packet.Frame) })
}

// Both is an Observer that tells two others.
type Both [2]Observer

// Frame passes a frame on.
func (b Both) Frame(f *Frame) {
	b[0].Frame(f)
	b[1].Frame(f)
}

// Event passes an event on.
func (b Both) Event(e *Event) {
	b[0].Event(e)
	b[1].Event(e)
}

// Wants asks for what either wants.
func (b Both) Wants() mesh.Kinds { return b[0].Wants() | b[1].Wants() }
