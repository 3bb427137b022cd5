package advice

import (
	"testing"

	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/simtest"
)

func TestAFixIsOneUndoStepAndKeepsLaterEdits(t *testing.T) {
	w := uitest.Open(t, simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G"), Install)
	w.Command("What is wrong with this mesh?")
	w.Expect("confirmed by a second set of runs")
	w.Doc.Edit("Rename", w.Scene().With(func(s *model.Scene) { s.Name = "Later" }))
	renamed := w.Scene()
	w.Settle()
	w.Expect("The scene has changed")
	w.Tap("Apply: Hop limit 5")
	if scene := w.Scene(); scene.Radio.HopLimit.Value != 5 || scene.Name != "Later" {
		t.Errorf("limit %d in %q", scene.Radio.HopLimit.Value, scene.Name)
	}
	if w.Doc.Undo(); w.Scene() != renamed {
		t.Error("one undo must take the fix back")
	}
}

func TestQuestionsTakeOneActionAndChangeNothing(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C A-C C-D:-15")
	w := uitest.Open(t, scene, Install)
	w.Command("Should we move to MEDIUM_FAST?")
	w.Expect("Cut off: D.")
	if w.Scene() != scene {
		t.Error("a question changed the scene")
	}
	w.Command("Pin this version as the baseline")
	w.Doc.Edit("Unpin", scene.WithPin(simtest.ID("C"), simtest.ID("D"), model.Opt[float64]{}))
	w.Settle()
	w.Command("Compare with the baseline")
	w.Expect("This version: delivery falls")
}

func TestWinterAsksForTheMissingBattery(t *testing.T) {
	w := uitest.Open(t, simtest.Change(simtest.Sketch(t, "A-B"), "AB", func(n *model.Node) { n.Device = "sensecap-p1" }), Install)
	w.Command("Will it last the winter?")
	w.Expect("Please give for A: battery.")
	w.Fill("Battery", "6700")
	w.Expect("A lasts the year")
	if got := w.Scene().Nodes[0].Power.BatteryMAh; got != model.Some(6700.0) {
		t.Errorf("the battery is %v", got)
	}
}

func TestAnswersAndTheBaselineOutlastAChangeOfLanguage(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-D")
	w := uitest.Open(t, scene, Install)
	w.Command("Pin this version as the baseline")
	w.Command("What is wrong with this mesh?")
	w.Fill("Runs", "7")
	w.Tap("Run")
	w.Doc.Edit("Remove", scene.Remove(simtest.ID("B")))
	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Settle()
	w.Expect("Единая точка отказа: B") // which a new study could not find
	w.Expect("Смоделировано: 7 ×")
	w.Command("Сравнить с исходной версией")
	w.Expect("Эта версия: доставка падает")
}
