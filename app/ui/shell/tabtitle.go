package shell

import (
	"image/color"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
)

const headerHeight = 27

func newHeader(content fyne.CanvasObject) fyne.CanvasObject {
	band := fynecanvas.NewRectangle(theme.Color(theme.ColorNameHeaderBackground))
	return container.NewStack(band, kit.Tall(headerHeight, content))
}

// newTabTitle returns a page's handle in the drawer's header.
func newTabTitle(d *Drawer, page *Page, inFront bool) fyne.CanvasObject {
	text := kit.Caption(page.Title)
	ground, mark := fynecanvas.NewRectangle(color.Transparent), fynecanvas.NewRectangle(color.Transparent)
	mark.SetMinSize(fyne.NewSize(0, 2))
	if inFront {
		text.Colour = theme.ColorNamePrimary
		mark.FillColor, ground.FillColor = theme.Color(theme.ColorNamePrimary), theme.Color(theme.ColorNameBackground)
	}
	return kit.Tappable(container.NewStack(ground, container.NewVBox(mark), kit.Inset(9, 0, text)), page.Title, func() { d.Show(page) })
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
