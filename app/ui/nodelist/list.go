package nodelist

import (
	"image/color"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/question/linklist"
	"meshplan/app/question/sited"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/editing"
	"meshplan/app/ui/kit"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
)

// list is Fyne's list with the document's selection, which may be of many rows, in place of its own.
type list struct {
	widget.List
	panel   *panel
	rows    map[int]*row // those in use, by index; Fyne also makes rows just to measure them
	cursor  int          // the row that the arrow keys move from
	content *fyne.Container
	ring    *fynecanvas.Rectangle // shows that the list has the keyboard
}

func newList(p *panel) *list {
	l := &list{panel: p, rows: map[int]*row{}, ring: fynecanvas.NewRectangle(color.Transparent)}
	l.ring.StrokeColor, l.ring.StrokeWidth, l.ring.Hidden = theme.Color(theme.ColorNameFocus), 2, true
	l.HideSeparators, l.Length = true, func() int { return len(p.nodes) }
	l.CreateItem = func() fyne.CanvasObject { return newRow(l) }
	l.UpdateItem = func(index int, item fyne.CanvasObject) {
		r := item.(*row)
		if l.rows[r.index] == r {
			delete(l.rows, r.index)
		}
		l.rows[index] = r
		r.show(index)
	}
	l.ExtendBaseWidget(l)
	l.content = container.NewStack(l, l.ring)
	return l
}

// update shows changed nodes. While their number is the same, only what differs is drawn again.
func (l *list) update(resized bool) {
	if resized {
		l.Refresh()
		return
	}
	for _, r := range l.rows {
		r.show(r.index)
	}
}

func heldModifiers() fyne.KeyModifier {
	if driver, ok := fyne.CurrentApp().Driver().(desktop.Driver); ok {
		return driver.CurrentKeyModifiers()
	}
	return 0
}

func (l *list) FocusGained() { l.ring.Show() }
func (l *list) FocusLost()   { l.ring.Hide() }

func (l *list) TypedKey(e *fyne.KeyEvent) {
	p, last := l.panel, len(l.panel.nodes)-1
	step, moves := map[fyne.KeyName]int{
		fyne.KeyUp: -1, fyne.KeyDown: 1, fyne.KeyPageUp: -10, fyne.KeyPageDown: 10, fyne.KeyHome: -last, fyne.KeyEnd: last,
	}[e.Name]
	switch {
	case moves && last >= 0:
		if selected := len(p.shell.Doc.Selection()); selected <= 1 { // the panel may not have heard of the last key yet
			l.cursor, step = p.anchor, step*selected
		}
		l.cursor = max(0, min(l.cursor+step, last))
		p.pick(l.cursor, heldModifiers())
		l.ScrollTo(l.cursor)
	case e.Name == fyne.KeySpace && len(p.shell.Doc.Selection()) > 0:
		editing.Switch(p.shell, p.shell.Doc.Selection(), !p.shell.Doc.Selected()[0].Enabled)
	default:
		p.shell.Window.Canvas().OnTypedKey()(e)
	}
}

// row is one node: its switch, its name, what sets it apart, and how well it is linked.
type row struct {
	widget.BaseWidget
	list       *list
	index      int
	highlight  *fynecanvas.Rectangle
	check      *rowCheck
	name, note *kit.Text
	dot        *fynecanvas.Circle
	links      *kit.Text
	line       *fyne.Container
}

// rowCheck is a check box that Tab passes over, so that the list is one stop however long it is.
type rowCheck struct {
	widget.Icon
	on     bool
	tapped func()
}

func (c *rowCheck) Tapped(*fyne.PointEvent) { c.tapped() }

func (c *rowCheck) set(on bool) {
	if on == c.on && c.Resource != nil {
		return
	}
	c.on = on
	if on {
		c.SetResource(theme.NewPrimaryThemedResource(theme.CheckButtonCheckedIcon()))
	} else {
		c.SetResource(theme.NewColoredResource(theme.CheckButtonIcon(), kit.Muted))
	}
}

// roleFamilies shortens a role to its last word, which leaves the name more room.
var roleFamilies = strings.NewReplacer("CLIENT_", "", "ROUTER_", "")

const dotSize, linksWidth = 8, 21

func newRow(l *list) *row {
	r := &row{list: l, highlight: fynecanvas.NewRectangle(theme.Color(theme.ColorNameSelection)), name: kit.NewText(""), note: kit.Caption("")}
	r.check = &rowCheck{tapped: func() { editing.Switch(l.panel.shell, []model.NodeID{r.node().ID}, !r.node().Enabled) }}
	r.check.ExtendBaseWidget(r.check)
	r.note.SizeName = theme.SizeNameCaptionText
	r.dot, r.links = fynecanvas.NewCircle(color.Transparent), kit.NewText("")
	r.links.SizeName, r.links.Align = theme.SizeNameCaptionText, fyne.TextAlignTrailing
	left := container.NewHBox(kit.Inset(2, 1, r.check), container.NewCenter(kit.Wide(dotSize, kit.Tall(dotSize, r.dot))))
	r.line = container.NewBorder(nil, nil, left, kit.Inset(4, 0, container.NewHBox(r.note, kit.Wide(linksWidth, r.links))), r.name)
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.highlight, kit.Inset(2, 0, r.line)))
}

func (r *row) node() *model.Node { return r.list.panel.nodes[r.index] }

func (r *row) show(index int) {
	r.index = index
	if index >= len(r.list.panel.nodes) {
		return
	}
	n, note, noteColour := r.node(), "", kit.Muted
	switch {
	case !n.Position.Set:
		note, noteColour = i18n.T("where?"), theme.ColorNameWarning // short, since a third of a feed has no position
	case n.Mine:
		note, noteColour = i18n.T("mine"), theme.ColorNamePrimary
	case n.Status.Set:
		note, noteColour = strings.ToLower(n.Status.Value.Label().String()), ask.ToneColour(sited.StatusTone(n.Status.Value))
	case n.Role != lora.Client:
		note = strings.ToLower(roleFamilies.Replace(n.Role.String()))
	}
	if note != r.note.Text() {
		r.note.Set(note, noteColour)
		r.line.Refresh()
	}
	if n.Enabled {
		r.name.Set(n.Label(), theme.ColorNameForeground)
	} else {
		r.name.Set(n.Label(), kit.Muted)
	}
	r.check.set(n.Enabled)
	r.showHealth(r.list.panel.healthOf(n))
	kit.ShowIf(r.highlight, r.list.panel.selected[n.ID])
}

// showHealth gives the dot the colour of the node's best link. A node that takes no part has none.
func (r *row) showHealth(health model.Opt[link.Health]) {
	colour, count := theme.ColorNameSeparator, ""
	if health.Set {
		colour, count = ask.ToneColour(linklist.Tone(health.Value.Best)), strconv.Itoa(health.Value.Links)
	}
	if health.Value.Links > 999 {
		count = strconv.Itoa(health.Value.Links/1000) + "k"
	}
	r.links.Set(count, colour)
	if fill := theme.Color(colour); fill != r.dot.FillColor {
		r.dot.FillColor = fill
		r.dot.Refresh()
	}
}

func (r *row) Tapped(*fyne.PointEvent) {
	r.list.panel.shell.Window.Canvas().Focus(r.list)
	r.list.cursor = r.index
	r.list.panel.pick(r.index, heldModifiers())
}
