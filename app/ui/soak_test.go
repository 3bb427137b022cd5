package ui

import (
	"math/rand/v2"
	"runtime"
	"testing"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
)

func liveHeapMB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// soak makes random edits, undos and simulations, and fails on the first error that the window shows.
func soak(tb testing.TB, w *uitest.Window, random *rand.Rand, steps int) {
	tb.Helper()
	s := w.Shell()
	someNode := func() model.NodeID { return w.Scene().Nodes[random.IntN(len(w.Scene().Nodes))].ID }
	set := func(key string, values ...string) {
		s.Edit(key, func(scene *model.Scene) (*model.Scene, error) {
			return scene.SetNodes([]model.NodeID{someNode()}, model.NodeSettings.Find(key), values[random.IntN(len(values))])
		})
	}
	actions := []func(){
		func() { w.Doc.Select(someNode()) },
		func() { w.Doc.Select(someNode(), someNode()) },
		func() { set("role", "ROUTER", "CLIENT", "CLIENT_MUTE", "ROUTER_LATE") },
		func() { set("height_m", "0", "2", "30") },
		func() { set("enabled", "true", "true", "false") },
		func() { set("position", "", geo.Format(geo.At(36.5+random.Float64()/8, -84.35+random.Float64()/4))) },
		func() {
			if len(w.Scene().Nodes) < 20 {
				s.Do("Duplicate")
			} else {
				s.Do("Delete")
			}
		},
		func() { s.Do("Send the message") },
		w.Doc.Undo, w.Doc.Undo, w.Doc.Redo,
	}
	for step := range steps {
		// Some actions land while the work of those before is still running.
		if actions[random.IntN(len(actions))](); random.IntN(3) == 0 {
			w.Settle()
		}
		if kit.DialogOpen() {
			w.Expect("Sending the message") // the one refusal that a random scene may earn
			if kit.CloseTopDialog(); tb.Failed() {
				tb.Fatalf("at step %d", step)
			}
		}
	}
	w.Settle()
}

func TestRandomUseKeepsTheLinksInStepWithTheScene(t *testing.T) {
	w := openDemo(t)
	soak(t, w, rand.New(rand.NewPCG(8, 8)), 600)
	if table := w.Links(); table.Scene != w.Scene() || len(table.Sites) != len(w.Scene().Active()) {
		t.Error("the links are of another scene")
	}
}

// BenchmarkSoak reports the heap after 1,000 actions and after 5,000 more. Fyne's test driver never
// expires the widgets that it has measured, as the real one does after a minute, so expect some growth.
func BenchmarkSoak(b *testing.B) {
	w, random := openDemo(b), rand.New(rand.NewPCG(8, 8))
	soak(b, w, random, 1000)
	before := liveHeapMB()
	for b.Loop() {
		soak(b, w, random, 5000)
	}
	b.ReportMetric(before, "MB-before")
	b.ReportMetric(liveHeapMB(), "MB-after")
}
