// Package uitest opens the window in tests, with no display, and uses it as a person would.
package uitest

import (
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/document"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/storage/fetch/fetchtest"
)

// Window is an open window. Each of its actions returns once the window has settled.
type Window struct {
	*shell.Session
	tb     testing.TB
	driver *driver
}

// Open shows a scene with some features at a laptop's size, in a data folder of the test's own.
func Open(tb testing.TB, scene *model.Scene, features ...shell.Feature) *Window {
	tb.Helper()
	tb.Setenv("MESHPLAN_DATA", tb.TempDir())
	fetchtest.StayOffline(tb)
	ws, err := workspace.Open()
	if err != nil {
		tb.Fatal(err)
	}
	inner := test.NewApp()
	w := &Window{tb: tb, driver: &driver{Driver: inner.Driver(), animations: map[*fyne.Animation]bool{}}}
	fyne.SetCurrentApp(application{inner, w.driver})
	window := inner.NewWindow("")
	w.Session = shell.Open(window, ws, startPainter, features)
	tb.Cleanup(func() {
		for kit.DialogOpen() {
			kit.CloseTopDialog()
		}
		if err := w.Close(); err != nil {
			tb.Error(err)
		}
	})
	window.Resize(fyne.NewSize(1366, 700))
	w.Doc.Replace(document.Untitled(scene))
	w.Settle()
	return w
}

// Settle waits until no background work and no event is left.
func (w *Window) Settle() {
	w.tb.Helper()
	w.wait(func() bool { return w.Jobs.Idle() && !w.Shell().Map.Drawing() }, false)
}

// Until runs the window, animations too, until something holds.
func (w *Window) Until(holds func() bool) {
	w.tb.Helper()
	w.wait(holds, true)
}

func (w *Window) wait(holds func() bool, animate bool) {
	w.tb.Helper()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if busy := w.driver.drain(); holds() && (animate || !busy) {
			return
		}
		if animate {
			w.driver.tick()
		}
	}
	w.tb.Fatalf("the window did not get there; it shows %q", w.Texts())
}

// Picture paints the window.
func (w *Window) Picture() image.Image {
	w.Window.Canvas().Capture() // tells the map its size
	w.Settle()
	return w.Window.Canvas().Capture()
}

// Command runs the menu item with this label.
func (w *Window) Command(label string) {
	w.tb.Helper()
	item := w.MenuItem(label)
	if item == nil {
		w.tb.Fatalf("no enabled command %q", label)
		return
	}
	item.Action()
	w.Settle()
}

// walk visits what shows in the top dialog or, with none, in the window, each with its ancestors.
func (w *Window) walk(visit func(path []fyne.CanvasObject)) {
	var descend func(path []fyne.CanvasObject)
	descend = func(path []fyne.CanvasObject) {
		var children []fyne.CanvasObject
		switch object := path[len(path)-1].(type) {
		case *fyne.Container:
			children = object.Objects
		case fyne.Widget:
			children = test.WidgetRenderer(object).Objects()
		}
		visit(path)
		for _, child := range children {
			if child != nil && child.Visible() {
				descend(append(slices.Clip(path), child))
			}
		}
	}
	root := w.Window.Canvas().Overlays().Top()
	if root == nil {
		root = w.Window.Content()
	}
	descend([]fyne.CanvasObject{root})
}

// textOf is an object's whole text, however it is wrapped or cut short.
func textOf(object fyne.CanvasObject) string {
	switch o := object.(type) {
	case *kit.Text:
		return o.Text()
	case *kit.Note:
		return o.Text()
	case *widget.RichText:
		return o.String()
	case *fynecanvas.Text:
		return o.Text
	}
	return ""
}

// Texts lists the texts that show.
func (w *Window) Texts() (texts []string) {
	w.walk(func(path []fyne.CanvasObject) {
		if text := textOf(path[len(path)-1]); text != "" && (len(path) < 2 || textOf(path[len(path)-2]) == "") {
			texts = append(texts, text)
		}
	})
	return texts
}

// Expect fails the test unless some text that shows holds this one.
func (w *Window) Expect(part string) {
	w.tb.Helper()
	if texts := w.Texts(); !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, part) }) {
		w.tb.Errorf("%q is not among %q", part, texts)
	}
}

// Tap clicks the last thing that shows with exactly this text and can be clicked.
func (w *Window) Tap(label string) {
	w.tb.Helper()
	var target fyne.Tappable
	w.walk(func(path []fyne.CanvasObject) {
		for i := 1; i < len(path) && textOf(path[len(path)-1]) == label; i++ {
			if tappable, ok := path[i].(fyne.Tappable); ok {
				target = tappable
			}
		}
	})
	if target == nil {
		w.tb.Fatalf("nothing to tap is called %q among %q", label, w.Texts())
	}
	target.Tapped(&fyne.PointEvent{})
	w.Settle()
}

// After returns the first widget of a type that follows a label, or with an empty label the first of all.
func After[T fyne.CanvasObject](w *Window, label string) (found T) {
	w.tb.Helper()
	passed, done := label == "", false
	w.walk(func(path []fyne.CanvasObject) {
		if object, ok := path[len(path)-1].(T); ok && passed && !done {
			found, done = object, true
		}
		passed = passed || textOf(path[len(path)-1]) == label
	})
	if !done {
		w.tb.Fatalf("no %T follows %q among %q", found, label, w.Texts())
	}
	return found
}

// Rows returns the list of the first table that follows a label.
func (w *Window) Rows(label string) fyne.Focusable {
	w.tb.Helper()
	return After[interface {
		fyne.CanvasObject
		fyne.Focusable
		UnselectAll()
	}](w, label)
}

// Fill types into the field that follows a label, and presses Enter.
func (w *Window) Fill(label, text string) {
	w.tb.Helper()
	entry := After[*kit.Entry](w, label)
	entry.SetText(text)
	entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	w.Settle()
}

// Choose picks an option of the drop-down that follows a label.
func (w *Window) Choose(label, option string) {
	w.tb.Helper()
	menu := After[*kit.Select](w, label)
	index := slices.IndexFunc(menu.Options, func(listed string) bool { return listed == option || strings.HasPrefix(listed, option+" — ") })
	if index < 0 {
		w.tb.Fatalf("%q is not among %q", option, menu.Options)
	}
	menu.SetSelectedIndex(index)
	w.Settle()
}

// press puts the pointer down on a place of the map, as the last frame showed it.
func (w *Window) press(at orb.Point, modifiers fyne.KeyModifier) {
	w.Picture()
	w.Shell().Map.MouseDown(&desktop.MouseEvent{PointEvent: w.pointAt(at), Modifier: modifiers})
}

func (w *Window) pointAt(at orb.Point) fyne.PointEvent {
	pixel := w.Shell().Map.Camera().Pixel(at)
	return fyne.PointEvent{Position: fyne.NewPos(float32(pixel.X), float32(pixel.Y))}
}

// Click clicks a place on the map, with keys held.
func (w *Window) Click(at orb.Point, modifiers fyne.KeyModifier) {
	w.press(at, modifiers)
	w.Shell().Map.Tapped(nil)
	w.Settle()
}

// Drag drags on the map through some places, with keys held.
func (w *Window) Drag(modifiers fyne.KeyModifier, from orb.Point, through ...orb.Point) {
	w.press(from, modifiers)
	for _, at := range through {
		w.Shell().Map.Dragged(&fyne.DragEvent{PointEvent: w.pointAt(at)})
		w.Settle()
	}
	w.Shell().Map.DragEnd()
	w.Settle()
}
