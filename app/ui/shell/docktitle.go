package shell

import (
	"image/color"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
)

const headerHeight = 27

// tabTitle is a tab's handle in its dock's header.
type tabTitle struct {
	object       fyne.CanvasObject
	text         *kit.Text
	ground, mark *fynecanvas.Rectangle
	closer       fyne.CanvasObject
}

func newTabTitle(d *Dock, tab *Tab) *tabTitle {
	t := &tabTitle{text: kit.Caption(tab.Title), ground: fynecanvas.NewRectangle(color.Transparent), mark: fynecanvas.NewRectangle(color.Transparent)}
	t.mark.SetMinSize(fyne.NewSize(0, 2))
	t.closer = kit.Tappable(kit.Wide(14, widget.NewIcon(theme.WindowCloseIcon())), i18n.T("Close"), func() { d.Close(tab) })
	label := kit.Inset(9, 0, container.NewBorder(nil, nil, nil, t.closer, t.text))
	t.object = kit.Tappable(container.NewStack(t.ground, container.NewVBox(t.mark), label), tab.Title, func() { d.Show(tab) })
	return t
}

func (t *tabTitle) show(tab *Tab, inFront bool) {
	t.text.Set(tab.Title, kit.Muted)
	t.mark.FillColor, t.ground.FillColor = color.Transparent, color.Transparent
	if inFront {
		t.text.Set(tab.Title, theme.ColorNamePrimary)
		t.mark.FillColor, t.ground.FillColor = theme.Color(theme.ColorNamePrimary), theme.Color(theme.ColorNameBackground)
	}
	kit.ShowIf(t.closer, inFront && tab.OnClose != nil)
}

// titleLayout sets titles side by side, and narrows all but the one in front when they do not fit.
type titleLayout struct{ front int }

func (titleLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(40, headerHeight) }

func (l titleLayout) Layout(titles []fyne.CanvasObject, size fyne.Size) {
	var wanted, kept, x float32
	for i, title := range titles {
		if i == l.front {
			kept = min(title.MinSize().Width, size.Width/2)
		} else {
			wanted += title.MinSize().Width
		}
	}
	for i, title := range titles {
		width := kept
		if i != l.front {
			width = title.MinSize().Width * min((size.Width-kept)/wanted, 1)
		}
		title.Move(fyne.NewPos(x, 0))
		title.Resize(fyne.NewSize(width, size.Height))
		x += width
	}
}
