package messages

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/linkwords"
	"meshplan/app/ui/kit"
	"meshplan/model/i18n"
	"meshplan/model/sim"
)

// The pages of the results, in order.
const (
	missedPage = iota
	reachedPage
	delaysPage
	routesPage
)

// resultsPanel says what became of the message, beside its tables.
type resultsPanel struct {
	*feature
	content fyne.CanvasObject
	summary *kit.Reader
	pages   *kit.Pages
	missed  *kit.Table[sim.Miss]
	reached *kit.Table[sim.Arrival]
	delays  *kit.Table[sim.Delay]
	hops    *kit.Table[sim.NextHop]
	shown   *sent
}

func newResultsPanel(f *feature) *resultsPanel {
	p := &resultsPanel{feature: f, summary: kit.NewReader(), pages: kit.NewPages()}
	p.missed, p.reached, p.delays, p.hops = p.missTable(), p.arrivalTable(), p.delayTable(), p.hopTable()
	reset := kit.NewButton(i18n.T("Reset learned routes"), theme.DeleteIcon(), "", f.routes.reset)
	advice := small(i18n.T("A direct message and its ACK teach routes. They stay for the next message until you reset them."))
	for _, page := range []fyne.CanvasObject{
		p.missed, p.reached, p.delays, container.NewBorder(nil, kit.Inset(8, 1, container.NewBorder(nil, nil, nil, reset, advice)), nil, nil, p.hops),
	} {
		p.pages.Add("", page)
	}
	hint := small(i18n.T("Calculated, not measured. Choose a row for its formulas."))
	hint.Align = fyne.TextAlignTrailing
	header := kit.Inset(4, 1, container.NewBorder(nil, nil, p.pages.Buttons, nil, kit.Inset(4, 0, hint)))
	p.content = kit.Beside(400, p.summary.Content, container.NewBorder(header, nil, nil, nil, p.pages.Body))
	return p
}

// update shows the latest message, and the routes as they are now.
func (p *resultsPanel) update() {
	if s := p.sent; s != p.shown {
		p.shown = s
		p.missed.SetRows(s.Missed)
		p.reached.SetRows(s.Reached)
		p.delays.SetRows(s.delays)
		p.pages.SetLabel(missedPage, i18n.T("Missed: %d", len(s.Missed)))
		p.pages.SetLabel(reachedPage, i18n.T("Reached: %d", len(s.Reached)))
		p.pages.SetLabel(delaysPage, i18n.T("Delays: %d", len(s.delays)))
		p.pages.Show(p.page)
	}
	p.hops.SetRows(p.routes.found.learned)
	p.pages.SetLabel(routesPage, i18n.T("Routes: %d", len(p.routes.found.learned)))
	p.summary.Set(p.sentences()...)
}

func (p *resultsPanel) focusRows() {
	tables := [...]interface{ Focus(fyne.Canvas) }{missedPage: p.missed, reachedPage: p.reached, delaysPage: p.delays, routesPage: p.hops}
	tables[p.pages.Front()].Focus(p.Window.Canvas())
}

func (p *resultsPanel) sentences() []fyne.CanvasObject {
	s := p.sent
	warnings := s.Warnings()
	if guessed := linkwords.TerrainWarning(s.Network.Table.Terrain(), s.Network.Table.Scene.Model); guessed != "" {
		warnings = append(warnings, guessed)
	}
	formulas := kit.NewButton(i18n.T("Formulas"), theme.InfoIcon(), i18n.T("How these figures come about"), func() { p.explainer.show(s.aboutAll) })
	objects := []fyne.CanvasObject{
		container.NewBorder(nil, nil, nil, formulas, kit.Inset(4, 0, kit.Heading(s.title()))),
		kit.Paragraph(strings.Join(s.Account(), " ")),
		kit.NewNote(strings.Join(warnings, "\n"), theme.ColorNameWarning),
		kit.NewNote(strings.Join(s.TracerouteLines(), "\n"), theme.ColorNameForeground),
	}
	if chain := p.routes.found.chain; chain != nil && p.routes.request.From == s.Request.From && p.routes.request.To == s.Request.To {
		objects = append(objects, kit.Tappable(kit.NewNote(i18n.T("Route finder")+". "+chain.Summary(), theme.ColorNamePrimary), "", p.explainChain))
	}
	return append(objects, kit.NewNote(sim.Allows(s.HopLimit()), kit.Muted))
}
