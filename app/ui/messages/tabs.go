package messages

import (
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
)

// tabs is the two tabs that a message opens. Each panel is built when it is first seen. Closing either clears the message.
type tabs struct {
	timelineTab, resultsTab *shell.Page
	tools                   *fyne.Container // of both
	timeline                *timelinePanel
	results                 *resultsPanel
}

func (f *feature) makeTabs() {
	f.tools = container.NewHBox(f.stale)
	f.timelineTab, f.resultsTab = f.newTab("timeline", i18n.T("Timeline"), f.timelineContent), f.newTab("results", i18n.T("Results"), f.resultsContent)
	f.player.onMoved = func() {
		f.drawFlight()
		if f.Drawer.Showing(f.timelineTab) {
			f.timelineContent()
		}
	}
	f.routes.onChanged = func() {
		f.explainer.followChain(f.routes.found.chain)
		f.refreshResults()
	}
	f.OnRetire(func() {
		if f.results != nil && f.results.shown == f.sent {
			f.page = f.results.pages.Front()
		}
	})
	f.Reopen(f.timelineTab.ID, f.present)
}

func (f *feature) newTab(id, title string, content func() fyne.CanvasObject) *shell.Page {
	page := container.NewStack()
	tab := &shell.Page{ID: id, Title: title, Content: page, Tools: f.tools, OnClose: f.clear}
	tab.OnShown = func() {
		if f.sent != nil {
			f.onResults = tab == f.resultsTab
			f.drawFlight()
			kit.Swap(page, content())
		}
	}
	return tab
}

func (f *feature) timelineContent() fyne.CanvasObject {
	if f.timeline == nil {
		f.timeline = newTimelinePanel(f)
	}
	f.timeline.update()
	return f.timeline.content
}

func (f *feature) resultsContent() fyne.CanvasObject {
	if f.results == nil {
		f.results = newResultsPanel(f)
	}
	f.results.update()
	return f.results.content
}

func (f *feature) refreshResults() {
	if f.sent != nil && f.Drawer.Showing(f.resultsTab) {
		f.resultsContent()
	}
}

// lastTab is the one of the two that the user saw last.
func (f *feature) lastTab() *shell.Page {
	if f.onResults {
		return f.resultsTab
	}
	return f.timelineTab
}

// drawFlight puts the player's moment on the map.
func (f *feature) drawFlight() {
	f.Map.SetFor(f.lastTab(), slot, canvas.Overlay{Live: f.sent.flight.At(f.player.now), Legend: f.legend, DimLinks: true})
	f.routes.accompany(f.lastTab(), f.player.now < flight.Moment(f.sent.End))
}

// openTabs shows the timeline, unless the user was reading the results.
func (f *feature) openTabs() {
	front := f.lastTab()
	f.Drawer.Add(f.timelineTab)
	f.Drawer.Add(f.resultsTab)
	f.Drawer.Show(front)
	f.refreshResults()
}

// bringBack shows the message again if another feature's tab has taken its place.
func (f *feature) bringBack() {
	if f.Drawer.Front() != f.lastTab() {
		f.Drawer.Show(f.lastTab())
	}
}

func (f *feature) focusRows() {
	if f.Drawer.Show(f.lastTab()); f.onResults {
		f.results.focusRows()
	} else {
		f.timeline.events.table.Focus(f.Window.Canvas())
	}
}

func (f *feature) closeTabs() {
	f.explainer.close()
	f.Drawer.Close(f.resultsTab)
	f.Drawer.Close(f.timelineTab)
	f.timeline, f.results = nil, nil
	f.Map.Set(slot, canvas.Overlay{})
	f.routes.accompany(nil, false)
}

// point stops at a moment, picks a node out on the map and explains. It leaves the selection, and so the sender, alone.
func (f *feature) point(n *model.Node, moment time.Duration, ask question) {
	f.player.seek(moment)
	f.explainer.show(ask)
	if n = f.Scene().Node(n.ID); n != nil && n.Position.Set {
		f.Map.Reveal(n.Position.Value)
		f.Map.Hover(n, [2]*model.Node{})
	}
}
