// Package linkpanel shows the selected link: its profile in the drawer, and the figures and budget of its card.
package linkpanel

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/draw"
	"meshplan/canvas/profile"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

const slot = "profile"

type panel struct {
	*shell.Shell
	tab     *shell.Page
	pages   *fyne.Container
	plot    *kit.Plot
	tools   *fyne.Container // shown with a link
	picture profile.Plot
	mast    model.Opt[profile.End] // being dragged
	fromM   float64                // its height when the drag began
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	p := &panel{Shell: s, plot: s.NewPlot("profile"), pages: container.NewStack()}
	p.plot.OnHover, p.plot.OnDrag, p.plot.OnDrop = p.hover, p.dragMast, p.dropMast
	p.tools = container.NewHBox(kit.Inset(8, 0, kit.Caption(i18n.T("Drag an antenna to try another height"))),
		kit.NewButton(i18n.T("Formulas…"), theme.HelpIcon(), i18n.T("How every figure of this link comes about"), p.showFormulas))
	p.tab = &shell.Page{Title: i18n.T("Profile"), Content: p.pages, Tools: container.NewStack(p.tools), OnShown: p.update}
	s.On(shell.SelectionChanged, func() {
		if len(s.Doc.Selection()) == 2 {
			s.Drawer.Add(p.tab)
		} else {
			s.Drawer.Close(p.tab)
		}
	})
	s.On(shell.SceneChanged|shell.SelectionChanged|shell.TerrainChanged, p.update)
	s.Add(shell.EditMenu, shell.Command{
		Group: 5, Label: i18n.T("Profile to another node…"), Key: shell.Ctrl(fyne.KeyP), Do: p.pickOtherEnd,
		Enabled: func() bool { return len(s.Doc.Selection()) > 0 },
	}, shell.Command{
		Group: 5, Label: i18n.T("Link formulas…"), Key: shell.Ctrl(fyne.KeyB), Do: p.showFormulas,
		Enabled: func() bool { return len(s.Doc.Selection()) == 2 },
	})
}

// showFormulas explains the selected link, whichever tab is in front.
func (p *panel) showFormulas() {
	if a, b, selected := p.Doc.Link(); selected {
		shell.Run(p.Shell, i18n.T("Link formulas"), p.examine(a, b), func(d *link.Detail) { explainAll(p.Window, d) })
	}
}

// examine returns the work of detailing a link in the scene as it is now.
func (p *panel) examine(a, b *model.Node) func(context.Context, work.Progress) (*link.Detail, error) {
	scene, ground := p.Scene(), p.Terrain()
	return func(context.Context, work.Progress) (*link.Detail, error) { return link.Examine(scene, ground, a, b) }
}

// pickOtherEnd reaches any pair from the keyboard.
func (p *panel) pickOtherEnd() {
	first := p.Doc.Selection()[0]
	corner := fyne.CurrentApp().Driver().AbsolutePositionForObject(p.Map.Widget)
	others := slices.DeleteFunc(p.Scene().Placed(), func(n *model.Node) bool { return n.ID == first })
	kit.PickNode(p.Window.Canvas(), corner.AddXY(8, 8), others, "", nil, func(n *model.Node) { p.Doc.Select(first, n.ID) })
}

func (p *panel) update() {
	a, b, selected := p.Doc.Link()
	if !selected {
		p.Jobs.Cancel(slot)
		p.clear(p.plot)
	}
	if !selected || !p.Drawer.Showing(p.tab) {
		return
	}
	shell.Follow(p.Shell, jobs.Job[*link.Detail]{
		Slot: slot,
		Work: p.examine(a, b),
		Done: func(d *link.Detail) {
			p.picture.Link = d
			p.plot.SetPicture(p.picture)
			kit.Swap(p.pages, p.plot)
			kit.ShowIf(p.tools, true)
		},
		Failed: func(err error) { p.clear(kit.Empty(theme.WarningIcon(), kit.Problem(err))) },
	})
}

func (p *panel) clear(page fyne.CanvasObject) {
	p.picture = profile.Plot{}
	p.plot.SetPicture(nil)
	kit.Swap(p.pages, page)
	kit.ShowIf(p.tools, false)
	p.Map.Set(slot, canvas.Overlay{})
}

// hover marks the point under the pointer, in the plot and on the map.
func (p *panel) hover(pixel chart.Point, inside bool) {
	if p.picture.Link == nil {
		return
	}
	point, onPlot := p.picture.PointAt(p.plot.Frame(), pixel)
	hover := model.Opt[float64]{Value: point.DistanceM, Set: inside && onPlot}
	if hover == p.picture.Hover {
		return
	}
	p.picture.Hover = hover
	p.plot.SetPicture(p.picture)
	var mark canvas.Overlay
	if hover.Set {
		mark.Live = func(pen *canvas.Pen) {
			pen.Marker(point.At, draw.Circle, 4.5, pen.Theme.Warning)
			pen.Ring(point.At, 10, draw.Stroke{Colour: pen.Theme.Warning, Width: 1.5})
		}
	}
	p.Map.Set(slot, mark)
}

// dragMast raises or lowers an antenna, as one undo step.
func (p *panel) dragMast(from, to chart.Point) {
	frame := p.plot.Frame()
	if p.picture.Link == nil {
		return
	}
	if !p.mast.Set {
		p.mast.Value, p.mast.Set = p.picture.MastAt(frame, from, 16*p.plot.Scale())
		if !p.mast.Set {
			return
		}
		p.picture.Heights, p.picture.Hover.Set = frame.Y, false
		p.fromM = p.picture.Site(p.mast.Value).HeightM
	}
	upM := p.picture.MastHeightM(frame, p.mast.Value, to) - p.fromM
	heightM := draggedHeightM(p.fromM, (from.Y-to.Y)/p.plot.Scale(), upM)
	setting, id := model.NodeSettings.Find("height_m"), p.picture.Site(p.mast.Value).Node.ID
	if next, err := p.Scene().SetNodes([]model.NodeID{id}, setting, model.FormatNumber(heightM)); err == nil {
		p.Doc.Gesture("mast", setting.Label.String(), next)
	}
}

func (p *panel) dropMast() {
	p.mast.Set, p.picture.Heights = false, chart.Span{}
	p.Doc.EndGesture()
	p.update()
}
