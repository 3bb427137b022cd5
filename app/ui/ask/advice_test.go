package ask

import (
	"context"
	"slices"
	"testing"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/sim/simtest"
	"meshplan/model/work"
)

func TestAFixIsOneUndoStepAndTheCheckUpRunsAgain(t *testing.T) {
	before := simtest.Sketch(t, "A-B B-C C-D D-E E-F F-G")
	w := uitest.Open(t, before, Install)
	w.Command("What is wrong with this mesh?")
	w.Expect("set the hop limit to 5 on every node")
	w.Tap("Apply: Hop limit 5")
	w.Expect("Found 5 risks.")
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
	w.Command("Is this version better?")
	w.Tap("Pin this version as the baseline")
	w.Doc.Edit("Unpin", scene.WithPin(simtest.ID("C"), simtest.ID("D"), model.Opt[float64]{}))
	w.Settle()
	w.Command("Is this version better?")
	w.Expect("“This version”, delivery falls")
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
	w.Command("Is this version better?")
	w.Tap("Pin this version as the baseline")
	w.Command("What is wrong with this mesh?")
	w.Doc.Edit("Remove", scene.Remove(simtest.ID("B")))
	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Settle()
	w.Expect("Единая точка отказа: B") // which a new study could not find
	w.Command("Эта версия лучше?")
	w.Expect("«Эта версия» доставка падает")
}

func TestTheRoleOfTheSelectedNodeIsTried(t *testing.T) {
	w := uitest.Open(t, simtest.Sketch(t, "A-B B-C"), Install)
	w.Command("Which role suits it best?")
	w.Expect("Click a node on the map")
	w.Doc.Select(simtest.ID("B"))
	w.Command("Which role suits it best?")
	w.Expect("B: CLIENT_MUTE")
}

func TestTuningIsAppliedOrRepeatedWithoutANode(t *testing.T) {
	w := uitest.Open(t, simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D"), Install)
	Open(w.Shell(), "tune", question.Values{"effort": {"0.1"}})
	w.Settle()
	w.Expect("and so kept quiet. These nodes then missed it most often: D.")
	w.Tap("Not mine: tune without it")
	w.Expect("B: CLIENT_MUTE")
}

// patient is a question that offers an answer, and then waits to be cancelled.
type patient struct{ offered chan struct{} }

func (patient) About() question.About    { return question.About{Name: "wait", Title: "Wait"} }
func (patient) Inputs() []question.Input { return nil }

func (q patient) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	w.Offer(func() *answer.Answer { return &answer.Answer{Summary: []string{"The best so far"}} })
	close(q.offered)
	<-ctx.Done()
	return nil, ctx.Err()
}

func TestAProvisionalAnswerIsKeptWhenTheWorkIsCancelled(t *testing.T) {
	q, listed := patient{offered: make(chan struct{})}, all.Questions
	all.Questions = append(slices.Clone(listed), func() question.Question { return q })
	defer func() { all.Questions = listed }()
	w := uitest.Open(t, simtest.Sketch(t, "A-B"), Install)
	Open(w.Shell(), "wait", nil)
	<-q.offered
	w.Shell().Jobs.Post(t.Context(), func() {
		w.Shell().Jobs.Cancel(pageID("wait"))
	})
	w.Settle()
	w.Expect("The best so far")
	w.Expect("Stopped early.")
	if len(Current(w.Shell())) > 0 {
		t.Error("an unfinished answer must stay out of the report")
	}
}

func TestEveryFindingHasAButtonThatLeadsSomewhere(t *testing.T) {
	scene := simtest.Sketch(t, "A-B:-8 A-C:10 B-C C-D D-E E-F F-G G-H X-Y A>X")
	scene.Areas = []model.Area{{Purpose: model.NoGoArea, Outline: geo.Ring(scene.Nodes[1].Position.Value, 200, 6)}}
	world := question.World{Scene: scene, Stage: func(string) work.Progress { return nil }}
	result, err := question.Ask(t.Context(), all.Find("check"), question.Values{"runs": {"5"}, "chat": {"600"}}, world)
	if err != nil {
		t.Fatal(err)
	}
	a := result.Value()
	for row := range a.Rows.Rows {
		e := a.Evidence(row)
		if len(e.Actions) == 0 {
			t.Errorf("%s has no button", e.Title)
		}
		for _, action := range slices.DeleteFunc(e.Actions, func(a answer.Action) bool { return a.Ask == "" }) {
			inputs, values := all.Find(action.Ask)().Inputs(), question.Values(action.With)
			known := slices.DeleteFunc(slices.Clone(inputs), func(in question.Input) bool { _, given := values[in.Key]; return !given })
			if err := values.Fill(inputs, scene); err != nil || len(known) != len(values) {
				t.Errorf("%s asks %s with %v: %v", e.Title, action.Ask, values, err)
			}
		}
	}
}
