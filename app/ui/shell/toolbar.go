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

// toolbarLayout gives the search box what the controls leave. In a narrow window, buttons give up their labels.
type toolbarLayout struct {
	controls, search *fyne.Container
	labelledWidth    float32
}

func newToolbar(controls, search *fyne.Container) fyne.CanvasObject {
	line := container.New(toolbarLayout{controls, search, controls.MinSize().Width}, controls, search)
	return container.NewVBox(kit.Inset(4, 0, line), widget.NewSeparator())
}

func (l toolbarLayout) MinSize([]fyne.CanvasObject) fyne.Size {
	return fyne.NewSize(0, max(l.controls.MinSize().Height, l.search.MinSize().Height))
}

func (l toolbarLayout) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	for _, control := range l.controls.Objects {
		if button, ok := control.(*kit.Button); ok {
			button.SetCompact(size.Width < l.labelledWidth+leastSearch)
		}
	}
	width := l.controls.MinSize().Width
	place(l.controls, 0, 0, width, size.Height)
	place(l.search, width+theme.Padding(), 0, size.Width-width-theme.Padding(), size.Height)
}
