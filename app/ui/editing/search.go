package editing

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// placeZoom shows a few kilometres around a place that was typed.
const placeZoom = 12

// newSearch returns the box that finds a node by name, or a place by its coordinates.
func (e editor) newSearch() fyne.CanvasObject {
	box := kit.NewEntry(i18n.T("Find a node or type coordinates"))
	box.ActionItem = widget.NewIcon(theme.NewColoredResource(theme.SearchIcon(), kit.Muted))
	box.OnSubmitted = func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			e.search(text, kit.Below(box))
		}
	}
	e.Add(shell.EditMenu, shell.Command{Group: 5, Label: i18n.T("Find a node or a place"), Key: shell.Ctrl(fyne.KeyF), Do: func() {
		e.Window.Canvas().Focus(box)
		box.TypedShortcut(&fyne.ShortcutSelectAll{})
	}})
	return box
}

func (e editor) search(text string, below fyne.Position) {
	show := func(n *model.Node) {
		if e.Doc.Select(n.ID); n.Position.Set {
			e.Map.SetCamera(e.Map.Camera().LookingAt(n.Position.Value))
		}
	}
	if n, err := e.Scene().Find(text); err == nil {
		show(n)
		return
	}
	at, err := geo.Parse(text)
	if err == nil {
		e.goTo(at)
		return
	}
	lower := strings.ToLower(text)
	switch found := slices.DeleteFunc(slices.Clone(e.Scene().Nodes), func(n *model.Node) bool { return !kit.MatchesNode(n, lower) }); {
	case len(found) == 1:
		show(found[0])
	case len(found) > 1:
		kit.PickNode(e.Window.Canvas(), below, found, "", nil, show)
	case strings.ContainsAny(text[:1], "-0123456789"):
		e.Notify(kit.Sentence(err.Error()))
	default:
		e.Notify(kit.Sentence(i18n.T("no node is called %q", text)))
	}
}

// goTo centres a place and offers a node there, which is the usual reason to type one.
func (e editor) goTo(at orb.Point) {
	camera := e.Map.Camera()
	camera.Zoom = max(camera.Zoom, placeZoom)
	e.Map.SetCamera(camera.LookingAt(at))
	middle := fyne.CurrentApp().Driver().AbsolutePositionForObject(e.Map.Widget).AddXY(e.Map.Size().Width/2, e.Map.Size().Height/2)
	commands := []shell.Command{e.addHere(at)}
	if selected := e.Doc.Selected(); len(selected) == 1 {
		commands = append(commands, shell.Command{Label: i18n.T("Move %s here", selected[0].Label()), Do: func() {
			e.update(i18n.T("Move"), func(n *model.Node) { n.Position = model.Some(at) })
		}})
	}
	e.ShowMenu(middle, commands...)
}
