package shell

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"

	"meshplan/app/ui/kit"
	"meshplan/app/workspace"
)

// Page is what the side panel or the drawer shows at one time.
type Page struct {
	ID      string // the same in every language, for Shell.Reopen
	Title   string
	Content fyne.CanvasObject
	Tools   fyne.CanvasObject // shown in the header while the page is in front; may be nil
	OnShown func()            // it came to the front; may be nil
	OnClose func()            // may be nil

	// Owner is, for a page of the drawer, the page of the side panel that it comes and goes with. Nil
	// stands for the selection's card. A page of the side panel that has an owner is a detail of that
	// one, and leaves its drawer and overlays in place.
	Owner *Page
	// HoldsSelection keeps a page of the side panel in front when the user selects something, because
	// the page has its own use for that.
	HoldsSelection bool
}

// Dock is a place beside the map that shows one page. The user can resize and hide it, and both are remembered.
type Dock struct {
	shell   *Shell
	name    string
	size    float32
	hidden  bool
	front   *Page
	resized func()

	content, tools, body *fyne.Container
}

func newDock(s *Shell, name string, size float32) *Dock {
	saved := s.preferences.Panels[name]
	d := &Dock{
		shell: s, name: name, size: cmp.Or(float32(saved.Size), size), hidden: saved.Hidden,
		tools: container.NewStack(), body: container.NewStack(),
	}
	d.content = container.New(stackedLayout{}, layout.NewSpacer(), d.body, layout.NewSpacer())
	return d
}

// Showing reports whether the user can see a page. One that they cannot need not be kept up to date:
// do that in OnShown.
func (d *Dock) Showing(page *Page) bool { return page != nil && d.front == page && !d.hidden }

// Front returns the page in front, or nil.
func (d *Dock) Front() *Page { return d.front }

// Hidden reports whether the dock is put away.
func (d *Dock) Hidden() bool { return d.hidden }

// SetHidden puts the dock away, or brings it back.
func (d *Dock) SetHidden(hidden bool) {
	if hidden != d.hidden {
		d.hidden = hidden
		d.resized()
		d.remember()
		d.shown()
	}
}

func (d *Dock) remember() {
	d.shell.UpdatePreferences(func(p *workspace.Preferences) {
		p.SetPanel(d.name, workspace.Panel{Size: float64(d.size), Hidden: d.hidden})
	})
}

func (d *Dock) shown() {
	if !d.hidden && d.front != nil && d.front.OnShown != nil {
		d.front.OnShown()
	}
}

// Bring puts a page in front, or with nil leaves the dock empty and gives its room to the map.
func (d *Dock) Bring(page *Page) {
	if page == d.front {
		return
	}
	d.front = page
	d.resized()
	d.shown() // first, so that the page is never drawn with what it held when it was last seen
	front := cmp.Or(d.front, &Page{Content: layout.NewSpacer()})
	kit.Swap(d.body, front.Content)
	kit.Swap(d.tools, cmp.Or(front.Tools, layout.NewSpacer()))
	d.content.Objects[0].Refresh()
	d.shell.Map.overlaysChanged()
	dropLostFocus(d.shell.Window.Canvas())
}

// closed tidies up after a page that has been taken away. Its overlays go with it.
func (d *Dock) closed(page *Page) {
	d.shell.Map.dropOverlays(page)
	if page.OnClose != nil {
		page.OnClose()
	}
}

// dropLostFocus takes the keys from a widget whose page has gone, which Fyne would go on sending them to.
func dropLostFocus(c fyne.Canvas) {
	if focused, ok := c.Focused().(fyne.CanvasObject); ok && !kit.InWindow(focused) {
		c.Unfocus()
	}
}
