package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
)

// leastSearch is the width below which the search box cannot show its hint.
const leastSearch = 215

// toolbarLayout gives the search box what the controls leave. Where that is too little, buttons give up
// their labels, a group at a time from the left.
type toolbarLayout struct {
	controls, search *fyne.Container
	// needs holds, for each button, the width of the controls while its group and those after it have labels.
	needs map[*kit.Button]float32
}

func newToolbar(controls, search *fyne.Container) fyne.CanvasObject {
	l := toolbarLayout{controls: controls, search: search, needs: map[*kit.Button]float32{}}
	width := controls.MinSize().Width
	for _, control := range controls.Objects {
		switch control := control.(type) {
		case *kit.Button:
			l.needs[control] = width
			control.SetCompact(true)
		case *widget.Separator:
			width = controls.MinSize().Width
		}
	}
	return container.NewVBox(kit.Inset(4, 0, container.New(l, controls, search)), widget.NewSeparator())
}

func (l toolbarLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, max(l.controls.MinSize().Height, l.search.MinSize().Height))
}

func (l toolbarLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	for button, width := range l.needs {
		button.SetCompact(size.Width < width+leastSearch)
	}
	width := l.controls.MinSize().Width
	place(l.controls, 0, 0, width, size.Height)
	place(l.search, width+theme.Padding(), 0, size.Width-width-theme.Padding(), size.Height)
}
