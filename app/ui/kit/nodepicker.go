package kit

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/model"
	"meshplan/model/i18n"
)

// NodePicker chooses one node of any number, from a list that typing narrows.
type NodePicker struct {
	widget.Select
	OnPicked func(*model.Node) // nil for the "none" entry

	nodes  func() []*model.Node
	none   string
	picked model.NodeID
}

// NewNodePicker returns a picker over some nodes. If none is not empty, it labels the choice of no node.
func NewNodePicker(nodes func() []*model.Node, none string) *NodePicker {
	p := &NodePicker{nodes: nodes, none: none}
	p.PlaceHolder, p.Selected = "—", none
	p.ExtendBaseWidget(p)
	return p
}

// CreateRenderer implements fyne.Widget.
func (p *NodePicker) CreateRenderer() fyne.WidgetRenderer { return outlined(p.Select.CreateRenderer()) }

// ID returns the chosen node's number, or zero.
func (p *NodePicker) ID() model.NodeID { return p.picked }

// Set shows a node, or with nil none, without reporting it.
func (p *NodePicker) Set(n *model.Node) {
	id, label := model.NodeID(0), p.none
	if n != nil {
		id, label = n.ID, n.Label()
	}
	p.picked = id
	if p.Selected != label {
		p.Selected = label
		p.Refresh()
	}
}

// TypedKey implements fyne.Focusable.
func (p *NodePicker) TypedKey(e *fyne.KeyEvent) {
	if !passKey(p, e) && (e.Name == fyne.KeySpace || e.Name == fyne.KeyDown || e.Name == fyne.KeyReturn) {
		p.Tapped(nil)
	}
}

// Tapped opens the list.
func (p *NodePicker) Tapped(*fyne.PointEvent) {
	driver, nodes := fyne.CurrentApp().Driver(), switchedOnFirst(p.nodes())
	if p.none != "" {
		nodes = append([]*model.Node{nil}, nodes...)
	}
	PickNode(driver.CanvasForObject(p), Below(p), nodes, p.none, nil, func(n *model.Node) {
		p.Set(n)
		if p.OnPicked != nil {
			p.OnPicked(n)
		}
	})
}

// switchedOnFirst keeps a feed's many silent nodes out of the way.
func switchedOnFirst(nodes []*model.Node) []*model.Node {
	var on, off []*model.Node
	for _, n := range nodes {
		if n.Enabled {
			on = append(on, n)
		} else {
			off = append(off, n)
		}
	}
	return append(on, off...)
}

// MatchesNode reports whether a node's names, number or role hold a text that is in lower case.
func MatchesNode(n *model.Node, lower string) bool {
	has := func(text string) bool { return strings.Contains(strings.ToLower(text), lower) }
	return lower == "" || has(n.Name) || has(n.ShortName) || has(n.Role.String()) || lower[0] == '!' && has(n.ID.String())
}

// PickNode opens a list of nodes at a position, above any further answers. A nil node is labelled none.
func PickNode(c fyne.Canvas, at fyne.Position, nodes []*model.Node, none string, more []Answer, picked func(*model.Node)) {
	var popUp *widget.PopUp
	shown, current, filter := nodes, 0, NewEntry(i18n.T("Type to filter"))
	list := widget.NewList(func() int { return len(shown) }, func() fyne.CanvasObject { return Inset(6, 1, NewText("")) },
		func(index int, row fyne.CanvasObject) {
			label, colour := none, theme.ColorNameForeground
			if n := shown[index]; n != nil {
				label = n.Label()
				if !n.Enabled {
					colour = Muted
				}
			}
			if index == current {
				label, colour = "› "+label, theme.ColorNamePrimary
			}
			row.(*fyne.Container).Objects[0].(*Text).Set(label, colour)
		})
	list.HideSeparators = true
	list.OnSelected = func(index int) {
		popUp.Hide()
		picked(shown[index])
	}
	moveTo := func(index int) {
		current = max(0, min(index, len(shown)-1))
		list.ScrollTo(current)
		list.Refresh()
	}
	filter.OnChanged = func(text string) {
		text, shown = strings.ToLower(strings.TrimSpace(text)), nil
		for _, n := range nodes {
			if text == "" || n != nil && MatchesNode(n, text) {
				shown = append(shown, n)
			}
		}
		moveTo(0)
	}
	filter.OnSubmitted = func(string) { list.Select(current) }
	filter.OnKey = func(key fyne.KeyName) bool {
		step, moves := map[fyne.KeyName]int{fyne.KeyUp: -1, fyne.KeyDown: 1}[key]
		if moves {
			moveTo(current + step)
		} else if key == fyne.KeyEscape {
			popUp.Hide()
		}
		return moves || key == fyne.KeyEscape
	}
	buttons := container.NewHBox()
	for _, answer := range more {
		buttons.Add(NewButton(answer.Label, nil, "", func() { popUp.Hide(); answer.Do() }))
	}
	popUp = widget.NewPopUp(container.NewPadded(container.NewBorder(filter, buttons, nil, nil, list)), c)
	popUp.Resize(popUp.MinSize().Max(fyne.NewSize(240, 0)).AddWidthHeight(0, 23*float32(min(len(nodes), 14))))
	popUp.ShowAtPosition(at)
	c.Focus(filter)
}
