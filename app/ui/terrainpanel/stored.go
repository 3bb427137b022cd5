package terrainpanel

import (
	"cmp"

	"github.com/paulmach/orb"

	"meshplan/app/workspace"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
	"meshplan/storage/mapdata"
)

// stored is a row of the manager: terrain, a map, land cover, or what the scene has packed of one of them.
type stored struct {
	name, kind, extent, detail string
	path                       string // empty for what is packed
	bound                      orb.Bound
	bytes                      int64
	broken, raster             bool
	remove                     func() error // nil for what is packed, which an edit removes
	packed                     mapdata.Kind
}

func listStored(ws *workspace.Workspace, library basemap.Library, packed []model.TerrainBlob) ([]*stored, error) {
	store, err := ws.Elevation()
	if err != nil {
		return nil, err
	}
	var rows []*stored
	for _, kind := range mapdata.Kinds() {
		if row := packedRow(store, kind, packed); row.bytes > 0 {
			rows = append(rows, row)
		}
	}
	for _, item := range store.List() {
		row := itemRow(item)
		row.name, row.kind = elevation.Title(item.Name), i18n.T("Terrain, %s", string(item.Kind))
		if item.Kind == elevation.LandCover {
			row.kind = mapdata.Cover.Label()
		}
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

func packedRow(store *elevation.Store, kind mapdata.Kind, blobs []model.TerrainBlob) *stored {
	all := elevation.Item{Name: i18n.T("Packed into this scene")}
	var boxes []orb.Bound
	for _, blob := range blobs {
		if mapdata.KindOf(blob) != kind {
			continue
		}
		item := describePacked(store, blob)
		all.Bytes, all.Err = all.Bytes+int64(len(blob.Data)), cmp.Or(all.Err, item.Err)
		all.ResolutionM, boxes = cmp.Or(all.ResolutionM, item.ResolutionM), append(boxes, item.Bound)
	}
	all.Bound = around(boxes)
	row := itemRow(all)
	row.kind, row.packed = kind.Label(), kind
	if all.ResolutionM == 0 {
		row.detail = ""
	}
	return row
}

func describePacked(store *elevation.Store, blob model.TerrainBlob) elevation.Item {
	if mapdata.KindOf(blob) != mapdata.Map {
		return store.DescribePacked(blob)
	}
	vector, err := basemap.Unpack(blob.Name, blob.Data)
	if err != nil {
		return elevation.Item{Err: err}
	}
	return elevation.Item{Bound: vector.About().Bound}
}

func itemRow(item elevation.Item) *stored {
	return &stored{
		name: item.Name, extent: item.Extent(), detail: item.Resolution(), path: item.Path,
		bound: item.Bound, bytes: item.Bytes, broken: item.Err != nil,
	}
}

func basemapRow(library basemap.Library, entry basemap.Entry) *stored {
	row := itemRow(elevation.Item{Name: entry.Name, Path: entry.Path, Bound: entry.Bound, Bytes: entry.Bytes, Err: entry.Err})
	row.kind, row.raster = i18n.T("Basemap, %s", string(entry.Kind)), !entry.Vector
	if entry.Vector {
		row.kind = i18n.T("Map, %s", string(entry.Kind))
	}
	row.remove = func() error { return library.Remove(entry.Name) }
	if row.broken {
		return row
	}
	row.detail = i18n.T("to zoom %d", entry.MaxZoom)
	if entry.Kind == basemap.XYZ {
		row.extent = i18n.T("The tiles that you have viewed")
	} else if entry.Bound.IsZero() {
		row.extent = ""
	}
	return row
}
