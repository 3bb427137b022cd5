package nodelist

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/inspector"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// table has a row for each listed node and a column for each setting that fits a cell. A click edits a cell.
type table struct {
	panel    *panel
	content  *fyne.Container
	grid     *widget.Table
	note     *kit.Note
	settings []*model.Setting[model.Node]

	edited  model.NodeID
	editing widget.TableCellID // where that is now, since an edit may change the order
	editor  *kit.Entry         // nil while no cell is being typed in
	cell    fyne.CanvasObject  // that shows the one being edited
}

func newTable(p *panel) *table {
	t := &table{panel: p, note: kit.NewNote("", kit.Muted)}
	t.settings = slices.DeleteFunc(model.NodeSettings.All(), func(s *model.Setting[model.Node]) bool {
		return s.Kind == model.ChannelsKind || s.Kind == model.NodesKind || s.Kind == model.PatternKind
	})
	t.grid = widget.NewTable(
		func() (int, int) { return len(p.nodes), len(t.settings) },
		func() fyne.CanvasObject { return newCell() },
		func(id widget.TableCellID, object fyne.CanvasObject) { t.fill(id, object.(*cell)) })
	t.grid.ShowHeaderRow, t.grid.StickyColumnCount = true, 1
	t.grid.CreateHeader = func() fyne.CanvasObject { return newCell() }
	t.grid.UpdateHeader = func(id widget.TableCellID, object fyne.CanvasObject) { t.fillTitle(t.settings[id.Col], object.(*cell)) }
	t.grid.OnSelected = t.edit
	for c, setting := range t.settings {
		t.grid.SetColumnWidth(c, columnWidth(setting))
	}
	t.content = container.NewBorder(nil, t.note, nil, nil, t.grid)
	t.say(nil)
	return t
}

func title(setting *model.Setting[model.Node]) string {
	unit := setting.Unit
	if setting.Kind == model.LengthKind {
		unit = i18n.ShortUnit().Symbol
	}
	if unit == "" {
		return setting.Label.String()
	}
	return setting.Label.String() + ", " + unit.String()
}

func columnWidth(setting *model.Setting[model.Node]) float32 {
	const arrowAndMargins = 26
	least := map[model.Kind]float32{model.TextKind: 150, model.PositionKind: 160, model.ChoiceKind: 130}[setting.Kind]
	return max(least, fyne.MeasureText(title(setting), theme.CaptionTextSize(), fyne.TextStyle{}).Width+arrowAndMargins)
}

func (t *table) fillTitle(setting *model.Setting[model.Node], c *cell) {
	arrow, colour := t.panel.arrow(setting.Key), kit.Muted
	if arrow != "" {
		colour = theme.ColorNamePrimary
	}
	c.text.SizeName = theme.SizeNameCaptionText
	c.text.Set(title(setting)+arrow, colour)
	c.tapped = func() { t.panel.setFilter(t.panel.filter.sorting(setting.Key)) }
}

func (t *table) fill(id widget.TableCellID, c *cell) {
	if id.Row >= len(t.panel.nodes) {
		return
	}
	scene, n, setting := t.panel.shell.Scene(), t.panel.nodes[id.Row], t.settings[id.Col]
	text := setting.InEffect(scene, n)
	colour := theme.ColorNameForeground
	switch {
	case n.IsAssumed(setting.Key):
		colour = theme.ColorNameWarning
	case text != setting.Get(n): // it is inherited
		colour = kit.Muted
	}
	c.text.Set(display(scene, setting, text), colour)
	c.tapped = func() { t.edit(id) }
	kit.ShowIf(c.highlight, t.panel.selected[n.ID])
	edited := n.ID == t.edited && id.Col == t.editing.Col
	if edited {
		t.editing, t.cell = id, c
	}
	if edited && t.editor != nil {
		kit.Swap(c.place, t.editor)
	} else {
		kit.Swap(c.place, c.label)
	}
}

func display(scene *model.Scene, setting *model.Setting[model.Node], text string) string {
	switch {
	case setting.Kind == model.SwitchKind && text == "true":
		return i18n.T("yes")
	case setting.Kind == model.SwitchKind:
		return i18n.T("no")
	case setting.Kind == model.ChoiceKind:
		return setting.Display(scene, text)
	}
	return kit.FormatValue(setting.Kind, i18n.ShortUnit(), text)
}

