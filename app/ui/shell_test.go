package ui

import (
	"image/color"
	"slices"
	"testing"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/uitest"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/demo"
	"meshplan/model/i18n"
)

func TestTheBottomPanelLeavesItsRoomToTheMapUntilItIsNeeded(t *testing.T) {
	w := openDemo(t)
	w.Expect("Click a link to see its profile")
	folded := w.Shell().Map.Size().Height
	w.Doc.Select(w.Scene().Nodes[0].ID, w.Scene().Nodes[1].ID)
	w.Settle()
	w.Expect("Path loss")
	opened := w.Shell().Map.Size().Height
	w.Doc.Select()
	if w.Command("Dark"); opened > folded-150 || w.Shell().Map.Size().Height != opened {
		t.Errorf("the map was %v high, then %v, and is now %v", folded, opened, w.Shell().Map.Size().Height)
	}
}

func TestAnotherThemeKeepsTheTabs(t *testing.T) {
	w := openDemo(t)
	w.Command("Layers")
	w.Command("Dark")
	w.Expect("Antenna lobes")
	w.Tap("Inspector")
	if w.Command("Light"); !showsText(w, "Layers") || showsText(w, "Antenna lobes") {
		t.Errorf("the window shows %q", w.Texts())
	}
}

func TestTheUntouchedDemoFollowsTheLanguage(t *testing.T) {
	defer i18n.SetLanguage(i18n.English)
	w := openDemo(t)
	w.Command("Open the demo")
	if w.Command("Русский"); w.Scene().Nodes[0].Name != "Ратуша" {
		t.Fatalf("the first node is %q", w.Scene().Nodes[0].Name)
	}
	w.Command("Добавить узел в центре карты")
	if w.Command("English"); w.Scene().Nodes[0].Name != "Ратуша" || !w.Doc.Dirty() {
		t.Error("an edited demo was replaced")
	}
}

func TestOnlyTheLatestTabColoursTheMap(t *testing.T) {
	s := uitest.Open(t, demo.Scene()).Shell()
	id := s.Scene().Nodes[0].ID
	paint := func(key string, tab *shell.Tab, red uint8) {
		s.Map.Set(key, shell.Overlay{Tab: tab, NodeColours: map[model.NodeID]color.NRGBA{id: {R: red}}, Legend: &canvas.Legend{Title: key}})
	}
	expect := func(red uint8, legends int) {
		t.Helper()
		if v := s.Map.View(s.Map.Camera()); v.Still.NodeColours[id].R != red || len(v.Legends) != legends {
			t.Errorf("red is %d with legends %v; want %d with %d", v.Still.NodeColours[id].R, v.Legends, red, legends)
		}
	}
	side, below := &shell.Tab{Content: kit.NewText("")}, &shell.Tab{Content: kit.NewText("")}
	paint("z layer", nil, 1)
	expect(1, 1)
	s.Right.Show(side)
	paint("side", side, 2)
	s.Bottom.Show(below)
	paint("below", below, 3)
	expect(3, 2)
	s.Right.Show(side)
	expect(2, 2)
	s.Map.Set("side", shell.Overlay{})
	expect(3, 2)
}

func TestATableSortsAndOpensByKeyboard(t *testing.T) {
	w, opened := openDemo(t), ""
	table := kit.NewTable(
		kit.TableColumn[string]{Title: "plain", Text: func(s string) string { return s }},
		kit.TableColumn[string]{Title: "length", Text: func(s string) string { return s }, Compare: func(a, b string) int { return len(a) - len(b) }})
	table.SetRows([]string{"bb", "a", "ccc"})
	table.OnSelected = func(row string) { opened = row }
	kit.ShowDialog(w.Window, "", fyne.NewSize(300, 300), table)
	w.Window.Canvas().FocusNext()
	press := func(key fyne.KeyName) { w.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key}) }
	for _, want := range [][]string{{"a", "bb", "ccc"}, {"ccc", "bb", "a"}, {"a", "bb", "ccc"}} {
		if press(fyne.KeyRight); !slices.Equal(table.Rows(), want) {
			t.Errorf("got %q, want %q", table.Rows(), want)
		}
	}
	press(fyne.KeyDown)
	press(fyne.KeyReturn)
	if press(fyne.KeyEscape); opened != "bb" || kit.DialogOpen() {
		t.Errorf("opened %q; the dialog is open: %v", opened, kit.DialogOpen())
	}
}

func TestHelpListsTheKeysOfTheMenusAndTheBasisOfEachRule(t *testing.T) {
	w := openDemo(t)
	w.Command("Mouse and keyboard")
	for _, text := range []string{"Ctrl+Shift+S", "Ctrl+Enter", "Ctrl+PgDn", "Ctrl+Z", "Switch on or off"} {
		w.Expect(text)
	}
	w.Tap("Close")
	w.Command("How it works")
	if at := slices.Index(w.Texts(), "Fresnel zone"); at < 0 || w.Texts()[at+1] != "standard" {
		t.Errorf("the page shows %q", w.Texts())
	}
}

func TestASuggestedFileNameSuitsEveryFileSystem(t *testing.T) {
	w := uitest.Open(t, demo.Scene().With(func(s *model.Scene) { s.Name = "Пример: north/south?" }), features()...)
	if w.Command("Save as…"); uitest.After[*kit.Entry](w, "").Text != "Пример north south" {
		t.Errorf("got %q", uitest.After[*kit.Entry](w, "").Text)
	}
}

func TestArrowKeysThatComeInOneFrameAllCount(t *testing.T) {
	w := openDemo(t)
	w.Command("Go to the list of nodes")
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeySpace} {
		w.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
	if w.Settle(); w.Scene().Nodes[2].Enabled || len(w.Scene().Active()) != len(w.Scene().Nodes)-1 {
		t.Errorf("selected %v, and %d nodes are on", w.Doc.Selection(), len(w.Scene().Active()))
	}
}
