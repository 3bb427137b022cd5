package kit

import (
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	tipDelay   = 450 * time.Millisecond
	tipRecheck = 100 * time.Millisecond
	tipWidth   = 340
)

// Fyne has no tooltips, and a pop-up would take the pointer. So tips are drawn on a bare layer,
// which TipLayer stacks over the window's content and over each dialog's.
var tipLayers []*fyne.Container

// TipLayer returns content with room for tooltips over it, and a function to call when it is gone.
func TipLayer(content fyne.CanvasObject) (layered *fyne.Container, release func()) {
	layer := container.NewWithoutLayout()
	tipLayers = append(tipLayers, layer)
	return container.NewStack(content, layer), func() {
		tipLayers = slices.DeleteFunc(tipLayers, func(l *fyne.Container) bool { return l == layer })
	}
}

// tip is the tooltip of one widget.
type tip struct {
	text    string
	pending *time.Timer
	layer   *fyne.Container
}

// tipSubject is what a tip describes, and where. Fyne says that the pointer has left a widget only when the pointer
// moves, and not when the widget is taken away, scrolled, covered or given another row. So a tip looks for itself.
type tipSubject struct {
	text  string
	at    fyne.Position   // zero once the widget is out of the window
	layer *fyne.Container // the top one
}

func (t *tip) subject(owner fyne.CanvasObject) tipSubject {
	if len(tipLayers) == 0 {
		return tipSubject{}
	}
	return tipSubject{text: t.text, at: fyne.CurrentApp().Driver().AbsolutePositionForObject(owner), layer: tipLayers[len(tipLayers)-1]}
}

func (t *tip) enter(owner fyne.CanvasObject) {
	t.leave()
	if t.text != "" {
		t.lookAfter(tipDelay, owner, t.subject(owner))
	}
}

// lookAfter waits, and then shows the tip or keeps it up, if its subject is still the same.
func (t *tip) lookAfter(wait time.Duration, owner fyne.CanvasObject, subject tipSubject) {
	var timer *time.Timer
	look := func() {
		if t.pending != timer {
			return
		}
		if subject.layer == nil || t.subject(owner) != subject {
			t.leave()
			return
		}
		if t.layer == nil {
			t.show(subject, owner.Size().Height)
		}
		t.lookAfter(tipRecheck, owner, subject)
	}
	timer = time.AfterFunc(wait, func() { fyne.Do(look) })
	t.pending = timer
}

func (t *tip) leave() {
	if t.pending != nil {
		t.pending.Stop()
	}
	if t.layer != nil {
		t.layer.RemoveAll()
		canvas.Refresh(t.layer)
	}
	t.pending, t.layer = nil, nil
}

// show puts the tip under its subject or, where there is no room, above it.
func (t *tip) show(subject tipSubject, subjectHeight float32) {
	card, layer := Bubble(subject.text, tipWidth), subject.layer
	size, room := card.MinSize(), layer.Size()
	at := subject.at.Subtract(fyne.CurrentApp().Driver().AbsolutePositionForObject(layer))
	top := at.Y + subjectHeight + 2
	if top+size.Height > room.Height {
		top = at.Y - size.Height - 2
	}
	card.Resize(size)
	card.Move(fyne.NewPos(max(0, min(at.X, room.Width-size.Width-2)), max(0, top)))
	t.layer, layer.Objects = layer, []fyne.CanvasObject{card}
	layer.Refresh()
}

// Bubble is text on a card of the opposite theme, broken into lines no wider than a width.
func Bubble(text string, width float32) *fyne.Container {
	lines, ruler := container.New(layout.NewCustomPaddedVBoxLayout(0)), NewText("")
	for _, part := range breakLines(strings.TrimSpace(text), width, func(text string) float32 { return ruler.measure(text).Width }) {
		line := Caption(part)
		line.Colour = theme.ColorNameBackground
		lines.Add(line)
	}
	card := canvas.NewRectangle(theme.Color(theme.ColorNameForeground))
	card.CornerRadius = 5
	return container.NewStack(card, Inset(9, 5, lines))
}

// tipped gives a tooltip to an object that does not follow the pointer itself.
type tipped struct {
	widget.BaseWidget
	content fyne.CanvasObject
	tip     tip
}

// WithTip gives a tooltip to text or a picture.
func WithTip(content fyne.CanvasObject, text string) fyne.CanvasObject {
	t := &tipped{content: content, tip: tip{text: text}}
	t.ExtendBaseWidget(t)
	return t
}

func (t *tipped) CreateRenderer() fyne.WidgetRenderer { return widget.NewSimpleRenderer(t.content) }
func (t *tipped) MouseIn(*desktop.MouseEvent)         { t.tip.enter(t) }
func (t *tipped) MouseMoved(*desktop.MouseEvent)      {}
func (t *tipped) MouseOut()                           { t.tip.leave() }

// tappable is a tipped object that can be clicked.
type tappable struct {
	tipped
	tapped func()
}

// Tappable makes text or a picture answer a click, with a tooltip. tapped may be nil.
func Tappable(content fyne.CanvasObject, tooltip string, tapped func()) fyne.CanvasObject {
	t := &tappable{tapped: tapped}
	t.content, t.tip.text = content, tooltip
	t.ExtendBaseWidget(t)
	return t
}

func (t *tappable) Tapped(*fyne.PointEvent) {
	t.tip.leave()
	if t.tapped != nil {
		t.tapped()
	}
}
