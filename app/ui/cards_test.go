package ui

import (
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/model"
)

func selectNamed(t *testing.T, w *uitest.Window, names ...string) (ids []model.NodeID) {
	t.Helper()
	for _, name := range names {
		n, err := w.Scene().Find(name)
		if err != nil {
			t.Fatal(err)
		}
		ids = append(ids, n.ID)
	}
	w.Doc.Select(ids...)
	w.Settle()
	return ids
}

func TestANeighbourOpensItsLink(t *testing.T) {
	w := openDemo(t)
	hall := selectNamed(t, w, "Town hall")[0]
	w.Picture()
	w.Rows("Treat as open").TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	w.Settle()
	if a, _, isLink := w.Doc.Link(); !isLink || a.ID != hall {
		t.Fatalf("selected %v", w.Doc.Selection())
	}
	w.Expect("chance that it works")
}

func TestEachEndOfALinkIsEditedAloneAndDeleteAsks(t *testing.T) {
	w := openDemo(t)
	ends := selectNamed(t, w, "School", "Marina")
	other := w.Scene().Node(ends[1])
	w.Fill("Antenna height", "17")
	if w.Scene().Node(ends[0]).HeightM != 17 || w.Scene().Node(ends[1]) != other {
		t.Error("the first column did not edit the first node alone")
	}
	before := w.Scene()
	w.Command("Delete")
	w.Tap("Cancel")
	if w.Scene() != before {
		t.Fatal("Delete did not wait for an answer")
	}
	w.Command("Delete")
	w.Tap("Delete both")
	if len(w.Scene().Nodes) != len(before.Nodes)-2 {
		t.Errorf("%d nodes are left", len(w.Scene().Nodes))
	}
}

func TestOneClickOverrulesTheSurroundings(t *testing.T) {
	w := openDemo(t)
	id := selectNamed(t, w, "Town hall")[0]
	w.Tap("Treat as open")
	if got := w.Scene().Node(id).Surroundings; got != model.Some(model.Open) {
		t.Errorf("the surroundings are %v", got)
	}
}

func TestOnlyTheCardOfACutOffNodeOffersToConnectIt(t *testing.T) {
	w := openDemo(t)
	for name, want := range map[string]int{"Town hall": 0, "Deep hollow": 1, "Sawmill": 1} { // the last has a one-way link
		selectNamed(t, w, name)
		if got := countTexts(w, "Connect this node…"); got != want {
			t.Errorf("the card of %s has %d such buttons", name, got)
		}
	}
}

func TestTheTableOfNodesEditsACellAndRefusesABadValue(t *testing.T) {
	w := openDemo(t)
	w.Command("Table of nodes")
	w.Picture()
	w.Tap("Marina")
	entry := w.Window.Canvas().Focused().(*kit.Entry)
	id := w.Doc.Selection()[0]
	enter := func(text string) {
		entry.SetText(text)
		entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		w.Settle()
	}
	enter("a\x00")
	w.Expect("The text is not valid UTF-8")
	enter("Harbour")
	if got := w.Scene().Node(id).Name; got != "Harbour" {
		t.Errorf("the node is called %q", got)
	}
}

func TestTheButtonsOfTheToolbarAndTheCardsHaveTheirCommands(t *testing.T) {
	w := openDemo(t)
	for _, id := range []shell.CommandID{
		"coverage", "relay", "check", "mast", "spot", "aim", shell.AddNode, shell.Import, shell.LoadPetersburg,
	} {
		if _, found := w.Shell().Command(id); !found {
			t.Errorf("no command is %q", id)
		}
	}
}

func TestLayersSwitchesAnAnswerOffTheMap(t *testing.T) {
	w := openDemo(t)
	w.Command("Who hears whom?")
	m := w.Shell().Map
	layer := m.Layers()[slices.IndexFunc(m.Layers(), func(l shell.Layer) bool { return l.Name == "Links" })]
	before := len(m.View(m.Camera()).Live)
	m.ShowLayer(layer, false)
	if after := len(m.View(m.Camera()).Live); after != before-1 {
		t.Errorf("%d layers were drawn, and now %d", before, after)
	}
}
