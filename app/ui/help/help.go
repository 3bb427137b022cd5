// Package help is the Help menu. Its pages are built in, so they work offline.
package help

import (
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/assets"
	"meshplan/model/i18n"
)

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	s.Add(shell.HelpMenu,
		shell.Command{Label: i18n.T("How it works"), Key: shell.Plain(fyne.KeyF1), Do: func() { showHowItWorks(s) }},
		shell.Command{Label: i18n.T("Mouse and keyboard"), Do: func() { showControls(s) }},
		shell.Command{Group: 1, Label: i18n.T("About Meshplan"), Do: func() { showAbout(s) }})
}

func showHowItWorks(s *shell.Shell) {
	_, body, _ := strings.Cut(assets.HowItWorks(string(i18n.Current())), "\n") // the dialog has the title
	page := widget.NewRichTextFromMarkdown(body)
	page.Wrapping = fyne.TextWrapWord
	kit.Inform(s.Window, i18n.T("How it works"), fyne.NewSize(820, 900), kit.Column(page))
}

func showControls(s *shell.Shell) {
	rows := container.NewVBox()
	for _, control := range [][2]string{
		{i18n.T("Drag, or the arrow keys"), i18n.T("Move the map")},
		{i18n.T("Wheel, or + and −"), i18n.T("Zoom")},
		{i18n.T("Click"), i18n.T("Select a node or a link, or open a marker that several nodes share")},
		{i18n.T("Shift-click"), i18n.T("Add a node to the selection; any two nodes show their profile")},
		{i18n.T("Shift-drag"), i18n.T("Select the nodes in a box")},
		{i18n.T("Drag a node"), i18n.T("Move it, or the whole selection")},
		{i18n.T("Drag an antenna in the profile"), i18n.T("Raise or lower it")},
		{i18n.T("Right click"), i18n.T("Commands for a node or a place; on a plot, save it")},
		{i18n.T("Drop a file on the window"), i18n.T("Open a scene, import nodes, or add terrain or a basemap")},
		{"Esc", i18n.T("Back out of a dialog, a drag, a tool or the selection")},
		{"Alt", i18n.T("Open the menus, which show every command's own key")},
		{"Ctrl+R, Ctrl+T, Ctrl+Enter", i18n.T("Choose the sender, choose the destination, send")},
		{"F5, F6, F7, F8", i18n.T("Play or pause, step back, step forward, back to the start")},
		{"Ctrl+L, Ctrl+F", i18n.T("Go to the list of nodes, or to the search box")},
		{"Ctrl+PgDn, Ctrl+PgUp", i18n.T("Show the next tab at the bottom, or at the side")},
		{"Tab", i18n.T("Go to the next field or button")},
		{i18n.T("Arrows and Space in the list"), i18n.T("Select a node, and switch it on or off")},
	} {
		rows.Add(container.NewBorder(nil, nil, kit.Wide(285, kit.Heading(control[0])), nil, kit.Paragraph(control[1])))
	}
	kit.Inform(s.Window, i18n.T("Mouse and keyboard"), fyne.NewSize(840, 600), kit.Column(rows))
}

func showAbout(s *shell.Shell) {
	icon := fynecanvas.NewImageFromResource(fyne.NewStaticResource("icon.png", assets.Icon))
	icon.FillMode = fynecanvas.ImageFillContain
	icon.SetMinSize(fyne.NewSquareSize(72))
	text := container.NewVBox(
		kit.Paragraph(i18n.T("Plans Meshtastic meshes on real terrain, with the rules of firmware 2.7.26. Free software under the MIT licence. It is not a product of the Meshtastic project.")),
		kit.NewNote(i18n.T("Data folder: %s", s.Workspace.Dir), kit.Muted))
	kit.Inform(s.Window, "Meshplan "+fyne.CurrentApp().Metadata().Version, fyne.NewSize(560, 0),
		container.NewBorder(nil, nil, kit.Inset(4, 4, icon), nil, text))
}
