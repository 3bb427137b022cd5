// Package nodelist is the panel that lists the scene's nodes, filters and sorts them, and opens out into
// a table of their settings.
package nodelist

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// kept outlasts a change of language.
type kept struct {
	filter    filter
	openedOut bool
}

type panel struct {
	shell *shell.Shell
	*kept
	page          *shell.Page
	body          *fyne.Container
	list          *list
	table         *table // nil until it is first opened
	all           *kit.CheckBox
	count         *kit.Text
	chosen        *kit.Note
	choose, widen *kit.Button
	empty         fyne.CanvasObject

	surveyed survey // for the listing that is shown or on its way
	nodes    []*model.Node
	selected map[model.NodeID]bool
	anchor   int  // the row that a range starts from
	revealed bool // the selection has been scrolled to

	// The health of a node is worked out when its row first shows.
	links  *link.Table
	health map[model.NodeID]model.Opt[link.Health]
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	p := &panel{shell: s, kept: shell.Kept[kept](s), body: container.NewStack(), empty: newEmpty(s)}
	p.list = newList(p)
	box := kit.NewEntry(i18n.T("Filter by name"))
	box.Text = p.filter.text
	box.OnChanged = func(text string) {
		p.filter.text = text
		p.setFilter(p.filter)
	}
	content := container.NewBorder(p.newHeader(box), nil, nil, nil, p.body, p.empty)
	p.page = &shell.Page{Content: kit.Inset(0, 3, content), OnShown: p.update}
	s.Left.Bring(p.page)
	s.OnMapNeeded = func() { p.openOut(false) }
	p.openOut(p.openedOut)

	s.On(shell.Opened, func() {
		p.filter = filter{}
		box.SetText("")
		p.setFilter(filter{})
		p.openOut(false)
	})
	s.On(shell.SelectionChanged, p.followSelection)
	s.On(shell.SceneChanged|shell.SelectionChanged|shell.LinksChanged, p.update)
	s.On(shell.SceneChanged, func() { offerToSwitchOn(s) })
	s.Map.OnMoved(p.relist)
	s.Add(shell.ViewMenu,
		shell.Command{Group: 3, Label: i18n.T("Go to the list of nodes"), Key: shell.Ctrl(fyne.KeyL), Do: func() {
			p.openOut(false)
			s.Left.SetHidden(false)
			s.Window.Canvas().Focus(p.list)
		}},
		shell.Command{
			Group: 2, Label: i18n.T("Table of nodes"), Key: shell.Ctrl(fyne.KeyL, fyne.KeyModifierShift),
			Checked: func() bool { return p.openedOut },
			Do: func() {
				s.Left.SetHidden(false)
				p.openOut(!p.openedOut)
			},
		})
}

func (p *panel) newHeader(box *kit.Entry) fyne.CanvasObject {
	p.all, p.count = kit.NewCheckBox("", p.switchListed), kit.NewText("")
	p.count.SizeName, p.chosen = theme.SizeNameCaptionText, kit.NewNote("", theme.ColorNamePrimary)
	p.choose = kit.IconButton(kit.Icon("filter"), i18n.T("Choose what is listed, and act on all of it"), func() {
		p.shell.ShowMenu(kit.Below(p.choose), p.menu()...)
	})
	p.widen = kit.IconButton(kit.Icon("table"), i18n.T("Edit all nodes in a table, or go back to the map"), func() {
		p.openOut(!p.openedOut)
	})
	return container.NewVBox(kit.Inset(3, 0, container.NewBorder(nil, nil, nil, p.choose, box)), p.chosen,
		container.NewBorder(nil, nil, p.all, kit.Inset(3, 0, p.widen), p.count), widget.NewSeparator())
}

