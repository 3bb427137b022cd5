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

// nodePicker chooses a node. If none is not empty, it labels the choice of no node.
func (p *panel) nodePicker(none string, id *model.NodeID, changed func()) *kit.NodePicker {
	picker := kit.NewNodePicker(p.placedNodes, none)
	picker.Set(p.Scene().Node(*id))
	picker.OnPicked = func(*model.Node) { *id = picker.ID(); changed() }
	return picker
}

func (p *panel) nodeRow(label string, id *model.NodeID) fyne.CanvasObject {
	return kit.Row(label, "", p.nodePicker("", id, p.changed))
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

// equipment is what new sites are made of.
type equipment struct {
	device string // empty for that of the copied node or, with none, the generic one
	like   model.NodeID
}

// rows returns the choice of the device, and that of a node to copy.
func (e *equipment) rows(p *panel) (device, like fyne.CanvasObject) {
	choice := container.NewStack()
	fill := func() {
		scene, ids := p.Scene(), []string{""}
		copied := scene.Node(e.like) != nil
		for _, d := range scene.AllDevices() {
			if copied || d.ID != model.GenericDevice {
				ids = append(ids, d.ID)
			}
		}
		kit.Swap(choice, kit.Choice(&e.device, ids, func(id string) string {
			if id == "" && copied {
				return i18n.T("As the copied node")
			}
			return scene.Device(id).Label()
		}, p.changed))
	}
	fill()
	picker := p.nodePicker(i18n.T("No node"), &e.like, func() { fill(); p.changed() })
	return kit.Row(i18n.T("Device"), i18n.T("Gives new sites their power, antenna, battery and solar panel."), choice),
		kit.Row(i18n.T("Copy a node"), i18n.T("New sites get this node's role and radio settings and, unless you choose a device, its equipment."), picker)
}

func (e *equipment) fit(into *siting.Equipment, scene *model.Scene) {
	into.Device, into.Like = e.device, scene.Node(e.like)
}

func (p *panel) anywhereCheck(anywhere *bool) fyne.CanvasObject {
	return kit.Check(i18n.T("Ignore permitted and no-go areas"), anywhere, p.changed)
}

// pair is the two ends of a link.
type pair struct{ a, b model.NodeID }

// adopt takes the ends from the selection, if there is one.
func (ends *pair) adopt(p *panel) {
	if selected := append(slices.Clone(p.Doc.Selection()), 0); len(selected) > 1 {
		ends.a, ends.b = selected[0], selected[1]
	}
	if placed := p.placedNodes(); len(placed) == 2 && (ends.a == 0 || ends.b == 0) { // there is no other pair
		ends.a, ends.b = placed[0].ID, placed[1].ID
	}
}

func (ends *pair) rows(p *panel) []fyne.CanvasObject {
	return []fyne.CanvasObject{p.nodeRow(i18n.T("Between"), &ends.a), p.nodeRow(i18n.T("and"), &ends.b)}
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

// adopt takes the node from the first of the selection, and its peers from the rest.
func (s *star) adopt(p *panel) {
	if selected := p.Doc.Selection(); len(selected) > 0 {
		s.node, s.peers = selected[0], slices.Clone(selected[1:min(len(selected), siting.MaxPeers+2)])
	}
}

func (s *star) rows(p *panel, peersHelp string) []fyne.CanvasObject {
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
	return []fyne.CanvasObject{p.nodeRow(i18n.T("Node"), &s.node), kit.Row(i18n.T("For links with"), peersHelp, list)}
}

func (s *star) nodes(scene *model.Scene) (node *model.Node, peers []*model.Node, missing string) {
	if node = scene.Node(s.node); node == nil {
		missing = i18n.T("Choose the node.")
	}
	return node, scene.Pick(s.peers...), missing
}
