package siting

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
)

func (p *panel) placedNodes() []*model.Node {
	return slices.DeleteFunc(slices.Clone(p.Scene().Nodes), func(n *model.Node) bool { return !n.Position.Set })
}

// nodeRow chooses a node. If none is not empty, it labels the choice of no node.
func (p *panel) nodeRow(label, help, none string, id *model.NodeID) fyne.CanvasObject {
	picker := kit.NewNodePicker(p.placedNodes, none)
	picker.Set(p.Scene().Node(*id))
	picker.OnPicked = func(*model.Node) { *id = picker.ID(); p.changed() }
	return kit.Row(label, help, picker)
}

func (p *panel) heightRow(label, help string, heightM *float64) fyne.CanvasObject {
	return kit.Row(label, help, kit.LengthField(heightM, 0, model.MaxHeightM, i18n.ShortUnit(), p.changed))
}

func (p *panel) marginRow(label, help string, marginDB *float64) fyne.CanvasObject {
	return kit.Row(label, help, kit.NumberField(marginDB, siting.LeastMarginDB, siting.MostMarginDB, i18n.T("dB"), p.changed))
}

func (p *panel) mastRow(heightM *float64) fyne.CanvasObject {
	return p.heightRow(i18n.T("Antenna height"), i18n.T("Of each new site, above the ground."), heightM)
}

func (p *panel) likeRow(id *model.NodeID) fyne.CanvasObject {
	return p.nodeRow(i18n.T("Equipped as"), i18n.T("New sites copy this node's device, power and radio settings."), i18n.T("A generic device"), id)
}

func (p *panel) anywhereCheck(anywhere *bool) fyne.CanvasObject {
	return kit.Check(i18n.T("Ignore permitted and no-go areas"), anywhere, p.changed)
}

// pair is the two ends of a link.
type pair struct{ a, b model.NodeID }

// rows takes the ends from the selection, if there is one, and returns their pickers.
func (ends *pair) rows(p *panel) []fyne.CanvasObject {
	if selected := append(slices.Clone(p.Doc.Selection()), 0); len(selected) > 1 {
		ends.a, ends.b = selected[0], selected[1]
	}
	if placed := p.placedNodes(); len(placed) == 2 && (ends.a == 0 || ends.b == 0) { // there is no other pair
		ends.a, ends.b = placed[0].ID, placed[1].ID
	}
	return []fyne.CanvasObject{p.nodeRow(i18n.T("Between"), "", "", &ends.a), p.nodeRow(i18n.T("and"), "", "", &ends.b)}
}

func (ends *pair) nodes(scene *model.Scene) (a, b *model.Node, missing string) {
	if a, b = scene.Node(ends.a), scene.Node(ends.b); a == nil || b == nil {
		missing = i18n.T("Choose the two nodes.")
	}
	return a, b, missing
}

// star is a node and the peers that it is judged by.
type star struct {
	node  model.NodeID
	peers []model.NodeID
}

// rows takes the node from the first of the selection and its peers from the rest, and returns their pickers.
func (s *star) rows(p *panel, peersHelp string) []fyne.CanvasObject {
	if selected := p.Doc.Selection(); len(selected) > 0 {
		s.node, s.peers = selected[0], slices.Clone(selected[1:min(len(selected), siting.MaxPeers+2)])
	}
	list := container.NewVBox()
	var fill func()
	choose := func(peers []model.NodeID) {
		s.peers = peers
		fill()
		p.changed()
	}
	fill = func() {
		list.RemoveAll()
		for _, n := range p.Scene().Pick(s.peers...) {
			drop := kit.IconButton(theme.CancelIcon(), i18n.T("Leave this node out"), func() {
				choose(slices.DeleteFunc(s.peers, func(id model.NodeID) bool { return id == n.ID }))
			})
			list.Add(container.NewBorder(nil, nil, nil, drop, kit.Inset(6, 0, kit.NewText(n.Label()))))
		}
		picker := kit.NewNodePicker(func() []*model.Node {
			return slices.DeleteFunc(p.placedNodes(), func(n *model.Node) bool { return n.ID == s.node || slices.Contains(s.peers, n.ID) })
		}, "")
		if picker.PlaceHolder = i18n.T("Add another…"); len(list.Objects) == 0 {
			picker.PlaceHolder = i18n.T("All in reach")
		}
		picker.OnPicked = func(n *model.Node) { choose(append(s.peers, n.ID)) }
		list.Add(picker)
	}
	fill()
	return []fyne.CanvasObject{p.nodeRow(i18n.T("Node"), "", "", &s.node), kit.Row(i18n.T("For links with"), peersHelp, list)}
}

func (s *star) nodes(scene *model.Scene) (node *model.Node, peers []*model.Node, missing string) {
	if node = scene.Node(s.node); node == nil {
		missing = i18n.T("Choose the node.")
	}
	return node, scene.Pick(s.peers...), missing
}
