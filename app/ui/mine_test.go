package ui

import (
	"testing"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/canvas"
	"meshplan/canvas/ground"
	"meshplan/model/geo"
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

func TestAHandheldIsDraggedOverTheCoverageMap(t *testing.T) {
	w := openDemo(t)
	school, scene := nodeCalled(t, w, "School").Position.Value, w.Scene()
	w.Command("Coverage")
	w.Tap("Try a handheld")
	w.Expect("Drag the handheld")
	w.Shell().Map.Fit(geo.Pad(school.Bound(), 4000))
	w.Settle()
	start := geo.Destination(school, 200, 2500)
	w.Click(start, 0)
	w.Drag(0, start, geo.Destination(school, 200, 1000), geo.Destination(school, 200, 150))
	w.Expect("School. Solid")
	w.Expect("Profile")
	if w.Scene() != scene {
		t.Error("the scene changed")
	}
}

func TestLayersColourTheNodesAndSwitchTheGround(t *testing.T) {
	w := openDemo(t)
	w.Command("Layers")
	w.Choose("Colour of nodes", "Preset")
	w.Tap("Backbone only")
	w.Tap("Contours")
	inRussian(t, w)
	v := w.Shell().Map.View(w.Shell().Map.Camera())
	if v.Still.Colouring != canvas.ByPreset || !v.Still.Hide.Spare || v.Ground.Hide != (ground.Hidden{Contours: true}) {
		t.Errorf("coloured by %v, hiding %+v and %+v", v.Still.Colouring, v.Still.Hide, v.Ground.Hide)
	}
}
