package ui

import (
	"meshplan/app/ui/coveragepanel"
	"meshplan/app/ui/terrainpanel"
)

var _, _ = register(21, terrainpanel.Install), register(22, coveragepanel.Install)
