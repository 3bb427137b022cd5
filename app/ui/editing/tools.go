package editing

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/question"
	"meshplan/app/question/along"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/app/ui/sketch"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// toolChoice is a tool's button and its item in the menu.
type toolChoice struct {
	tool             *mapview.Tool
	icon, label, tip string
	key              fyne.KeyName
	id               shell.CommandID
	iconOnly         bool // everybody knows it, and a laptop's toolbar has no room for every label
}

func (e editor) toolChoices() []toolChoice {
	return []toolChoice{{
		tool: e.Map.DefaultTool, icon: "pointer", iconOnly: true, label: i18n.T("Select"), key: fyne.Key1,
		tip: i18n.T("Click a node or a link; drag a node to move it. With Shift, click or drag a box to select more."),
	}, {
		tool: e.addTool(), icon: "add-node", label: i18n.T("Add node"), key: fyne.Key2, id: shell.AddNode,
		tip: i18n.T("Click the map to add a node."),
	}, {
		tool: e.routeTool(), icon: "route", label: i18n.T("Route"), key: fyne.Key4,
		tip: i18n.T("Draw a trail or a road, to see where on it a handheld has a link."),
	}, {
		tool: e.measureTool(), icon: "ruler", iconOnly: true, label: i18n.T("Measure"), key: fyne.Key3,
		tip: i18n.T("Click two points for their distance and bearing."),
	}}
}

func (e editor) installTools() {
	e.Map.DefaultTool = e.selectTool()
	buttons := map[*mapview.Tool]*kit.Button{}
	for _, t := range e.toolChoices() {
		use := func() { e.Map.SetTool(t.tool) }
		button := kit.NewButton(t.label, kit.Icon(t.icon), t.tip, use)
		if t.iconOnly {
			button.SetText("")
		}
		buttons[t.tool] = button
		e.Toolbar.Add(button)
		e.Add(shell.SceneMenu, shell.Command{ID: t.id, Label: t.label, Key: shell.Ctrl(t.key), Do: use})
	}
	e.Toolbar.Add(widget.NewSeparator())
	e.Map.OnTool = func() {
		for tool, button := range buttons {
			button.SetActive(tool == e.Map.Tool())
		}
	}
	e.Map.SetTool(nil)
}

func (e editor) addTool() *mapview.Tool {
	return &mapview.Tool{
		Hint: i18n.T("Click where the node stands. Hold Shift to add several; Esc to stop."),
		Tap: func(p mapview.Pointer) {
			e.addNode(p.At)
			if !p.Extend {
				e.Map.SetTool(nil)
			}
		},
	}
}

func (e editor) routeTool() *mapview.Tool {
	return sketch.Area(e.Shell, model.Route, func(index int) {
		ask.Open(e.Shell, along.Name, question.Values{along.RouteKey: {area.Key(e.Scene(), index)}})
	})
}

// Place lets the next click on the map give a node its position.
func Place(s *shell.Shell, n *model.Node) {
	s.Map.SetTool(&mapview.Tool{
		Hint: i18n.T("Click where %s stands; Esc to stop.", n.Label()),
		Tap: func(p mapview.Pointer) {
			s.Doc.Edit(i18n.T("Place on the map"), s.Scene().Update([]model.NodeID{n.ID}, func(n *model.Node) { n.Position = model.Some(snap(p.At)) }))
			s.Map.SetTool(nil)
		},
	})
}

func (e editor) measureTool() *mapview.Tool {
	var from model.Opt[orb.Point] // set while the second point is being chosen
	pointAt := func(p mapview.Pointer) orb.Point {
		if under := p.Picker.Nodes(p.Pixel); len(under) > 0 {
			return under[0].Position.Value
		}
		return p.At
	}
	return &mapview.Tool{
		Hint: i18n.T("Click two points; Esc to stop."),
		Hover: func(p mapview.Pointer) desktop.Cursor {
			if from.Set {
				e.Map.Set("tool", canvas.Overlay{Live: ruler(from.Value, pointAt(p))})
			}
			return desktop.CrosshairCursor
		},
		Tap: func(p mapview.Pointer) {
			at := pointAt(p)
			e.Map.Set("tool", canvas.Overlay{Live: ruler(from.Or(at), at)})
			from = model.Opt[orb.Point]{Value: at, Set: !from.Set}
		},
		Done: func() {
			from.Set = false
			e.Map.Set("tool", canvas.Overlay{})
		},
	}
}

func ruler(from, to orb.Point) canvas.Layer {
	text := i18n.T("%s, bearing %s°", i18n.Distance(geo.DistanceM(from, to)), i18n.Number(geo.BearingDeg(from, to), 1))
	return func(p *canvas.Pen) {
		line := draw.Stroke{Colour: p.Theme.Text, Width: 1.6, Dash: 6}
		p.Line(p.Casing(line), from, to)
		p.Line(line, from, to)
		p.Marker(from, draw.Circle, 3, p.Theme.Text)
		p.Marker(to, draw.Circle, 3, p.Theme.Text)
		if from != to {
			p.Label(to, draw.Point{Y: -20}, text, p.Theme.Text)
		}
	}
}
