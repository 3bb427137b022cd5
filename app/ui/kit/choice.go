package kit

import (
	"cmp"
	"image/color"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/model/i18n"
	"meshplan/storage/sheet"
)

// CheckBox is a check box that leaves the window its own keys.
type CheckBox struct{ widget.Check }

// NewCheckBox returns an empty box. changed may be nil.
func NewCheckBox(label string, changed func(on bool)) *CheckBox {
	c := &CheckBox{}
	c.Text, c.OnChanged = label, changed
	c.ExtendBaseWidget(c)
	return c
}

// TypedKey implements fyne.Focusable.
func (c *CheckBox) TypedKey(e *fyne.KeyEvent) { passKey(c, e) }

// Check edits a switch. changed may be nil.
func Check(label string, value *bool, changed func()) *CheckBox {
	check := NewCheckBox(label, func(on bool) { _ = store(value, on, nil, changed) })
	check.Checked = *value
	return check
}

// SetCheck shows a state, or a mixture of both, without reporting it.
func SetCheck(check *CheckBox, on, partial bool) {
	if check.Checked != on || check.Partial != partial {
		check.Checked, check.Partial = on, partial
		check.Refresh()
	}
}

// Select is a drop-down that lets Escape close its dialog.
type Select struct{ widget.Select }

// NewSelect returns an empty drop-down.
func NewSelect() *Select {
	s := &Select{}
	s.PlaceHolder = " "
	s.ExtendBaseWidget(s)
	return s
}

// CreateRenderer adds the edge that an entry has, without which a white drop-down is lost on a pale panel.
func (s *Select) CreateRenderer() fyne.WidgetRenderer { return outlined(s.Select.CreateRenderer()) }

type outline struct {
	fyne.WidgetRenderer
	edge *canvas.Rectangle
}

func outlined(inner fyne.WidgetRenderer) outline {
	edge := canvas.NewRectangle(color.Transparent)
	edge.StrokeColor, edge.StrokeWidth, edge.CornerRadius = theme.Color(theme.ColorNameInputBorder), 1, theme.Size(theme.SizeNameInputRadius)
	return outline{inner, edge}
}

func (o outline) Objects() []fyne.CanvasObject {
	return append(slices.Clip(o.WidgetRenderer.Objects()), o.edge)
}

func (o outline) Layout(size fyne.Size) {
	o.WidgetRenderer.Layout(size)
	o.edge.Resize(size)
}

// TypedKey implements fyne.Focusable.
func (s *Select) TypedKey(e *fyne.KeyEvent) {
	if !passKey(s, e) {
		s.Select.TypedKey(e)
	}
}

// Choice edits a value that is one of a few. changed may be nil.
func Choice[T comparable](value *T, options []T, label func(T) string, changed func()) *Select {
	s := NewSelect()
	for _, option := range options {
		s.Options = append(s.Options, label(option))
	}
	s.Selected = label(*value)
	s.OnChanged = func(string) { _ = store(value, options[s.SelectedIndex()], nil, changed) }
	return s
}

// EncodingRow chooses the encoding of a text file. Empty is UTF-8.
func EncodingRow(encoding *string, changed func()) *fyne.Container {
	encodings := append([]string{""}, sheet.Encodings[1:]...)
	return Row(i18n.T("Encoding"), "", Choice(encoding, encodings, func(e string) string { return cmp.Or(e, "utf-8") }, changed))
}
