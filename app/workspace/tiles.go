package workspace

import (
	"cmp"
	"os"

	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
	"meshplan/storage/landcover"
	"meshplan/storage/mapdata"
)

// TerrainAddress is where terrain tiles come from: MESHPLAN_TERRAIN_URL, else the preference, else AWS.
func (p Preferences) TerrainAddress() string {
	return cmp.Or(os.Getenv("MESHPLAN_TERRAIN_URL"), p.TerrainURL, elevation.DefaultAddress)
}

// Addresses is where downloads come from: each environment variable, else the preference, else the built-in source.
func (p Preferences) Addresses() mapdata.Addresses {
	return mapdata.Addresses{
		Terrain: p.TerrainAddress(),
		Maps:    mapdata.MapAddresses(cmp.Or(os.Getenv("MESHPLAN_MAP_URL"), p.MapURL)),
		Cover:   cmp.Or(os.Getenv("MESHPLAN_COVER_URL"), p.CoverURL, landcover.DefaultAddress),
	}
}

// Basemaps returns the folder's basemaps. MESHPLAN_BASEMAP_URL, else the preference, replaces the
// address of OpenStreetMap's tiles.
func (w *Workspace) Basemaps(p Preferences) basemap.Library {
	return basemap.Library{DataDir: w.Dir, OpenStreetMapAddress: cmp.Or(os.Getenv("MESHPLAN_BASEMAP_URL"), p.BasemapURL)}
}

// SaintPetersburgAddress is where that city's feed is: MESHPLAN_SPB_URL, else the preference, else empty for the built-in one.
func (p Preferences) SaintPetersburgAddress() string {
	return cmp.Or(os.Getenv("MESHPLAN_SPB_URL"), p.EtoHostURL)
}
