package mapview

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
)

// Pointer is where the pointer is on the map.
type Pointer struct {
	At     orb.Point
	Pixel  draw.Point
	Window fyne.Position // for a menu that opens here
	Extend bool          // Shift or Ctrl is held
	Double bool          // the second click of two
	Picker canvas.Picker
}

// Tool says what the pointer does on the map. Any function may be nil.
type Tool struct {
	Hint  string // shown over the map while the tool is in use
	Hover func(Pointer) desktop.Cursor
	Tap   func(Pointer)
	// Drag begins a drag at a point. Where it returns nil, the drag pans the map.
	Drag func(Pointer) *Drag
	// Key may take a key that the map has not used.
	Key func(fyne.KeyName) (taken bool)
	// Done is called when another tool takes over.
	Done func()
}

// Drag is one drag in progress.
type Drag struct {
	Move func(Pointer)
	End  func(cancelled bool)
}

// input is the state of the pointer.
type input struct {
	tool     *Tool
	cursor   desktop.Cursor
	pressed  Pointer
	pressAt  time.Time
	drag     *Drag
	hovering model.Opt[draw.Point]
	reported model.Opt[orb.Point]
	onLegend bool // which then unfolds
}

// Tool returns the tool in use.
func (w *Widget) Tool() *Tool { return w.tool }

// SetTool changes what the pointer does.
func (w *Widget) SetTool(tool *Tool) {
	w.CancelDrag()
	old := w.tool
	w.tool = tool
	if old != nil && old != tool && old.Done != nil {
		old.Done()
	}
}

// Dragging reports whether the pointer holds the map or something on it.
func (w *Widget) Dragging() bool { return w.drag != nil }

// CancelDrag gives up the drag in progress, and reports whether there was one.
func (w *Widget) CancelDrag() bool {
	drag := w.drag
	if drag == nil || drag.End == nil {
		return false
	}
	w.drag = &Drag{} // the rest of the gesture does nothing
	drag.End(true)
	return true
}

func (w *Widget) pointer(e fyne.PointEvent) Pointer {
	pixel := draw.Point{X: float64(e.Position.X), Y: float64(e.Position.Y)}.Mul(float64(w.camera.Size.X) / float64(w.Size().Width))
	return Pointer{At: w.camera.Point(pixel), Pixel: pixel, Window: e.AbsolutePosition, Picker: w.picker}
}

// Cursor implements desktop.Cursorable.
func (w *Widget) Cursor() desktop.Cursor {
	if w.cursor == nil {
		return desktop.DefaultCursor
	}
	return w.cursor
}

// MouseIn implements desktop.Hoverable.
func (w *Widget) MouseIn(e *desktop.MouseEvent) { w.MouseMoved(e) }

// MouseMoved implements desktop.Hoverable.
func (w *Widget) MouseMoved(e *desktop.MouseEvent) {
	p := w.pointer(e.PointEvent)
	w.hovering = model.Some(p.Pixel)
	w.reportPointer()
	w.setOnLegend(w.picker.OnLegend(p.Pixel))
	w.cursor = desktop.CrosshairCursor
	if w.tool.Hover != nil {
		w.cursor = w.tool.Hover(p)
	}
}

// MouseOut implements desktop.Hoverable.
func (w *Widget) MouseOut() {
	w.hovering.Set = false
	w.reportPointer()
	w.setOnLegend(false)
}

func (w *Widget) setOnLegend(on bool) {
	if on != w.onLegend {
		w.onLegend = on
		w.Redraw()
	}
}

// reportPointer tells of the place under the pointer if it is another, which a moving map makes it too.
func (w *Widget) reportPointer() {
	var at model.Opt[orb.Point]
	if w.hovering.Set {
		at = model.Some(w.camera.Point(w.hovering.Value))
	}
	if at != w.reported {
		w.reported = at
		w.OnPointer(at)
	}
}

// MouseDown implements desktop.Mouseable.
func (w *Widget) MouseDown(e *desktop.MouseEvent) {
	// Taking the focus first lets a field commit its text to the selection that it was typed for.
	fyne.CurrentApp().Driver().CanvasForObject(w).Focus(w)
	p := w.pointer(e.PointEvent)
	p.Extend = e.Modifier&(fyne.KeyModifierShift|fyne.KeyModifierShortcutDefault) != 0
	p.Double = !w.pressed.Double && time.Since(w.pressAt) < fyne.CurrentApp().Driver().DoubleTapDelay() &&
		p.Pixel.Sub(w.pressed.Pixel).Len() < 4*w.camera.Scale
	w.pressed, w.pressAt = p, time.Now()
}

// MouseUp implements desktop.Mouseable.
func (w *Widget) MouseUp(*desktop.MouseEvent) {}

// Tapped implements fyne.Tappable. Fyne's own double tap would delay every single one.
func (w *Widget) Tapped(*fyne.PointEvent) {
	if w.tool.Tap != nil {
		w.tool.Tap(w.pressed)
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (w *Widget) TappedSecondary(e *fyne.PointEvent) { w.OnMenu(w.pointer(*e)) }

// Dragged implements fyne.Draggable.
func (w *Widget) Dragged(e *fyne.DragEvent) {
	if w.drag == nil && w.tool.Drag != nil {
		w.drag = w.tool.Drag(w.pressed)
	}
	if w.drag == nil {
		last := w.pressed.Pixel
		w.drag = &Drag{Move: func(p Pointer) {
			w.SetCamera(w.camera.Panned(p.Pixel.Sub(last)))
			last = p.Pixel
		}}
	}
	p := w.pointer(e.PointEvent)
	w.hovering = model.Some(p.Pixel)
	if w.drag.Move != nil {
		w.drag.Move(p)
	}
}

// DragEnd implements fyne.Draggable.
func (w *Widget) DragEnd() {
	drag := w.drag
	w.drag = nil
	if drag != nil && drag.End != nil {
		drag.End(false)
	}
}

// Scrolled implements fyne.Scrollable.
func (w *Widget) Scrolled(e *fyne.ScrollEvent) {
	w.ZoomAt(kit.Notches(e)/2, w.pointer(e.PointEvent).Pixel)
}

// FocusGained implements fyne.Focusable.
func (w *Widget) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (w *Widget) FocusLost() {}

// TypedRune implements fyne.Focusable.
func (w *Widget) TypedRune(r rune) {
	if steps, found := map[rune]float64{'+': 1, '=': 1, '-': -1}[r]; found {
		w.ZoomBy(steps)
	}
}

// TypedKey implements fyne.Focusable.
func (w *Widget) TypedKey(e *fyne.KeyEvent) {
	arrows := map[fyne.KeyName]draw.Point{fyne.KeyLeft: {X: 1}, fyne.KeyRight: {X: -1}, fyne.KeyUp: {Y: 1}, fyne.KeyDown: {Y: -1}}
	if direction, found := arrows[e.Name]; found {
		w.SetCamera(w.camera.Panned(direction.Mul(60 * w.camera.Scale)))
	} else if w.tool.Key == nil || !w.tool.Key(e.Name) {
		fyne.CurrentApp().Driver().CanvasForObject(w).OnTypedKey()(e)
	}
}
