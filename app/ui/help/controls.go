package help

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
)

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
		{"Tab", i18n.T("Go to the next field or button")},
		{i18n.T("Arrows and Space in the list"), i18n.T("Select a node, and switch it on or off")},
		{i18n.T("Arrows and Enter in a table"), i18n.T("Up and down go to a row, and Enter opens it; left and right sort")},
		{"Alt", i18n.T("Open the menus")},
	} {
		rows.Add(container.NewBorder(nil, nil, kit.Wide(285, kit.Heading(control[0])), nil, kit.Paragraph(control[1])))
	}
	heading := kit.Heading(i18n.T("Shortcuts"))
	heading.SizeName = theme.SizeNameSubHeadingText
	kit.Inform(s.Window, i18n.T("Mouse and keyboard"), fyne.NewSize(880, 900),
		kit.Column(rows, widget.NewSeparator(), kit.Inset(0, 4, heading), shortcuts(s)))
}

// shortcuts lists every menu command that has a key, down one column and then down another.
func shortcuts(s *shell.Shell) fyne.CanvasObject {
	var rows []fyne.CanvasObject
	for menu := shell.FileMenu; menu <= shell.HelpMenu; menu++ {
		for _, command := range s.Commands(menu) {
			if key, ok := command.Key.(fyne.KeyboardShortcut); ok {
				rows = append(rows, container.NewBorder(nil, nil, kit.Wide(115, kit.Heading(shell.KeyName(key))), nil, kit.NewText(command.Label)))
			}
		}
	}
	half := (len(rows) + 1) / 2
	return container.NewGridWithColumns(2, container.NewVBox(rows[:half]...), container.NewVBox(rows[half:]...))
}
