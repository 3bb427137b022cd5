// Package editing is the Edit and Scene menus and the map's own tools: select, add a node, measure.
package editing

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

type editor struct{ *shell.Shell }

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	e := editor{s}
	e.installTools()
	s.Search.Add(e.newSearch())
	s.Add(shell.EditMenu, e.historyCommands()...)
	s.Add(shell.EditMenu, e.selectionCommands()...)
	s.Add(shell.EditMenu, bindCommand(s, 2))
	s.Add(shell.EditMenu,
		shell.Command{Group: 1, Label: i18n.T("Paste coordinates"), Key: &fyne.ShortcutPaste{}, Do: e.paste},
		shell.Command{Group: 4, Label: i18n.T("Select all"), Key: &fyne.ShortcutSelectAll{}, Do: func() { s.Doc.Select(model.IDs(s.Scene().Nodes)...) }},
		shell.Command{Group: 4, Label: i18n.T("Select none"), Do: func() { s.Doc.Select() }})
	s.Add(shell.SceneMenu,
		shell.Command{Group: 1, Label: i18n.T("Add a node in the middle of the map"), Key: shell.Plain(fyne.KeyInsert),
			Do: func() { e.addNode(s.Map.Camera().Middle()) }})
	s.Map.AddMenu(e.contextMenu)
}

func (e editor) historyCommands() []shell.Command {
	history := func(key fyne.Shortcut, bare string, titled i18n.Msg, label func() (string, bool), do func()) shell.Command {
		return shell.Command{
			Label: bare, Key: key,
			Do: func() {
				if !e.Map.CancelDrag() {
					do()
				}
			},
			Enabled: func() bool { _, possible := label(); return possible },
			Title: func() string {
				if step, possible := label(); possible {
					return titled.Format(step)
				}
				return bare
			},
		}
	}
	return []shell.Command{
		history(&fyne.ShortcutUndo{}, i18n.T("Undo"), i18n.Msg("Undo: %s"), e.Doc.UndoLabel, e.Doc.Undo),
		history(&fyne.ShortcutRedo{}, i18n.T("Redo"), i18n.Msg("Redo: %s"), e.Doc.RedoLabel, e.Doc.Redo),
	}
}

// selectionCommands are in the Edit menu and in the map's.
func (e editor) selectionCommands() []shell.Command {
	some := func() bool { return len(e.Doc.Selection()) > 0 }
	one := func() bool { return len(e.Doc.Selection()) == 1 }
	anyOff := func() bool {
		return slices.ContainsFunc(e.Doc.Selected(), func(n *model.Node) bool { return !n.Enabled })
	}
	return []shell.Command{
		{Group: 1, Label: i18n.T("Copy coordinates"), Key: &fyne.ShortcutCopy{}, Enabled: some,
			Do: func() { e.copy(model.Positions(e.Doc.Selected())...) }},
		{Group: 2, Label: i18n.T("Switch on or off"), Title: func() string { return switchLabel(anyOff()) }, Key: shell.Ctrl(fyne.KeyE), Enabled: some,
			Do: func() { Switch(e.Shell, e.Doc.Selection(), anyOff()) }},
		{Group: 2, Label: i18n.T("My node"), Enabled: one, Do: e.toggleMine,
			Checked: func() bool { return one() && e.Doc.Selected()[0].Mine }},
		{ID: shell.Duplicate, Group: 2, Label: i18n.T("Duplicate"), Key: shell.Ctrl(fyne.KeyD), Enabled: some, Do: e.duplicate},
		{ID: shell.Delete, Group: 2, Label: i18n.T("Delete"), Key: shell.Plain(fyne.KeyDelete), Enabled: some, Do: e.remove},
		{Group: 3, Label: i18n.T("Place on the map"), Enabled: one, Do: func() { Place(e.Shell, e.Doc.Selected()[0]) }},
		{Group: 3, Label: i18n.T("Return to original position"), Do: func() { ReturnToSource(e.Shell) },
			Enabled: func() bool { return slices.ContainsFunc(e.Doc.Selected(), (*model.Node).Moved) }},
	}
}

