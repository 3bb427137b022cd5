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
	tipDelay = 450 * time.Millisecond
	tipWidth = 340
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

func (t *tip) enter(owner fyne.CanvasObject) {
	if t.text == "" {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(tipDelay, func() {
		fyne.Do(func() {
			if t.pending == timer && len(tipLayers) > 0 {
				t.show(owner, tipLayers[len(tipLayers)-1])
			}
		})
	})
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

func (t *tip) show(owner fyne.CanvasObject, layer *fyne.Container) {
	driver, card := fyne.CurrentApp().Driver(), Bubble(t.text, tipWidth)
	size, room := card.MinSize(), layer.Size()
	at := driver.AbsolutePositionForObject(owner).Subtract(driver.AbsolutePositionForObject(layer))
	if at.Y += owner.Size().Height + 2; at.Y+size.Height > room.Height {
		at.Y -= owner.Size().Height + size.Height + 4
	}
	card.Resize(size)
	card.Move(fyne.NewPos(max(0, min(at.X, room.Width-size.Width-2)), max(0, at.Y)))
	t.layer, layer.Objects = layer, []fyne.CanvasObject{card}
	layer.Refresh()
}

// Bubble is text on a card of the opposite theme, broken into lines no wider than a width.
func Bubble(text string, width float32) *fyne.Container {
	lines, ruler := container.New(layout.NewCustomPaddedVBoxLayout(0)), NewText("")
	add := func(text string) {
		line := Caption(text)
		line.Colour = theme.ColorNameBackground
		lines.Add(line)
	}
	for paragraph := range strings.Lines(text) {
		line := ""
		for word := range strings.SplitSeq(strings.TrimSpace(paragraph), " ") {
			if line != "" && ruler.measure(line+" "+word).Width > width {
				add(line)
				line = ""
			}
			line = strings.TrimLeft(line+" "+word, " ")
		}
		add(line)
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
	if t.tip.leave(); t.tapped != nil {
		t.tapped()
	}
}
