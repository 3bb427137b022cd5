package ui

import (
	"encoding/csv"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
)

func nodeCalled(t *testing.T, w *uitest.Window, name string) *model.Node {
	t.Helper()
	n, err := w.Scene().Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func showsText(w *uitest.Window, part string) bool {
	return slices.ContainsFunc(w.Texts(), func(text string) bool { return strings.Contains(text, part) })
}

func TestABroadcastPlaysAndExplainsItself(t *testing.T) {
	w := openDemo(t)
	w.Tap("Send")
	w.Until(func() bool { return slices.ContainsFunc(w.Texts(), regexp.MustCompile(`^\d+ of \d+$`).MatchString) }) // the events, while it plays
	w.Command("Back to the start")
	w.Expect("0.000 s")
	if w.Command("Step forward"); showsText(w, "0.000 s") {
		t.Error("a step did not move the clock")
	}
	w.Tap("Results")
	w.Expect("Town hall → everyone")
	w.Expect("is on another channel")
	uitest.After[*kit.Table[sim.Miss]](w, "Results").Select(0)
	w.Settle()
	w.Expect("Basis: model")

	w.Doc.Edit("Raise", w.Scene().Update(model.IDs(w.Scene().Nodes[:1]), func(n *model.Node) { n.HeightM++ }))
	w.Settle()
	if w.Tap("Scene changed: send again"); showsText(w, "Scene changed") {
		t.Error("a fresh result is marked as stale")
	}
	if w.Command("Clear the message"); showsText(w, "Timeline") || w.Shell().Map.View(w.Shell().Map.Camera()).Still.Dim {
		t.Error("the message is still on show")
	}
}

func TestRoutesLastUntilResetAndTheSenderOutlivesASwitchedOffRelay(t *testing.T) {
	w := openDemo(t)
	to := uitest.After[*kit.NodePicker](w, "to")
	to.OnPicked(nodeCalled(t, w, "West knob"))
	w.Tap("Send")
	w.Tap("Results")
	if w.Expect("Route finder. Town hall →"); showsText(w, "Routes: 0") {
		t.Fatal("a direct message and its ACK taught no route")
	}

	relay := nodeCalled(t, w, "East ridge")
	w.Doc.Select(relay.ID)
	w.Settle()
	if from := uitest.After[*kit.NodePicker](w, "from"); from.ID() != relay.ID {
		t.Errorf("the sender is %s, not the selected node", from.Selected)
	}
	if showsText(w, "Route finder. ") {
		t.Error("the results show the chain of another pair of nodes")
	}
	w.Doc.Edit("Switch off", w.Scene().Update([]model.NodeID{relay.ID}, func(n *model.Node) { n.Enabled = false }))
	w.Settle()
	w.Tap("Send")
	w.Expect("Town hall → West knob")
	w.Expect("The route through East ridge gave no answer")
	w.Tap("Timeline")
	w.Command("Back to the start")
	uitest.After[*kit.Entry](w, "Event").SetText("no answer")
	w.Settle()
	w.Expect("Has no answer, and tries the message again.")
	uitest.After[*kit.Entry](w, "Event").SetText("TOWN floods")
	w.Settle()
	if w.Expect("floods the message as its last try"); showsText(w, "tries the message again") {
		t.Error("the filter lets other events through")
	}

	w.Tap("Results")
	w.Command("Reset learned routes")
	w.Expect("Routes: 0")
}

func TestALoadStudyColoursTheMapExportsAndGoesStale(t *testing.T) {
	w := openDemo(t)
	w.Command("Load study")
	w.Fill("Runs", "0")
	if w.Tap("Run"); showsText(w, "A message reaches") {
		t.Fatal("a study ran with a refused setting")
	}
	w.Fill("Runs", "3")
	w.Tap("Run")
	w.Expect("Means over the runs (3)")
	if coloured := len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours); coloured != len(w.Scene().Nodes) {
		t.Errorf("%d nodes are coloured", coloured)
	}

	path := filepath.Join(t.TempDir(), "nodes.csv")
	w.Tap("Export CSV…")
	w.Tap("Table of nodes")
	w.Fill("", path)
	text, _ := os.ReadFile(path)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil || len(rows) != 1+len(w.Scene().Nodes) || rows[1][0] != "Town hall" || rows[0][3] != "utilisation_low_95" || rows[1][3] >= rows[1][4] {
		t.Errorf("exported %q, %v", text, err)
	}

	w.Fill("Duration", "2")
	w.Expect("The settings have changed since this study")
}

func TestAMessageThatNeverLeavesStillExplainsItself(t *testing.T) {
	w := uitest.Open(t, demo.Scene().With(func(s *model.Scene) { s.BackgroundLoadPct = 100 }), features()...)
	w.Tap("Send")
	w.Command("Skip to the end")
	w.Tap("Results")
	w.Expect("The broadcast reached nobody")
	w.Tap("Delays: 1")
	uitest.After[*kit.Table[sim.Delay]](w, "Results").Select(0)
	w.Settle()
	w.Expect("Timer runs 1 to ")
}

