package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// keyedList is a list in which Enter selects as Space does, and which leaves the window its own keys.
type keyedList struct {
	widget.List
	onKey func(fyne.KeyName) // may be nil
}

func newKeyedList(length func() int, create func() fyne.CanvasObject, fill func(int, fyne.CanvasObject)) *keyedList {
	l := &keyedList{}
	l.Length, l.CreateItem, l.UpdateItem, l.HideSeparators = length, create, fill, true
	l.ExtendBaseWidget(l)
	return l
}

func (l *keyedList) TypedKey(e *fyne.KeyEvent) {
	switch {
	case passKey(l, e):
	case e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter:
		l.List.TypedKey(&fyne.KeyEvent{Name: fyne.KeySpace})
	default:
		l.List.TypedKey(e)
		if l.onKey != nil {
			l.onKey(e.Name)
		}
	}
}
