package engine

import (
	"slices"

	"meshplan/model/mesh"
)

// air knows which frames are on air, and which share time. A frame overlaps those that were on air as
// it began, and all that began while it lasted. Both lists are kept whole, so a frame takes a copy of
// each, and no frame has to be told of another one by one.
type air struct {
	frames []*Frame  // on air, in the order of their starts
	spans  []Overlap // of the same frames
	begun  []Overlap // every frame since the oldest that is on air, in the order of their numbers
	before int32     // the number of the frame before the first in begun
}

// begin puts the frame with the next number on air.
func (a *air) begin(f *Frame) {
	f.Overlaps = append(f.Overlaps, a.spans...)
	span := Overlap{Node: f.Node, Start: f.Start, End: f.End}
	a.frames = append(a.frames, f)
	a.spans = append(a.spans, span)
	a.begun = append(a.begun, span)
}

// end takes off the frames that end now, and completes their Overlaps.
func (a *air) end(now mesh.Time) {
	kept := 0
	for i, span := range a.spans {
		f := a.frames[i]
		if span.End == now {
			f.Overlaps = append(f.Overlaps, a.begun[f.Packet.Frame-a.before:]...)
			continue
		}
		a.frames[kept], a.spans[kept] = f, span
		kept++
	}
	a.frames, a.spans = a.frames[:kept], a.spans[:kept]
	a.forget()
}

// forget drops what no frame on air will ask for, once that is half of the list and so worth the move.
func (a *air) forget() {
	stale := len(a.begun)
	if len(a.frames) > 0 {
		stale = int(a.frames[0].Packet.Frame - a.before)
	}
	if 2*stale >= len(a.begun) {
		a.begun = slices.Delete(a.begun, 0, stale)
		a.before += int32(stale)
	}
}
