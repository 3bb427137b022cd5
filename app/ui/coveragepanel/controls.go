package coveragepanel

import (
	"strings"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/storage/elevation"
)

// scope is whose coverage is mapped.
type scope uint8

const (
	wholeMesh scope = iota
	selection
	oneNode
)

func (s scope) label() string {
	return [...]i18n.Msg{i18n.Msg("The whole mesh"), i18n.Msg("The selected nodes"), i18n.Msg("One node")}[s].String()
}

// settings is what the user has set.
type settings struct {
	scope        scope
	nodeID       model.NodeID     // for oneNode
	selected     []model.NodeID   // the last selection that held a placed node
	request      coverage.Request // without its nodes and budget
	finest       bool
	opacity      float64
	handheldOpen bool
}

func defaultSettings() *settings {
	request := coverage.DefaultRequest()
	request.RadiusM = elevation.DefaultMarginM // as far as a scene's downloaded terrain reaches
	return &settings{request: request, opacity: 0.6}
}

// controls is the widgets that depend on the settings.
type controls struct {
	scopeChoice       *kit.Select
	node              *kit.NodePicker
	nodeRow, powerRow fyne.CanvasObject
	meaning           *kit.Note
}

func meaningOf(q coverage.Quantity) string {
	return map[coverage.Quantity]i18n.Msg{
		coverage.Signal:     i18n.Msg("The strongest signal that a handheld receives."),
		coverage.Margin:     i18n.Msg("How far the best signal is above the least that can be decoded."),
		coverage.BestServer: i18n.Msg("The node that a handheld hears best."),
		coverage.NodesHeard: i18n.Msg("How many nodes a handheld hears. Where it hears two or more, losing one leaves no gap."),
		coverage.TwoWay:     i18n.Msg("Where a handheld can also answer: the margin of the weaker direction."),
	}[q].String()
}

func (p *panel) newMainRows() []fyne.CanvasObject {
	p.scopeChoice = kit.Choice(&p.scope, []scope{wholeMesh, selection, oneNode}, scope.label, p.changed)
	p.node = kit.NewNodePicker(func() []*model.Node { return placed(p.Scene().Nodes) }, "")
	p.node.OnPicked = func(*model.Node) {
		p.nodeID = p.node.ID()
		p.changed()
	}
	p.nodeRow, p.meaning = kit.Row(i18n.T("Node"), "", p.node), kit.NewNote("", kit.Muted)
	opacity := kit.NewSlider(0, 1, 0.05)
	opacity.Value = p.opacity
	opacity.OnChanged = func(value float64) {
		p.opacity = value
		p.showOnMap()
	}
	const leastRadiusM = 100
	return []fyne.CanvasObject{
		kit.Row(i18n.T("Coverage of"), i18n.T("The whole mesh is every node that is switched on."), p.scopeChoice), p.nodeRow,
		kit.Row(i18n.T("Map of"), "", kit.Choice(&p.request.Quantity, coverage.Quantities, func(q coverage.Quantity) string { return q.Label().String() }, p.changed)),
		kit.Row(i18n.T("Radius"), i18n.T("How far from each node to look."),
			kit.LengthField(&p.request.RadiusM, leastRadiusM, coverage.MaxRadiusM, i18n.LongUnit(), p.changed)),
		kit.Row(i18n.T("Opacity"), "", kit.WithTrack(opacity)),
	}
}

func (p *panel) newHandheldSection() fyne.CanvasObject {
	r := &p.request
	surroundings := []model.Opt[model.Environment]{{}}
	for _, e := range model.Environments {
		surroundings = append(surroundings, model.Some(e))
	}
	label := func(e model.Opt[model.Environment]) string {
		if !e.Set {
			return i18n.T("As in the scene")
		}
		return e.Value.Label().String()
	}
	p.powerRow = kit.Row(i18n.T("Transmit power"), i18n.T("Leave it empty for a typical handheld, within the region's limit."), p.newPowerField())
	section := kit.NewSection(i18n.T("The handheld that listens"), p.handheldOpen,
		kit.Row(i18n.T("Antenna height"), i18n.T("Above the ground, in every cell of the map."),
			kit.LengthField(&r.Receiver.HeightM, 0, coverage.MaxReceiverM, i18n.ShortUnit(), p.changed)),
		kit.Row(i18n.T("Surroundings"), i18n.T("Unless set: the scene's environment, or open country on a summit."),
			kit.Choice(&r.Receiver.Surroundings, surroundings, label, p.changed)),
		kit.Row(i18n.T("Placement"), "", kit.Choice(&r.Placement, model.Placements, func(at model.Placement) string { return at.Label().String() }, p.changed)),
		p.powerRow)
	section.OnToggled = func(open bool) { p.handheldOpen = open }
	return section.Container
}

func (p *panel) newPowerField() *kit.Field {
	field := kit.NewField(i18n.T("dBm"), func(text string) error {
		var power model.Opt[float64]
		if strings.TrimSpace(text) != "" {
			dBm, err := model.ParseWithin(text, model.ParseNumber, coverage.MinTxPowerDBm, coverage.MaxTxPowerDBm)
			if err != nil {
				return err
			}
			power = model.Some(dBm)
		}
		p.request.TxPowerDBm = power
		p.changed()
		return nil
	})
	if power := p.request.TxPowerDBm; power.Set {
		field.Reset(kit.EditableNumber(power.Value, 2))
	}
	field.SetPlaceholder(i18n.T("typical"))
	return field
}

// changed follows any change of the controls.
func (p *panel) changed() {
	p.scopeChoice.Selected = p.scope.label()
	p.scopeChoice.Refresh()
	kit.ShowIf(p.nodeRow, p.scope == oneNode)
	kit.ShowIf(p.powerRow, p.request.Quantity == coverage.TwoWay)
	p.meaning.SetText(meaningOf(p.request.Quantity))
	p.calculate()
}

// nodes returns the nodes to map, or what the user must do first.
func (p *panel) nodes() (nodes []*model.Node, advice string) {
	if selected := placed(p.Doc.Selected()); len(selected) > 0 {
		p.selected = model.IDs(selected)
	}
	switch p.scope {
	case selection:
		return placed(p.Scene().Pick(p.selected...)), i18n.T("Select nodes on the map or in the list. Hold Shift for several.")
	case oneNode:
		p.node.Set(p.Scene().Node(p.nodeID)) // it may have been renamed or deleted
		return placed(p.Scene().Pick(p.nodeID)), i18n.T("Choose a node that has a position.")
	default:
		return p.Scene().Active(), i18n.T("Add a node to the map, or switch one on, to see its coverage.")
	}
}
