package elevation

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"meshplan/model/i18n"
	"meshplan/storage/geotiff"
	"meshplan/storage/tiles"
)

// Content is what a file that the user dropped is for.
type Content uint8

// What a file can be.
const (
	Other   Content = iota // perhaps a scene or a list of nodes
	Terrain                // for Store.Add
	Basemap                // for the basemap library
)

// Identify tells from its content what a file or folder is for. A file that is damaged, or of a
// variety that cannot be read, goes where adding it gives the clearest error.
func Identify(path string) Content {
	if _, _, ok := tiles.ParsePath(path); ok {
		return Terrain
	}
	kind, err := identify(path)
	switch {
	case IsMap(err):
		return Basemap
	case kind == "" && strings.HasSuffix(strings.ToLower(filepath.Ext(path)), "tiles"): // far more are maps than heights
		return Basemap
	case kind == SRTM: // a KMZ is a zip file too
		if _, err := findHGTs(path); err == nil || strings.Contains(strings.ToLower(filepath.Base(path)), ".hgt") {
			return Terrain
		}
		return Other
	case err == nil, !stampOf(path).isFile() && len(findElevation(path)) > 0, hasElevationEnding(path):
		return Terrain
	default:
		return Other
	}
}

// MapsIn lists the maps in and below a folder, which Store.Add passes over, and reports whether it holds nothing else.
func MapsIn(folder string) (maps []string, onlyMaps bool) {
	found := findElevation(folder)
	for _, path := range found {
		if _, err := identify(path); IsMap(err) {
			maps = append(maps, path)
		}
	}
	return maps, len(maps) > 0 && len(maps) == len(found)
}

// IsMap reports whether a file was refused or skipped because it is a map.
func IsMap(err error) bool { return errors.Is(err, errBasemap) || errors.Is(err, errVectorMap) }

var (
	errBasemap   = i18n.Errorf("it is a picture of a map, not Terrarium elevation; add it as a basemap instead")
	errVectorMap = i18n.Errorf("it is a vector map, not elevation; add it as a basemap instead")
)

// identify names the kind of a file or of a folder of tiles, and makes sure that tiles are heights.
func identify(path string) (Kind, error) {
	kind, set, err := sniff(path)
	if set == nil {
		return kind, err
	}
	elevation, err := tiles.Survey(set)
	switch {
	case errors.Is(err, tiles.ErrVector):
		return kind, errVectorMap
	case err == nil && !elevation:
		return kind, errBasemap
	default:
		return kind, err
	}
}

// sniff tells the kind from the first bytes, and opens the set if it is one of tiles.
func sniff(path string) (Kind, tiles.Set, error) {
	set, err := tiles.Open(path)
	if err == nil {
		kinds := map[tiles.Format]Kind{tiles.Folder: TerrariumFolder, tiles.MBTiles: TerrariumMBTiles, tiles.PMTiles: TerrariumPMTiles}
		return kinds[set.Info().Format], set, nil
	}
	if !errors.Is(err, tiles.ErrNotTiles) {
		return "", nil, err
	}
	switch head, err := tiles.Head(path); {
	case err != nil:
		return "", nil, err
	case geotiff.IsTIFF(head):
		return GeoTIFF, nil, nil
	case isZip(head), isGzip(head), strings.EqualFold(filepath.Ext(path), ".hgt"): // an .hgt file has no signature
		return SRTM, nil, nil
	default:
		return "", nil, i18n.Errorf("it is not elevation data that Meshplan reads: SRTM .hgt, GeoTIFF, or Terrarium tiles in a folder, MBTiles or PMTiles")
	}
}

// visibleName adjusts a name so that the store finds it again: not hidden, and with a true ending.
func visibleName(name string, kind Kind) string {
	endings := map[Kind][]string{
		SRTM: {".hgt"}, GeoTIFF: {".tif", ".tiff"}, TerrariumMBTiles: {".mbtiles"}, TerrariumPMTiles: {".pmtiles"},
	}[kind]
	name = strings.TrimLeft(name, `./\`)
	if name == "" {
		name = string(kind)
	}
	if len(endings) == 0 || slices.Contains(endings, strings.ToLower(filepath.Ext(name))) {
		return name
	}
	return name + endings[0]
}
