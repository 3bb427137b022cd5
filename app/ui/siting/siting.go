// Package siting is the window's side of the searches for sites, mast heights and aims, and the
// drawing of the areas that guide them.
//
// One question is open at a time. Its form and answer are a tab on the right, and its evidence a tab below.
package siting

import (
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// memory is what outlasts a change of language, theme or units.
type memory struct {
	relay *relayQuestion
	spot  *spotQuestion
	mast  *mastQuestion
	aim   *aimQuestion
	cover *coverQuestion

	question question // the open one, or nil
	result   *result
	row      int          // of the result's table
	applied  *model.Scene // what applying that row made
}

func newMemory() memory {
	cover := siting.DefaultCoverRequest()
	return memory{
		relay: &relayQuestion{request: siting.DefaultRelayRequest()},
		spot:  &spotQuestion{request: siting.SpotRequest{RadiusM: siting.DefaultSpotM}},
		mast:  &mastQuestion{marginDB: link.ModelErrorDB},
		aim:   &aimQuestion{},
		cover: &coverQuestion{request: cover, sharePct: 100 * cover.Share},
	}
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	p := &panel{Shell: s, memory: shell.Kept[memory](s), areas: installAreas(s)}
	if p.relay == nil {
		*p.memory = newMemory()
	}
	s.On(shell.Opened, p.close)
	s.On(shell.SceneChanged|shell.TerrainChanged, p.sceneChanged)
	s.Reopen(slot, p.reopen)

	ask := func(label string, q question) shell.Command {
		return shell.Command{Group: 1, Label: label, Do: func() { p.open(q) }}
	}
	forPair := []shell.Command{ask(i18n.T("Find a relay site…"), p.relay), ask(i18n.T("Find the mast height…"), p.mast)}
	forAim := ask(i18n.T("Aim the antenna…"), p.aim)
	forNode := []shell.Command{ask(i18n.T("Find a better spot nearby…"), p.spot), forAim}
	s.Add(shell.PlanMenu, forPair...)
	s.Add(shell.PlanMenu, forNode...)
	s.Add(shell.PlanMenu, ask(i18n.T("Cover an area…"), p.cover))
	s.Add(shell.PlanMenu, p.areas.commands()...)

	s.Map.AddMenu(func(at mapview.Pointer) (commands []shell.Command) {
		onSelection := len(at.Picker.Nodes(at.Pixel)) > 0 || at.Picker.Link(at.Pixel)[0] != nil
		switch selected := len(s.Doc.Selection()); {
		case onSelection && selected == 1:
			commands = append(commands, forPair[0], forNode[0], forNode[1])
		case onSelection && selected == 2:
			commands = append(commands, forPair[0], forPair[1], forAim)
		case onSelection:
			commands = append(commands, forAim)
		default:
			commands = areaMenu(p.areas, at, func(index int) { p.cover.chosen = s.Scene().Areas[index].Outline; p.open(p.cover) })
		}
		for i := range commands {
			commands[i].Group = 6
		}
		return commands
	})
}

// areaMenu offers what can be done with the smallest area under the pointer, or else to draw one.
func areaMenu(areas *areas, at mapview.Pointer, cover func(index int)) (commands []shell.Command) {
	index, found := areas.under(at)
	if found {
		name := siting.AreaLabel(areas.Scene(), index)
		if areas.Scene().Areas[index].Purpose == model.CoverArea {
			commands = append(commands, shell.Command{Label: i18n.T("Cover “%s”…", name), Do: func() { cover(index) }})
		}
		commands = append(commands, shell.Command{Label: i18n.T("Delete “%s”", name), Do: func() { areas.remove(index) }})
	}
	return append(commands, areas.drawCommand())
}
