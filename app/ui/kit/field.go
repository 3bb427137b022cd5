package kit

import (
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/cause"
)

// Entry is a one-line entry that lets Escape close its dialog.
type Entry struct {
	widget.Entry
	// OnKey may take a key before the entry does.
	OnKey func(fyne.KeyName) (taken bool)
	// OnLeft, unless it is nil, takes what was typed when the focus goes or a command runs.
	OnLeft func()
}

// NewEntry returns an empty entry.
func NewEntry(placeholder string) *Entry {
	e := &Entry{}
	e.PlaceHolder = placeholder
	e.ExtendBaseWidget(e)
	return e
}

// TypedKey implements fyne.Focusable.
func (e *Entry) TypedKey(key *fyne.KeyEvent) {
	if (e.OnKey == nil || !e.OnKey(key.Name)) && !passKey(e, key) {
		e.Entry.TypedKey(key)
	}
}

// AcceptsTab leaves Tab to move the focus, even from an entry of several lines.
func (e *Entry) AcceptsTab() bool { return false }

// FocusLost implements fyne.Focusable.
func (e *Entry) FocusLost() {
	e.Entry.FocusLost()
	if e.OnLeft != nil {
		e.OnLeft()
	}
}

// Field is an entry with a unit beside it and its error under it. What is typed takes effect on
// Enter or on leaving the field; Escape takes it back.
type Field struct {
	widget.BaseWidget
	Entry *Entry

	commit  func(string) error
	shown   string // the text that stands for the current value
	unit    *Text
	problem *Note
}

// NewField returns a field that hands new text to commit, and shows the error if it returns one.
func NewField(unit string, commit func(text string) error) *Field {
	f := &Field{Entry: NewEntry(""), commit: commit, unit: Caption(unit), problem: NewNote("", theme.ColorNameError)}
	f.Entry.OnSubmitted = func(string) { f.Commit() }
	f.Entry.OnLeft = func() { f.Commit() }
	f.Entry.OnKey = func(key fyne.KeyName) bool {
		if key != fyne.KeyEscape || f.Entry.Text == f.shown {
			return false
		}
		f.Reset(f.shown)
		return true
	}
	f.ExtendBaseWidget(f)
	return f
}

// CreateRenderer implements fyne.Widget.
func (f *Field) CreateRenderer() fyne.WidgetRenderer {
	var unit fyne.CanvasObject
	if f.unit.Text() != "" {
		unit = Wide(max(f.unit.MinSize().Width, 28), f.unit)
	}
	line := container.NewBorder(nil, nil, nil, unit, f.Entry)
	return widget.NewSimpleRenderer(container.New(layout.NewCustomPaddedVBoxLayout(0), line, f.problem))
}

// Commit hands over what was typed, and reports whether the field now holds a good value.
func (f *Field) Commit() bool {
	if typed, before := f.Entry.Text, f.shown; typed != before {
		f.shown = typed // commit may show the value in its own form
		if err := f.commit(typed); err != nil {
			f.shown = before
			f.problem.SetText(Problem(err))
			return false
		}
	}
	f.problem.SetText("")
	return true
}

// Update shows a value, unless the user has typed something else that is not taken yet.
func (f *Field) Update(text string) {
	if f.Entry.Text == f.shown {
		f.Reset(text)
	}
}

// Follow is Update, or Reset where the field now stands for something else.
func (f *Field) Follow(text string, fresh bool) {
	if fresh {
		f.Reset(text)
	} else {
		f.Update(text)
	}
}

// SetLines makes it a field of several lines that wrap, in which Enter starts another.
func (f *Field) SetLines(count int) {
	f.Entry.MultiLine, f.Entry.Wrapping = true, fyne.TextWrapWord
	f.Entry.SetMinRowsVisible(count)
}

// Reset shows a value in place of anything typed.
func (f *Field) Reset(text string) {
	f.shown = text
	if f.Entry.Text != text {
		f.Entry.SetText(text)
	}
	f.problem.SetText("")
}

// SetPlaceholder says what applies while the field is empty.
func (f *Field) SetPlaceholder(text string) {
	if f.Entry.PlaceHolder != text {
		f.Entry.SetPlaceHolder(text)
	}
}

// CommitFocused makes what was just typed count, before a command that does not move the focus.
func CommitFocused(c fyne.Canvas) {
	if e, ok := c.Focused().(*Entry); ok && e.OnLeft != nil {
		e.OnLeft()
	}
}

// EditableNumber writes a number for a field: rounded, with the language's decimal sign and no separators of thousands.
func EditableNumber(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	return i18n.Decimal(model.FormatNumber(math.Round(value*scale)/scale + 0))
}

// NumberField edits a number between low and high. changed may be nil.
func NumberField[N int | float64](value *N, low, high N, unit string, changed func()) *Field {
	f := NewField(unit, func(text string) error {
		number, err := model.ParseWithin(text, model.ParseNumber, float64(low), float64(high))
		if err == nil && float64(N(number)) != number {
			err = i18n.Errorf("%q is not a whole number", text)
		}
		return store(value, N(number), err, changed)
	})
	f.Reset(EditableNumber(float64(*value), 6))
	return f
}

// LengthField edits metres in a unit such as i18n.ShortUnit(). changed may be nil.
func LengthField(valueM *float64, lowM, highM float64, unit i18n.Unit, changed func()) *Field {
	f := NewField(unit.Symbol.String(), func(text string) error {
		lengthM, err := model.ParseWithin(WithUnit(text, unit), model.ParseLengthM, lowM, highM)
		if _, unread := model.ParseLengthM(WithUnit(text, unit)); unread == nil && (lengthM < lowM || lengthM > highM) {
			err = i18n.Errorf("%s is outside %s to %s", text, i18n.Distance(lowM), i18n.Distance(highM))
		}
		return store(valueM, lengthM, err, changed)
	})
	f.Reset(EditableNumber(*valueM/unit.SizeM, 2))
	return f
}

// WithUnit adds a unit to a typed length that has none.
func WithUnit(text string, unit i18n.Unit) string {
	if _, err := model.ParseNumber(text); err != nil {
		return text
	}
	return strings.TrimSpace(text) + " " + unit.Symbol.In(i18n.English)
}

func store[T any](target *T, value T, err error, changed func()) error {
	if err == nil {
		*target = value
		if changed != nil {
			changed()
		}
	}
	return err
}

// Sentence gives an error's text a capital letter.
func Sentence(text string) string {
	for i := range text {
		if i > 0 {
			return strings.ToUpper(text[:i]) + text[i:]
		}
	}
	return text
}

// Problem words an error for the window.
func Problem(err error) string { return Sentence(cause.Text(err)) }

// CommitAll commits every field that shows within an object, and reports whether they all hold good values.
func CommitAll(within fyne.CanvasObject) bool {
	switch o := within.(type) {
	case *Field:
		return o.Commit()
	case *fyne.Container:
		return !slices.ContainsFunc(o.Objects, func(child fyne.CanvasObject) bool { return child.Visible() && !CommitAll(child) })
	}
	return true
}
