package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// Button is a button with a tooltip.
type Button struct {
	widget.Button
	tip   tip
	label string // while it is compact
}

// NewButton returns a button with a label, an icon or both.
func NewButton(label string, icon fyne.Resource, tooltip string, tapped func()) *Button {
	b := &Button{tip: tip{text: tooltip}}
	b.Text, b.Icon = label, icon
	b.OnTapped = func() {
		b.tip.leave()
		tapped()
	}
	b.ExtendBaseWidget(b)
	return b
}

// IconButton returns a flat button that has only an icon and its tooltip.
func IconButton(icon fyne.Resource, tooltip string, tapped func()) *Button {
	b := NewButton("", icon, tooltip, tapped)
	b.Importance = widget.LowImportance
	return b
}

// MainButton returns the highlighted button of a panel or dialog.
func MainButton(label string, icon fyne.Resource, tapped func()) *Button {
	b := NewButton(label, icon, "", tapped)
	b.Importance = widget.HighImportance
	return b
}

// SetActive highlights a flat button that stands for a mode, or returns it to flat.
func (b *Button) SetActive(active bool) {
	importance := widget.LowImportance
	if active {
		importance = widget.HighImportance
	}
	if importance != b.Importance {
		b.Importance = importance
		b.Refresh()
	}
}

// SetCompact leaves a button only its icon and tooltip, if it has both, or gives its label back.
func (b *Button) SetCompact(compact bool) {
	if b.Icon != nil && b.tip.text != "" && compact != (b.label != "") {
		b.Text, b.label = b.label, b.Text
		b.Refresh()
	}
}

// MinSize leaves a label more room than the compact theme would.
func (b *Button) MinSize() fyne.Size {
	if b.Text == "" {
		return b.Button.MinSize()
	}
	return b.Button.MinSize().AddWidthHeight(10, 0)
}

// MouseIn implements desktop.Hoverable.
func (b *Button) MouseIn(e *desktop.MouseEvent) {
	b.Button.MouseIn(e)
	b.tip.enter(b)
}

// MouseOut implements desktop.Hoverable.
func (b *Button) MouseOut() {
	b.Button.MouseOut()
	b.tip.leave()
}

// TypedKey lets Enter press a focused button, as Space does.
func (b *Button) TypedKey(e *fyne.KeyEvent) {
	presses := e.Name == fyne.KeySpace || e.Name == fyne.KeyReturn || e.Name == fyne.KeyEnter
	if !passKey(b, e) && !scrollDialog(e.Name) && presses && !b.Disabled() && InWindow(b) {
		b.OnTapped() // Fyne's own press drops the focus, so that Tab starts again from the top
	}
}
