package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
)

// Whisker is a bar from zero to a mean, with the mean's interval. Each is a share of the cell's width.
// The zero Whisker draws nothing.
type Whisker struct {
	Zero, Mean, Low, High float32
}

// whiskerCell is a table's text over a bar.
type whiskerCell struct {
	tipped
	text    *Text
	whisker Whisker
}

func newWhiskerCell(text *Text) *whiskerCell {
	c := &whiskerCell{text: text}
	ink := theme.Color(theme.ColorNamePrimary)
	bar := canvas.NewRectangle(theme.Color(theme.ColorNameSelection))
	c.content = container.New(whiskerLayout{c}, bar, canvas.NewRectangle(ink), canvas.NewRectangle(ink), canvas.NewRectangle(ink), text)
	c.ExtendBaseWidget(c)
	return c
}

func (c *whiskerCell) show(whisker Whisker, tip string) {
	c.tip.text = tip
	if whisker != c.whisker {
		c.whisker = whisker
		c.content.Refresh()
	}
}

// whiskerLayout places the bar, the interval's line and its two ends, and the text.
type whiskerLayout struct{ cell *whiskerCell }

func (l whiskerLayout) MinSize([]fyne.CanvasObject) fyne.Size { return l.cell.text.MinSize() }

func (l whiskerLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	w := l.cell.whisker
	put := func(index int, x, y, width, height float32) {
		objects[index].Move(fyne.NewPos(x, y))
		objects[index].Resize(fyne.NewSize(width, height))
	}
	var line float32 // thick, or absent where there is no interval
	if w.Low != w.High {
		line = 1
	}
	left, right := w.Low*size.Width, w.High*size.Width
	put(0, min(w.Zero, w.Mean)*size.Width, 1, max(w.Zero-w.Mean, w.Mean-w.Zero)*size.Width, size.Height-1)
	put(1, left, size.Height-1, right-left, line)
	put(2, left, size.Height-3, line, 5*line)
	put(3, right-line, size.Height-3, line, 5*line)
	objects[4].Resize(size)
}
