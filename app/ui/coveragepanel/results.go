package coveragepanel

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	fynecanvas "fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/terrainpanel"
	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// mostServers is how many nodes the table of best servers names.
const mostServers = 30

// results is the widgets that describe the map on show.
type results struct {
	listed *picture // that they describe

	details                            *fyne.Container
	headline, status, pointer          *kit.Text
	classes                            *fyne.Container
	advice, warnings, summary          *kit.Note
	again, download, exportButton, fit *kit.Button
}

func (p *panel) newResults() []fyne.CanvasObject {
	p.headline, p.status, p.pointer = kit.Heading(""), kit.Caption(""), kit.NewText("")
	p.headline.SizeName = theme.SizeNameSubHeadingText
	p.advice, p.warnings, p.summary = kit.NewNote("", theme.ColorNameForeground), kit.NewNote("", theme.ColorNameWarning), kit.NewNote("", kit.Muted)
	p.classes = container.New(layout.NewCustomPaddedVBoxLayout(1))
	p.again = kit.NewButton(i18n.T("Finish the calculation"), theme.ViewRefreshIcon(), "", p.finish)
	p.download = kit.NewButton(i18n.T("Download the missing terrain…"), theme.DownloadIcon(), "", func() {
		var region terrain.Region
		for _, site := range p.shown.Sites {
			region = append(region, terrain.Around([]orb.Point{site.At}, p.shown.Request.RadiusM)...)
		}
		terrainpanel.OfferDownload(p.Shell, region)
	})
	p.details = container.NewVBox(container.NewBorder(nil, nil, nil, p.status, p.headline), p.classes, p.download, p.warnings, p.meaning, p.summary)
	finest := kit.Check(i18n.T("Finest cells, however long it takes"), &p.finest, p.changed)
	return []fyne.CanvasObject{widget.NewSeparator(), p.advice, p.again, p.details, finest}
}

func (p *panel) showResults() {
	if !p.Side.Showing(p.tab) {
		return
	}
	m := p.shown
	p.advice.SetText(p.obstacle)
	p.status.SetText(map[state]string{working: i18n.T("updating…"), stopped: i18n.T("out of date")}[p.state])
	kit.ShowIf(p.again, p.state == stopped)
	kit.ShowIf(p.details, m != nil)
	kit.EnableIf(p.exportButton, p.ready())
	kit.EnableIf(p.fit, m != nil)
	if m == p.listed {
		return
	}
	if p.listed = m; m == nil {
		return
	}
	headline, summary := i18n.T("%s covered", i18n.Area(m.CoveredKm2)), m.Summary()
	if m.Cells == 0 {
		headline, summary = i18n.T("Coverage is unknown"), ""
	}
	p.headline.SetText(headline)
	p.showClasses(tableOf(m.Map))
	p.warnings.SetText(strings.Join(m.Warnings(), " "))
	p.summary.SetText(summary)
	kit.ShowIf(p.download, m.UnknownKm2 > 0)
	p.details.Refresh()
}

// tableOf is the legend as the panel lists it: servers by their area, and the unknown only if there is some.
func tableOf(m *coverage.Map) []coverage.Class {
	last := len(m.Legend) - 1
	classes := slices.DeleteFunc(slices.Clone(m.Legend[:last]), func(class coverage.Class) bool { return !possible(m, class) })
	if m.Request.Quantity == coverage.BestServer {
		slices.SortStableFunc(classes, func(a, b coverage.Class) int { return cmp.Compare(b.AreaKm2, a.AreaKm2) })
	}
	if more := len(classes) - mostServers; more > 1 {
		rest := coverage.Class{Label: func() string { return i18n.T("%d more", more) }}
		for _, class := range classes[mostServers:] {
			rest.AreaKm2 += class.AreaKm2
		}
		classes = append(classes[:mostServers], rest)
	}
	if m.UnknownKm2 > 0 {
		classes = append(classes, m.Legend[last])
	}
	return classes
}

// possible is false for a class that no cell can be in: one of more nodes than are mapped, or any where nothing is known.
func possible(m *coverage.Map, class coverage.Class) bool {
	return m.Cells > 0 && (m.Request.Quantity != coverage.NodesHeard || int(class.From) <= len(m.Sites))
}

func (p *panel) showClasses(classes []coverage.Class) {
	p.classes.Objects = nil
	for _, class := range classes {
		patch, area := fynecanvas.NewRectangle(class.Colour), kit.NewText(i18n.Area(class.AreaKm2))
		patch.SetMinSize(fyne.NewSize(14, 12))
		patch.CornerRadius, area.Whole = 2, true
		label := kit.WithTip(kit.NewText(class.Label()), class.Label())
		p.classes.Objects = append(p.classes.Objects, container.NewBorder(nil, nil, container.NewCenter(patch), area, kit.Inset(3, 0, label)))
	}
}

func (p *panel) showPointer(at model.Opt[orb.Point]) {
	text := ""
	if at.Set && p.shown != nil {
		text = p.shown.Describe(at.Value)
	}
	if p.Side.Showing(p.tab) {
		p.pointer.SetText(text)
	}
}
