package ui

import (
	"meshplan/app/ui/appearance"
	"meshplan/app/ui/areas"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/exports"
	"meshplan/app/ui/help"
	"meshplan/app/ui/imports"
	"meshplan/app/ui/inspector"
	"meshplan/app/ui/linkpanel"
	"meshplan/app/ui/measured"
	"meshplan/app/ui/messages"
	"meshplan/app/ui/nodelist"
	"meshplan/app/ui/scenefiles"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/terrainpanel"
	"meshplan/app/ui/toolbar"
)

// features lists everything that the window does. The order is that of the toolbar, and that in which
// dropped files are offered.
func features() []shell.Feature {
	return []shell.Feature{
		scenefiles.Install,
		editing.Install,
		toolbar.Install,
		nodelist.Install,
		inspector.Install,
		linkpanel.Install,
		messages.Install,
		appearance.Install,
		terrainpanel.Install,
		imports.Install,
		exports.Install,
		measured.Install,
		ask.Install,
		areas.Install,
		help.Install,
	}
}
