package ask

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/question"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/model"
	"meshplan/model/i18n"
)

// picker offers the nodes that an input can take.
func (f *Form) picker(in question.Input, none string) *kit.NodePicker {
	return kit.NewNodePicker(func() []*model.Node {
		if in.Unplaced {
			return f.shell.Scene().Nodes
		}
		return f.shell.Scene().Placed()
	}, none)
}

// node returns the node that a text names, or nil if it has left the scene.
func (f *Form) node(text string) *model.Node {
	n, _ := f.shell.Scene().Find(text)
	return n
}

// nodeControl chooses one node, from a list or on the map.
func (f *Form) nodeControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	none := ""
	if !in.Required() {
		none = cmp.Or(in.Empty, i18n.T("No node"))
	}
	picker := f.picker(in, none)
	picker.OnPicked = func(n *model.Node) { f.choose(in, model.AnyNode.Format(n)) }
	return container.NewBorder(nil, nil, nil, f.pickButton(in), picker), func(texts []string) { picker.Set(f.node(cmp.Or(texts...))) }
}

// nodesControl lists some nodes, each with a button that leaves it out, above a picker that adds one.
func (f *Form) nodesControl(in question.Input) (fyne.CanvasObject, func([]string)) {
	const mostListed = 6
	list := container.NewVBox()
	picker := f.picker(in, "")
	picker.OnPicked = func(n *model.Node) { f.pick(in, n) }
	adder := container.NewBorder(nil, nil, nil, f.pickButton(in), picker)
	line := func(label string, left []string) fyne.CanvasObject {
		drop := kit.IconButton(theme.CancelIcon(), i18n.T("Leave this node out"), func() { f.choose(in, left...) })
		return container.NewBorder(nil, nil, nil, drop, kit.Inset(6, 0, kit.NewText(label)))
	}
	return list, func(texts []string) {
		list.RemoveAll()
		picker.PlaceHolder = i18n.T("Add another…")
		switch {
		case len(texts) == 0:
			picker.PlaceHolder = in.Empty
		case len(texts) > mostListed:
			list.Add(line(i18n.Nodes(len(texts)), nil))
		default:
			for _, text := range texts {
				label := text
				if n := f.node(text); n != nil {
					label = n.Label()
				}
				list.Add(line(label, toggled(texts, text)))
			}
		}
		picker.Set(nil)
		list.Add(adder)
	}
}

// pick gives an input a node: in place of the one that it has or, if it takes several, beside them.
func (f *Form) pick(in question.Input, n *model.Node) {
	switch id, given := n.ID.String(), f.values[in.Key]; {
	case !in.Repeated:
		f.choose(in, id)
	case slices.Contains(given, id):
		f.Show(f.values)
	default:
		f.choose(in, toggled(given, id)...)
	}
}

func (f *Form) pickButton(in question.Input) fyne.CanvasObject {
	return kit.IconButton(kit.Icon("pointer"), i18n.T("Choose it on the map"), func() { f.pickOnMap(in) })
}

// Prompt says what the question still needs. If that is a node, the next click on the map gives it.
func (f *Form) Prompt(in question.Input) string {
	if in.Kind != model.NodeKind {
		return i18n.T("Choose above: %s.", in.Label)
	}
	f.pickOnMap(in)
	return i18n.T("Click a node on the map, or choose one above.")
}

func (f *Form) pickOnMap(in question.Input) {
	m := f.shell.Map
	under := func(p mapview.Pointer) *model.Node { return cmp.Or(p.Picker.Nodes(p.Pixel)...) }
	f.picking = &mapview.Tool{
		Hint: i18n.T("Click %s. Esc cancels.", cmp.Or(in.Help, in.Label)),
		Hover: func(p mapview.Pointer) desktop.Cursor {
			m.Hover(under(p), [2]*model.Node{})
			if under(p) == nil {
				return desktop.CrosshairCursor
			}
			return desktop.PointerCursor
		},
		Tap: func(p mapview.Pointer) {
			if n := under(p); n != nil {
				f.StopPicking()
				f.pick(in, n)
			}
		},
	}
	m.SetTool(f.picking)
}

// StopPicking gives the map back its usual tool, if this form had taken it.
func (f *Form) StopPicking() {
	if f.picking != nil && f.shell.Map.Tool() == f.picking {
		f.shell.Map.SetTool(nil)
	}
}