func TestALoadStudyPlaysATrafficFile(t *testing.T) {
	w, path := openDemo(t), filepath.Join(t.TempDir(), "traffic.csv")
	if err := os.WriteFile(path, []byte("at_ms,from,to,text_bytes,want_ack\n1000,School,Town hall,30,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w.Command("Load study")
	w.Tap("Traffic file…")
	w.Fill("", path)
	w.Tap("Run")
	w.Expect("A message reaches 100 % of its audience")
}

func TestATrafficFileMayBeInAnotherEncoding(t *testing.T) {
	scene, path := demo.Scene(), filepath.Join(t.TempDir(), "traffic.csv")
	w := uitest.Open(t, scene.Update([]model.NodeID{scene.Nodes[1].ID}, func(n *model.Node) { n.Name = "Ёж" }), features()...)
	if err := os.WriteFile(path, []byte("at_ms,from,to,text_bytes,want_ack\n1000,\xa8\xe6,Town hall,30,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	w.Command("Load study")
	w.Tap("Traffic file…")
	w.Fill("", path)
	w.Choose("Encoding", "windows-1251")
	w.Tap("Run")
	w.Expect("A message reaches 100 % of its audience")
}

func TestSkippingSaysTheOutcomeAndClearingGivesTheMapItsRoomBack(t *testing.T) {
	w := openDemo(t)
	before := w.Shell().Map.Size()
	w.Tap("Send")
	w.Command("Skip to the end")
	if w.Expect("Nodes reached: "); w.Shell().Map.Size() == before {
		t.Fatal("the timeline took no room")
	}
	if w.Command("Clear the message"); w.Shell().Map.Size() != before {
		t.Errorf("the map was %v and is %v", before, w.Shell().Map.Size())
	}
}

func TestAClearedMessagesEventsLetGoOfTheKeyboard(t *testing.T) {
	w := openDemo(t)
	w.Tap("Send")
	w.Command("Skip to the end")
	screen := w.Shell().Window.Canvas()
	events := w.Rows("Timeline")
	if screen.Focus(events); screen.Focused() != events {
		t.Fatal("the events did not take the keyboard")
	}
	if w.Command("Clear the message"); screen.Focused() == events {
		t.Error("keys still go to the events of a message that is gone")
	}
}

func TestTheKeysGoFromRowsToFormulasAndBack(t *testing.T) {
	w := openDemo(t)
	screen := w.Window.Canvas()
	w.Tap("Send")
	w.Tap("Results")
	w.Command("Message formulas")
	w.Expect("the sender's tries + relays")
	w.Command("Message formulas")
	screen.Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	if w.Settle(); showsText(w, "the sender's tries") || !showsText(w, "RSSI − noise floor") {
		t.Errorf("Enter did not open the first missed node: %q", w.Texts())
	}
}

func TestTheRouteFindersAnswerFollowsTheScene(t *testing.T) {
	w := openDemo(t)
	farm := nodeCalled(t, w, "River farm")
	uitest.After[*kit.NodePicker](w, "to").OnPicked(farm)
	w.Settle()
	w.Command("Route finder")
	w.Expect("The whole chain")
	w.Doc.Edit("Switch off", w.Scene().Update([]model.NodeID{farm.ID}, func(n *model.Node) { n.Enabled = false }))
	w.Settle()
	w.Expect("No route: River farm is switched off")
	inRussian(t, w)
	w.Expect("Маршрута нет")
}

func inRussian(t *testing.T, w *uitest.Window) {
	t.Helper()
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	i18n.SetLanguage(i18n.Russian)
	w.Rebuild()
	w.Settle()
}

func TestAMessageItsMomentAndItsRoutesOutlastAChangeOfLanguage(t *testing.T) {
	w := openDemo(t)
	w.Doc.Select(nodeCalled(t, w, "School").ID)
	w.Settle()
	uitest.After[*kit.NodePicker](w, "from").OnPicked(nodeCalled(t, w, "Town hall"))
	uitest.After[*kit.NodePicker](w, "to").OnPicked(nodeCalled(t, w, "West knob"))
	w.Tap("Send")
	w.Command("Back to the start")
	w.Command("Step forward")
	clock := w.Texts()[slices.IndexFunc(w.Texts(), regexp.MustCompile(`^0\.\d{3} s$`).MatchString)]
	w.Tap("Results")
	w.Command("Message formulas")
	w.Expect("Basis: firmware")

	inRussian(t, w)
	w.Expect(strings.NewReplacer(".", ",", "s", "с").Replace(clock))
	w.Expect("Town hall → West knob")
	w.Expect("Охвачено узлов")
	if w.Expect("Маршруты: "); showsText(w, "Маршруты: 0") {
		t.Error("the learned routes are gone")
	}
	if from, to := uitest.After[*kit.NodePicker](w, "от"), uitest.After[*kit.NodePicker](w, "кому"); from.Selected != "Town hall" || to.Selected != "West knob" {
		t.Errorf("the next message is from %s to %s", from.Selected, to.Selected)
	}
}

func TestALoadStudyOutlastsAChangeOfLanguageAndTakesTurnsOnTheMap(t *testing.T) {
	w := openDemo(t)
	coloured := func() bool { return len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours) > 0 }
	w.Command("Load study")
	w.Fill("Runs", "3")
	w.Tap("Run")
	uitest.After[*kit.Table[study.Figure]](w, "").Select(0)
	w.Expect("The runs (3) gave from ")
	if w.Tap("Send"); coloured() {
		t.Error("the study's colours lie under the message")
	}
	w.Command("Load study")
	if inRussian(t, w); !coloured() {
		t.Error("the study's colours are gone")
	}
	w.Expect("Средние по прогонам (3)")
}