func (e editor) contextMenu(p mapview.Pointer) []shell.Command {
	under := p.Picker.Nodes(p.Pixel)
	if ends := p.Picker.Link(p.Pixel); len(under) == 0 && ends[0] != nil {
		e.Doc.Select(ends[0].ID, ends[1].ID)
		return []shell.Command{e.addHere(p.At)}
	}
	if len(under) == 0 {
		return []shell.Command{e.addHere(p.At), {Label: i18n.T("Copy %s", geo.Format(p.At)), Do: func() { e.copy(p.At) }}}
	}
	if !slices.Contains(e.Doc.Selection(), under[0].ID) {
		e.Doc.Select(model.IDs(under)...)
	}
	commands := slices.DeleteFunc(e.selectionCommands(), func(c shell.Command) bool { return !c.Enabled() })
	if len(under) > 1 { // shared markers cover most of a city
		commands = slices.Insert(commands, 0, e.addHere(p.At))
	}
	return commands
}

func (e editor) addHere(at orb.Point) shell.Command {
	return shell.Command{Label: i18n.T("Add a node here"), Do: func() { e.addNode(at) }}
}

func (e editor) update(label string, change func(*model.Node)) {
	e.Doc.Edit(label, e.Scene().Update(e.Doc.Selection(), change))
}

func (e editor) toggleMine() {
	mine := model.NodeSettings.Find("mine")
	e.Edit(mine.Label.String(), func(s *model.Scene) (*model.Scene, error) {
		return s.SetNodes(e.Doc.Selection(), mine, model.Switch.Format(!e.Doc.Selected()[0].Mine))
	})
}

// Switch switches nodes on or off, as one edit.
func Switch(s *shell.Shell, ids []model.NodeID, on bool) {
	s.Doc.Edit(switchLabel(on), s.Scene().Update(ids, func(n *model.Node) { n.Enabled = on }))
}

func switchLabel(on bool) string {
	if on {
		return i18n.T("Switch on")
	}
	return i18n.T("Switch off")
}

// ReturnToSource puts the selected nodes back where their source placed them.
func ReturnToSource(s *shell.Shell) {
	editor{s}.update(i18n.T("Return to original position"), (*model.Node).ReturnToSource)
}

func (e editor) add(label string, nodes ...*model.Node) {
	if e.Edit(label, func(s *model.Scene) (*model.Scene, error) { return s.Add(nodes...) }) {
		e.Doc.Select(model.IDs(nodes)...)
	}
}

func (e editor) addNode(at orb.Point) { e.addNamed(e.Scene().FreeName(i18n.T("Node")), at) }

func (e editor) addNamed(name string, at orb.Point) {
	n := model.NewNode(model.NewNumberer(e.Scene()).Next(name), name)
	n.Position = model.Some(snap(at))
	e.add(i18n.T("Add a node"), n)
	e.Map.Reveal(at)
}

// remove asks first about two nodes, because a click on a link selects both of its ends.
func (e editor) remove() {
	selection := e.Doc.Selection()
	remove := func() { e.Doc.Edit(i18n.T("Delete"), e.Scene().Remove(selection...)) }
	a, b, isLink := e.Doc.Link()
	if !isLink {
		remove()
		return
	}
	kit.Ask(e.Window, i18n.T("Delete both nodes?"),
		i18n.T("A link follows from its two nodes, and cannot be deleted by itself. This would delete %s and %s.", a.Label(), b.Label()),
		kit.Answer{Label: i18n.T("Delete both"), Do: remove}, kit.Cancel())
}

// duplicate sets the copies a little aside, so that they can be seen and dragged.
func (e editor) duplicate() {
	copies, camera := e.Scene().Copies(e.Doc.Selected()), e.Map.Camera()
	for _, n := range copies {
		if n.Position.Set {
			n.Position.Value = snap(camera.Point(camera.Pixel(n.Position.Value).Add(draw.Point{X: 22, Y: 22}.Mul(camera.Scale))))
		}
	}
	e.add(i18n.T("Duplicate"), copies...)
}

func (e editor) copy(points ...orb.Point) {
	lines := make([]string, len(points))
	for i, p := range points {
		lines[i] = geo.Format(p)
	}
	fyne.CurrentApp().Clipboard().SetContent(strings.Join(lines, "\n"))
}

func (e editor) paste() {
	if at, err := geo.Parse(fyne.CurrentApp().Clipboard().Content()); err == nil {
		e.addNode(at)
	} else {
		// The clipboard may hold a secret, so it is not repeated.
		e.Notify(i18n.T("Copy a position such as 59.94, 30.32 first; pasting adds a node there."))
	}
}

// snap drops the digits that a pointer cannot mean: six decimals are a tenth of a metre.
func snap(p orb.Point) orb.Point {
	return geo.At(model.Round(p.Lat(), 6), model.Round(p.Lon(), 6))
}
