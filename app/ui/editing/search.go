package editing

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/placewords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/placesearch"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
)

// placeZoom shows a few kilometres around a place that was typed.
const placeZoom = 13

// newSearch returns the box that finds a node, a place or a position.
func (e editor) newSearch() fyne.CanvasObject {
	box := kit.NewEntry(i18n.T("Find a place, node or position"))
	box.ActionItem = widget.NewIcon(theme.NewColoredResource(theme.SearchIcon(), kit.Muted))
	box.OnChanged = func(text string) {
		if text != "" {
			box.SetText("")
			e.openSearch(box, text)
		}
	}
	e.Add(shell.EditMenu, shell.Command{
		Group: 5, Label: i18n.T("Find a node or a place"), Key: shell.Ctrl(fyne.KeyF),
		Do: func() { e.openSearch(box, "") },
	})
	return box
}

// openSearch covers the toolbar's box with one that has a list. A list that floats alone would take the keyboard.
func (e editor) openSearch(over *kit.Entry, typed string) {
	const width, rows = 350, 8
	canvas := e.Window.Canvas()
	canvas.Focus(e.Map.Widget) // where the keyboard returns to
	box := placesearch.New(e.Shell, over.PlaceHolder, e.Scene().Nodes, model.Some(e.Map.Camera().Middle()), rows)
	popUp := widget.NewPopUp(container.NewPadded(box.Content), canvas)
	choose := func() {
		if found, listed := box.Current(); listed && popUp.Visible() {
			popUp.Hide()
			e.goTo(found)
		}
	}
	box.OnChanged = func() {
		for range 2 { // wrapped text knows its height only once it has its width
			popUp.Resize(fyne.NewSize(max(width, over.Size().Width), popUp.MinSize().Height))
		}
	}
	box.List.OnTapped = choose
	box.Entry.OnSubmitted = func(string) { box.WhenSettled(choose) }
	box.Entry.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			box.Stop()
			popUp.Hide()
		}
		return key == fyne.KeyEscape || box.List.Key(key)
	}
	box.OnChanged()
	corner := kit.Below(over).AddXY(over.Size().Width-popUp.Size().Width, -over.Size().Height)
	popUp.ShowAtPosition(corner.AddXY(theme.Padding(), -theme.Padding()))
	canvas.Focus(box.Entry)
	box.Entry.SetText(typed)
	box.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyEnd})
}

// goTo shows what was found. At a place it offers a node, which is the usual reason to look for one.
func (e editor) goTo(found placesearch.Found) {
	camera := e.Map.Camera()
	if n := found.Node; n != nil {
		e.Doc.Select(n.ID)
		if n.Position.Set {
			e.Map.SetCamera(camera.LookingAt(n.Position.Value))
		}
		return
	}
	camera.Zoom = max(camera.Zoom, placeZoom)
	e.Map.SetCamera(camera.LookingAt(found.At))
	commands := []shell.Command{e.addHere(found.At)}
	if found.Place.Set {
		commands[0].Do = func() { e.addNamed(placewords.NodeName(e.Scene(), found.Place.Value), found.At) }
	}
	if selected := e.Doc.Selected(); len(selected) == 1 {
		commands = append(commands, shell.Command{Label: i18n.T("Move %s here", selected[0].Label()), Do: func() {
			e.update(i18n.T("Move"), func(n *model.Node) { n.Position = model.Some(found.At) })
		}})
	}
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(e.Map.Widget)
	const belowName = 16
	e.ShowMenu(corner.AddXY(e.Map.Size().Width/2, e.Map.Size().Height/2+belowName), commands...)
}
