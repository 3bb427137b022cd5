package ui

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/question"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/uitest"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
	"meshplan/model/sim/simtest"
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

func inRussian(t *testing.T, w *uitest.Window) {
	t.Helper()
	t.Cleanup(func() { i18n.SetLanguage(i18n.English) })
	i18n.SetLanguage(i18n.Russian)
	w.Rebuild()
	w.Settle()
}

func legendHas(w *uitest.Window, label string) bool {
	m := w.Shell().Map
	return slices.ContainsFunc(m.View(m.Camera()).Legends, func(l canvas.Legend) bool {
		return slices.ContainsFunc(l.Entries, func(e canvas.LegendEntry) bool { return e.Label == label })
	})
}

func chooseEnd(t *testing.T, w *uitest.Window, end, name string) {
	uitest.After[*kit.NodePicker](w, end).OnPicked(nodeCalled(t, w, name))
	w.Settle()
}

func switchOff(t *testing.T, w *uitest.Window, name string) {
	w.Doc.Edit("Switch off", w.Scene().Update([]model.NodeID{nodeCalled(t, w, name).ID}, func(n *model.Node) { n.Enabled = false }))
	w.Settle()
}

// openSketch shows nodes with pinned links, as simtest.Sketch reads them.
func openSketch(t *testing.T, links string) *uitest.Window {
	return uitest.Open(t, simtest.Sketch(t, links), features()...)
}

func TestABroadcastPlaysAndCountsItsMissesByCause(t *testing.T) {
	w := openSketch(t, "A-B B-C C-D D-E E-F F-G X")
	w.Tap("Send")
	w.Expect("A → everyone")
	w.Command("Back to the start")
	w.Expect("0.000 s")
	w.Command("Step forward")
	if showsText(w, "0.000 s") {
		t.Error("a step did not move the clock")
	}

	w.Expect("Nodes reached: 4 of 7")
	uitest.After[*kit.Table[int]](w, "A → everyone").Select(1)
	w.Settle()
	w.Expect("The way to G leads through F")
	if showsText(w, "The best signal at X") || !legendHas(w, "The chosen cause") {
		t.Errorf("the commonest cause does not open out by itself: %q", w.Texts())
	}
	uitest.After[*kit.Table[int]](w, "Missed").Select(0)
	w.Settle()
	w.Expect("A → B → C → D → E")
	w.Expect("firmware")
}

func TestAMessageLeavesTheMapWithItsSceneAndWithItsPage(t *testing.T) {
	w := openSketch(t, "A-B B-C")
	before := w.Shell().Map.Size()
	w.Tap("Send")
	if !legendHas(w, "Message, and its hops") || w.Shell().Map.Size() == before {
		t.Fatal("the message is not on the map, or the timeline took no room")
	}
	switchOff(t, w, "C")
	if legendHas(w, "Message, and its hops") {
		t.Error("a message of an earlier scene is on the map")
	}
	w.Tap("Send again")
	w.Expect("Nodes reached: 1 of 1")
	if showsText(w, "The scene has changed") {
		t.Error("a fresh result is marked as stale")
	}
	w.Command("Clear the message")
	if showsText(w, "Timeline") || legendHas(w, "Message, and its hops") || w.Shell().Map.Size() != before {
		t.Error("the message is still on show")
	}
}

func TestADirectMessageShowsItsWayAndNamesTheRelayThatIsOff(t *testing.T) {
	w := openSketch(t, "A-B B-C C-D")
	chooseEnd(t, w, "to", "D")
	w.Tap("Send")
	w.Command("Skip to the end")
	w.Expect("C → D")
	if !legendHas(w, "The way it took") || !legendHas(w, "Learned next hop") || legendHas(w, "The best chain") {
		t.Error("the map should show the way and the routes that it taught, and no chain")
	}

	w.Doc.Select(nodeCalled(t, w, "C").ID) // which makes it the sender, until it is off
	w.Settle()
	switchOff(t, w, "C")
	w.Tap("Send")
	w.Expect("The message did not arrive.")
	w.Expect("The relay C is switched off")
	if !legendHas(w, "The broken link") {
		t.Error("the broken link is not marked")
	}
	w.Tap("Switch on C")
	w.Expect("The message reached D")

	w.Tap("Routes")
	routes := uitest.After[*kit.Table[sim.NextHop]](w, "Routes")
	learned := len(routes.Rows())
	w.Command("Reset learned routes")
	if learned == 0 || len(routes.Rows()) > 0 {
		t.Errorf("%d routes were learned, and %d are left", learned, len(routes.Rows()))
	}
}

func TestEventsAreFilteredAndLetGoOfTheKeyboard(t *testing.T) {
	w := openSketch(t, "A B")
	chooseEnd(t, w, "to", "B")
	w.Tap("Send")
	w.Command("Back to the start")
	w.Tap("Events")
	uitest.After[*kit.Entry](w, "Events").SetText("no answer")
	w.Settle()
	w.Expect("Has no answer, and tries the message again.")
	uitest.After[*kit.Entry](w, "Events").SetText("GIVES up")
	w.Settle()
	w.Expect("Gives up on the message")
	if showsText(w, "tries the message again") {
		t.Error("the filter lets other events through")
	}

	screen, events := w.Shell().Window.Canvas(), w.Rows("Events")
	screen.Focus(events)
	w.Command("Clear the message")
	if screen.Focused() == events {
		t.Error("keys still go to the events of a message that is gone")
	}
}

