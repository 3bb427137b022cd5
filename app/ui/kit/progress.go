package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Progress is a bar that fills. Fyne's tints its track so strongly that an empty one looks full.
type Progress struct {
	*fyne.Container
	filled *filledLayout
}

// NewProgress returns an empty bar.
func NewProgress() *Progress {
	track, bar := canvas.NewRectangle(theme.Color(theme.ColorNameSeparator)), canvas.NewRectangle(theme.Color(theme.ColorNamePrimary))
	track.CornerRadius, bar.CornerRadius = 3, 3
	filled := new(filledLayout)
	return &Progress{container.New(filled, track, bar), filled}
}

// SetValue fills a share of the bar, from 0 to 1.
func (p *Progress) SetValue(done float64) {
	*p.filled = filledLayout(done)
	p.Refresh()
}

type filledLayout float32

func (*filledLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(120, 6) }

func (l *filledLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	objects[0].Resize(size)
	objects[1].Resize(fyne.NewSize(max(size.Width*float32(*l), size.Height), size.Height))
}
