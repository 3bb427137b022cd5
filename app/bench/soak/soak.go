// Package soak uses the window at random, for the tests and for the benchmark of its memory.
package soak

import (
	"math/rand/v2"

	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/geo"
)

// Step makes one edit, undo or simulation in a window that is in English. The window may refuse to
// send, in a dialog; any other dialog is a fault.
func Step(s *shell.Shell, random *rand.Rand) {
	someNode := func() model.NodeID { return s.Scene().Nodes[random.IntN(len(s.Scene().Nodes))].ID }
	set := func(key string, values ...string) {
		s.Edit(key, func(scene *model.Scene) (*model.Scene, error) {
			return scene.SetNodes([]model.NodeID{someNode()}, model.NodeSettings.Find(key), values[random.IntN(len(values))])
		})
	}
	actions := []func(){
		func() { s.Doc.Select(someNode()) },
		func() { s.Doc.Select(someNode(), someNode()) },
		func() { set("role", "ROUTER", "CLIENT", "CLIENT_MUTE", "ROUTER_LATE") },
		func() { set("height_m", "0", "2", "30") },
		func() { set("enabled", "true", "true", "false") },
		func() { set("position", "", geo.Format(geo.At(36.5+random.Float64()/8, -84.35+random.Float64()/4))) },
		func() {
			if len(s.Scene().Nodes) < 20 {
				s.Do(shell.Duplicate)
			} else {
				s.Doc.Select(someNode()) // for a link, Delete would ask first
				s.Do(shell.Delete)
			}
		},
		func() { s.Do(shell.SendMessage) },
		s.Doc.Undo, s.Doc.Undo, s.Doc.Redo,
	}
	actions[random.IntN(len(actions))]()
}
