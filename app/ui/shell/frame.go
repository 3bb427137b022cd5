package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
)

const (
	leastDock   = 130
	leastMap    = 120
	dividerGrip = 5
)

// stackedLayout gives the first and last of three objects their own height and the middle one the
// rest, with no gaps. It asks for no width, so that no text can push the window wider than the screen.
type stackedLayout struct{}

func (stackedLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(800, 480) }

func (stackedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	top, bottom := objects[0].MinSize().Height, objects[2].MinSize().Height
	place(objects[0], 0, 0, size.Width, top)
	place(objects[1], 0, top, size.Width, size.Height-top-bottom)
	place(objects[2], 0, size.Height-bottom, size.Width, bottom)
}

// place puts an object on whole units, which keeps text and the map sharp.
func place(object fyne.CanvasObject, x, y, width, height float32) {
	whole := func(v float32) float32 { return float32(int(v + 0.5)) }
	object.Move(fyne.NewPos(whole(x), whole(y)))
	object.Resize(fyne.NewSize(whole(x+width)-whole(x), whole(y+height)-whole(y)))
}

// frame lays out the map, the three docks and the dividers between them.
type frame struct {
	shell    *Shell
	dividers [3]*divider
}

func newFrame(s *Shell) *fyne.Container {
	s.Left, s.Right, s.Bottom = newDock(s, "nodes", 218, false), newDock(s, "inspector", 318, true), newDock(s, "bottom", 226, true)
	s.Bottom.hint.SetText(i18n.T("Click a link to see its profile, or press Send to follow a message."))
	f := &frame{s, [3]*divider{
		newDivider(s.Left, fyne.Delta{DX: 1}), newDivider(s.Right, fyne.Delta{DX: -1}), newDivider(s.Bottom, fyne.Delta{DY: -1}),
	}}
	content := container.New(f, s.Map.content, s.Left.content, s.Right.content, s.Bottom.content, f.dividers[0], f.dividers[1], f.dividers[2])
	for _, d := range f.dividers {
		d.dock.resized = func() { f.Layout(nil, content.Size()) }
	}
	return content
}

func (*frame) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

func (f *frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	// room is what a dock takes, with the line that parts it from the map.
	room := func(d *divider, most float32) float32 {
		kit.ShowIf(d, !d.dock.hidden && !d.dock.Folded())
		kit.ShowIf(d.dock.hint, d.dock.Folded())
		kit.ShowIf(d.dock.pages, !d.dock.Folded())
		if kit.ShowIf(d.dock.content, !d.dock.hidden); d.dock.hidden {
			return 0
		} else if d.dock.Folded() {
			return headerHeight + 1
		}
		return float32(int(max(min(max(d.dock.size, d.dock.lent), most), leastDock))) + 1
	}
	left := room(f.dividers[0], size.Width/3)
	right, bottom := room(f.dividers[1], size.Width-left-leastMap), room(f.dividers[2], size.Height-leastMap)
	s, upper := f.shell, size.Height-bottom
	place(s.Map.content, left, 0, size.Width-left-right, upper)
	place(s.Left.content, 0, 0, max(left-1, leastDock), upper)
	place(s.Right.content, size.Width-right+1, 0, max(right-1, leastDock), upper)
	place(s.Bottom.content, 0, upper+1, size.Width, max(bottom-1, headerHeight))
	place(f.dividers[0], left-3, 0, dividerGrip, upper)
	place(f.dividers[1], size.Width-right-2, 0, dividerGrip, upper)
	place(f.dividers[2], 0, upper-2, size.Width, dividerGrip)
}

// divider is the line that resizes a dock.
type divider struct {
	widget.BaseWidget
	dock  *Dock
	grows fyne.Delta // the direction of a drag that makes the dock larger
}

func newDivider(dock *Dock, grows fyne.Delta) *divider {
	d := &divider{dock: dock, grows: grows}
	d.ExtendBaseWidget(d)
	return d
}

func (d *divider) CreateRenderer() fyne.WidgetRenderer {
	if d.grows.DX == 0 {
		return widget.NewSimpleRenderer(kit.Inset(0, 2, widget.NewSeparator()))
	}
	return widget.NewSimpleRenderer(kit.Inset(2, 0, widget.NewSeparator()))
}

func (d *divider) Cursor() desktop.Cursor {
	if d.grows.DX == 0 {
		return desktop.VResizeCursor
	}
	return desktop.HResizeCursor
}

func (d *divider) Dragged(e *fyne.DragEvent) {
	d.dock.size, d.dock.lent = max(d.dock.size, d.dock.lent), 0
	d.dock.size += e.Dragged.DX*d.grows.DX + e.Dragged.DY*d.grows.DY
	d.dock.resized()
}

func (d *divider) DragEnd() {
	if d.dock.size = d.dock.content.Size().Width; d.grows.DX == 0 {
		d.dock.size = d.dock.content.Size().Height
	}
	d.dock.remember()
}
