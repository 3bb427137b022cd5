package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"meshplan/model/mesh"
)

func TestAFrameOverlapsThoseThatShareItsTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var a air
	var frames []*Frame
	for now := range mesh.Time(2100) {
		a.end(now)
		for now < 2000 && random.IntN(6) == 0 {
			f := &Frame{Node: len(frames), Start: now, End: now + 1 + mesh.Time(random.IntN(30))}
			frames = append(frames, f)
			f.Packet.Frame = int32(len(frames))
			a.begin(f)
		}
	}
	for _, f := range frames {
		var want []Overlap
		for _, other := range frames {
			if other != f && other.Start < f.End && f.Start < other.End {
				want = append(want, Overlap{Node: other.Node, Start: other.Start, End: other.End})
			}
		}
		if !slices.Equal(f.Overlaps, want) {
			t.Fatalf("frame %d overlaps %v, want %v", f.Packet.Frame, f.Overlaps, want)
		}
	}
	if len(a.frames)+len(a.begun) != 0 {
		t.Errorf("a quiet air still holds %d frames and %d spans", len(a.frames), len(a.begun))
	}
}
