package editing

import (
	"image"
	"slices"

	"fyne.io/fyne/v2/driver/desktop"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/i18n"
)

func (e editor) selectTool() *mapview.Tool {
	return &mapview.Tool{Hover: e.hover, Tap: e.tap, Drag: e.drag}
}

func (e editor) hover(p mapview.Pointer) desktop.Cursor {
	if under := p.Picker.Nodes(p.Pixel); len(under) > 0 {
		e.Map.Hover(under[0], [2]*model.Node{})
		return desktop.PointerCursor
	}
	ends := p.Picker.Link(p.Pixel)
	e.Map.Hover(nil, ends)
	if ends[0] != nil {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

func (e editor) tap(p mapview.Pointer) {
	pick := func(n *model.Node) {
		if p.Extend {
			e.Doc.Toggle(n.ID)
		} else {
			e.Doc.Select(n.ID)
		}
	}
	// A click, unlike a drag, goes to the whole of a shared marker, so that each of its nodes stays in reach.
	under, ends := p.Picker.Marker(p.Pixel), p.Picker.Link(p.Pixel)
	switch {
	case len(under) == 1:
		pick(under[0])
	case len(under) > 1:
		kit.PickNode(e.Window.Canvas(), p.Window.AddXY(12, 8), under, "", []kit.Answer{
			{Label: i18n.T("Select all"), Do: func() { e.Doc.Select(model.IDs(under)...) }},
			{Label: i18n.T("Zoom in"), Do: func() {
				camera := e.Map.Camera()
				e.Map.SetCamera(camera.Zoomed(camera.Zoom+3, p.Pixel).LookingAt(under[0].Position.Value))
			}},
		}, pick)
	case ends[0] != nil:
		e.Doc.Select(ends[0].ID, ends[1].ID)
	case p.Double:
		e.Map.ZoomAt(1, p.Pixel)
	case !p.Extend:
		e.Doc.Select()
	}
}

func (e editor) drag(start mapview.Pointer) *mapview.Drag {
	if start.Extend {
		return e.dragBox(start)
	}
	under := start.Picker.Nodes(start.Pixel)
	// Ghosts may carpet the map, and a drag over them is a pan unless one was picked first.
	if len(under) == 0 || !slices.Contains(e.Doc.Selection(), under[0].ID) && (!under[0].Enabled || len(under) > 1) {
		return nil
	}
	// A selected link is two nodes, but dragging an end of it moves only that end.
	moving := e.Doc.Selection()
	if !slices.Contains(moving, under[0].ID) {
		e.Doc.Select(under[0].ID)
	}
	if len(e.Doc.Selection()) <= 2 {
		moving = []model.NodeID{under[0].ID}
	}
	return e.dragNodes(start, moving)
}

func (e editor) dragNodes(start mapview.Pointer, moving []model.NodeID) *mapview.Drag {
	before, camera := e.Scene(), e.Map.Camera()
	e.Map.Lift(moving...)
	return &mapview.Drag{
		Move: func(p mapview.Pointer) {
			shift := camera.Pixel(p.At).Sub(start.Pixel)
			e.Doc.Gesture("drag", i18n.T("Move"), before.Update(moving, func(n *model.Node) {
				if n.Position.Set {
					n.Position.Value = snap(camera.Point(camera.Pixel(n.Position.Value).Add(shift)))
				}
			}))
		},
		End: func(cancelled bool) {
			if cancelled {
				e.Doc.CancelGesture()
			}
			e.Doc.EndGesture()
			e.Map.Lift()
		},
	}
}

// dragBox adds the nodes inside a rectangle to the selection.
func (e editor) dragBox(start mapview.Pointer) *mapview.Drag {
	var box image.Rectangle
	return &mapview.Drag{
		Move: func(p mapview.Pointer) {
			a, b := start.Pixel, p.Pixel
			now := image.Rectangle{a.Round(), b.Round()}.Canon()
			box = now
			e.Map.Set("tool", canvas.Overlay{Live: func(pen *canvas.Pen) {
				pen.List.Rect(now, draw.Fade(pen.Theme.Selection, 0.15))
				pen.List.Loop([]draw.Point{a, {X: b.X, Y: a.Y}, b, {X: a.X, Y: b.Y}}, pen.Scaled(draw.Stroke{Colour: pen.Theme.Selection, Width: 1.2}))
			}})
		},
		End: func(cancelled bool) {
			e.Map.Set("tool", canvas.Overlay{})
			if !cancelled {
				e.Doc.Select(slices.Concat(e.Doc.Selection(), model.IDs(start.Picker.NodesIn(box)))...)
			}
		},
	}
}
