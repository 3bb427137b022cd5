package shell

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
)

// Drawer is the panel under the map. It holds, as tabs, the pages that belong to what the side panel
// shows, and takes no room while there are none.
type Drawer struct {
	*Dock
	pages  []*Page
	chosen map[*Page]*Page // the last one in front, by its owner
	titles *fyne.Container
}

func newDrawer(s *Shell) *Drawer {
	const height = 248
	d := &Drawer{Dock: newDock(s, "bottom", height), chosen: map[*Page]*Page{}, titles: container.New(titleLayout{})}
	hide := kit.IconButton(theme.MenuDropDownIcon(), i18n.T("Hide this panel (F4)"), func() { d.SetHidden(true) })
	d.content.Objects[0] = newHeader(container.NewBorder(nil, nil, nil, container.NewHBox(d.tools, hide), d.titles))
	return d
}

func (d *Drawer) owner(page *Page) *Page { return cmp.Or(page.Owner, d.shell.Side.card) }

// Add gives the drawer a page, without bringing it or its owner to the front.
func (d *Drawer) Add(page *Page) {
	if !d.Has(page) {
		d.pages = append(d.pages, page)
		d.update()
	}
}

// Show brings a page to the front with its owner, and opens the drawer if need be.
func (d *Drawer) Show(page *Page) {
	d.chosen[d.owner(page)] = page
	d.Add(page)
	if side := d.shell.Side; side.subject() != d.owner(page) {
		side.raise(d.owner(page))
	}
	d.update()
	d.SetHidden(false)
}

// Replace gives a page of the side panel these pages in place of those that it had. The tab in front
// keeps its place.
func (d *Drawer) Replace(owner *Page, pages ...*Page) {
	old := d.ownedBy(owner)
	place := slices.Index(old, d.chosen[owner])
	delete(d.chosen, owner)
	if place >= 0 && place < len(pages) {
		d.chosen[owner] = pages[place]
	}
	d.pages = slices.DeleteFunc(d.pages, func(p *Page) bool { return slices.Contains(old, p) })
	for _, page := range pages {
		page.Owner = owner
		d.pages = append(d.pages, page)
	}
	d.update()
	for _, page := range old {
		if !d.Has(page) {
			d.closed(page)
		}
	}
}

// Has reports whether a page is open, in sight or not.
func (d *Drawer) Has(page *Page) bool { return slices.Contains(d.pages, page) }

// Close takes a page away, with its overlays.
func (d *Drawer) Close(page *Page) {
	if d.Has(page) {
		d.pages = without(d.pages, page)
		d.update()
		d.closed(page)
	}
}

// Next brings the following tab to the front.
func (d *Drawer) Next() {
	if tabs := d.ownedBy(d.shell.Side.subject()); len(tabs) > 0 {
		d.Show(tabs[(slices.Index(tabs, d.front)+1)%len(tabs)])
	}
}

func (d *Drawer) ownedBy(owner *Page) []*Page {
	return slices.DeleteFunc(slices.Clone(d.pages), func(p *Page) bool { return d.owner(p) != owner })
}

func (d *Drawer) update() {
	owner := d.shell.Side.subject()
	tabs, front := d.ownedBy(owner), d.chosen[owner]
	if !slices.Contains(tabs, front) {
		front = cmp.Or(tabs...)
	}
	d.titles.Objects = nil
	for _, page := range tabs {
		d.titles.Objects = append(d.titles.Objects, newTabTitle(d, page, page == front))
	}
	d.titles.Layout = titleLayout{front: slices.Index(tabs, front)}
	d.titles.Refresh()
	d.Bring(front)
}
