package messages

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/question/send"
	"meshplan/app/ui/ask"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
)

// The keys of the page's overlays. They sort before the view's own, which is drawn over them.
const (
	routesKey = "a message's arrows"
	flightKey = "a message's flight"
)

// page is the message in the side panel, and all that comes and goes with it.
type page struct {
	*shell.Page
	f      *feature
	view   *ask.View
	column *container.Scroll
	stale  *fyne.Container

	tabs   *tabs // nil until a message is shown
	legend *canvas.Legend
	over   bool // the routes on the map are those that the message left behind
}

func newPage(f *feature) *page {
	p := &page{f: f, Page: &shell.Page{ID: slot}}
	p.OnClose = p.closed
	p.Tools = kit.IconButton(theme.InfoIcon(), i18n.T("Message formulas")+" (F9)", func() { f.explainer.show(f.sent().aboutAll) })
	p.view = ask.NewView(f.Shell, p.Page)
	p.view.OnRow, p.view.OnNode = p.chooseRow, p.chooseNode
	p.view.OnApplied = func(answer.Action) { f.sendAgain() }
	changed := kit.NewNote(i18n.T("The scene has changed since this message."), theme.ColorNameWarning)
	again := kit.MainButton(i18n.T("Send again"), theme.ViewRefreshIcon(), f.sendAgain)
	p.stale = container.NewBorder(nil, nil, nil, container.NewVBox(again), changed)
	p.column = kit.FormColumn(p.stale, p.view.Content)
	p.Content = p.column
	f.player.onMoved = p.follow
	f.player.onCommand = func() {
		if !f.Side.Showing(p.Page) && !f.Side.Showing(f.explainer.tab) {
			f.Side.Show(p.Page)
		}
	}
	f.Reopen(p.ID, p.present)
	f.On(shell.SceneChanged|shell.TerrainChanged, func() {
		if f.result != nil && p.tabs != nil {
			p.markStale()
		}
	})
	return p
}

// present shows the message that was sent, at the player's moment.
func (p *page) present() {
	f, s := p.f, p.f.sent()
	if p.tabs == nil {
		p.view.Tools = f.player.newControls()
		p.tabs = newTabs(f, p.view.Tools)
	}
	p.Title, p.legend, p.view.Own = s.Title(), s.flight.Legend(f.Map.Theme()), p.tabs.pages()
	f.player.load(s.flight)
	a := send.Describe(s.Result)
	if guesses := linkwords.Guesses(s.Network.Table.Scene.Enabled(), false); guesses != "" {
		a.Warnings = append(a.Warnings, guesses)
	}
	p.view.Show(a, a.Chosen)
	f.Side.Show(p.Page)
	p.markStale()
	f.UpdateMenus()
}

func (p *page) isStale() bool { return p.f.result.Stale(p.f.Scene(), p.f.Terrain()) }

// markStale takes a message of an earlier scene off the map. Its timeline and its lists stay.
func (p *page) markStale() {
	stale := p.isStale()
	if stale {
		p.f.player.setPlaying(false)
	}
	if stale != p.stale.Visible() {
		kit.ShowIf(p.stale, stale)
		p.column.Refresh()
	}
	p.view.SetStale(stale)
	p.showRoutes()
	p.follow()
}

// follow puts the player's moment on the map and in the drawer.
func (p *page) follow() {
	f, s := p.f, p.f.sent()
	var overlay canvas.Overlay
	if !p.isStale() {
		overlay = canvas.Overlay{Live: s.flight.At(f.player.now), Legend: p.legend, DimLinks: true}
	}
	f.Map.SetFor(p.Page, flightKey, overlay)
	if p.over != p.isOver() {
		p.showRoutes()
	}
	p.tabs.update()
}

func (p *page) isOver() bool { return p.f.player.now >= flight.Moment(p.f.sent().End) }

// showRoutes draws the routes that the message started from or, once it is over, those that it taught.
// That redraws the whole map, so it is not for every frame.
func (p *page) showRoutes() {
	s := p.f.sent()
	p.over = p.isOver()
	hops := s.before
	if p.over {
		hops = s.after
	}
	var overlay canvas.Overlay
	if !p.isStale() {
		overlay = s.flight.Backdrop(hops, p.f.Map.Theme())
	}
	p.f.Map.SetFor(p.Page, routesKey, overlay)
	p.tabs.routes.SetRows(s.after)
}

// chooseRow opens a hop of a direct message, or the nodes that a broadcast missed for one cause.
func (p *page) chooseRow(row int) {
	f, s := p.f, p.f.sent()
	legs := s.Way().Legs
	switch {
	case s.Destination == nil:
		f.player.finish()
		f.Later(p.view.BringEvidence)
	case row < len(legs):
		f.point(s.aboutLeg(legs[row]))
	default:
		p.chooseNode(s.Destination.ID)
	}
}

func (p *page) chooseNode(id model.NodeID) {
	if about, concerned := p.f.sent().aboutNode(id); concerned {
		p.f.point(about)
	}
}

// closed lets go of the message, whose trace may be large. The routes that it taught stay.
func (p *page) closed() {
	f := p.f
	f.Jobs.Cancel(slot)
	f.explainer.close()
	f.player.unload()
	p.view.Clear()
	f.result, p.tabs, p.view.Own = nil, nil, nil
	f.UpdateMenus()
}
