package terrainpanel

import (
	"github.com/paulmach/orb"

	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
)

// stored is a row of the manager: terrain, a basemap, or what the scene has packed.
type stored struct {
	name, kind, extent, detail string
	path                       string // empty for packed terrain
	bound                      orb.Bound
	bytes                      int64
	broken                     bool
	basemap                    bool
	remove                     func() error // nil for packed terrain, which an edit removes
}

func listStored(ws *workspace.Workspace, library basemap.Library, packed []model.TerrainBlob) ([]*stored, error) {
	store, err := ws.Elevation()
	if err != nil {
		return nil, err
	}
	var rows []*stored
	if len(packed) > 0 {
		row := itemRow(store.DescribePacked(packed))
		row.name, row.kind = i18n.T("Packed into this scene"), i18n.T("Terrain")
		rows = append(rows, row)
	}
	for _, item := range store.List() {
		row := itemRow(item)
		row.name, row.kind = item.Title(), i18n.T("Terrain, %s", string(item.Kind))
		row.remove = func() error { return store.Remove(item) }
		rows = append(rows, row)
	}
	for _, entry := range library.List() {
		if entry.Path != "" || entry.Bytes > 0 {
			rows = append(rows, basemapRow(library, entry))
		}
	}
	return rows, nil
}

func itemRow(item elevation.Item) *stored {
	return &stored{
		name: item.Name, extent: item.Extent(), detail: item.Resolution(), path: item.Path,
		bound: item.Bound, bytes: item.Bytes, broken: item.Err != nil,
	}
}

func basemapRow(library basemap.Library, entry basemap.Entry) *stored {
	row := itemRow(elevation.Item{Name: entry.Name, Path: entry.Path, Bound: entry.Bound, Bytes: entry.Bytes, Err: entry.Err})
	row.kind, row.basemap = i18n.T("Basemap, %s", string(entry.Kind)), true
	row.remove = func() error { return library.Remove(entry.Name) }
	if row.broken {
		return row
	}
	if row.detail = i18n.T("to zoom %d", entry.MaxZoom); entry.Kind == basemap.XYZ {
		row.extent = i18n.T("The tiles that you have viewed")
	} else if entry.Bound.IsZero() {
		row.extent = ""
	}
	return row
}
