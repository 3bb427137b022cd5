// Package capacity is Plan → Capacity: the inputs of the TDMA study, its pictures and its results,
// side by side under the map.
package capacity

import (
	"context"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/capacityplot"
	"meshplan/canvas/chart"
	"meshplan/model"
	"meshplan/model/capacity"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// The names of the tab and the overlay, and the slots of the two kinds of work.
const (
	tabID      = "capacity"
	overlayKey = "capacity"
	studySlot  = "capacity"
	zonesSlot  = "capacity zones"
)

// Sizes in display units.
const (
	controlsWidth = 378
	summaryWidth  = 410
	panelHeight   = 340
)

// Install adds the study to the Plan menu, and to the menu of a node.
func Install(s *shell.Shell) {
	var p *panel
	open := func() {
		if p == nil {
			p = newPanel(s)
		}
		s.Drawer.Show(p.tab)
		p.setCoordinator(s.Scene().Node(p.coordinatorID))
	}
	s.Add(shell.PlanMenu, shell.Command{Group: 4, Label: i18n.T("Capacity"), Do: func() {
		open()
		p.calculate(shell.Start)
	}})
	s.Map.AddMenu(func(pointer mapview.Pointer) []shell.Command {
		nodes := pointer.Picker.Nodes(pointer.Pixel)
		if len(nodes) != 1 {
			return nil
		}
		return []shell.Command{{Group: 4, Label: i18n.T("Capacity of a cell around it"), Do: func() {
			open()
			p.setCoordinator(nodes[0])
			p.calculate(shell.Start)
		}}}
	})
	s.Reopen(tabID, func() {
		open()
		p.resume()
	})
	s.On(shell.Opened, func() {
		if p != nil {
			s.Drawer.Close(p.tab)
		}
		p, *shell.Kept[state](s) = nil, state{}
	})
	s.On(shell.SceneChanged|shell.TerrainChanged, func() {
		if p != nil && s.Drawer.Has(p.tab) && p.onScene() {
			p.followScene()
		}
	})
}

// state is what the user has set and what came of it. It outlasts a change of language, theme or units.
type state struct {
	inputs                    capacity.Inputs // zero until the panel first opens
	coordinatorID, followedID model.NodeID
	zoneHeightM               float64
	track                     capacity.Track
	trackFile                 string
	picture                   int // an index of capacityplot.Plots, or after them the members

	asked capacity.Setup  // for the latest calculation
	study *capacity.Study // that is on show; nil after an error
	stale bool            // the latest calculation was cancelled
}

// panel is the study's tab.
type panel struct {
	*shell.Shell
	*state
	controls
	tab        *shell.Page
	pictures   *pictures
	summary    *summary
	needResult []*kit.Button
}

func newPanel(s *shell.Shell) *panel {
	p := &panel{Shell: s, state: shell.Kept[state](s)}
	if p.inputs == (capacity.Inputs{}) {
		p.inputs, p.zoneHeightM = capacity.Defaults(), model.DefaultHeightM
	}
	p.pictures, p.summary = newPictures(p), newSummary(func() { p.calculate(shell.Start) })
	right := container.NewHBox(widget.NewSeparator(), kit.Wide(summaryWidth, p.summary.content))
	p.tab = &shell.Page{
		ID: tabID, Title: i18n.T("Capacity"), Tools: p.newTools(), OnClose: p.clear,
		Content: kit.Beside(controlsWidth, p.newControls(), container.NewBorder(nil, nil, nil, right, p.pictures.content)),
	}
	return p
}

// resume shows what the last shell had calculated.
func (p *panel) resume() {
	if p.study == nil {
		p.calculate(shell.Start)
		return
	}
	stale := p.stale
	if p.show(p.study); stale {
		p.markStale()
	}
}

func (p *panel) markStale() {
	p.stale = true
	p.summary.stale.Show()
}

// clear ends the panel's work, and takes its results off the map.
func (p *panel) clear() {
	p.Jobs.Cancel(studySlot)
	p.Jobs.Cancel(zonesSlot)
	p.Map.Set(overlayKey, canvas.Overlay{})
}

// followScene keeps up with edits, which may have renamed or removed the chosen nodes.
func (p *panel) followScene() {
	if p.asked.Scene != p.Scene() || p.asked.Ground != p.Terrain() {
		p.setCoordinator(p.Scene().Node(p.coordinatorID))
		p.calculate(shell.Follow)
	}
}

func (p *panel) setup() capacity.Setup {
	setup := capacity.Setup{
		Inputs: p.inputs, Scene: p.Scene(), Ground: p.Terrain(), Coordinator: p.Scene().Node(p.coordinatorID), Follow: p.followedID,
	}
	if p.inputs.Churn {
		setup.Track = p.track
	}
	return setup
}

// calculate studies the inputs as they are now. start is shell.Follow during a drag, else shell.Start.
func (p *panel) calculate(start func(*shell.Shell, jobs.Job[*capacity.Study])) {
	setup, sweep := p.setup(), p.pictures.needsSweep()
	p.asked = setup
	start(p.Shell, jobs.Job[*capacity.Study]{
		Slot: studySlot, Title: i18n.T("Comparing the rules"),
		Work: func(ctx context.Context, progress work.Progress) (*capacity.Study, error) {
			if !sweep {
				return setup.Study(ctx, progress)
			}
			const firstShare = 0.25
			study, err := setup.Study(ctx, progress.Part(0, firstShare))
			if err != nil {
				return nil, err
			}
			return study.WithSweep(ctx, progress.Part(firstShare, 1))
		},
		Done: p.show, Failed: p.showError, Cancelled: p.markStale,
	})
}

func (p *panel) show(study *capacity.Study) {
	p.study, p.stale = study, false
	p.enableTools()
	p.summary.show(study)
	p.pictures.show(study)
	p.showOnMap()
}

func (p *panel) showError(err error) {
	p.study = nil
	p.enableTools()
	p.summary.showError(err)
	p.pictures.show(nil)
	p.showOnMap()
}

// showOnMap colours the members and draws the zones, which are traced in the background.
func (p *panel) showOnMap() {
	if p.study == nil || p.study.Cell.Coordinator == nil {
		p.Jobs.Cancel(zonesSlot)
		p.Map.Set(overlayKey, canvas.Overlay{})
		return
	}
	overlay, heightM := capacityplot.Overlay{Study: p.study}, p.zoneHeightM
	if kit.Dark() {
		overlay.Theme = chart.Dark
	}
	show := func(zones *capacity.Zones) {
		overlay.Zones = zones
		p.Map.SetFor(p.tab, overlayKey, canvas.Overlay{
			Under: overlay.Under(), Over: overlay.Over, Legend: overlay.Legend(), NodeColours: overlay.NodeColours(), DimLinks: true,
		})
	}
	shell.Follow(p.Shell, jobs.Job[*capacity.Zones]{
		Slot: zonesSlot,
		Work: func(ctx context.Context, progress work.Progress) (*capacity.Zones, error) {
			return overlay.Study.Zones(ctx, heightM, progress)
		},
		Done: show,
		Failed: func(err error) {
			show(nil)
			p.Warn(err)
		},
	})
}
