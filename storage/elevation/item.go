package elevation

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/cause"
	"meshplan/storage/tiles"
)

// Kind is the format of an item. The names are the same in every language.
type Kind string

// The kinds.
const (
	SRTM             Kind = "SRTM"
	GeoTIFF          Kind = "GeoTIFF"
	TerrariumFolder  Kind = "Terrarium"
	TerrariumMBTiles Kind = "MBTiles"
	TerrariumPMTiles Kind = "PMTiles"
	LandCover        Kind = "WorldCover"
)

// Item is one file of elevation or land cover, or one folder of tiles.
type Item struct {
	Name        string
	Path        string
	Kind        Kind
	Bound       orb.Bound
	ResolutionM float64 // of its finest heights
	Bytes       int64
	Credit      string
	PictureOnly bool  // it is drawn, but too coarse to calculate with
	Err         error // why it cannot be read, if so

	stamp   stamp
	sources []terrain.Source
	cover   *terrain.CoverSource // instead of sources
}

// Extent says where the item lies, from its south-west to its north-east corner, or why it cannot be read.
func (item *Item) Extent() string {
	if item.Err != nil {
		return cause.Text(item.Err)
	}
	return fmt.Sprintf("%.2f, %.2f … %.2f, %.2f", item.Bound.Bottom(), item.Bound.Left(), item.Bound.Top(), item.Bound.Right())
}

// Title is the name of an item or a source or, for the folders that Meshplan fills itself, what they hold.
func Title(name string) string {
	folder, _, _ := strings.Cut(name, "-") // tiles of an unusual size have it after their folder's name
	if filepath.Ext(name) != "" {
		folder = ""
	}
	switch folder {
	case downloadFolder:
		return i18n.T("Downloaded tiles")
	case viewFolder:
		return i18n.T("Tiles of distant views")
	case string(terrain.DemoName):
		return terrain.DemoName.String()
	default:
		return name
	}
}

// Resolution says how fine the item is.
func (item *Item) Resolution() string {
	switch {
	case item.Err != nil:
		return ""
	case item.PictureOnly:
		return i18n.T("for the map only")
	default:
		return i18n.Distance(item.ResolutionM)
	}
}

// stamp tells whether a file is still the one that was inspected. A folder's has only its path.
type stamp tiles.File

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return stamp{Path: path}
	}
	return stamp{path, info.Size(), info.ModTime()}
}

func (s stamp) isFile() bool { return !s.Modified.IsZero() }

func (s stamp) version() string { return fmt.Sprint(s.Path, s.Bytes, s.Modified.UnixMicro()) }

func compareItems(a, b Item) int {
	return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.Path, b.Path))
}

func sourcesOf(items []Item) []terrain.Source {
	var sources []terrain.Source
	for _, item := range items {
		sources = append(sources, item.sources...)
	}
	return sources
}

// files lists what the item consists of.
func (item *Item) files() []tiles.File {
	if item.stamp.isFile() {
		return []tiles.File{tiles.File(item.stamp)}
	}
	return tiles.Dir(item.Path).Files()
}

func (item *Item) measure() {
	item.Bytes = 0
	for _, file := range item.files() {
		item.Bytes += file.Bytes
	}
}

// inspect reads just enough of a file to know where its heights lie.
func (s *Store) inspect(path string) Item {
	item := Item{Name: filepath.Base(path), Path: path, stamp: stampOf(path)}
	item.Err = s.openSources(&item)
	if item.Err != nil || item.cover != nil {
		item.sources = nil
		return item
	}
	for i := range item.sources {
		source := &item.sources[i]
		source.Name, source.Credit = cmp.Or(source.Name, item.Name), item.Credit
		source.Version = fmt.Sprint(item.stamp.version(), source.Lattice)
		reader := source.Reader.(*chunkReader)
		reader.cache, reader.version = s.chunks, source.Version
	}
	item.survey()
	return item
}

// survey works out from the item's sources where it lies and how fine it is.
func (item *Item) survey() {
	finest := slices.MinFunc(item.sources, func(a, b terrain.Source) int { return cmp.Compare(a.Lattice.StepY, b.Lattice.StepY) })
	item.Bound, item.PictureOnly = finest.Bound(), finest.PictureOnly
	item.ResolutionM = finest.Lattice.ResolutionM(item.Bound.Center().Lat())
	for _, source := range item.sources {
		if !source.PictureOnly {
			item.Bound = item.Bound.Union(source.Bound())
		}
	}
}

func (s *Store) openSources(item *Item) error {
	kind, set, err := sniff(item.Path)
	switch item.Kind = kind; {
	case err != nil:
		return err
	case kind == SRTM:
		return openSRTM(item)
	case isCompanion(item.Path):
		return errCompanion
	case kind == GeoTIFF:
		return s.openGeoTIFF(item)
	default:
		return s.openTerrarium(item, set)
	}
}

var elevationEndings = []string{".hgt", ".hgt.gz", ".zip", ".tif", ".tiff", ".mbtiles", ".pmtiles"}

func hasElevationEnding(name string) bool {
	return slices.ContainsFunc(elevationEndings, func(ending string) bool { return strings.HasSuffix(strings.ToLower(name), ending) })
}

// findElevation lists the elevation files and the folders of tiles in and below a folder.
func findElevation(folder string) []string { return findBelow(folder, 5) }

func findBelow(folder string, depthLeft int) []string {
	var paths []string
	holdsTiles := tiles.IsFolder(folder)
	if holdsTiles {
		paths = append(paths, folder)
	}
	entries, _ := os.ReadDir(folder) // a folder that is not there holds nothing
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(folder, entry.Name())
		isZoom := holdsTiles && len(name) <= 2 && strings.Trim(name, "0123456789") == ""
		switch {
		case strings.HasPrefix(name, ".") || isZoom:
		case hasElevationEnding(name) && stampOf(path).isFile():
			paths = append(paths, path)
		case depthLeft > 0 && entry.Type()&(fs.ModeDir|fs.ModeSymlink) != 0:
			paths = append(paths, findBelow(path, depthLeft-1)...)
		}
	}
	return paths
}