func TestAMessageThatNeverLeavesStillExplainsItself(t *testing.T) {
	w := uitest.Open(t, demo.Scene().With(func(s *model.Scene) { s.BackgroundLoadPct = 100 }), features()...)
	w.Tap("Send")
	w.Expect("The broadcast reached nobody")
	w.Tap("Delays")
	uitest.After[*kit.Table[chronicle.Delay]](w, "Delays").Select(0)
	w.Settle()
	w.Expect("Timer runs 1 to ")
}

func TestTheKeysGoFromFormulasToRows(t *testing.T) {
	w := openSketch(t, "A-B")
	chooseEnd(t, w, "to", "B")
	w.Tap("Send")
	w.Tap("Delays")
	w.Command("Message formulas")
	w.Expect("the sender's tries + relays")
	w.Command("Message formulas")
	w.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	w.Settle()
	w.Expect("In the queue: ")
}

func TestTheFigureBesideSendIsTheOddsAndFollowsTheScene(t *testing.T) {
	w := openSketch(t, "A-B B-C")
	chooseEnd(t, w, "to", "C")
	figure := w.Texts()[slices.IndexFunc(w.Texts(), regexp.MustCompile(`^(> )?9\d %$`).MatchString)]
	w.Tap(figure)
	w.Expect("A message from A reaches C in " + figure + " of cases.")
	switchOff(t, w, "B")
	w.Expect("< 1 %")
}

func TestTheRouteFindersChainShowsWhenAskedForAndFollowsTheScene(t *testing.T) {
	w := openSketch(t, "A-B B-C")
	chooseEnd(t, w, "to", "C")
	w.Command("Route finder")
	w.Expect("A → B → C: 2 hops")
	if !legendHas(w, "The best chain") {
		t.Error("the chain is not on the map")
	}
	switchOff(t, w, "C")
	w.Expect("No route: C is switched off")
}

func TestAMessageItsMomentAndItsRoutesOutlastAChangeOfLanguage(t *testing.T) {
	w := openSketch(t, "A-B B-C C-D")
	chooseEnd(t, w, "from", "B")
	chooseEnd(t, w, "to", "D")
	w.Tap("Send")
	w.Command("Step forward")
	clock := w.Texts()[slices.IndexFunc(w.Texts(), regexp.MustCompile(`^0\.\d{3} s$`).MatchString)]
	w.Tap("Routes")
	w.Command("Message formulas")

	inRussian(t, w)
	w.Expect(strings.NewReplacer(".", ",", "s", "с").Replace(clock))
	w.Expect("B → D")
	w.Expect(i18n.T("Hop limit") + ": 3")
	if len(uitest.After[*kit.Table[sim.NextHop]](w, "").Rows()) == 0 {
		t.Error("the learned routes are gone")
	}
	from, to := uitest.After[*kit.NodePicker](w, "от"), uitest.After[*kit.NodePicker](w, "кому")
	if from.Selected != "B" || to.Selected != "D" {
		t.Errorf("the next message is from %s to %s", from.Selected, to.Selected)
	}
}

func TestALoadStudyColoursTheMapUntilAMessageTakesItsPlace(t *testing.T) {
	w := openDemo(t)
	coloured := func() int { return len(w.Shell().Map.View(w.Shell().Map.Camera()).Still.NodeColours) }
	w.Command("Load study")
	w.Expect("Delivery is ")
	w.Expect("the reach of all packets is ")
	w.Expect("The runs (20) gave from ")
	if coloured() != len(w.Scene().Nodes) {
		t.Errorf("%d nodes are coloured", coloured())
	}
	w.Tap("Send")
	if coloured() > 0 {
		t.Error("the study's colours lie under the message")
	}
}

func TestALoadStudyPlaysATrafficFileInAnyEncoding(t *testing.T) {
	scene := simtest.Change(simtest.Sketch(t, "A-B"), "A", func(n *model.Node) { n.Name = "Ёж" })
	w, path := uitest.Open(t, scene, features()...), filepath.Join(t.TempDir(), "traffic.csv")
	if err := os.WriteFile(path, []byte("at_ms,from,to,text_bytes,want_ack\n1000,\xa8\xe6,B,30,1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ask.Open(w.Shell(), "simulate", question.Values{"traffic": {path}})
	w.Settle()
	w.Expect("not UTF-8")
	w.Tap("Settings")
	w.Choose("Encoding", "windows-1251")
	w.Expect("Delivery is 100 %")
}

func TestARightClickOnAHeapOfNodesAsksWhichToSendTo(t *testing.T) {
	scene := simtest.Sketch(t, "A-B B-C")
	at := geo.At(10.1, 20)
	for _, name := range []string{"B", "C"} {
		scene = simtest.Change(scene, name, func(n *model.Node) { n.Position = model.Some(at) })
	}
	w := uitest.Open(t, scene, features()...)
	w.Picture()
	pixel := w.Shell().Map.Camera().Pixel(at)
	w.Shell().Map.TappedSecondary(&fyne.PointEvent{Position: fyne.NewPos(float32(pixel.X), float32(pixel.Y))})
	w.Settle()
	w.Tap("Send to here")
	w.Tap("C")
	w.Expect("A → C")
}
