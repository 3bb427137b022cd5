package basemap

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/paulmach/orb"

	"meshplan/model/i18n"
	"meshplan/storage/safefile"
	"meshplan/storage/tiles"
)

// The built-in basemap.
const (
	OpenStreetMap            = "OpenStreetMap"
	OpenStreetMapAddress     = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
	openStreetMapAttribution = "© OpenStreetMap contributors"
)

// DefaultMaxZoom is the last zoom level of OpenStreetMap and of most other servers.
const DefaultMaxZoom = 19

// Kind is where a basemap's tiles come from. The names are the same in every language.
type Kind string

// The kinds.
const (
	MBTiles = Kind(tiles.MBTiles)
	PMTiles = Kind(tiles.PMTiles)
	XYZ     = Kind("XYZ")
)

// Entry describes one basemap.
type Entry struct {
	Name string
	Kind Kind
	// Vector marks a map that is drawn from shapes. All of those serve together; of the others, the user chooses one.
	Vector bool
	Web
	Path  string    // of its file in the data folder; empty for the built-in one
	Bound orb.Bound // zero if unknown
	Bytes int64     // of the file, or of the tiles that were viewed
	Err   error     // why it cannot be read, if so
	// Damage is a bad tile that AddFile came across. The rest of the map is usable.
	Damage error

	cache    string
	modified time.Time
	set      tiles.Set
}

// Format names the map's kind, and says if it is a vector map.
func (e Entry) Format() string {
	if e.Vector {
		return i18n.T("%s, vector", string(e.Kind))
	}
	return string(e.Kind)
}

// Warning says in a sentence what the map's Damage means.
func (e Entry) Warning() string {
	return i18n.T("Part of the map %s cannot be read, and is left out: %v", e.Name, e.Damage)
}

// Web is what describes a tile server. A file has no Address.
type Web struct {
	Address     string `json:"address"`
	Attribution string `json:"attribution"`
	MaxZoom     int    `json:"max_zoom"`
}

// Library is the basemaps of a data folder. Each is one file in it, so several programs can share it.
type Library struct {
	DataDir string
	// OpenStreetMapAddress replaces the address of the built-in basemap, if it is set.
	OpenStreetMapAddress string
}

func (l Library) folder() string { return filepath.Join(l.DataDir, "basemaps") }

var endings = map[Kind]string{MBTiles: ".mbtiles", PMTiles: ".pmtiles", XYZ: ".json"}

// List describes the built-in basemap, then the user's by name.
func (l Library) List() []Entry {
	entries := l.Entries()
	for i, entry := range entries {
		if entry.cache != "" {
			for _, file := range tiles.Dir(entry.cache).Files() {
				entries[i].Bytes += file.Bytes
			}
		}
	}
	return entries
}

// Entries is List without the sizes of the viewed tiles, which take long to add up.
func (l Library) Entries() []Entry {
	builtIn := Web{cmp.Or(l.OpenStreetMapAddress, OpenStreetMapAddress), openStreetMapAttribution, DefaultMaxZoom}
	entries := []Entry{{Name: OpenStreetMap, Kind: XYZ, Web: builtIn, cache: l.cacheFor(builtIn.Address)}}
	files, _ := os.ReadDir(l.folder()) // a folder that is not there holds nothing
	for _, file := range files {
		for kind, ending := range endings {
			if strings.EqualFold(filepath.Ext(file.Name()), ending) && !strings.HasPrefix(file.Name(), ".") {
				entries = append(entries, l.inspect(filepath.Join(l.folder(), file.Name()), kind))
			}
		}
	}
	return entries
}

func (l Library) cacheFor(address string) string {
	digest := sha256.Sum256([]byte(address))
	return filepath.Join(l.DataDir, "cache", "basemaps", hex.EncodeToString(digest[:8]))
}

func (l Library) inspect(path string, kind Kind) Entry {
	entry := Entry{Name: safefile.Stem(path), Kind: kind, Path: path}
	if kind == XYZ {
		text, err := os.ReadFile(path)
		entry.Err = cmp.Or(err, json.Unmarshal(text, &entry.Web))
		entry.cache = l.cacheFor(entry.Address)
		return entry
	}
	if info, err := os.Stat(path); err == nil {
		entry.Bytes, entry.modified = info.Size(), info.ModTime()
	}
	set, err := tiles.Open(path)
	if err != nil {
		entry.Err = err
		return entry
	}
	info := set.Info()
	entry.set, entry.Vector, entry.MaxZoom, entry.Bound = set, info.Vector, info.MaxZoom, info.Bound
	entry.Attribution = creditOf(info)
	return entry
}

// Find returns the basemap with a name, in any case, or with a file name.
func (l Library) Find(name string) (Entry, error) {
	entries := l.Entries()
	at := slices.IndexFunc(entries, func(e Entry) bool {
		return strings.EqualFold(e.Name, name) || (e.Path != "" && filepath.Base(e.Path) == name)
	})
	if at < 0 {
		return Entry{}, i18n.Errorf("there is no basemap called %s", name)
	}
	return entries[at], nil
}

// Open prepares a basemap for drawing. Unless online is set, a server's map shows only the tiles
// that were viewed before, and nothing is sent.
func (l Library) Open(name string, online bool) (opened Source, err error) {
	entry, err := l.Find(name)
	switch {
	case err != nil:
		return nil, err
	case entry.Err != nil:
		err = entry.Err
	case entry.Vector:
		err = tiles.ErrVector
	case entry.Kind == XYZ:
		opened, err = webSource(entry, online)
	default:
		opened = fileSource(entry)
	}
	if err != nil {
		return nil, i18n.Errorf("the basemap %s cannot be used: %v", name, err)
	}
	return opened, nil
}

// Remove deletes a basemap and its viewed tiles. The built-in one loses only its tiles.
func (l Library) Remove(name string) error {
	entry, err := l.Find(name)
	if err != nil {
		return err
	}
	// RemoveAll does nothing with an empty path.
	if err := errors.Join(os.RemoveAll(entry.Path), os.RemoveAll(entry.cache)); err != nil {
		return i18n.Errorf("cannot delete the basemap %s: %v", name, err)
	}
	return nil
}
