package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// Fyne lets Tab go to a control that is scrolled out of sight, and leaves it there. These bring it in.

// FocusGained implements fyne.Focusable.
func (e *Entry) FocusGained() { e.Entry.FocusGained(); reveal(e) }

// FocusGained implements fyne.Focusable.
func (s *Select) FocusGained() { s.Select.FocusGained(); reveal(s) }

// FocusGained implements fyne.Focusable.
func (p *NodePicker) FocusGained() { p.Select.FocusGained(); reveal(p) }

// FocusGained implements fyne.Focusable.
func (b *Button) FocusGained() { b.Button.FocusGained(); reveal(b) }

// FocusGained implements fyne.Focusable.
func (c *CheckBox) FocusGained() { c.Check.FocusGained(); reveal(c) }

// FocusGained implements fyne.Focusable.
func (s *Slider) FocusGained() { s.Slider.FocusGained(); reveal(s) }

func (l *keyedList) FocusGained() { l.List.FocusGained(); reveal(l) }

// InWindow reports whether a control is still laid out in its window. The driver gives no position to
// one that has been hidden or taken away, though it may keep the focus.
func InWindow(control fyne.CanvasObject) bool {
	return !fyne.CurrentApp().Driver().AbsolutePositionForObject(control).IsZero()
}

func reveal(control fyne.CanvasObject) {
	if DialogOpen() {
		scrollTo(control, openDialogs[len(openDialogs)-1].content)
	} else if c := fyne.CurrentApp().Driver().CanvasForObject(control); c != nil {
		scrollTo(control, c.Content())
	}
}

// scrollTo reports whether a control is within an object, and moves any column between them to show it.
func scrollTo(control, within fyne.CanvasObject) (found bool) {
	switch o := within.(type) {
	case *Field:
		return control == o.Entry
	case interface{ rowList() *keyedList }:
		return control == o.rowList()
	case *container.ThemeOverride:
		return scrollTo(control, o.Content)
	case *fyne.Container:
		return slices.ContainsFunc(o.Objects, func(child fyne.CanvasObject) bool { return child.Visible() && scrollTo(control, child) })
	case *container.Scroll:
		found = scrollTo(control, o.Content)
		if found && o.Size().Height > 0 {
			position := fyne.CurrentApp().Driver().AbsolutePositionForObject
			top := position(control).Y - position(o).Y
			if below := top + control.Size().Height - o.Size().Height; below > 0 {
				scrollBy(o, below+lineHeight())
			} else {
				scrollBy(o, min(top, 0))
			}
		}
		return found
	}
	return control == within
}

func scrollBy(column *container.Scroll, down float32) {
	if down != 0 {
		column.Scrolled(&fyne.ScrollEvent{Scrolled: fyne.Delta{DY: -down}})
	}
}

// scrollDialog lets the keys turn a dialog that is one long page, and reports whether they did.
func scrollDialog(key fyne.KeyName) bool {
	if !DialogOpen() {
		return false
	}
	page, long := openDialogs[len(openDialogs)-1].content.(*container.Scroll)
	return long && turnPage(page, key)
}

// turnPage scrolls a column by an arrow or page key, and reports whether it was one.
func turnPage(page *container.Scroll, key fyne.KeyName) bool {
	share, turns := map[fyne.KeyName]float32{fyne.KeyUp: -0.1, fyne.KeyDown: 0.1, fyne.KeyPageUp: -0.9, fyne.KeyPageDown: 0.9}[key]
	scrollBy(page, share*page.Size().Height)
	return turns
}
