// Package help is the Help menu. Its pages are built in, so they work offline.
package help

import (
	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/assets"
	"meshplan/model/i18n"
	"meshplan/model/mesh/firmware"
)

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	s.Add(shell.HelpMenu,
		shell.Command{Label: i18n.T("How it works"), Key: shell.Plain(fyne.KeyF1), Do: func() { showHowItWorks(s) }},
		shell.Command{Label: i18n.T("Mouse and keyboard"), Do: func() { showControls(s) }},
		shell.Command{Group: 1, Label: i18n.T("About Meshplan"), Do: func() { showAbout(s) }})
}

func showAbout(s *shell.Shell) {
	icon := fynecanvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.FillMode = fynecanvas.ImageFillContain
	icon.SetMinSize(fyne.NewSquareSize(72))
	text := container.NewVBox(
		kit.Paragraph(i18n.T("Plans Meshtastic meshes on real terrain, with the rules of firmware %s. Free software under the MIT licence. It is not a product of the Meshtastic project.", firmware.Version)),
		kit.NewNote(i18n.T("Data folder: %s", s.Workspace.Dir), kit.Muted))
	kit.Inform(s.Window, "Meshplan "+fyne.CurrentApp().Metadata().Version, fyne.NewSize(560, 0),
		container.NewBorder(nil, nil, kit.Inset(4, 4, icon), nil, text))
}
