package ask_test

import (
	"slices"
	"testing"

	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
)

func openCell(t *testing.T) *uitest.Window {
	scene := model.NewScene()
	scene.Model = model.ClassicModel
	for i, name := range []string{"Hub", "Near", "Far"} {
		n := model.NewNode(model.NodeID(100+i), name)
		n.Position = model.Some(geo.Destination(geo.At(10, 20), 90, []float64{0, 500, 7500}[i]))
		scene.Nodes = append(scene.Nodes, n)
	}
	return uitest.Open(t, scene, ask.Install)
}

func TestCapacityFollowsItsSlidersAndSwitches(t *testing.T) {
	w := openCell(t)
	w.Command("What would a TDMA cell carry?")
	w.Expect("Per-link suits this cell: it reaches 50 of 50 members at 1.31")
	w.Expect("Meshtastic does not work this way")
	w.Expect("By size")

	w.Tap("Settings")
	uitest.After[*kit.Slider](w, "Cell").SetValue(10)
	w.Settle()
	w.Fill("Cell radius", "1km")
	w.Expect("Per-cell suits this cell: one SF reaches 10 of 10 members at 3.71")
	w.Tap("Fading and movement")
	w.Expect("a member changes SF in")
	w.Tap("Back to the defaults")
	w.Expect("50 of 50 members at 1.31")

	w.Fill("Runs under churn", "2")
	w.Tap("Reproduce the published tables")
	w.Expect("1.295")
}

func TestASelectedNodesCellColoursTheMapAndFollowsEdits(t *testing.T) {
	w := openCell(t)
	coloured := func() int { return len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours) }
	w.Doc.Select(100)
	w.Settle()
	w.Command("What would a TDMA cell carry?")
	w.Expect("Far holds the cell back")
	w.Expect("Terrain is missing")
	w.Tap("Settings")
	if coloured() != 3 || slices.Contains(w.Texts(), "Cell radius") {
		t.Errorf("%d nodes are coloured, and the panel shows %q", coloured(), w.Texts())
	}

	w.Doc.Edit("remove", w.Scene().Remove(101, 102))
	w.Settle()
	w.Expect("The cell is empty")
	if coloured() != 0 {
		t.Errorf("%d nodes are still coloured", coloured())
	}
}
