package terrainpanel

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/workspace"
	"meshplan/canvas"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/elevation"
	"meshplan/storage/fetch"
)

// serverSection holds what few need to change: the terrain's detail, and where each kind of data comes from.
func (p *page) serverSection() fyne.CanvasObject {
	p.detail = kit.NewSelect()
	p.detail.OnChanged = func(string) {
		p.zoom = elevation.MinZoom + p.detail.SelectedIndex()
		p.choiceChanged()
	}
	checkTiles := func(address string) error {
		_, err := elevation.NewServer(address)
		return err
	}
	checkFile := func(address string) error {
		_, err := fetch.NewServer(address)
		return err
	}
	usual := workspace.Preferences{}.Addresses()
	return kit.NewSection(i18n.T("Detail and servers"), false,
		kit.Row(i18n.T("Cell size"), i18n.T("Each step finer is four times the download. Most of the world is surveyed no finer than 30 m."), p.detail),
		onlineCheck(p.Shell),
		p.addressField(i18n.T("Terrain: Terrarium tiles, with {z}, {x} and {y}"), usual.Terrain, checkTiles,
			func(p *workspace.Preferences) *string { return &p.TerrainURL }),
		p.addressField(i18n.T("Map: a vector PMTiles file"), usual.Maps[0], checkFile,
			func(p *workspace.Preferences) *string { return &p.MapURL }),
		p.addressField(i18n.T("Land cover: the folder of WorldCover files"), usual.Cover, checkFile,
			func(p *workspace.Preferences) *string { return &p.CoverURL }),
		kit.NewNote(i18n.T("An empty address is the built-in one."), kit.Muted)).Container
}

func (p *page) addressField(label, usual string, check func(string) error, at func(*workspace.Preferences) *string) fyne.CanvasObject {
	field := kit.NewField("", func(text string) error {
		text = strings.TrimSpace(text)
		if err := check(text); text != "" && err != nil {
			return err
		}
		p.UpdatePreferences(func(saved *workspace.Preferences) { *at(saved) = text })
		return nil
	})
	field.Reset(*at(new(p.Preferences())))
	field.SetPlaceholder(usual)
	p.addresses = append(p.addresses, field)
	return container.NewVBox(kit.Inset(4, 0, kit.Caption(label)), field)
}

// showDetail names the zoom levels by their cells, which shrink towards the poles.
func (p *page) showDetail() {
	lat := p.Map.Camera().Middle().Lat()
	if p.region != nil {
		lat = p.region[len(p.region)/2].Center().Lat()
	}
	p.detail.Options = nil
	for zoom := elevation.MinZoom; zoom <= elevation.MaxZoom; zoom++ {
		cellM := terrain.TileLattice(zoom, canvas.TileSize).ResolutionM(lat)
		p.detail.Options = append(p.detail.Options, i18n.T("%s (zoom %d)", i18n.Distance(cellM), zoom))
	}
	p.detail.Selected = p.detail.Options[p.zoom-elevation.MinZoom]
	p.detail.Refresh()
}