func newEmpty(s *shell.Shell) fyne.CanvasObject {
	way := func(label, tip string, id shell.CommandID) *kit.Button {
		return kit.NewButton(label, nil, tip, func() { s.Do(id) })
	}
	return kit.Empty(kit.Icon("add-node"), i18n.T("No nodes yet. Add one on the map, or import a file."), container.NewVBox(
		way(i18n.T("Add node"), "", shell.AddNode), way(i18n.T("Import…"), "", shell.Import),
		way(i18n.T("From a website or a radio…"), i18n.T("Import from an address or a radio"), shell.ImportAddress),
		way(i18n.T("Saint Petersburg nodes"), i18n.T("Load Saint Petersburg nodes from the internet"), shell.LoadPetersburg)))
}

// openOut shows the table in place of the list and the map, or goes back to those.
func (p *panel) openOut(open bool) {
	p.openedOut = open
	var body fyne.CanvasObject = p.list.content
	label := ""
	if open {
		if p.table == nil {
			p.table = newTable(p)
		}
		body, label = p.table.content, i18n.T("Back to the map")
	}
	p.widen.SetText(label)
	p.widen.SetActive(open)
	p.shell.CoverMap(open)
	kit.Swap(p.body, body)
	p.page.Content.Refresh()
}

func (p *panel) menu() (commands []shell.Command) {
	for f, facet := range facets {
		var items []shell.Command
		for o, option := range facet.options() {
			items = append(items, shell.Command{
				Label: option.label, Checked: func() bool { return p.filter.has(f, o) },
				Do: func() { p.setFilter(p.filter.choosing(f, o)) },
			})
		}
		commands = append(commands, shell.Command{Label: facet.label.String(), Items: func() []shell.Command { return items }})
	}
	return append(commands,
		shell.Command{Label: i18n.T("All nodes"), Enabled: func() bool { return len(p.filter.chosen) > 0 }, Do: func() {
			p.filter.chosen = nil
			p.setFilter(p.filter)
		}},
		shell.Command{Group: 1, Label: i18n.T("Sort by"), Items: p.orders},
		shell.Command{Group: 2, Label: i18n.T("Select those listed"), Do: func() { p.shell.Doc.Select(model.IDs(p.nodes)...) }},
		shell.Command{Group: 2, Label: i18n.T("Switch on those listed"), Do: func() { p.switchListed(true) }},
		shell.Command{Group: 2, Label: i18n.T("Switch off those listed"), Do: func() { p.switchListed(false) }})
}

func (p *panel) orders() (commands []shell.Command) {
	add := func(label, order string) {
		commands = append(commands, shell.Command{
			Label: label + p.arrow(order), Checked: func() bool { return p.filter.order == order },
			Do: func() { p.setFilter(p.filter.sorting(order)) },
		})
	}
	add(i18n.T("As they were added"), "")
	add(i18n.T("Number of links"), byLinks)
	for _, key := range []string{"name", "role", "height_m"} {
		add(model.NodeSettings.Find(key).Label.String(), key)
	}
	return commands
}

// arrow marks the order that the list is in.
func (p *panel) arrow(order string) string {
	switch {
	case order != p.filter.order:
		return ""
	case p.filter.reversed:
		return " ↓"
	}
	return " ↑"
}

// offerToSwitchOn says why a scene shows no links, as after the import of a whole city.
func offerToSwitchOn(s *shell.Shell) {
	const banner = "all off"
	nodes := s.Scene().Nodes
	if len(nodes) < 2 || slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Enabled }) {
		s.Banner(banner, "")
		return
	}
	if heard := model.HeardLately(nodes); len(heard) > 0 { // the others may be long dead
		s.Banner(banner, i18n.T("Every node is switched off. Heard in the last day: %d of %d.", len(heard), len(nodes)),
			kit.Answer{Label: i18n.T("Switch them on"), Do: func() { s.Do(shell.SwitchOnHeard) }})
		return
	}
	s.Banner(banner, i18n.T("Every node is switched off. Tick those that should take part."),
		kit.Answer{Label: i18n.T("Switch on all"), Do: func() { editing.Switch(s, model.IDs(s.Scene().Nodes), true) }})
}

func (p *panel) switchListed(on bool) { editing.Switch(p.shell, model.IDs(p.nodes), on) }

