package messages

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/messagewords"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/chronicle"
)

// tabs is the drawer's pages that follow the player, or whose rows are too many to word all at once.
type tabs struct {
	*feature
	timeline *timelinePanel
	events   *eventList
	delays   *kit.Table[chronicle.Delay]
	routes   *kit.Table[sim.NextHop]
	listed   *sent // whose delays the rows are

	timelinePage, eventsPage, delaysPage, routesPage *shell.Page
}

func newTabs(f *feature, tools fyne.CanvasObject) *tabs {
	t := &tabs{feature: f, timeline: newTimelinePanel(f), events: newEventList(f)}
	t.delays, t.routes = t.delayTable(), t.routeTable()
	reset := kit.NewButton(i18n.T("Reset learned routes"), theme.DeleteIcon(), "", f.resetRoutes)
	advice := small(i18n.T("A direct message and its ACK teach routes. They stay for the next message until you reset them."))
	footer := kit.Inset(8, 1, container.NewBorder(nil, nil, nil, reset, advice))
	newTab := func(id, title string, content fyne.CanvasObject) *shell.Page {
		return &shell.Page{ID: id, Title: title, Content: content, Tools: tools, OnShown: t.update}
	}
	t.timelinePage = newTab("timeline", i18n.T("Timeline"), t.timeline.content)
	t.eventsPage = newTab("events", i18n.T("Events"), t.events.content)
	t.delaysPage = newTab("delays", i18n.T("Delays"), t.delays)
	t.routesPage = newTab("routes", i18n.T("Routes"), container.NewBorder(nil, footer, nil, nil, t.routes))
	return t
}

func (t *tabs) pages() []*shell.Page {
	pages := []*shell.Page{t.timelinePage, t.eventsPage, t.delaysPage}
	if t.sent().Destination == nil { // a broadcast neither uses routes nor teaches them
		return pages
	}
	return append(pages, t.routesPage)
}

// update brings the page in front up to date.
func (t *tabs) update() {
	switch {
	case t.result == nil:
	case t.Drawer.Showing(t.timelinePage):
		t.timeline.update()
	case t.Drawer.Showing(t.eventsPage):
		t.events.update()
	case t.Drawer.Showing(t.delaysPage) && t.listed != t.sent():
		t.listed = t.sent()
		t.delays.SetRows(t.listed.delays)
	}
}

// focusRows gives the keys to the list in the drawer or, if that shows none, to the side panel's.
func (t *tabs) focusRows() {
	switch screen := t.Window.Canvas(); {
	case t.Drawer.Showing(t.eventsPage):
		t.events.table.Focus(screen)
	case t.Drawer.Showing(t.delaysPage):
		t.delays.Focus(screen)
	case t.Drawer.Showing(t.routesPage):
		t.routes.Focus(screen)
	default:
		t.explainer.close()
		t.page.view.Focus()
	}
}

func textColumn[Row any](title string, width float32, text func(Row) string) kit.TableColumn[Row] {
	compare := func(a, b Row) int { return strings.Compare(text(a), text(b)) }
	return kit.TableColumn[Row]{Title: title, Width: width, Text: text, Compare: compare}
}

func (t *tabs) delayTable() *kit.Table[chronicle.Delay] {
	type delay = chronicle.Delay
	queued := kit.TableColumn[delay]{
		Title: i18n.T("Queued, s"), Width: 70, Right: true,
		Text:    func(d delay) string { return i18n.Fixed(d.Queued.Seconds(), 2) },
		Compare: func(a, b delay) int { return cmp.Compare(a.Queued, b.Queued) },
	}
	sum := kit.TableColumn[delay]{
		Title:   i18n.T("Delay"),
		Text:    func(d delay) string { return t.listed.Sum(d) },
		Compare: func(a, b delay) int { return cmp.Compare(a.Left-a.Queued, b.Left-b.Queued) },
		Colour: func(d delay) fyne.ThemeColorName {
			if d.Cancelled {
				return kit.Muted
			}
			return theme.ColorNameForeground
		},
	}
	table := kit.NewTable(
		textColumn(i18n.T("Node"), 120, func(d delay) string { return t.listed.Network.Node(d.Node).Label() }),
		textColumn(i18n.T("Packet"), 76, func(d delay) string { return messagewords.PacketName(&d.Packet) }), queued, sum)
	table.OnSelected = func(d delay) { t.point(t.listed.aboutDelay(d)) }
	return table
}

func (t *tabs) routeTable() *kit.Table[sim.NextHop] {
	const nameWidth = 180
	table := kit.NewTable(
		textColumn(i18n.T("Node"), nameWidth, func(h sim.NextHop) string { return h.Node.Label() }),
		textColumn(i18n.T("Destination"), nameWidth, func(h sim.NextHop) string { return h.Toward.Label() }),
		textColumn(i18n.T("Next hop"), 0, nextHopLabel))
	table.OnSelected = func(h sim.NextHop) { t.point(t.sent().aboutNextHop(h)) }
	return table
}

func nextHopLabel(h sim.NextHop) string {
	switch {
	case h.Via == nil:
		return i18n.T("a node that is gone")
	case !h.Via.Active():
		return i18n.T("%s, which is switched off", h.Via.Label())
	}
	return h.Via.Label()
}
