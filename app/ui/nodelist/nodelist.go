// Package nodelist is the panel that lists the scene's nodes, filters them and switches them on and off.
package nodelist

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// subset is a filter that needs no typing.
type subset struct {
	label i18n.Msg
	holds func(*panel) func(*model.Node) bool
}

func fixed(holds func(*model.Node) bool) func(*panel) func(*model.Node) bool {
	return func(*panel) func(*model.Node) bool { return holds }
}

var subsets = []subset{
	{i18n.Msg("All nodes"), fixed(func(*model.Node) bool { return true })},
	{i18n.Msg("Only those switched on"), fixed(func(n *model.Node) bool { return n.Enabled })},
	{i18n.Msg("Only those switched off"), fixed(func(n *model.Node) bool { return !n.Enabled })},
	{i18n.Msg("Only those without a position"), fixed(func(n *model.Node) bool { return !n.Position.Set })},
	{i18n.Msg("Only those in view"), func(p *panel) func(*model.Node) bool {
		box := p.Map.Camera().Bound()
		return func(n *model.Node) bool { return n.Position.Set && geo.Contains(box, n.Position.Value) }
	}},
}

// filter is what the user has chosen to list.
type filter struct {
	text   string
	subset int
}

type panel struct {
	*shell.Shell
	tab *shell.Page
	*filter
	list     *list
	all      *kit.CheckBox
	count    *kit.Text
	empty    fyne.CanvasObject
	nodes    []*model.Node
	selected map[model.NodeID]bool
	anchor   int // the row that a range starts from
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	p := &panel{Shell: s, filter: shell.Kept[filter](s), count: kit.NewText("")}
	p.list, p.all = newList(p), kit.NewCheckBox("", p.switchListed)
	p.count.Colour, p.count.SizeName = kit.Muted, theme.SizeNameCaptionText
	box := kit.NewEntry(i18n.T("Filter by name or role"))
	box.Text, box.OnChanged = p.text, func(text string) { p.text = text; p.update() }
	way := func(label string, id shell.CommandID) *kit.Button {
		return kit.NewButton(label, nil, "", func() { s.Do(id) })
	}
	ways := container.NewVBox(way(i18n.T("Add node"), shell.AddNode), way(i18n.T("Import…"), shell.Import),
		kit.NewButton(i18n.T("Saint Petersburg nodes"), theme.DownloadIcon(), i18n.T("Load Saint Petersburg nodes from the internet"),
			func() { s.Do(shell.LoadPetersburg) }))
	p.empty = kit.Empty(kit.Icon("add-node"), i18n.T("No nodes yet. Add one on the map, or import a file."), ways)
	var more *kit.Button
	more = kit.IconButton(theme.MoreVerticalIcon(), i18n.T("Choose what is listed, and act on all of it"), func() {
		s.ShowMenu(kit.Below(more), p.menu()...)
	})
	header := container.NewVBox(kit.Inset(3, 0, container.NewBorder(nil, nil, nil, more, box)),
		container.NewBorder(nil, nil, p.all, nil, p.count), widget.NewSeparator())
	p.tab = &shell.Page{Content: kit.Inset(0, 3, container.NewBorder(header, nil, nil, nil, p.list, p.list.ring, p.empty)), OnShown: p.update}
	s.Left.Bring(p.tab)
	s.On(shell.Opened, func() { p.subset = 0; box.SetText("") })
	s.On(shell.SceneChanged|shell.SelectionChanged, p.update)
	s.On(shell.SelectionChanged, p.reveal)
	s.On(shell.SceneChanged, p.offerToSwitchOn)
	s.Map.OnMoved(func() {
		if p.subset == len(subsets)-1 {
			p.update()
		}
	})
	s.Add(shell.ViewMenu, shell.Command{Group: 3, Label: i18n.T("Go to the list of nodes"), Key: shell.Ctrl(fyne.KeyL), Do: func() {
		s.Left.SetHidden(false)
		s.Window.Canvas().Focus(p.list)
	}})
}

func (p *panel) menu() (commands []shell.Command) {
	for i, option := range subsets {
		commands = append(commands, shell.Command{Label: option.label.String(), Checked: func() bool { return p.subset == i },
			Do: func() { p.subset = i; p.update() }})
	}
	return append(commands,
		shell.Command{Group: 1, Label: i18n.T("Select those listed"), Do: func() { p.Doc.Select(model.IDs(p.nodes)...) }},
		shell.Command{Group: 1, Label: i18n.T("Switch on those listed"), Do: func() { p.switchListed(true) }},
		shell.Command{Group: 1, Label: i18n.T("Switch off those listed"), Do: func() { p.switchListed(false) }})
}

// offerToSwitchOn says why a scene shows no links, as after the import of a whole city.
func (p *panel) offerToSwitchOn() {
	text, nodes := "", p.Scene().Nodes
	if len(nodes) > 1 && !slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Enabled }) {
		text = i18n.T("Every node is switched off. Tick those that should take part.")
	}
	p.Banner("all off", text, kit.Answer{Label: i18n.T("Switch on all"), Do: func() { editing.Switch(p.Shell, model.IDs(p.Scene().Nodes), true) }})
}

func (p *panel) switchListed(on bool) { editing.Switch(p.Shell, model.IDs(p.nodes), on) }

func (p *panel) update() {
	if !p.Left.Showing(p.tab) {
		return
	}
	text, holds, on := strings.ToLower(strings.TrimSpace(p.text)), subsets[p.subset].holds(p), 0
	before := len(p.nodes)
	p.nodes = p.nodes[:0]
	for _, n := range p.Scene().Nodes {
		if holds(n) && kit.MatchesNode(n, text) {
			if p.nodes = append(p.nodes, n); n.Enabled {
				on++
			}
		}
	}
	p.selected = map[model.NodeID]bool{}
	for _, id := range p.Doc.Selection() {
		p.selected[id] = true
	}
	if total := len(p.Scene().Nodes); len(p.nodes) < total {
		p.count.Set(i18n.T("%d listed of %d", len(p.nodes), total), theme.ColorNamePrimary)
	} else {
		p.count.Set(i18n.Nodes(total), kit.Muted)
	}
	kit.SetCheck(p.all, on > 0 && on == len(p.nodes), on > 0 && on < len(p.nodes))
	kit.ShowIf(p.empty, len(p.Scene().Nodes) == 0)
	p.list.update(len(p.nodes) != before)
}

// reveal scrolls to a node that was selected elsewhere.
func (p *panel) reveal() {
	if selection := p.Doc.Selection(); len(selection) == 1 {
		if index := slices.IndexFunc(p.nodes, func(n *model.Node) bool { return n.ID == selection[0] }); index >= 0 {
			p.anchor = index
			p.list.ScrollTo(index)
		}
	}
}

// choose selects a row as a click does: alone, toggled with Ctrl, or as a range with Shift.
func (p *panel) choose(index int, modifiers fyne.KeyModifier) {
	switch n, anchor := p.nodes[index], min(p.anchor, len(p.nodes)-1); {
	case modifiers&fyne.KeyModifierShift != 0:
		p.Doc.Select(model.IDs(p.nodes[min(index, anchor) : max(index, anchor)+1])...)
	case modifiers&fyne.KeyModifierShortcutDefault != 0:
		p.Doc.Toggle(n.ID)
	default:
		p.anchor = index
		if p.Doc.Select(n.ID); n.Position.Set {
			p.Map.Reveal(n.Position.Value)
		}
	}
}
