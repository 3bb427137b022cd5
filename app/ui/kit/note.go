package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Note is text that wraps. Fyne's own wrapping breaks a line at a no-break space too, and so parts a number from its unit.
type Note struct {
	widget.BaseWidget
	TextStyle fyne.TextStyle
	Alignment fyne.TextAlign

	text       string
	colour     fyne.ThemeColorName
	sizeName   fyne.ThemeSizeName
	hidesEmpty bool
}

// Paragraph returns text of the usual size and colour.
func Paragraph(text string) *Note {
	n := &Note{text: text, colour: theme.ColorNameForeground, sizeName: theme.SizeNameText}
	n.ExtendBaseWidget(n)
	return n
}

// NewNote returns small text in a colour such as Muted or theme.ColorNameWarning. It takes no room while it is empty.
func NewNote(text string, colour fyne.ThemeColorName) *Note {
	n := Paragraph(text)
	n.colour, n.sizeName = colour, theme.SizeNameCaptionText
	n.hidesEmpty, n.Hidden = true, text == ""
	return n
}

// Text returns the whole text.
func (n *Note) Text() string { return n.text }

// SetText changes the text, at no cost if it is the same.
func (n *Note) SetText(text string) { n.Set(text, n.colour) }

// Set changes the text and its colour, at no cost if they are the same.
func (n *Note) Set(text string, colour fyne.ThemeColorName) {
	if text == n.text && colour == n.colour {
		return
	}
	n.text, n.colour = text, colour
	if n.hidesEmpty {
		ShowIf(n, text != "")
	}
	n.Refresh()
}

// CreateRenderer implements fyne.Widget.
func (n *Note) CreateRenderer() fyne.WidgetRenderer {
	r := &noteRenderer{note: n}
	r.Layout(n.Size())
	return r
}

type noteRenderer struct {
	note  *Note
	lines []fyne.CanvasObject
	least fyne.Size
}

func (r *noteRenderer) Layout(size fyne.Size) {
	n, padding := r.note, theme.InnerPadding()
	measure := func(text string) fyne.Size { return fyne.MeasureText(text, theme.Size(n.sizeName), n.TextStyle) }
	letter, width := measure("M"), size.Width-2*padding
	texts := breakLines(spaced(n.text), width, func(text string) float32 { return measure(text).Width })
	if len(texts) != len(r.lines) {
		canvas.Refresh(n) // so that Fyne asks for the new height
	}
	for len(r.lines) < len(texts) {
		r.lines = append(r.lines, new(canvas.Text))
	}
	r.lines = r.lines[:len(texts)]
	for i, text := range texts {
		line := r.lines[i].(*canvas.Text)
		line.Text, line.TextStyle, line.Alignment = text, n.TextStyle, n.Alignment
		line.Color, line.TextSize = theme.Color(n.colour), theme.Size(n.sizeName)
		line.Move(fyne.NewPos(padding, padding+float32(i)*letter.Height))
		line.Resize(fyne.NewSize(max(width, 0), letter.Height))
	}
	r.least = fyne.NewSize(letter.Width+2*padding, float32(len(texts))*letter.Height+2*padding)
}

func (r *noteRenderer) Refresh() {
	r.Layout(r.note.Size())
	canvas.Refresh(r.note)
}

func (r *noteRenderer) MinSize() fyne.Size           { return r.least }
func (r *noteRenderer) Objects() []fyne.CanvasObject { return r.lines }
func (r *noteRenderer) Destroy()                     {}
