package ask

import (
	"context"
	"slices"
	"strings"
	"testing"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
)

// raising is a question that offers to raise a node's mast by one step or by two.
type raising struct {
	node  *model.Node
	stepM float64
	runs  *int
}

func (*raising) About() question.About {
	return question.About{Name: "raise", Title: "Raise", Asks: "Raise it"}
}

func (q *raising) Inputs() []question.Input {
	return []question.Input{
		{Key: "NODE", Label: "Node", Argument: true, Value: question.Bind(&q.node, model.PlacedNode)},
		{Key: "step", Label: "Step", Value: question.Bind(&q.stepM, model.Length(0, 50))},
	}
}

func (q *raising) Run(context.Context, *question.World) (question.Describe, error) {
	*q.runs++
	explain := func(row int) answer.Evidence {
		change := func(s *model.Scene) (*model.Scene, error) {
			return s.Update([]model.NodeID{q.node.ID}, func(n *model.Node) { n.HeightM += float64(row+1) * q.stepM }), nil
		}
		return answer.Evidence{
			Overlay: canvas.Overlay{Legend: &canvas.Legend{Title: "raised"}}, Actions: []answer.Action{{Label: "Do it", Change: change}},
		}
	}
	return func() *answer.Answer {
		rows := answer.Table{Columns: []answer.Column{{Title: "By"}}, Rows: [][]answer.Cell{{answer.Words("one")}, {answer.Words("two")}}}
		return &answer.Answer{Summary: []string{q.node.Label() + " by " + i18n.Height(q.stepM)}, Rows: rows, Explain: explain}
	}, nil
}

func openRaising(t *testing.T) (w *uitest.Window, runs *int) {
	runs, listed := new(0), all.Questions
	all.Questions = []question.Maker{func() question.Question { return &raising{stepM: 2.5, runs: runs} }}
	t.Cleanup(func() { all.Questions = listed })
	return uitest.Open(t, demo.Scene(), Install), runs
}

func legends(w *uitest.Window) int {
	m := w.Shell().Map
	return len(m.View(m.Camera()).Legends)
}

func TestAMissingNodeIsClickedOnTheMapAndASettingAsksAgain(t *testing.T) {
	w, _ := openRaising(t)
	w.Command("Raise it")
	w.Expect("Click a node on the map")
	n := w.Scene().Nodes[1]
	w.Click(n.Position.Value, 0)
	w.Expect(n.Label() + " by 2.5")
	w.Tap("Settings")
	w.Fill("Step", "60")
	w.Expect("60 is outside 0 to 50")
	w.Fill("Step", "4")
	w.Expect(n.Label() + " by 4")
}

func TestTheChosenRowIsAppliedOnceAndThenTheAnswerIsStale(t *testing.T) {
	w, _ := openRaising(t)
	before := w.Scene()
	n := before.Nodes[0]
	w.Doc.Select(n.ID)
	w.Command("Raise it")
	w.Picture()
	w.Tap("two")
	w.Tap("Do it")
	w.Tap("Do it")
	w.Expect("Applied.")
	if got := w.Scene().Node(n.ID).HeightM; got != n.HeightM+5 || legends(w) != 0 || len(Current(w.Shell())) != 0 {
		t.Errorf("height %v from %v, with %d overlays", got, n.HeightM, legends(w))
	}
	w.Doc.Undo()
	w.Settle()
	if w.Scene() != before || legends(w) != 1 || Current(w.Shell())[0].Chosen != 1 {
		t.Error("undoing must bring back the scene, and with it the answer")
	}
}

func TestAnAnswerOutlastsItsPageAndAChangeOfLanguage(t *testing.T) {
	w, runs := openRaising(t)
	w.Doc.Select(w.Scene().Nodes[0].ID)
	w.Command("Raise it")
	w.Shell().Side.Back()
	if legends(w) != 0 {
		t.Error("the overlay outlived its page")
	}
	w.Command("Raise it")
	i18n.SetLanguage(i18n.Russian)
	defer i18n.SetLanguage(i18n.English)
	w.Rebuild()
	w.Settle()
	w.Expect("by 2,5")
	if *runs != 1 || legends(w) != 1 {
		t.Errorf("%d runs and %d overlays", *runs, legends(w))
	}
}

func TestALongLabelDoesNotWidenThePage(t *testing.T) {
	w, _ := openRaising(t)
	view := NewView(w.Shell(), w.Shell().Side.Card())
	actions := []answer.Action{{Label: strings.Repeat("Водонапорная башня ", 5)}}
	view.Show(&answer.Answer{Summary: []string{"x"}, Explain: func(int) answer.Evidence { return answer.Evidence{Actions: actions} }}, 0)
	const sidePanel = 366
	if width := view.Content.MinSize().Width; width > sidePanel {
		t.Errorf("the page asks for %v", width)
	}
}

func TestEachWarningHasALineOfItsOwn(t *testing.T) {
	w, _ := openRaising(t)
	page := &shell.Page{ID: "warned"}
	view := NewView(w.Shell(), page)
	page.Content = view.Content
	view.Show(&answer.Answer{Summary: []string{"x"}, Warnings: []string{"No terrain. Add some.", "Heights are guessed."}}, 0)
	w.Shell().Side.Show(page)
	w.Settle()
	w.Expect("• No terrain. Add some.\n• Heights are guessed.")
}

func TestAPickerListsPlacedNodesWithThoseSwitchedOnFirst(t *testing.T) {
	w, _ := openRaising(t)
	nowhere, off := model.NewNode(1, "Nowhere"), model.NewNode(2, "Off")
	off.Position, off.Enabled = w.Scene().Nodes[0].Position, false
	on := w.Scene().Nodes[0]
	w.Doc.Edit("", w.Scene().With(func(s *model.Scene) { s.Nodes = []*model.Node{nowhere, off, on} }))
	w.Command("Raise it")
	uitest.After[*kit.NodePicker](w, "Node").Tapped(nil)
	w.Settle()
	if texts := w.Texts(); slices.Contains(texts, "Nowhere") || !slices.Contains(texts, "› "+on.Label()) || !slices.Contains(texts, "Off") {
		t.Errorf("the list is %q", texts)
	}
}
