// Package areas shows a scene's areas and routes on the map, and lets the user draw, select, reshape and list them.
// It also marks each site with its status.
package areas

import (
	"meshplan/app/question"
	"meshplan/app/question/along"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/sketch"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
)

const statusKey = "site status"

type areas struct {
	*shell.Shell
	list  *list // nil until it is first opened
	shown []model.Area
}

// Install adds the feature to a window, after the one that gives the map its usual tool.
func Install(s *shell.Shell) {
	a := &areas{Shell: s}
	s.On(shell.SceneChanged, a.sceneChanged)
	s.Reopen(pageID, func() { a.open(0) })
	listCommand := shell.Command{Group: int(question.Siting), Label: i18n.T("Areas and routes…"), Do: func() { a.open(0) }}
	ask.AddToPlan(s, a.drawCommand(), listCommand)
	s.Map.AddMenu(a.menu)
	a.extendTool(s.Map.DefaultTool)
}

func (a *areas) sceneChanged() {
	a.Map.Set(statusKey, sitingplot.Statuses(a.Scene().Nodes, a.Map.Theme()))
	all := a.Scene().Areas
	if len(all) == len(a.shown) && (len(all) == 0 || &all[0] == &a.shown[0]) {
		return // a scene's slices never change, and a new overlay redraws the whole map
	}
	a.shown = all
	overlay := sitingplot.Areas(all, a.Map.Theme())
	overlay.Name = i18n.T("Areas and routes")
	a.Map.Set(pageID, overlay)
	if a.list != nil {
		a.list.update()
	}
}

// open shows the list with an area selected.
func (a *areas) open(index int) {
	if a.list == nil {
		a.list = newList(a)
	}
	a.Side.Show(a.list.page)
	a.list.selected = index
	a.list.update()
}

// selected returns the index of the area whose handles are on the map.
func (a *areas) selected() (index int, ok bool) {
	if a.list == nil || !a.Side.Showing(a.list.page) || len(a.Scene().Areas) == 0 {
		return 0, false
	}
	return a.list.selected, true
}

func (a *areas) drawCommand() shell.Command {
	return shell.Command{Group: int(question.Siting), Label: i18n.T("Draw an area or a route"), Items: a.drawChoices}
}

func (a *areas) drawChoices() (items []shell.Command) {
	for _, purpose := range model.AreaPurposes {
		draw := func() { a.Map.SetTool(sketch.Area(a.Shell, purpose, a.open)) }
		items = append(items, shell.Command{Label: purpose.Label().String(), Do: draw})
	}
	return items
}

func (a *areas) remove(index int) {
	a.Doc.Edit(i18n.T("Delete the area"), area.Remove(a.Scene(), index))
}

func (a *areas) cover(index int) {
	ask.Open(a.Shell, "cover", question.Values{"AREA": {area.Key(a.Scene(), index)}})
}

func (a *areas) walk(index int) {
	ask.Open(a.Shell, along.Name, question.Values{along.RouteKey: {area.Key(a.Scene(), index)}})
}

// canSpareCorner reports whether an outline would still be one with a corner fewer.
func canSpareCorner(a model.Area) bool {
	return len(a.Outline) > 3 || a.Purpose == model.Route && len(a.Outline) > 2
}

// menu offers what can be done with the corner or the smallest area under the pointer, and to draw another.
func (a *areas) menu(at mapview.Pointer) (commands []shell.Command) {
	const afterEditing = 6
	if onMesh(at) {
		return nil
	}
	add := func(label string, do func()) {
		commands = append(commands, shell.Command{Group: afterEditing, Label: label, Do: do})
	}
	if h, ok := a.handleAt(at); ok && !h.between && canSpareCorner(a.Scene().Areas[h.area]) {
		add(i18n.T("Delete this corner"), func() { a.removeCorner(h) })
	}
	if index, found := a.under(at); found {
		name := area.Label(a.Scene(), index)
		purpose := a.Scene().Areas[index].Purpose
		if purpose == model.Route {
			add(i18n.T("Coverage along “%s”", name), func() { a.walk(index) })
		}
		if purpose == model.CoverArea || purpose == model.Route {
			add(i18n.T("Cover “%s”…", name), func() { a.cover(index) })
		}
		add(i18n.T("Edit “%s”", name), func() { a.open(index) })
		add(i18n.T("Delete “%s”", name), func() { a.remove(index) })
	}
	draw := a.drawCommand()
	draw.Group = afterEditing
	return append(commands, draw)
}
