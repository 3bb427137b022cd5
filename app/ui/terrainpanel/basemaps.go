package terrainpanel

import (
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/app/workspace"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/basemap"
	"meshplan/storage/tiles"
)

// basemaps is the part of the Layers panel that chooses the picture of the ground.
type basemaps struct {
	*shell.Shell
	entries []basemap.Entry
	look    look // that the map was last given

	choice *kit.Select
	blend  *kit.CheckBox
	note   *kit.Note
}

func newBasemaps(f *feature) *basemaps {
	b := &basemaps{Shell: f.Shell, choice: kit.NewSelect(), note: kit.NewNote("", kit.Muted)}
	b.choice.OnChanged = func(string) {
		if index := b.choice.SelectedIndex(); index > 0 {
			b.use(b.entries[index-1])
		} else {
			b.useRelief()
		}
	}
	b.blend = kit.NewCheckBox(i18n.T("Shade it with the relief"), func(on bool) {
		b.UpdatePreferences(func(p *workspace.Preferences) { p.BasemapUnshaded = !on })
	})
	b.Map.Options.Add(container.NewVBox(b.coverCheck(f.kept), widget.NewSeparator(),
		kit.Row(i18n.T("Basemap"), i18n.T("Where a basemap has no tile, the relief shows."), b.choice), b.note, b.blend, onlineCheck(b.Shell),
		container.NewGridWithColumns(2,
			kit.NewButton(i18n.T("Add files…"), nil, i18n.T("A map in MBTiles or PMTiles."), f.askFiles),
			kit.NewButton(i18n.T("Add an address…"), nil, i18n.T("Any server of XYZ tiles."), func() { b.askAddress(f.relist) }))))
	b.On(shell.PreferencesChanged, func() {
		b.show()
		if lookOf(b.Shell) != b.look {
			b.open()
		}
	})
	b.On(shell.TerrainChanged, b.gather)
	b.open()
	b.list()
	return b
}

func (b *basemaps) list() {
	library := b.Workspace.Basemaps(b.Preferences())
	jobs.Start(b.Jobs, jobs.Job[[]basemap.Entry]{
		Slot: "list basemaps",
		Work: func(context.Context, work.Progress) ([]basemap.Entry, error) { return library.Entries(), nil },
		Done: func(entries []basemap.Entry) {
			b.entries = slices.DeleteFunc(entries, func(e basemap.Entry) bool { return e.Vector })
			b.show()
		},
	})
}

func (b *basemaps) show() {
	p := b.Preferences()
	options := []string{i18n.T("Relief and stored maps")}
	for _, entry := range b.entries {
		options = append(options, entry.Name)
	}
	index := slices.IndexFunc(b.entries, func(e basemap.Entry) bool { return strings.EqualFold(e.Name, p.Basemap) })
	b.choice.Options, b.choice.Selected = options, options[index+1]
	b.choice.Refresh()
	kit.SetCheck(b.blend, !p.BasemapUnshaded, false)
	kit.ShowIf(b.blend, index >= 0)
	note := ""
	switch {
	case index < 0 || b.entries[index].Err != nil:
	case b.entries[index].Kind != basemap.XYZ:
		note = i18n.T("This map goes to zoom %d. Outside it, or much closer, the relief shows.", b.entries[index].MaxZoom)
	case !p.Online:
		note = i18n.T("You are offline, so only the tiles that you viewed before show.")
	}
	b.note.SetText(note)
}

func (b *basemaps) useRelief() { b.use(basemap.Entry{}) }

func (b *basemaps) use(entry basemap.Entry) {
	b.UpdatePreferences(func(p *workspace.Preferences) { p.Basemap = entry.Name })
	if entry.Kind == basemap.XYZ && !b.Preferences().Online {
		setOnline(b.Shell, true)
	}
}

func (b *basemaps) askAddress(added func()) {
	var dialog *kit.Dialog
	web, problem := basemap.Web{MaxZoom: basemap.DefaultMaxZoom}, kit.NewNote("", theme.ColorNameError)
	address, name, credit := kit.NewEntry("https://tiles.example.org/{z}/{x}/{y}.png"), kit.NewEntry(i18n.T("The server's name")), kit.NewEntry(i18n.T("The server's name"))
	lastZoom := kit.NumberField(&web.MaxZoom, 1, tiles.MaxZoom, "", nil)
	add := func() {
		if !lastZoom.Commit() {
			return
		}
		web.Address, web.Attribution = strings.TrimSpace(address.Text), strings.TrimSpace(credit.Text)
		entry, err := b.Workspace.Basemaps(b.Preferences()).AddAddress(strings.TrimSpace(name.Text), web)
		if err != nil {
			problem.SetText(sentenceOf(err))
			return
		}
		dialog.Close()
		added()
		b.use(entry)
	}
	address.OnSubmitted = func(string) { add() }
	content := container.NewVBox(
		kit.Paragraph(i18n.T("Paste the address of raster tiles, with {z}, {x} and {y}. Only the tiles on screen are fetched.")), address, problem,
		kit.Row(i18n.T("Name"), "", name),
		kit.Row(i18n.T("Attribution"), i18n.T("The credit that the map's owner asks for. It shows on the map."), credit),
		kit.Row(i18n.T("Last zoom level"), i18n.T("Past it, tiles are enlarged."), lastZoom))
	dialog = kit.ShowDialog(b.Window, i18n.T("Add an online basemap"), fyne.NewSize(600, 290), content,
		kit.NewButton(i18n.T("Cancel"), nil, "", func() { dialog.Close() }), kit.MainButton(i18n.T("Add"), nil, add))
	b.Window.Canvas().Focus(address)
}
