package ui

import (
	"maps"
	"slices"

	"meshplan/app/ui/appearance"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/help"
	"meshplan/app/ui/inspector"
	"meshplan/app/ui/linkpanel"
	"meshplan/app/ui/nodelist"
	"meshplan/app/ui/scenefiles"
	"meshplan/app/ui/shell"
)

var ordered = map[int]shell.Feature{
	0: scenefiles.Install, 1: editing.Install, 2: nodelist.Install, 3: inspector.Install, 4: linkpanel.Install, 20: appearance.Install, 90: help.Install,
}

func register(order int, feature shell.Feature) bool {
	ordered[order] = feature
	return true
}

func features() (all []shell.Feature) {
	for _, order := range slices.Sorted(maps.Keys(ordered)) {
		all = append(all, ordered[order])
	}
	return all
}
