package shell

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
)

const (
	nodeListWidth = 204
	leastDock     = 130
	leastMap      = 120
	dividerGrip   = 5
)

// stackedLayout gives the first and last of three objects their own height and the middle one the
// rest, with no gaps. It asks for no width, so that no text can push the window wider than the screen.
type stackedLayout struct{}

func (stackedLayout) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.NewSize(800, 480) }

func (stackedLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	top, bottom := objects[0].MinSize().Height, objects[2].MinSize().Height
	if !objects[0].Visible() {
		top = 0
	}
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
	s.Left, s.Drawer = newDock(s, "nodes", nodeListWidth), newDrawer(s)
	s.Side = newSide(s)
	f := &frame{shell: s, dividers: [3]*divider{
		newDivider(s.Left, fyne.Delta{DX: 1}), newDivider(s.Side.Dock, fyne.Delta{DX: -1}), newDivider(s.Drawer.Dock, fyne.Delta{DY: -1}),
	}}
	content := container.New(f, s.Map.content, s.Left.content, s.Side.content, s.Drawer.content, f.dividers[0], f.dividers[1], f.dividers[2])
	for _, d := range f.dividers {
		d.dock.resized = func() { f.Layout(nil, content.Size()) }
	}
	s.Side.SetCard(&Page{Content: container.NewStack()})
	return content
}

func (*frame) MinSize([]fyne.CanvasObject) fyne.Size { return fyne.Size{} }

// Layout gives the list and the side panel the full height, and the drawer a part of the map's.
func (f *frame) Layout(_ []fyne.CanvasObject, size fyne.Size) {
	left := f.dividers[0].room(size.Width / 3)
	right := f.dividers[1].room(size.Width - left - leastMap)
	bottom := f.dividers[2].room(size.Height - leastMap)
	s, middle, upper := f.shell, size.Width-left-right, size.Height-bottom
	covered, listWidth := s.mapCovered && left > 0, left-1
	if covered {
		listWidth = left + middle
	}
	place(s.Map.content, left, 0, middle, upper)
	place(s.Left.content, 0, 0, max(listWidth, leastDock), size.Height)
	place(s.Side.content, size.Width-right+1, 0, max(right-1, leastDock), size.Height)
	place(s.Drawer.content, left, upper+1, middle, max(bottom-1, leastDock))
	place(f.dividers[0], left-3, 0, dividerGrip, size.Height)
	place(f.dividers[1], size.Width-right-2, 0, dividerGrip, size.Height)
	place(f.dividers[2], left, upper-2, middle, dividerGrip)
	kit.ShowIf(s.Map.content, !covered)
	if covered {
		for _, object := range []fyne.CanvasObject{s.Drawer.content, f.dividers[0], f.dividers[2]} {
			object.Hide()
		}
	}
}

func (s *Shell) needMap() {
	if s.mapCovered {
		s.OnMapNeeded()
	}
}

// CoverMap gives the list of nodes the place of the map and the drawer too, or gives that back.
func (s *Shell) CoverMap(covered bool) {
	s.mapCovered = covered
	s.Left.resized()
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

// room shows or hides the dock, and returns what it takes with the line that parts it from the map.
func (d *divider) room(most float32) float32 {
	open := !d.dock.hidden && d.dock.front != nil
	kit.ShowIf(d, open)
	kit.ShowIf(d.dock.content, open)
	if !open {
		return 0
	}
	return float32(int(max(min(d.dock.size, most), leastDock))) + 1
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
	d.dock.size += e.Dragged.DX*d.grows.DX + e.Dragged.DY*d.grows.DY
	d.dock.resized()
}

func (d *divider) DragEnd() {
	d.dock.size = d.dock.content.Size().Width
	if d.grows.DX == 0 {
		d.dock.size = d.dock.content.Size().Height
	}
	d.dock.remember()
}
