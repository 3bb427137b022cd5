package scenefiles

import (
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
)

// showWelcome puts a small card on the demo. It goes for good once the user does anything with the scene.
func (f files) showWelcome() {
	opened := shell.Kept[openedDemo](f.Shell)
	if opened.scene != f.Scene() || len(f.Doc.Selection()) > 0 {
		opened.welcome = false
	}
	if !opened.welcome {
		f.Map.SetCorner(nil)
		return
	}
	dismiss := func() {
		opened.welcome = false
		f.Map.SetCorner(nil)
	}
	const width = 230
	title := container.NewBorder(nil, nil, nil, kit.IconButton(theme.WindowCloseIcon(), i18n.T("Close"), dismiss),
		kit.Inset(4, 0, kit.Heading(i18n.T("This is a demo"))))
	column := kit.Inset(6, 6, container.NewVBox(title,
		kit.MainButton(i18n.T("Start your own plan"), nil, f.askNew),
		kit.NewButton(i18n.T("Open…"), nil, "", f.askOpen),
		kit.NewButton(i18n.T("Send a message"), nil, "", func() {
			dismiss()
			f.Do(shell.SendMessage)
		})))
	f.Map.SetCorner(kit.Floating(width, column, kit.Card(column)))
}
