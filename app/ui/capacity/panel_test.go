package capacity_test

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/capacity"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/linkpanel"
	"meshplan/app/ui/uitest"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

func cell() *model.Scene {
	scene := model.NewScene()
	scene.Model = model.ClassicModel
	for i, name := range []string{"Hub", "Near", "Far"} {
		n := model.NewNode(model.NodeID(100+i), name)
		n.Position = model.Some(geo.Destination(geo.At(10, 20), 90, []float64{0, 500, 7500}[i]))
		scene.Nodes = append(scene.Nodes, n)
	}
	return scene
}

func TestResultsFollowTheInputs(t *testing.T) {
	w := uitest.Open(t, cell(), capacity.Install)
	w.Command("Capacity")
	w.Expect("Per-link suits this cell: it reaches 50 of 50 members at 1.31")
	w.Expect("Meshtastic does not work this way")

	uitest.After[*kit.Slider](w, "Members").SetValue(10)
	w.Settle()
	w.Expect("10 members within 6")
	w.Fill("Cell radius", "1km")
	w.Expect("Per-cell suits this cell: one SF reaches 10 of 10 members at 3.71")
	w.Fill("Members", "0")
	w.Expect("The cell is empty")
	w.Expect("10 members within 1")

	w.Fill("Fading, σ", "4") // which turns churn on
	w.Expect("Flips")
	w.Tap("One member")
	if waiting, ok := uitest.After[*kit.Plot](w, "").Picture().(chart.Chart); ok {
		t.Errorf("the plot says %q", waiting.Empty)
	}

	w.Tap("Results in full…")
	w.Expect("Flips: The share of ticks")
	w.Expect("The SF ladder")
	w.Tap("Close")

	w.Tap("Published tables")
	w.Expect("does not reproduce")
}

func TestASceneCellFollowsEditsAndLeavesTheMapWhenClosed(t *testing.T) {
	w := uitest.Open(t, cell(), linkpanel.Install, capacity.Install)
	coloured := func() int { return len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours) }
	w.Command("Capacity")
	picker := uitest.After[*kit.NodePicker](w, "Coordinator")
	picker.OnPicked(w.Scene().Node(100))
	w.Settle()
	w.Expect("Far holds the cell back")
	w.Expect("Terrain is missing")
	if coloured() != 3 || slices.Contains(w.Texts(), "Cell radius") {
		t.Errorf("%d nodes are coloured, and the panel shows %q", coloured(), w.Texts())
	}

	w.Doc.Edit("remove", w.Scene().Remove(101, 102))
	w.Settle()
	w.Expect("The cell is empty")
	w.Doc.Undo()
	w.Settle()
	w.Expect("2 members around Hub")

	w.Shell().Drawer.Close(w.Shell().Drawer.Front())
	if w.Settle(); coloured() != 0 {
		t.Errorf("%d nodes are still coloured", coloured())
	}
}

func TestOnlyANodesOwnMenuOffersItsCell(t *testing.T) {
	w := uitest.Open(t, cell(), capacity.Install)
	far, m := w.Scene().Node(102), w.Shell().Map
	w.Doc.Select(far.ID)
	offeredAt := func(offset float32) bool {
		w.Settle()
		w.Picture()
		pixel := m.Camera().Pixel(far.Position.Value)
		m.TappedSecondary(&fyne.PointEvent{Position: fyne.NewPos(float32(pixel.X), float32(pixel.Y)+offset)})
		return slices.Contains(w.Texts(), "Capacity of a cell around it")
	}
	if onGround, onNode := offeredAt(80), offeredAt(0); onGround || !onNode {
		t.Errorf("offered on bare ground: %v; on the node: %v", onGround, onNode)
	}
}

func TestTheStudyOutlastsAChangeOfLanguage(t *testing.T) {
	w := uitest.Open(t, cell(), linkpanel.Install, capacity.Install)
	w.Doc.Select(100, 101) // whose profile must not take the study's place
	w.Settle()
	w.Command("Capacity")
	uitest.After[*kit.NodePicker](w, "Coordinator").OnPicked(w.Scene().Node(100))
	w.Fill("Required margin", "7.5")
	w.Tap("Members")

	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Expect("2 участника вокруг узла «Hub»") // at once, with nothing calculated again
	w.Settle()
	w.Expect("Быстрейший SF") // a column of the members
	w.Expect("7,5")
	if coloured := len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours); coloured != 3 {
		t.Errorf("%d nodes are coloured", coloured)
	}
}
