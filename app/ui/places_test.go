package ui

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/lora"
	"meshplan/model/work"
)

// typeKeys types into whatever has the keyboard, then presses some keys, without waiting for the window.
func typeKeys(w *uitest.Window, text string, keys ...fyne.KeyName) {
	for _, r := range text {
		w.Window.Canvas().Focused().TypedRune(r)
	}
	for _, key := range keys {
		w.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

func TestSearchListsNodesAndPlacesAndAddsANodeByName(t *testing.T) {
	w := uitest.Open(t, demo.Scene(), features()...)
	w.Command("Find a node or a place")
	typeKeys(w, "ridge")
	w.Settle()
	w.Expect("Oak Ridge")
	typeKeys(w, "", fyne.KeyDown, fyne.KeyReturn)
	w.Settle()
	if selected := w.Doc.Selected(); len(selected) != 1 || selected[0].Name != "Middle ridge" {
		t.Errorf("the second row selected %v", selected)
	}

	// The first letter goes to the toolbar's box, and Enter comes before the list.
	box := w.Shell().Search.Objects[0].(*kit.Entry)
	test.Type(box, "b")
	typeKeys(w, "ayreuth", fyne.KeyReturn)
	w.Settle()
	typeKeys(w, "", fyne.KeyDown, fyne.KeyReturn)
	w.Settle()
	n, err := w.Scene().Find("Bayreuth")
	if err != nil || geo.DistanceM(n.Position.Value, geo.At(49.948, 11.578)) > 1000 {
		t.Fatalf("got %v, %v", n, err)
	}

	w.Fill("Position", "Kulmbach")
	if at := w.Scene().Node(n.ID).Position.Value; geo.DistanceM(at, geo.At(50.10, 11.45)) > 1500 {
		t.Errorf("Kulmbach moved the node to %s", geo.Format(at))
	}
}

func TestANewSceneStartsFromTheDemosCardAndAsksWhere(t *testing.T) {
	w := uitest.Open(t, model.NewScene(), features()...)
	w.Command("Open the demo")
	w.Tap("Start your own plan")
	typeKeys(w, "Qqqq", fyne.KeyReturn)
	w.Settle()
	w.Expect("No place is called")
	w.Window.Canvas().Focused().(*kit.Entry).SetText("")
	typeKeys(w, "Новосибирск", fyne.KeyReturn)
	w.Settle()
	scene := w.Scene()
	if scene.Name != "Novosibirsk" || scene.Region != lora.RU || scene.Environment != model.Urban || len(scene.Nodes) > 0 {
		t.Errorf("got %q, %v, %v", scene.Name, scene.Region, scene.Environment)
	}
	if at := w.Shell().Map.Camera().Middle(); geo.DistanceM(at, geo.At(55.03, 82.93)) > 5000 {
		t.Errorf("the map shows %s", geo.Format(at))
	}
	w.Expect("Map data")
	if slices.Contains(w.Texts(), "Start your own plan") {
		t.Error("the demo's card outlasts the demo")
	}
}

func TestSavingStartsInTheScenesFolderAndMakesANewOne(t *testing.T) {
	w, folder := uitest.Open(t, demo.Scene(), features()...), t.TempDir()
	w.Command("Save")
	w.Expect(kit.Documents())
	typeKeys(w, filepath.Join(folder, "first"), fyne.KeyReturn)
	w.Settle()
	w.UpdatePreferences(func(p *workspace.Preferences) { p.LastFolder = t.TempDir() })
	w.Command("Save as…")
	w.Tap("New folder")
	typeKeys(w, "Plans", fyne.KeyReturn)
	typeKeys(w, "", fyne.KeyReturn)
	w.Settle()
	if _, err := os.Stat(filepath.Join(folder, "Plans", "first.meshplan")); err != nil {
		t.Error(err)
	}
}

func TestQuittingDuringAnExportAsksFirst(t *testing.T) {
	w, release := uitest.Open(t, demo.Scene(), features()...), make(chan struct{})
	defer close(release)
	w.Shell().Export("Export", "", []kit.FileType{shell.CSVFile()}, func(context.Context, string, work.Progress) error {
		<-release
		return nil
	})
	typeKeys(w, filepath.Join(t.TempDir(), "slow"), fyne.KeyReturn)
	w.MenuItem("Quit").Action()
	w.Expect("Still being written: slow.csv")
}
