package shell

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
)

// Side is the panel at the right. It shows the selection's card, or one other page, and Back returns
// to the page before.
type Side struct {
	*Dock
	card      *Page
	history   []*Page        // the open pages, the one in front last
	selection []model.NodeID // when that one was brought

	header       fyne.CanvasObject
	back, closer *kit.Button
	title        *kit.Text
}

func newSide(s *Shell) *Side {
	const width = 366
	d := &Side{Dock: newDock(s, "inspector", width), title: kit.Heading("")}
	d.back = kit.IconButton(theme.NavigateBackIcon(), i18n.T("Back"), d.Back)
	d.closer = kit.IconButton(theme.WindowCloseIcon(), i18n.T("Close"), func() {
		page := d.front
		d.Show(d.card)
		d.Close(page)
	})
	d.header = newHeader(container.NewBorder(nil, nil, d.back, container.NewHBox(d.tools, d.closer), d.title))
	d.content.Objects[0] = d.header
	s.On(SelectionChanged, d.followSelection)
	return d
}

// SetCard gives the panel the page that shows the selection. That page is never closed.
func (d *Side) SetCard(card *Page) {
	d.card, d.history = card, []*Page{card}
	d.update()
}

// Card returns the page that shows the selection.
func (d *Side) Card() *Page { return d.card }

// subject is the page whose drawer and overlays show.
func (d *Side) subject() *Page { return cmp.Or(d.front.Owner, d.front) }

// ShowCard brings the selection's card to the front.
func (d *Side) ShowCard() { d.Show(d.card) }

// OnCard reports whether the card is the only page that is open.
func (d *Side) OnCard() bool { return len(d.history) == 1 }

// Show brings a page to the front, and opens the panel if need be.
func (d *Side) Show(page *Page) {
	if page != d.card {
		d.shell.needMap()
	}
	d.raise(page)
	d.SetHidden(false)
}

func (d *Side) raise(page *Page) {
	d.history = append(without(d.history, page), page)
	d.selection = d.shell.Doc.Selection()
	d.update()
}

// Has reports whether a page is open, in front or not.
func (d *Side) Has(page *Page) bool { return slices.Contains(d.history, page) }

// Back returns to the page that was in front before this one.
func (d *Side) Back() {
	if d.front != d.card {
		d.Close(d.front)
		return
	}
	d.history = append([]*Page{d.card}, without(d.history, d.card)...)
	d.update()
}

// Close takes a page away, with its overlays and its pages in the drawer.
func (d *Side) Close(page *Page) {
	if page == d.card || !d.Has(page) {
		return
	}
	d.history = without(d.history, page)
	d.update()
	d.shell.Drawer.Replace(page)
	d.closed(page)
}

// followSelection shows the card of what the user has just selected.
func (d *Side) followSelection() {
	selection := d.shell.Doc.Selection()
	if len(selection) > 0 && !slices.Equal(selection, d.selection) && !d.front.HoldsSelection {
		d.raise(d.card)
	}
	d.selection = selection
}

func (d *Side) update() {
	front := d.history[len(d.history)-1]
	d.title.Set(front.Title, theme.ColorNameForeground)
	d.back.SetText("")
	if front == d.card && !d.OnCard() {
		d.title.SetText("")
		d.back.SetText(i18n.T("Back: %s", d.history[len(d.history)-2].Title))
	}
	kit.ShowIf(d.closer, front != d.card)
	kit.ShowIf(d.header, !d.OnCard())
	d.Bring(front)
	d.content.Layout.Layout(d.content.Objects, d.content.Size())
	d.shell.Drawer.update()
}

func without(pages []*Page, page *Page) []*Page {
	return slices.DeleteFunc(slices.Clone(pages), func(p *Page) bool { return p == page })
}