func (p *panel) setFilter(f filter) {
	p.filter, p.surveyed = f, survey{}
	p.relist()
}

// update follows the scene and its links, except in the middle of a drag.
func (p *panel) update() {
	if !p.shell.Left.Showing(p.page) || p.shell.Map.Lifting() {
		return
	}
	if links := p.shell.Links(); links != p.links {
		p.links, p.health = links, nil
	}
	p.relist()
	p.redraw(false)
}

// relist filters and sorts in the background, if anything that the listing depends on has changed.
func (p *panel) relist() {
	f := p.filter
	s := f.survey(p.shell.Scene(), p.shell.Links(), p.shell.Map.Camera().Bound())
	if s == p.surveyed || p.shell.Map.Lifting() {
		return
	}
	p.surveyed = s
	shell.Start(p.shell, jobs.Job[[]*model.Node]{
		Slot: "node list", Title: i18n.T("Listing nodes"), Done: p.take,
		Work: func(ctx context.Context, progress work.Progress) ([]*model.Node, error) {
			return f.list(ctx, s, progress)
		},
	})
}

func (p *panel) take(nodes []*model.Node) {
	resized, on := len(nodes) != len(p.nodes), 0
	p.nodes = nodes
	for _, n := range nodes {
		if n.Enabled {
			on++
		}
	}
	total := len(p.surveyed.scene.Nodes)
	if len(nodes) < total {
		p.count.Set(i18n.T("%d listed of %d", len(nodes), total), theme.ColorNamePrimary)
	} else {
		p.count.Set(i18n.Nodes(total), kit.Muted)
	}
	var labels []string
	for _, option := range p.filter.options() {
		labels = append(labels, cmp.Or(option.said, option.label))
	}
	p.chosen.SetText(strings.Join(labels, " · "))
	p.choose.SetActive(len(labels) > 0)
	kit.SetCheck(p.all, on > 0 && on == len(nodes), on > 0 && on < len(nodes))
	kit.ShowIf(p.empty, total == 0)
	p.redraw(resized)
	p.reveal()
}

func (p *panel) redraw(resized bool) {
	if p.openedOut {
		p.table.grid.Refresh()
	} else {
		p.list.update(resized)
	}
}

func (p *panel) healthOf(n *model.Node) model.Opt[link.Health] {
	if p.health == nil {
		p.health = map[model.NodeID]model.Opt[link.Health]{}
	}
	health, found := p.health[n.ID]
	if !found {
		health.Value, health.Set = healthOf(p.links, n)
		p.health[n.ID] = health
	}
	return health
}

func (p *panel) followSelection() {
	p.selected, p.revealed = map[model.NodeID]bool{}, false
	for _, id := range p.shell.Doc.Selection() {
		p.selected[id] = true
	}
	p.reveal()
}

// reveal scrolls to a node that was selected elsewhere, as soon as it is listed.
func (p *panel) reveal() {
	selection := p.shell.Doc.Selection()
	if len(selection) != 1 {
		return
	}
	index := slices.IndexFunc(p.nodes, func(n *model.Node) bool { return n.ID == selection[0] })
	if index < 0 {
		return
	}
	p.anchor = index
	if !p.revealed {
		p.revealed = true
		p.list.ScrollTo(index)
	}
}

// pick selects a row as a click does: alone, toggled with Ctrl, or as a range with Shift.
func (p *panel) pick(index int, modifiers fyne.KeyModifier) {
	doc := p.shell.Doc
	switch n, anchor := p.nodes[index], min(p.anchor, len(p.nodes)-1); {
	case modifiers&fyne.KeyModifierShift != 0:
		doc.Select(model.IDs(p.nodes[min(index, anchor) : max(index, anchor)+1])...)
	case modifiers&fyne.KeyModifierShortcutDefault != 0:
		doc.Toggle(n.ID)
	default:
		p.anchor = index
		doc.Select(n.ID)
		if n.Position.Set {
			p.shell.Map.Reveal(n.Position.Value)
		}
	}
}
