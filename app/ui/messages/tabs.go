package messages

import (
	"time"

	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
)

// tabs is the two tabs that a message opens. Each panel is built when it is first seen. Closing either clears the message.
type tabs struct {
	timelineTab, resultsTab *shell.Tab
	timeline                *timelinePanel
	results                 *resultsPanel
}

func (f *feature) makeTabs() {
	const room = 262 // for fifteen lanes
	timelinePage, resultsPage := container.NewStack(), container.NewStack()
	f.timelineTab = &shell.Tab{Title: i18n.T("Timeline"), Content: timelinePage, Room: room, OnClose: f.clear, OnShown: func() {
		if f.sent == nil {
			return
		}
		if f.timeline == nil {
			f.timeline = newTimelinePanel(f)
		}
		f.timeline.update()
		kit.Swap(timelinePage, f.timeline.content)
	}}
	f.resultsTab = &shell.Tab{Title: i18n.T("Results"), Content: resultsPage, OnClose: f.clear, OnShown: func() {
		if f.sent == nil {
			return
		}
		if f.results == nil {
			f.results = newResultsPanel(f)
		}
		f.results.update()
		kit.Swap(resultsPage, f.results.content)
	}}
	f.player.onMoved = func() {
		f.refresh(f.timelineTab)
		f.routes.setMidway(f.player.now < flight.Moment(f.sent.End))
	}
	f.routes.onChanged = func() { f.refresh(f.resultsTab) }
}

func (f *feature) refresh(tab *shell.Tab) {
	if f.Bottom.Showing(tab) {
		tab.OnShown()
	}
}

// openTabs shows the timeline, unless the user is reading the results.
func (f *feature) openTabs() {
	f.Bottom.Add(f.timelineTab)
	f.Bottom.Add(f.resultsTab)
	if !f.Bottom.Showing(f.resultsTab) {
		f.Bottom.Show(f.timelineTab)
	}
	f.refresh(f.resultsTab)
}

func (f *feature) closeTabs() {
	f.explainer.close()
	f.Bottom.Close(f.resultsTab)
	f.Bottom.Close(f.timelineTab)
}

// point stops at a moment, picks a node out on the map and explains. It leaves the selection, and so the sender, alone.
func (f *feature) point(n *model.Node, moment time.Duration, x explanation) {
	f.player.seek(moment)
	f.explainer.show(x)
	if n = f.Scene().Node(n.ID); n != nil && n.Position.Set {
		f.Map.Reveal(n.Position.Value)
		f.Map.Hover(n, [2]*model.Node{})
	}
}
