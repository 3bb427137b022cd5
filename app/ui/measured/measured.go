// Package measured is the Measured tab: real receptions against the model, calibration and pins.
package measured

import (
	"context"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/chart"
	"meshplan/canvas/residuals"
	"meshplan/model/calibrate"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

const slot = "measured"

// question is what the user has chosen. A comparison holds sentences, so a new language makes it again.
type question struct {
	options calibrate.Options
	kind    residuals.Plot
	chosen  *calibrate.Point // of the latest comparison; may be nil
}

type panel struct {
	*shell.Shell
	*question
	tab         *shell.Page
	stack       *fyne.Container
	full, empty fyne.CanvasObject
	controls    *controls
	results     *results
	plot        *kit.Plot

	comparison *calibrate.Comparison
	known      int  // how many measurements the scene had at the last event
	fitWanted  bool // the next comparison moves the map to its points
}

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	asked := shell.Kept[*question](s)
	if *asked == nil {
		*asked = &question{options: calibrate.DefaultOptions()}
	}
	p := &panel{Shell: s, question: *asked, known: len(s.Scene().Measured)}
	s.Reopen(slot, p.showTab)
	s.Add(shell.PlanMenu, shell.Command{Group: 3, Label: i18n.T("Measured against predicted"), Do: p.open})
	s.On(shell.Opened, func() {
		if p.isOpen() {
			s.Drawer.Close(p.tab)
		}
		p.tab, p.options, p.known = nil, calibrate.DefaultOptions(), len(s.Scene().Measured)
		s.Banner(slot, "")
	})
	s.On(shell.SceneChanged, p.invite)
	s.On(shell.SceneChanged|shell.TerrainChanged, p.update)
}

func (p *panel) isOpen() bool { return p.tab != nil && p.Drawer.Has(p.tab) }

// invite points to the tab when an import has brought measurements, which show nowhere else.
func (p *panel) invite() {
	count := len(p.Scene().Measured)
	if count > p.known && !p.isOpen() {
		p.Banner(slot, i18n.T("Measurements in the scene: %d.", count), kit.Answer{Label: i18n.T("Compare with the model"), Do: p.open})
	} else if count < p.known {
		p.Banner(slot, "")
	}
	p.known = count
}

func (p *panel) open() {
	p.Banner(slot, "")
	p.fitWanted = true
	p.showTab()
}

func (p *panel) showTab() {
	if p.tab == nil {
		p.build()
	}
	p.Drawer.Show(p.tab)
	p.update()
}

func (p *panel) build() {
	p.stack, p.plot, p.controls, p.results = container.NewStack(), p.NewPlot("measured"), newControls(p), newResults(p)
	p.plot.OnTap = func(pixel chart.Point) {
		p.results.reveal(p.kind.PointAt(p.comparison, p.plot.Frame(), pixel, 12*p.plot.Scale()))
	}
	kinds := kit.Choice(&p.kind, []residuals.Plot{residuals.Signals, residuals.Errors}, residuals.Plot.Label, p.draw)
	plot := container.NewBorder(kit.Inset(4, 2, kinds), nil, nil, widget.NewSeparator(), p.plot)
	p.full = kit.Beside(330, p.controls.content, container.NewBorder(nil, nil, kit.Wide(400, plot), nil, p.results.content))
	p.empty = kit.Empty(theme.InfoIcon(), i18n.T("The scene has no measurements. Import a range-test log, or a feed or a radio with neighbour SNR."), p.importButtons()...)
	p.tab = &shell.Page{ID: slot, Title: i18n.T("Measured"), Content: p.stack, OnClose: p.forget}
}

func (p *panel) importButtons() (buttons []fyne.CanvasObject) {
	for _, command := range p.Commands(shell.FileMenu) {
		if command.Label == i18n.T("Import…") {
			buttons = append(buttons, kit.MainButton(command.Label, nil, command.Do))
		}
	}
	return buttons
}

func (p *panel) forget() {
	p.Jobs.Cancel(slot)
	p.comparison, p.chosen = nil, nil
	kit.Swap(p.stack, p.empty)
	p.Map.Set(slot, canvas.Overlay{})
}

// update follows the scene even behind another tab, since the map may still show the points.
func (p *panel) update() {
	if !p.isOpen() {
		return
	}
	scene, ground, options := p.Scene(), p.Terrain(), p.options
	if len(scene.Measured) == 0 {
		p.forget()
		p.fitWanted = true
		return
	}
	if p.comparison == nil {
		kit.Swap(p.stack, container.NewStack())
	}
	p.results.setStale(true)
	shell.Start(p.Shell, jobs.Job[*calibrate.Comparison]{
		Slot: slot, Title: i18n.T("Measured"), Done: p.show,
		Work: func(ctx context.Context, progress work.Progress) (*calibrate.Comparison, error) {
			return calibrate.Compare(ctx, scene, ground, options, progress)
		},
	})
}

func (p *panel) show(c *calibrate.Comparison) {
	first := p.comparison == nil
	p.comparison, p.chosen = c, samePoint(c, p.chosen)
	p.controls.show(c)
	p.results.show(c)
	kit.Swap(p.stack, p.full)
	if p.draw(); first && p.chosen != nil {
		p.results.reveal(p.chosen)
	}
	if p.fitWanted && len(c.Points) > 0 {
		ends := make([]orb.Point, 0, 2*len(c.Points))
		for i := range c.Points {
			ends = append(ends, c.Points[i].FromAt, c.Points[i].ToAt)
		}
		p.Map.Fit(geo.Bound(ends))
		p.fitWanted = false
	}
}

// samePoint finds an earlier comparison's point in a later one, or returns nil.
func samePoint(c *calibrate.Comparison, earlier *calibrate.Point) *calibrate.Point {
	for i := 0; earlier != nil && i < len(c.Points); i++ {
		if p := &c.Points[i]; p.From.ID == earlier.From.ID && p.To.ID == earlier.To.ID && p.FromAt == earlier.FromAt && p.ToAt == earlier.ToAt {
			return p
		}
	}
	return nil
}

// choose picks a point out in the plot and on the map, or with nil none.
func (p *panel) choose(point *calibrate.Point) {
	if p.chosen = point; point != nil {
		p.Map.Reveal(point.ToAt)
	}
	p.draw()
}

func (p *panel) draw() {
	point := p.chosen
	p.plot.SetPicture(p.kind.Chart(p.comparison, point))
	overlay := canvas.Overlay{Under: residuals.Layer(p.comparison), Legend: residuals.Legend(p.Map.Theme()), DimLinks: true}
	if point != nil {
		overlay.Live = residuals.Highlight(point)
	}
	p.Map.SetFor(p.tab, slot, overlay)
	p.results.offerPin(point)
}
