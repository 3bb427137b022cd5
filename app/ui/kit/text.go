package kit

import (
	"cmp"
	"image/color"
	"regexp"
	"sort"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Text is one line with no padding, which ends in an ellipsis where it does not fit. It is much
// cheaper to change than a widget.Label.
type Text struct {
	widget.BaseWidget
	Colour   fyne.ThemeColorName // zero is the foreground
	SizeName fyne.ThemeSizeName  // zero is the usual size
	Bold     bool
	Align    fyne.TextAlign
	Whole    bool // ask for the room to show all of it

	text  string
	shown string // text, spaced; Fyne asks for its size in every frame
}

// NewText returns a line of text that gives way when room is short.
func NewText(text string) *Text {
	t := &Text{text: text, shown: spaced(text)}
	t.ExtendBaseWidget(t)
	return t
}

// Caption returns a short line of secondary text that is always shown whole.
func Caption(text string) *Text {
	t := NewText(text)
	t.Colour, t.Whole = Muted, true
	return t
}

// Heading returns a line of bold text.
func Heading(text string) *Text {
	t := NewText(text)
	t.Bold = true
	return t
}

// Text returns the whole text.
func (t *Text) Text() string { return t.text }

// SetText changes the text, at no cost if it is the same.
func (t *Text) SetText(text string) { t.Set(text, t.Colour) }

// Set changes the text and its colour, at no cost if they are the same.
func (t *Text) Set(text string, colour fyne.ThemeColorName) {
	if text != t.text || colour != t.Colour {
		t.text, t.shown, t.Colour = text, spaced(text), colour
		t.Refresh()
	}
}

func (t *Text) measure(text string) fyne.Size {
	return fyne.MeasureText(text, theme.Size(cmp.Or(t.SizeName, theme.SizeNameText)), fyne.TextStyle{Bold: t.Bold})
}

// Fitted returns as much of the text as fits a width, with an ellipsis in place of the rest.
func (t *Text) Fitted(width float32) string {
	if t.measure(t.shown).Width <= width+0.5 {
		return t.shown
	}
	runes := []rune(t.shown)
	fits := sort.Search(min(len(runes), 400), func(n int) bool { return t.measure(string(runes[:n+1])+"…").Width > width })
	return string(runes[:fits]) + "…"
}

// CreateRenderer implements fyne.Widget.
func (t *Text) CreateRenderer() fyne.WidgetRenderer {
	return &textRenderer{t, canvas.NewText("", color.Black)}
}

type textRenderer struct {
	*Text
	line *canvas.Text
}

func (r *textRenderer) MinSize() fyne.Size {
	if r.Whole {
		return r.measure(r.shown)
	}
	return r.measure("…")
}

func (r *textRenderer) Layout(size fyne.Size) {
	r.line.Text, r.line.Alignment, r.line.TextStyle.Bold = r.Fitted(size.Width), r.Align, r.Bold
	r.line.Color = theme.Color(cmp.Or(r.Colour, theme.ColorNameForeground))
	r.line.TextSize = theme.Size(cmp.Or(r.SizeName, theme.SizeNameText))
	r.line.Resize(size)
}

func (r *textRenderer) Refresh() {
	r.Layout(r.Size())
	r.line.Refresh()
}

func (r *textRenderer) Objects() []fyne.CanvasObject { return []fyne.CanvasObject{r.line} }
func (r *textRenderer) Destroy()                     {}

// spaced mends a space after a symbol, which Fyne would set in that symbol's font, four times too wide.
// In the arrow's font every kind of space is, so the arrow itself must go.
func spaced(text string) string {
	return afterEmoji().ReplaceAllString(strings.ReplaceAll(text, "→ ", "› "), "$1\u2005")
}

var afterEmoji = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\x{2300}-\x{2BFF}\x{1F000}-\x{1FAFF}]\x{FE0F}?) `)
})

// Bulleted gives each of several remarks a line and a bullet of its own, so that they do not read as one.
func Bulleted(remarks []string) string {
	if len(remarks) < 2 {
		return strings.Join(remarks, "")
	}
	return "• " + strings.Join(remarks, "\n• ")
}

// Empty is what a panel shows while it has nothing: an icon, what to do next, and perhaps buttons that do it.
func Empty(icon fyne.Resource, advice string, buttons ...fyne.CanvasObject) fyne.CanvasObject {
	picture := canvas.NewImageFromResource(theme.NewColoredResource(icon, theme.ColorNameDisabled))
	picture.FillMode = canvas.ImageFillContain
	picture.SetMinSize(fyne.NewSquareSize(34))
	text := NewNote(advice, Muted)
	text.Alignment, text.sizeName = fyne.TextAlignCenter, theme.SizeNameText
	return container.NewVBox(layout.NewSpacer(), picture, text, container.NewCenter(container.NewHBox(buttons...)), layout.NewSpacer())
}

// ShowIf shows or hides an object, at no cost if nothing changes.
func ShowIf(object fyne.CanvasObject, visible bool) {
	if visible && !object.Visible() {
		object.Show()
	} else if !visible && object.Visible() {
		object.Hide()
	}
}

// EnableIf enables or disables a widget, at no cost if nothing changes.
func EnableIf(w fyne.Disableable, enabled bool) {
	if enabled && w.Disabled() {
		w.Enable()
	} else if !enabled && !w.Disabled() {
		w.Disable()
	}
}
