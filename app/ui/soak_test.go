package ui

import (
	"math/rand/v2"
	"testing"

	"meshplan/app/bench/soak"
	"meshplan/app/ui/kit"
)

func TestRandomUseKeepsTheLinksInStepWithTheScene(t *testing.T) {
	w, random := openDemo(t), rand.New(rand.NewPCG(8, 8))
	for step := range 600 {
		// Some steps land while the work of those before is still running.
		soak.Step(w.Shell(), random)
		if random.IntN(3) == 0 {
			w.Settle()
		}
		if kit.DialogOpen() {
			w.Expect("Sending the message")
			kit.CloseTopDialog()
			if t.Failed() {
				t.Fatalf("at step %d", step)
			}
		}
	}
	w.Settle()
	if table := w.Links(); table.Scene != w.Scene() || len(table.Sites) != len(w.Scene().Active()) {
		t.Error("the links are of another scene")
	}
}
