package ask

// A question that is about a place has that place on the map while its page is in front. The user drags it,
// or clicks where it should be.

import (
	"slices"

	"fyne.io/fyne/v2/driver/desktop"
	"github.com/paulmach/orb"

	"meshplan/app/question"
	"meshplan/app/question/all"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/geo"
)

// positionKey returns the key of the place that a question needs, or "".
func positionKey(inputs []question.Input) string {
	i := slices.IndexFunc(inputs, func(in question.Input) bool { return in.Kind == model.PositionKind && in.Required() })
	if i < 0 {
		return ""
	}
	return inputs[i].Key
}

// startInView puts a question's place in the middle of the map, unless it has one in view.
func (p *panel) startInView() {
	key := positionKey(p.inputs)
	if key == "" {
		return
	}
	at, err := geo.Parse(p.values.Get(key))
	if p.values.Get(key) == "" || err == nil && !p.Map.Sees([]orb.Point{at}) {
		p.values = p.values.With(key, geo.Format(p.Map.Camera().Middle()))
	}
}

// placing returns the panel in front, if it is about a place.
func placing(s *shell.Shell) *panel {
	for _, p := range shell.Kept[desk](s).panels {
		if s.Side.Showing(p.page) && positionKey(p.inputs) != "" {
			return p
		}
	}
	return nil
}

// holding returns that panel if the pointer is on its place.
func holding(s *shell.Shell, pointer mapview.Pointer) *panel {
	p := placing(s)
	if p == nil {
		return nil
	}
	camera := s.Map.Camera()
	at, err := geo.Parse(p.values.Get(positionKey(p.inputs)))
	if err != nil || camera.Pixel(at).Sub(pointer.Pixel).Len() > 1.5*canvas.HandleUnits*camera.Scale {
		return nil
	}
	return p
}

func installPositions(s *shell.Shell) {
	tool, usual := s.Map.DefaultTool, *s.Map.DefaultTool
	tool.Hover = func(pointer mapview.Pointer) desktop.Cursor {
		if holding(s, pointer) != nil || usual.Hover == nil {
			return desktop.PointerCursor
		}
		return usual.Hover(pointer)
	}
	tool.Tap = func(pointer mapview.Pointer) {
		p := placing(s)
		if p != nil { // even on a node or a name, since a city has little else to click on
			p.moveTo(geo.Format(pointer.At))
		} else if usual.Tap != nil {
			usual.Tap(pointer)
		}
	}
	tool.Drag = func(pointer mapview.Pointer) *mapview.Drag {
		if p := holding(s, pointer); p != nil {
			return p.drag()
		}
		if usual.Drag == nil {
			return nil
		}
		return usual.Drag(pointer)
	}
	s.Map.AddMenu(func(pointer mapview.Pointer) []shell.Command { return positionCommands(s, pointer) })
}

// positionCommands offers the questions about a place, on bare ground.
func positionCommands(s *shell.Shell, pointer mapview.Pointer) (commands []shell.Command) {
	if len(pointer.Picker.Nodes(pointer.Pixel)) > 0 {
		return nil
	}
	for _, newQuestion := range all.Questions {
		q := newQuestion()
		if key, about := positionKey(q.Inputs()), q.About(); key != "" {
			open := func() { Open(s, about.Name, question.Values{key: {geo.Format(pointer.At)}}) }
			commands = append(commands, shell.Command{Label: about.Asks, Do: open})
		}
	}
	return commands
}

func (p *panel) moveTo(position string) {
	p.values = p.values.With(positionKey(p.inputs), position)
	p.run()
}

// drag shows the handle under the pointer at once, and the answer as fast as it comes.
func (p *panel) drag() *mapview.Drag {
	start := p.values.Get(positionKey(p.inputs))
	return &mapview.Drag{
		Move: func(pointer mapview.Pointer) {
			p.Map.Set("tool", canvas.Overlay{Live: func(pen *canvas.Pen) {
				pen.Ring(pointer.At, canvas.HandleUnits+2, pen.Theme.HandleStroke())
			}})
			p.dragged = true
			p.moveTo(geo.Format(pointer.At))
		},
		End: func(cancelled bool) {
			p.dragged = false
			p.Map.Set("tool", canvas.Overlay{})
			if cancelled {
				p.moveTo(start)
			}
		},
	}
}
