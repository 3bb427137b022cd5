package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/model/i18n"
)

// Dialog is a modal card with a title, content and a row of buttons. Escape closes it.
// Fyne's own dialogs speak the system's language rather than the user's choice.
type Dialog struct {
	OnClosed func()

	canvas  fyne.Canvas
	content fyne.CanvasObject
	popUp   *widget.PopUp
	release func()
}

// openDialogs is the dialogs that show, the top one last.
var openDialogs []*Dialog

// ShowDialog opens a dialog. A height of zero fits the content. The last button takes the focus.
func ShowDialog(w fyne.Window, title string, size fyne.Size, content fyne.CanvasObject, buttons ...*Button) *Dialog {
	heading, row := Heading(title), container.NewHBox(layout.NewSpacer())
	heading.SizeName = theme.SizeNameSubHeadingText
	for _, b := range buttons {
		row.Add(Wide(max(b.MinSize().Width+8, 84), b))
	}
	d := &Dialog{canvas: w.Canvas(), content: content}
	var card fyne.CanvasObject
	card, d.release = TipLayer(Inset(14, 10, container.NewBorder(Inset(4, 4, heading), Inset(0, 4, row), nil, nil, content)))
	d.popUp = widget.NewModalPopUp(card, d.canvas)
	openDialogs = append(openDialogs, d)
	d.popUp.Show()
	// Wrapped text knows its height only once it has its width, hence twice.
	size = size.Min(d.canvas.Size().SubtractWidthHeight(24, 24))
	d.popUp.Resize(size.Max(fyne.NewSize(0, card.MinSize().Height)))
	d.popUp.Resize(size.Max(fyne.NewSize(0, card.MinSize().Height)))
	if len(buttons) > 0 {
		d.canvas.Focus(buttons[len(buttons)-1])
	}
	return d
}

// Close takes the dialog away.
func (d *Dialog) Close() {
	if !slices.Contains(openDialogs, d) {
		return
	}
	openDialogs = slices.DeleteFunc(openDialogs, func(open *Dialog) bool { return open == d })
	d.release()
	d.popUp.Hide()
	if d.OnClosed != nil {
		d.OnClosed()
	}
}

// CloseTopDialog closes the dialog on top, and reports whether there was one.
func CloseTopDialog() bool {
	if len(openDialogs) == 0 {
		return false
	}
	openDialogs[len(openDialogs)-1].Close()
	return true
}

// DialogOpen reports whether any dialog shows.
func DialogOpen() bool { return len(openDialogs) > 0 }

// passKey hands the keys that belong to the whole window from a focused widget to its canvas.
func passKey(from fyne.CanvasObject, key *fyne.KeyEvent) bool {
	c := fyne.CurrentApp().Driver().CanvasForObject(from)
	functionKey := len(key.Name) > 1 && key.Name[0] == 'F'
	if c == nil || c.OnTypedKey() == nil || key.Name != fyne.KeyEscape && !functionKey {
		return false
	}
	c.OnTypedKey()(key)
	return true
}

// Answer is a button of a question. Do may be nil.
type Answer struct {
	Label string
	Do    func()
}

// Cancel is the answer that does nothing.
func Cancel() Answer { return Answer{Label: i18n.T("Cancel")} }

// Ask puts a question. Each answer closes it, and the last is the suggested one.
func Ask(w fyne.Window, title, question string, answers ...Answer) *Dialog {
	return Present(w, title, fyne.NewSize(500, 0), Paragraph(question), answers...)
}

// Present shows content above answers that each close the dialog. The last is the suggested one.
func Present(w fyne.Window, title string, size fyne.Size, content fyne.CanvasObject, answers ...Answer) *Dialog {
	var d *Dialog
	buttons := make([]*Button, len(answers))
	for i, answer := range answers {
		buttons[i] = NewButton(answer.Label, nil, "", func() {
			d.Close()
			if answer.Do != nil {
				answer.Do()
			}
		})
	}
	buttons[len(buttons)-1].Importance = widget.HighImportance
	d = ShowDialog(w, title, size, content, buttons...)
	return d
}

// Inform shows content with a Close button.
func Inform(w fyne.Window, title string, size fyne.Size, content fyne.CanvasObject) *Dialog {
	return Present(w, title, size, content, Answer{Label: i18n.T("Close")})
}
