package ui

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"meshplan/app/document"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/storage/scenefile"
)

func openDemo(tb testing.TB) *uitest.Window { return uitest.Open(tb, demo.Scene(), features()...) }

func TestADragIsOneUndoStepAndLinksFollow(t *testing.T) {
	w := openDemo(t)
	before, n := w.Scene(), w.Scene().Nodes[0]
	goal := geo.Destination(n.Position.Value, 200, 2000)
	w.Drag(0, n.Position.Value, geo.Destination(n.Position.Value, 200, 900), goal)
	if offM := geo.DistanceM(w.Links().Sites[0].At, goal); offM > 60 {
		t.Errorf("the node's links start %.0f m from where it was dropped", offM)
	}
	w.Command("Undo: Move")
	if w.Scene() != before || w.Doc.Dirty() {
		t.Error("one undo did not bring the scene back")
	}
}

func TestASceneWithEveryNodeOffOffersToSwitchThemOn(t *testing.T) {
	scene := demo.Scene()
	w := uitest.Open(t, scene.Update(model.IDs(scene.Nodes), func(n *model.Node) { n.Enabled = false }), features()...)
	w.Tap("Switch on all")
	if len(w.Scene().Active()) != len(scene.Nodes) || showsText(w, "Every node is switched off") {
		t.Errorf("%d nodes are on, and the window shows %q", len(w.Scene().Active()), w.Texts())
	}
}

func TestACityWithEveryNodeOffOffersOnlyTheLiveOnes(t *testing.T) {
	scene, newest := demo.Scene(), time.Date(2026, 7, 1, 0, 0, 0, 0, time.UTC)
	silence := time.Duration(0)
	w := uitest.Open(t, scene.Update(model.IDs(scene.Nodes), func(n *model.Node) {
		n.Enabled, n.Source = false, &model.Source{Activity: model.Activity{LastHeard: newest.Add(-silence)}}
		silence += 10 * time.Hour
	}), features()...)
	w.Tap("Switch them on")
	if on := len(w.Scene().Enabled()); on != 3 {
		t.Errorf("%d nodes are on, want the 3 heard within a day", on)
	}
}

func TestAFieldOutOfSightScrollsInWhenItGetsTheKeyboard(t *testing.T) {
	w := openDemo(t)
	w.Tap("Propagation")
	w.Tap("Simulation")
	w.Window.Resize(fyne.NewSize(1366, 480))
	w.Picture()
	field, position := uitest.After[*kit.Entry](w, "Random seed"), fyne.CurrentApp().Driver().AbsolutePositionForObject
	foot := position(w.Shell().Map.Widget).Y + w.Shell().Map.Size().Height
	if position(field).Y < foot {
		t.Fatal("the field is in sight from the start")
	}
	w.Shell().Window.Canvas().Focus(field)
	if position(field).Y+field.Size().Height > foot+1 {
		t.Errorf("the field is at %v, and its panel ends at %v", position(field).Y, foot)
	}
}

func TestTheInspectorEditsManyNodesAndRefusesBadValues(t *testing.T) {
	w := openDemo(t)
	w.Command("Select all")
	w.Fill("Antenna height", "4000")
	w.Expect("4000 is outside 0 to 3000")
	if w.Doc.Dirty() {
		t.Error("a refused value changed the scene")
	}
	w.Fill("Antenna height", "30 ft")
	w.Choose("Role", "ROUTER_LATE")
	for _, n := range w.Scene().Nodes {
		if math.Abs(n.HeightM-9.144) > 1e-9 || n.Role != lora.RouterLate {
			t.Fatalf("%s is a %v at %v m", n.Name, n.Role, n.HeightM)
		}
	}
}

func TestTwoNodesOnOneSpotCanEachBePicked(t *testing.T) {
	spot, a, b := geo.At(59.94, 30.32), model.NewNode(1, "Upper"), model.NewNode(2, "Ёжик 🦔")
	a.Position, b.Position = model.Some(spot), model.Some(spot)
	scene, _ := model.NewScene().Add(a, b)
	w := uitest.Open(t, scene, features()...)
	w.Click(spot, 0)
	w.Expect("Ёжик 🦔")
	w.Tap("Ёжик 🦔")
	w.Click(spot, fyne.KeyModifierShift)
	w.Tap("› Upper")
	if first, second, ok := w.Doc.Link(); !ok || first != b || second != a {
		t.Fatalf("selected %v", w.Doc.Selection())
	}
	w.Expect("Path loss")
}

func TestTypedCoordinatesBecomeANode(t *testing.T) {
	w := uitest.Open(t, model.NewScene(), features()...)
	fyne.CurrentApp().Clipboard().SetContent("59°56′24″N 30°19′12″E")
	w.Command("Paste coordinates")
	if nodes := w.Scene().Nodes; len(nodes) != 1 || nodes[0].Position.Value != geo.At(59.94, 30.32) {
		t.Fatalf("got %+v", nodes)
	}
}

func TestUnsavedChangesAreOfferedForSavingAndARivalIsNoticed(t *testing.T) {
	w, path := openDemo(t), filepath.Join(t.TempDir(), "план #1?.meshplan")
	w.Command("Add a node in the middle of the map")
	count := len(w.Scene().Nodes)
	w.Command("Open the demo")
	w.Tap("Save")
	w.Fill("", path)
	if len(w.Scene().Nodes) != count-1 || w.Doc.Path() != "" {
		t.Fatal("the demo did not open after the save")
	}
	w.Command(path)
	if len(w.Scene().Nodes) != count {
		t.Fatal("the recent file lacks the new node")
	}

	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if _, err := scenefile.Create(path, model.NewScene()); err != nil {
		t.Fatal(err)
	}
	w.Command("Add a node in the middle of the map")
	w.Command("Save")
	w.Expect("The scene was not saved")
	w.Tap("Overwrite it")
	if w.Doc.Dirty() {
		t.Error("overwriting did not save")
	}
}

func TestADamagedFileLeavesTheSceneOpen(t *testing.T) {
	w, path := openDemo(t), filepath.Join(t.TempDir(), "notes.meshplan")
	if err := os.WriteFile(path, []byte("not a database"), 0o600); err != nil {
		t.Fatal(err)
	}
	before := w.Scene()
	w.Shell().Drop([]string{path})
	w.Settle()
	w.Expect("The scene was not opened")
	if w.Scene() != before {
		t.Error("the scene was replaced")
	}
}

func TestWorkThatWasGivenUpIsNotOfferedAgain(t *testing.T) {
	w := openDemo(t)
	w.Command("Add a node in the middle of the map")
	w.Command("Quit")
	w.Tap("Don't save")
	if err := w.Close(); err != nil || len(document.Recoveries(w.Workspace.AutosaveDir())) > 0 {
		t.Errorf("a copy was left behind: %v", err)
	}
}
