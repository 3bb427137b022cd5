package terrainpanel

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"meshplan/app/jobs"
	"meshplan/app/ui/kit"
	"meshplan/app/ui/shell"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/work"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

const storedKey = "terrain stored"

// manager lists what is stored, outlines it on the map, and deletes it.
type manager struct {
	*feature
	tab       *shell.Page
	selected  *stored
	relisting bool // so a selection is not the user's

	table        *kit.Table[*stored]
	body         *fyne.Container
	empty        fyne.CanvasObject
	footer       *kit.Text
	show, delete *kit.Button
}

func (f *feature) showManager() {
	if f.page == nil || !f.Side.Showing(f.page.side) {
		f.showPage()
	}
	if f.manager == nil {
		f.manager = newManager(f)
	}
	f.Drawer.Show(f.manager.tab)
}

func newManager(f *feature) *manager {
	m := &manager{feature: f, table: storedTable(), body: container.NewStack(), footer: kit.NewText("")}
	m.footer.Colour, m.footer.SizeName = kit.Muted, theme.SizeNameCaptionText
	m.table.OnSelected = func(row *stored) {
		m.choose(row)
		if !m.relisting {
			m.Drawer.Show(m.tab) // its outlines take the place of another tab's
		}
	}
	m.show = kit.NewButton(i18n.T("Show on the map"), theme.ViewFullScreenIcon(), "", func() { m.Map.Fit(m.selected.bound) })
	m.delete = kit.NewButton(i18n.T("Delete"), theme.DeleteIcon(), "", func() { m.askDelete(m.selected) })
	m.empty = kit.Empty(kit.Icon("mountain"), i18n.T("Nothing is stored yet. Download an area, or drop SRTM, GeoTIFF, MBTiles or PMTiles files on the window."))
	buttons := container.NewHBox(m.show, m.delete)
	m.tab = &shell.Page{
		ID: storedKey, Owner: f.page.side, Title: i18n.T("Stored"), OnShown: m.list, OnClose: func() { m.Map.Set(storedKey, canvas.Overlay{}) },
		Content: container.NewBorder(nil, kit.Inset(8, 2, container.NewBorder(nil, nil, nil, buttons, m.footer)), nil, nil, m.body),
	}
	m.On(shell.TerrainChanged, m.list)
	m.choose(nil)
	return m
}

func storedTable() *kit.Table[*stored] {
	words := func(title string, width float32, text func(*stored) string) kit.TableColumn[*stored] {
		return kit.TableColumn[*stored]{
			Title: title, Width: width, Text: text,
			Compare: func(a, b *stored) int { return strings.Compare(text(a), text(b)) },
			Colour: func(row *stored) fyne.ThemeColorName {
				if row.broken {
					return theme.ColorNameError
				}
				return theme.ColorNameForeground
			},
		}
	}
	return kit.NewTable(
		words(i18n.T("Name"), 215, func(row *stored) string { return row.name }),
		words(i18n.T("Kind"), 145, func(row *stored) string { return row.kind }),
		words(i18n.T("Corners"), 0, func(row *stored) string { return row.extent }),
		kit.TableColumn[*stored]{Title: i18n.T("Cell size"), Width: 115, Right: true, Text: func(row *stored) string { return row.detail }},
		kit.TableColumn[*stored]{
			Title: i18n.T("Size"), Width: 75, Right: true, Text: func(row *stored) string { return elevation.FormatBytes(row.bytes) },
			Compare: func(a, b *stored) int { return cmp.Compare(a.bytes, b.bytes) },
		})
}

func (m *manager) list() {
	if !m.Drawer.Has(m.tab) {
		return
	}
	library, packed := m.Workspace.Basemaps(m.Preferences()), m.Scene().Terrain
	shell.Follow(m.Shell, jobs.Job[[]*stored]{Slot: storedKey, Done: m.showRows,
		Work: func(context.Context, work.Progress) ([]*stored, error) {
			return listStored(m.Workspace, library, packed)
		}})
}

func (m *manager) showRows(rows []*stored) {
	if !m.Drawer.Has(m.tab) {
		return
	}
	before := m.selected
	m.table.SetRows(rows)
	if len(rows) == 0 {
		kit.Swap(m.body, m.empty)
	} else {
		kit.Swap(m.body, m.table)
	}
	m.choose(nil)
	same := func(row *stored) bool { return before != nil && row.name == before.name && row.path == before.path }
	if index := slices.IndexFunc(m.table.Rows(), same); index >= 0 {
		m.relisting = true
		m.table.Select(index)
		m.relisting = false
	}
}

func (m *manager) choose(chosen *stored) {
	m.selected = chosen
	kit.EnableIf(m.delete, chosen != nil)
	kit.EnableIf(m.show, chosen != nil && !chosen.bound.IsZero())
	var bytes int64
	var outlines []canvas.Layer
	for _, row := range m.table.Rows() {
		if row.remove != nil {
			bytes += row.bytes
		}
		switch {
		case row.bound.IsZero():
		case row == chosen:
			outlines = append(outlines, boxLayer(row.bound, 0.15, 2.5))
		case !row.raster:
			outlines = append(outlines, boxLayer(row.bound, 0, 1.2))
		}
	}
	m.Map.SetFor(m.tab, storedKey, canvas.Overlay{Live: stacked(outlines)})
	switch {
	case chosen != nil && chosen.broken: // its column is too narrow for the whole cause
		m.footer.SetText(kit.Sentence(chosen.extent))
	case chosen != nil && chosen.path != "":
		m.footer.SetText(chosen.path)
	default:
		m.footer.SetText(i18n.T("%s in %s", elevation.FormatBytes(bytes), m.Workspace.Dir))
	}
}

func (m *manager) askDelete(row *stored) {
	if row.remove == nil { // Undo brings it back, so there is nothing to ask
		rest := slices.DeleteFunc(slices.Clone(m.Scene().Terrain), func(blob model.TerrainBlob) bool { return mapdata.KindOf(blob) == row.packed })
		m.Doc.Edit(i18n.T("Remove what was packed"), mapdata.Packed{Blobs: rest}.Into(m.Scene()))
		return
	}
	effect := i18n.T("This frees %s in the data folder, and cannot be undone.", elevation.FormatBytes(row.bytes))
	if !row.raster {
		effect += " " + i18n.T("Scenes keep what is packed into them.")
	}
	kit.Ask(m.Window, i18n.T("Delete %s?", row.name), effect, kit.Answer{Label: i18n.T("Delete"), Do: func() { m.remove(row) }}, kit.Cancel())
}

func (m *manager) remove(row *stored) {
	jobs.Start(m.Jobs, jobs.Job[struct{}]{
		Slot: "delete " + row.path, Title: i18n.T("Deleting %s", row.name),
		Work: func(context.Context, work.Progress) (struct{}, error) {
			defer m.Later(m.ReloadTerrain) // a failure may come half way
			return struct{}{}, row.remove()
		},
		Done: func(struct{}) {
			f := m.kept.current
			f.relist()
			if row.raster && strings.EqualFold(row.name, f.Preferences().Basemap) {
				f.basemaps.useRelief()
			}
		},
	})
}
