package shell

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/workspace"
)

// Tab is a page of a dock.
type Tab struct {
	ID      string // the same in every language, for Shell.Reopen
	Title   string
	Content fyne.CanvasObject
	Tools   fyne.CanvasObject // shown in the dock's header while this tab is in front; may be nil
	Room    float32           // the least size that it wants the dock to have while it is in front; zero for any
	OnShown func()            // it came to the front; may be nil
	OnClose func()            // if set, the tab has a close button

	raised int // when it was last brought to the front, by the session's count
	title  *tabTitle
}

// Dock is a panel beside the map, with tabs. The user can resize and hide it, and both are remembered.
type Dock struct {
	// Tools takes controls that stay in the header whichever tab is in front.
	Tools *fyne.Container

	shell   *Shell
	name    string
	size    float32 // as the user left it
	lent    float32 // the size that the tab in front asks for, until the user drags the divider
	hidden  bool
	hint    *kit.Text // a dock that has one is folded to its header until it is needed
	tabs    []*Tab
	front   *Tab
	resized func()

	content                 *fyne.Container
	titles, tabTools, pages *fyne.Container
}

func newDock(s *Shell, name string, size float32, header bool) *Dock {
	saved := s.preferences.Panels[name]
	d := &Dock{
		shell: s, name: name, size: cmp.Or(float32(saved.Size), size), hidden: saved.Hidden, hint: kit.Caption(""),
		Tools: container.NewHBox(), titles: container.New(titleLayout{}), tabTools: container.NewStack(), pages: container.NewStack(),
	}
	top := layout.NewSpacer()
	if header {
		band := fynecanvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground))
		top = container.NewStack(band, kit.Tall(headerHeight, container.NewBorder(nil, nil, nil, container.NewHBox(d.tabTools, d.Tools), d.titles)), container.NewCenter(d.hint))
	}
	d.content = container.New(stackedLayout{}, top, d.pages, layout.NewSpacer())
	return d
}

// Add gives the dock a tab, without bringing it to the front.
func (d *Dock) Add(tab *Tab) {
	if !slices.Contains(d.tabs, tab) {
		d.tabs = append(d.tabs, tab)
		d.bring(cmp.Or(d.front, tab))
	}
}

// Show brings a tab to the front, adding it and opening the dock if need be.
func (d *Dock) Show(tab *Tab) {
	d.Add(tab)
	d.SetHidden(false)
	d.shell.raisings++
	if tab.raised = d.shell.raisings; d.front != tab {
		d.bring(tab)
	} else {
		d.resized() // it may have been folded
	}
	d.shell.Map.chooseOverlays()
}

// Folded reports whether the dock leaves its room to the map, because none of its tabs was asked for.
func (d *Dock) Folded() bool {
	return d.hint.Text() != "" && !slices.ContainsFunc(d.tabs, func(tab *Tab) bool { return tab.raised > 0 })
}

// Showing reports whether the user can see a tab. One that they cannot need not be kept up to date:
// do that in OnShown.
func (d *Dock) Showing(tab *Tab) bool { return d.front == tab && !d.hidden }

// Has reports whether a tab is open, in front or not.
func (d *Dock) Has(tab *Tab) bool { return slices.Contains(d.tabs, tab) }

// Front returns the tab in front.
func (d *Dock) Front() *Tab { return d.front }

// Close takes a tab away and calls its OnClose.
func (d *Dock) Close(tab *Tab) {
	if !d.Has(tab) {
		return
	}
	d.tabs = slices.DeleteFunc(d.tabs, func(t *Tab) bool { return t == tab })
	switch {
	case len(d.tabs) == 0:
		d.bring(&Tab{Content: layout.NewSpacer()})
		d.front = nil
	case d.front == tab: // back to the one that the user saw before
		d.bring(slices.MaxFunc(d.tabs, func(a, b *Tab) int { return a.raised - b.raised }))
	default:
		d.bring(d.front)
	}
	if tab.OnClose != nil {
		tab.OnClose()
	}
}

// Next brings the following tab to the front.
func (d *Dock) Next() { d.Show(d.tabs[(slices.Index(d.tabs, d.front)+1)%len(d.tabs)]) }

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

func (d *Dock) bring(front *Tab) {
	changed := front != d.front
	d.front, d.titles.Objects = front, nil
	for _, tab := range d.tabs {
		if tab.title == nil {
			tab.title = newTabTitle(d, tab)
		}
		tab.title.show(tab, tab == front)
		d.titles.Objects = append(d.titles.Objects, tab.title.object)
	}
	d.titles.Layout = titleLayout{front: slices.Index(d.tabs, front)}
	d.titles.Refresh()
	if changed {
		d.lent = front.Room
		d.resized()
		d.shown() // first, so that the page is never drawn with what it held when it was last seen
	}
	kit.Swap(d.pages, d.front.Content)
	kit.Swap(d.tabTools, cmp.Or(d.front.Tools, layout.NewSpacer()))
	if changed {
		dropLostFocus(d.shell.Window.Canvas())
	}
}

// dropLostFocus takes the keys from a widget whose page has gone, which Fyne would go on sending them to.
func dropLostFocus(c fyne.Canvas) {
	if focused, ok := c.Focused().(fyne.CanvasObject); ok && !kit.InWindow(focused) {
		c.Unfocus()
	}
}
