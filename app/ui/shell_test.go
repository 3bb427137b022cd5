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
	folded := w.Shell().Map.Size().Height
	w.Doc.Select(w.Scene().Nodes[0].ID, w.Scene().Nodes[1].ID)
	w.Settle()
	w.Expect("Path loss")
	opened := w.Shell().Map.Size().Height
	w.Doc.Select()
	w.Command("Dark")
	if opened > folded-150 || w.Shell().Map.Size().Height != folded {
		t.Errorf("the map was %v high, then %v, and is now %v", folded, opened, w.Shell().Map.Size().Height)
	}
}

func TestAnotherThemeKeepsThePages(t *testing.T) {
	w := openDemo(t)
	w.Command("Who hears whom?")
	w.Command("Layers")
	w.Command("Dark")
	w.Expect("Antenna lobes")
	w.Expect("Open this link")
	w.Doc.Select(w.Scene().Nodes[0].ID)
	w.Settle()
	w.Command("Light")
	if !showsText(w, "Neighbour") || showsText(w, "Open this link") {
		t.Errorf("the window shows %q", w.Texts())
	}
}

func TestTheUntouchedDemoFollowsTheLanguage(t *testing.T) {
	defer i18n.SetLanguage(i18n.English)
	w := openDemo(t)
	w.Command("Open the demo")
	w.Command("Русский")
	if w.Scene().Nodes[0].Name != "Ратуша" {
		t.Fatalf("the first node is %q", w.Scene().Nodes[0].Name)
	}
	w.Command("Добавить ноду в центре карты")
	w.Command("English")
	if w.Scene().Nodes[0].Name != "Ратуша" || !w.Doc.Dirty() {
		t.Error("an edited demo was replaced")
	}
}

func TestAnOverlayAndTheDrawerComeAndGoWithTheirPage(t *testing.T) {
	w := uitest.Open(t, demo.Scene())
	s := w.Shell()
	id := s.Scene().Nodes[0].ID
	paint := func(key string, page *shell.Page, red uint8) {
		colours := map[model.NodeID]color.NRGBA{id: {R: red}}
		s.Map.SetFor(page, key, canvas.Overlay{NodeColours: colours, Legend: &canvas.Legend{Title: key}})
	}
	expect := func(red uint8, legends int, drawer *shell.Page) {
		t.Helper()
		if v := s.Map.View(s.Map.Camera()); v.Still.NodeColours[id].R != red || len(v.Legends) != legends {
			t.Errorf("red is %d with legends %v; want %d with %d", v.Still.NodeColours[id].R, v.Legends, red, legends)
		}
		if s.Drawer.Front() != drawer {
			t.Errorf("the drawer shows %v, want %v", s.Drawer.Front(), drawer)
		}
	}
	newPage := func() *shell.Page { return &shell.Page{Content: kit.NewText("")} }
	first, evidence, second := newPage(), newPage(), newPage()
	paint("z layer", nil, 1)
	expect(1, 1, nil)
	s.Side.Show(first)
	s.Drawer.Replace(first, evidence)
	paint("first", first, 2)
	expect(2, 2, evidence)
	s.Side.Show(second)
	paint("second", second, 3)
	expect(3, 2, nil)
	s.Side.Back()
	expect(2, 2, evidence)
	s.Doc.Select(id)
	w.Settle()
	expect(1, 1, nil)
	s.Side.Back()
	expect(2, 2, evidence)
	s.Side.Close(first)
	s.Side.Show(first)
	expect(1, 1, nil)
}

func TestTheMapKeepsHalfOfALaptopsScreenAndAThirdWithTheDrawer(t *testing.T) {
	const width, height, menuBar = 1366, 768, 22
	w := openDemo(t)
	w.Window.Resize(fyne.NewSize(width, height-menuBar))
	share := func() float32 {
		w.Settle()
		size := w.Shell().Map.Size()
		return size.Width * size.Height / (width * height)
	}
	if got := share(); got < 0.5 {
		t.Errorf("the map has %.2f of the screen", got)
	}
	w.Doc.Select(w.Scene().Nodes[0].ID, w.Scene().Nodes[1].ID)
	if got := share(); got < 1.0/3 || w.Shell().Drawer.Front() == nil {
		t.Errorf("under a link's profile the map has %.2f of the screen", got)
	}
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
		press(fyne.KeyRight)
		if !slices.Equal(table.Rows(), want) {
			t.Errorf("got %q, want %q", table.Rows(), want)
		}
	}
	press(fyne.KeyDown)
	press(fyne.KeyReturn)
	press(fyne.KeyEscape)
	if opened != "bb" || kit.DialogOpen() {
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
	w.Command("Save as…")
	if uitest.After[*kit.Entry](w, "").Text != "Пример north south" {
		t.Errorf("got %q", uitest.After[*kit.Entry](w, "").Text)
	}
}

func TestArrowKeysThatComeInOneFrameAllCount(t *testing.T) {
	w := openDemo(t)
	w.Command("Go to the list of nodes")
	for _, key := range []fyne.KeyName{fyne.KeyDown, fyne.KeyDown, fyne.KeyDown, fyne.KeySpace} {
		w.Window.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
	w.Settle()
	if w.Scene().Nodes[2].Enabled || len(w.Scene().Active()) != len(w.Scene().Nodes)-1 {
		t.Errorf("selected %v, and %d nodes are on", w.Doc.Selection(), len(w.Scene().Active()))
	}
}
