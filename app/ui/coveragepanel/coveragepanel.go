// Package coveragepanel shows where a handheld would hear the mesh, and keeps that map in step with the scene.
package coveragepanel

import (
	"context"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/mapview"
	"meshplan/app/ui/shell"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/rasterout"
)

type panel struct {
	*shell.Shell
	tab *shell.Page // nil until it is first opened
	*memory
	controls
	results
}

// memory is what outlasts a change of language, theme or units.
type memory struct {
	*settings // nil until the tab is first opened
	calculation
}

const tabID = "coverage"

// Install adds the feature to a window.
func Install(s *shell.Shell) {
	p := &panel{Shell: s, memory: shell.Kept[memory](s)}
	s.Reopen(tabID, p.reopen)
	s.Add(shell.PlanMenu, shell.Command{Label: i18n.T("Coverage"), Key: shell.Ctrl(fyne.KeyG), Do: p.open})
	s.Add(shell.FileMenu, shell.Command{Group: 4, Label: i18n.T("Export the coverage map…"), Enabled: p.ready, Do: p.export})
	s.Map.AddMenu(func(pointer mapview.Pointer) []shell.Command {
		if len(pointer.Picker.Marker(pointer.Pixel)) == 0 {
			return nil
		}
		return []shell.Command{{Group: 4, Label: i18n.T("Show coverage"), Do: p.open}}
	})
}

// open maps what is selected or, if nothing is, the whole mesh.
func (p *panel) open() {
	if p.tab == nil {
		p.build()
	}
	switch selected := placed(p.Doc.Selected()); len(selected) {
	case 0:
		p.scope = wholeMesh
	case 1:
		p.scope = oneNode
		p.nodeID = selected[0].ID
	default:
		p.scope = selection
	}
	p.Side.Show(p.tab)
	p.changed()
}

// reopen shows the map and the settings that an earlier shell had.
func (p *panel) reopen() {
	p.build()
	p.Side.Show(p.tab)
	p.showOnMap()
	p.changed()
}

func (p *panel) build() {
	if p.settings == nil {
		p.settings = defaultSettings()
	}
	rows := slices.Concat(p.newMainRows(), []fyne.CanvasObject{p.newHandheldSection()}, p.newResults())
	p.tab = &shell.Page{
		ID: tabID, Title: i18n.T("Coverage"), OnShown: p.showResults, OnClose: p.clear,
		Content: container.NewBorder(nil, p.newFooter(), nil, nil, kit.FormColumn(rows...)),
	}
	p.OnRetire(func() {
		if p.state == working { // the work ends with this shell, so the next must begin it again
			p.asked = nil
		}
	})
	p.On(shell.Opened, func() { p.Side.Close(p.tab) })
	p.On(shell.SceneChanged|shell.TerrainChanged, p.calculate)
	p.On(shell.SelectionChanged, func() {
		if p.scope == selection && len(placed(p.Doc.Selected())) > 0 {
			p.calculate()
		}
	})
	others := p.Map.OnPointer
	p.Map.OnPointer = func(at model.Opt[orb.Point]) {
		others(at)
		p.showPointer(at)
	}
}

func (p *panel) newFooter() fyne.CanvasObject {
	p.exportButton = kit.NewButton(i18n.T("Export…"), theme.DocumentSaveIcon(), i18n.T("GeoTIFF, KMZ, PNG or GeoJSON"), p.export)
	p.fit = kit.IconButton(theme.ViewFullScreenIcon(), i18n.T("Show the whole coverage map"), func() { p.Map.Fit(p.shown.Bound()) })
	return kit.Inset(8, 3, container.NewBorder(nil, nil, nil, container.NewHBox(p.fit, p.exportButton), p.pointer))
}

func placed(nodes []*model.Node) []*model.Node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *model.Node) bool { return !n.Position.Set })
}

// ready reports whether the map on show has something to export, is sharp, and is of the scene as it is.
func (p *panel) ready() bool { return p.shown != nil && p.shown.Cells > 0 && p.state == finished }

func (p *panel) export() {
	m := p.shown.Map
	types := []kit.FileType{
		{Name: "GeoTIFF", Extension: ".tif"}, {Name: "Google Earth", Extension: ".kmz"}, shell.PNGFile(), {Name: "GeoJSON", Extension: ".geojson"},
	}
	p.Export(i18n.T("Export the coverage map"), "coverage-"+m.Request.Quantity.String(), types, func(_ context.Context, path string, _ work.Progress) error {
		_, err := rasterout.Write(path, m)
		return err
	})
}
