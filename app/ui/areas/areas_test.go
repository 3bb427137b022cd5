package areas_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"meshplan/app/ui/areas"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/inspector"
	"meshplan/app/ui/linkpanel"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

// openValleys shows two selected nodes in the demo's hills that cannot hear each other.
func openValleys(t *testing.T) *uitest.Window {
	t.Helper()
	scene := model.NewScene()
	for i, at := range []orb.Point{geo.At(36.55, -84.29), geo.At(36.61, -84.21)} {
		n := model.NewNode(model.NodeID(101+i), string(rune('A'+i)))
		n.Position = model.Some(at)
		scene.Nodes = append(scene.Nodes, n)
	}
	w := uitest.Open(t, scene, editing.Install, inspector.Install, linkpanel.Install, ask.Install, areas.Install)
	w.Shell().Map.FitScene()
	w.Doc.Select(102, 101)
	return w
}

func marginDB(t *testing.T, w *uitest.Window, a, b int) float64 {
	t.Helper()
	d, err := link.Examine(w.Scene(), w.Terrain(), w.Scene().Nodes[a], w.Scene().Nodes[b])
	if err != nil {
		t.Fatal(err)
	}
	return d.Weaker().MarginDB
}

func TestARelayIsOneUndoStepAndAStaleOneIsNotApplied(t *testing.T) {
	w := openValleys(t)
	before := w.Scene()
	w.Command("Find a relay site…")
	w.Expect("One relay joins B and A")
	if w.Scene() != before {
		t.Fatal("searching changed the scene")
	}
	w.Tap("Add a relay at site 1")
	if len(w.Scene().Nodes) != 3 || min(marginDB(t, w, 0, 2), marginDB(t, w, 2, 1)) < 0 {
		t.Fatal("no relay joins the nodes")
	}
	w.Doc.Undo()
	if w.Scene() != before {
		t.Error("one undo does not take the relay back")
	}
	w.Doc.Edit("Remove", before.Remove(102))
	w.Settle()
	w.Shell().Side.Back()
	w.Expect("The scene has changed")
}

func TestEachProposalStrengthensTheLink(t *testing.T) {
	w := openValleys(t)
	for _, step := range []struct{ command, button string }{
		{"Find a better spot nearby…", "Move the node"}, {"Aim the antenna…", "aim at"}, {"Find the mast height…", ": set to"},
	} {
		beforeDB := marginDB(t, w, 0, 1)
		w.Command(step.command)
		if slices.Contains(w.Texts(), "Within") {
			w.Fill("Within", "2000")
		} else if slices.Contains(w.Texts(), "Margin needed") {
			w.Fill("Margin needed", "25")
		}
		for _, text := range w.Texts() {
			if strings.Contains(text, step.button) {
				w.Tap(text)
				break
			}
		}
		if afterDB := marginDB(t, w, 0, 1); afterDB <= beforeDB {
			t.Errorf("%s: from %.1f to %.1f dB", step.command, beforeDB, afterDB)
		}
	}
	w.Expect("No higher mast is needed")
}

func TestDrawCoverAndDeleteAnArea(t *testing.T) {
	w := openValleys(t)
	w.Command("Cover an area…")
	w.Expect("Draw the area on the map")
	for _, corner := range []orb.Point{geo.At(36.56, -84.28), geo.At(36.56, -84.25), geo.At(36.58, -84.25), geo.At(36.56, -84.28)} {
		w.Click(corner, 0)
	}
	if areas := w.Scene().Areas; len(areas) != 1 || len(areas[0].Outline) != 3 {
		t.Fatalf("drew %v", areas)
	}
	w.Tap("Settings")
	w.Choose("Existing nodes", "Ignore them")
	w.Fill("Share to cover", "50")
	w.Tap("Add 1 site")
	if len(w.Scene().Nodes) != 3 {
		t.Error("no site was added")
	}
	w.Command("Areas and routes…")
	w.Choose("Purpose", "No-go area")
	if w.Scene().Areas[0].Purpose != model.NoGoArea {
		t.Error("the purpose did not change")
	}
	w.Tap("Delete")
	if len(w.Scene().Areas) != 0 {
		t.Error("the area was not deleted")
	}
}

func TestARelayOfAChosenDeviceOutlastsAChangeOfLanguage(t *testing.T) {
	w := openValleys(t)
	w.Command("Find a relay site…")
	w.Tap("Settings")
	w.Choose("Device", "SenseCAP Solar Node P1")
	w.Doc.Select()
	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Expect("Один ретранслятор свяжет ноды «B» и «A»") // at once, with no new search
	w.Settle()
	w.Tap("Поставить в точке 1")
	if len(w.Scene().Nodes) != 3 || w.Scene().Nodes[2].Device != "sensecap-p1" {
		t.Error("no SenseCAP P1 was added")
	}
}

func TestAnAreaIsSelectedByItsOutlineAndReshapedInOneUndoStep(t *testing.T) {
	w := openValleys(t)
	corners := []orb.Point{geo.At(36.59, -84.29), geo.At(36.59, -84.26), geo.At(36.61, -84.275)}
	before := w.Scene().With(func(s *model.Scene) { s.Areas = []model.Area{{Name: "Wood", Outline: corners}} })
	w.Doc.Edit("Add", before)
	w.Settle()
	before = w.Scene()
	w.Click(geo.Between(corners[0], corners[1], 0.25), 0)
	w.Expect("drag a corner")
	goal := geo.At(36.6, -84.25)
	w.Drag(0, corners[1], geo.At(36.595, -84.255), goal)
	if got := w.Scene().Areas[0].Outline; len(got) != 3 || geo.DistanceM(got[1], goal) > 50 {
		t.Errorf("the corner was dragged to %v", got)
	}
	w.Doc.Undo()
	w.Settle()
	if w.Scene() != before {
		t.Fatal("one undo does not take the drag back")
	}
	w.Drag(0, geo.Between(corners[1], corners[2], 0.5), goal)
	if got := w.Scene().Areas[0].Outline; len(got) != 4 || geo.DistanceM(got[2], goal) > 50 {
		t.Errorf("the side was dragged to %v", got)
	}
}

func TestConnectJoinsTheNodeWithOneButton(t *testing.T) {
	w := openValleys(t)
	w.Doc.Select(102)
	w.Command("Connect this node…")
	w.Expect("that joins the mesh with a chance of")
	w.Tap("1 new relay")
	w.Tap("Add to the scene")
	w.Tap("Ask again")
	w.Expect("B is in the mesh already.")
}

func TestDrawARouteFollowItOnTheStripAndCoverIt(t *testing.T) {
	w := openValleys(t)
	w.Command("Route")
	way := []orb.Point{geo.At(36.553, -84.288), geo.At(36.56, -84.27), geo.At(36.57, -84.265)}
	for _, at := range append(way, way[2]) {
		w.Click(at, 0)
	}
	if routes := w.Scene().Areas; len(routes) != 1 || routes[0].Purpose != model.Route || len(routes[0].Outline) != 3 {
		t.Fatalf("drew %v", routes)
	}
	w.Expect("The longest gap is")
	marks := func(at orb.Point) (count int) {
		m := w.Shell().Map
		m.OnPointer(model.Some(at))
		for _, layer := range m.View(m.Camera()).Live {
			if layer != nil {
				count++
			}
		}
		return count
	}
	if on, off := marks(way[1]), marks(geo.At(36.61, -84.21)); on != off+1 {
		t.Errorf("%d marks with the pointer on the route, and %d away from it", on, off)
	}
	w.Tap("Cover this route")
	w.Expect("the coverage of a route of")
}