// edit flips a switch, offers a choice's menu, or puts an entry into the cell.
func (t *table) edit(id widget.TableCellID) {
	s, setting := t.panel.shell, t.settings[id.Col]
	s.Window.Canvas().Unfocus() // which takes what was typed in another cell
	t.grid.UnselectAll()
	n := s.Scene().Node(t.panel.nodes[id.Row].ID)
	if n == nil {
		return
	}
	set := func(text string) bool {
		err := inspector.SetNodes(s, []model.NodeID{n.ID}, setting, text)
		t.say(err)
		return err == nil
	}
	s.Doc.Select(n.ID)
	t.edited, t.editing, t.editor = n.ID, id, nil
	switch setting.Kind {
	case model.SwitchKind:
		set(strconv.FormatBool(setting.Get(n) != "true"))
	case model.ChoiceKind:
		t.cell = t.grid // unless the row is in sight
		t.grid.Refresh()
		s.ShowMenu(kit.Below(t.cell), choices(s.Scene(), setting, n, set)...)
	default:
		t.editor = t.newEditor(setting, n, set)
		t.grid.Refresh()
		s.Window.Canvas().Focus(t.editor)
		t.editor.TypedShortcut(&fyne.ShortcutSelectAll{})
	}
}

func choices(scene *model.Scene, setting *model.Setting[model.Node], n *model.Node, set func(string) bool) (items []shell.Command) {
	for _, c := range inspector.Choices(scene, setting, "") {
		items = append(items, shell.Command{
			Label: c.Listed(), Checked: func() bool { return c.Value == setting.Get(n) }, Do: func() { set(c.Value) },
		})
	}
	return items
}

// newEditor returns an entry in which Enter takes the value and goes down a row, and Escape drops it.
func (t *table) newEditor(setting *model.Setting[model.Node], n *model.Node, set func(string) bool) *kit.Entry {
	entry := kit.NewEntry("")
	entry.Text = kit.FormatValue(setting.Kind, i18n.ShortUnit(), setting.Get(n))
	taken := entry.Text
	commit := func() bool {
		text := entry.Text
		if setting.Kind == model.LengthKind {
			text = kit.WithUnit(text, i18n.ShortUnit())
		}
		if entry.Text != taken && !set(text) {
			return false
		}
		taken = entry.Text
		return true
	}
	entry.OnLeft = func() { commit() }
	entry.OnSubmitted = func(string) {
		if !commit() {
			return
		}
		if below := (widget.TableCellID{Row: t.editing.Row + 1, Col: t.editing.Col}); below.Row < len(t.panel.nodes) {
			t.grid.ScrollTo(below)
			t.edit(below)
		} else {
			t.stopEditing()
		}
	}
	entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			taken = entry.Text
			t.say(nil)
			t.stopEditing()
		}
		return key == fyne.KeyEscape
	}
	return entry
}

func (t *table) stopEditing() {
	t.panel.shell.Window.Canvas().Focus(t.grid)
	t.editor = nil
	t.grid.Refresh()
}

// say shows why a value was refused or, with no error, how the table is used.
func (t *table) say(err error) {
	if err != nil {
		t.note.Set(kit.Problem(err), theme.ColorNameError)
		return
	}
	t.note.Set(i18n.T("Click a cell to change it, and a title to sort. A grey value is inherited, and an orange one assumed."), kit.Muted)
}

// cell shows a text, or an entry in its place.
type cell struct {
	widget.BaseWidget
	text      *kit.Text
	label     fyne.CanvasObject
	place     *fyne.Container
	highlight *fynecanvas.Rectangle
	tapped    func()
}

func newCell() *cell {
	c := &cell{text: kit.NewText(""), highlight: fynecanvas.NewRectangle(theme.Color(theme.ColorNameSelection))}
	c.label = kit.Inset(5, 3, c.text)
	c.place = container.NewStack(c.label)
	c.highlight.Hide()
	c.ExtendBaseWidget(c)
	return c
}

func (c *cell) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(c.highlight, c.place))
}

func (c *cell) Tapped(*fyne.PointEvent) { c.tapped() }
