package ask

import (
	"testing"

	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/simtest"
)

func TestAFixIsOneUndoStepAndTheCheckUpRunsAgain(t *testing.T) {
	before := simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G")
	w := uitest.Open(t, before, Install)
	w.Command("What is wrong with this mesh?")
	w.Expect("confirmed by a second set of runs")
	w.Tap("Apply: Hop limit 5")
	w.Expect("Problems: 0.")
	w.Doc.Undo()
	if w.Scene() != before {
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
	w.Command("Is this version better?")
	w.Expect("This version: delivery falls")
}

func TestWinterAsksForTheMissingBattery(t *testing.T) {
	w := uitest.Open(t, simtest.Change(simtest.Sketch(t, "A-B"), "AB", func(n *model.Node) { n.Device = "sensecap-p1" }), Install)
	w.Command("Will it last the winter?")
	w.Expect("Please give for A: battery.")
	w.Tap("Enter its battery and panel")
	w.Fill("Battery", "6700")
	w.Expect("A lasts the year")
	w.Tap("Keep these figures")
	if got := w.Scene().Nodes[0].Power.BatteryMAh; got != model.Some(6700.0) {
		t.Errorf("the battery is %v", got)
	}
}

func TestAnswersAndTheBaselineOutlastAChangeOfLanguage(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C C-D")
	w := uitest.Open(t, scene, Install)
	w.Command("Pin this version as the baseline")
	w.Command("What is wrong with this mesh?")
	w.Doc.Edit("Remove", scene.Remove(simtest.ID("B")))
	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Settle()
	w.Expect("Единая точка отказа: B") // which a new study could not find
	w.Command("Эта версия лучше?")
	w.Expect("Эта версия: доставка падает")
}

func TestTheRoleOfTheSelectedNodeIsTried(t *testing.T) {
	w := uitest.Open(t, simtest.Sketch(t, "A-B B-C"), Install)
	w.Command("Which role suits it best?")
	w.Expect("Click a node on the map")
	w.Doc.Select(simtest.ID("B"))
	w.Command("Which role suits it best?")
	w.Expect("B: CLIENT_MUTE")
}
