package ui

import (
	"testing"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
)

func TestMyNodeStaysTheSender(t *testing.T) {
	w := openDemo(t)
	mine, other := nodeCalled(t, w, "Marina"), nodeCalled(t, w, "School")
	wantSender := func(when string) {
		t.Helper()
		if got := uitest.After[*kit.NodePicker](w, "from").ID(); got != mine.ID {
			t.Errorf("%s, the sender is %s", when, w.Scene().Node(got).Label())
		}
	}
	w.Doc.Select(mine.ID)
	w.Settle()
	w.Command("My node")
	w.Fill("Floor", "9")
	w.Expect("Floor 9, 25.5")
	w.Doc.Select(other.ID)
	w.Settle()
	wantSender("with another node selected")
	chooseEnd(t, w, "to", "Marina")
	chooseEnd(t, w, "to", "Water tower")
	wantSender("after being the destination")
}
