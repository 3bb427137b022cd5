// Package elevation keeps the terrain of the data folder and its files of land cover, and reads both
// from scenes that they are packed into.
//
// The folder itself is the catalogue: whatever elevation files and tiles lie in it count, whether
// they were added, downloaded or put there by hand. Everything arrives by renaming a finished file,
// so several programs can share the folder without locks.
package elevation

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/landcover"
	"meshplan/storage/tiles"
)

// Folders inside the data folder.
const (
	terrainFolder  = "terrain"
	downloadFolder = "downloaded" // inside terrainFolder
	viewFolder     = "viewed"     // inside terrainFolder
	coverFolder    = "cover"      // inside terrainFolder
	overviewFolder = "cache/relief"
)

// Store is the terrain of one data folder. It is safe for concurrent use.
type Store struct {
	dataDir string
	chunks  *chunkCache

	mutex   sync.Mutex
	scanned bool
	items   []Item
	packed  []model.TerrainBlob // what ground was made with
	ground  *terrain.Map
	packErr error
}

// Open returns the store of a data folder, which need not exist. It reads and writes nothing yet.
func Open(dataDir string) (*Store, error) {
	dataDir, err := filepath.Abs(dataDir)
	return &Store{dataDir: dataDir, chunks: newChunkCache()}, err
}

// Folder is where the store keeps its files.
func (s *Store) Folder() string { return filepath.Join(s.dataDir, terrainFolder) }

func (s *Store) overviews() overviewCache {
	return overviewCache(filepath.Join(s.dataDir, overviewFolder))
}

// Map returns the ground that a scene stands on: its packed terrain, the store's and the demo's.
// It is the same Map until one of them changes. If a blob is damaged it returns an error together
// with a Map of the rest.
func (s *Store) Map(packed []model.TerrainBlob) (*terrain.Map, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.scanned {
		s.scan()
	}
	if s.ground != nil && SameBlobs(packed, s.packed) {
		return s.ground, s.packErr
	}
	var sources []terrain.Source
	var cover []terrain.CoverSource
	s.packErr = nil
	for _, blob := range packed {
		item := s.DescribePacked(blob)
		if item.Err != nil {
			s.packErr = i18n.Errorf("the packed terrain %s cannot be used: %v", blob.Name, item.Err)
			continue
		}
		sources, cover = append(sources, item.sources...), append(cover, coverOf([]Item{item})...)
	}
	sources = append(append(sources, sourcesOf(s.items)...), terrain.Demo())
	s.packed = packed
	s.ground = terrain.NewCached(s.overviews(), sources...).WithCover(append(cover, coverOf(s.items)...)...)
	return s.ground, s.packErr
}

// SameBlobs reports whether two scenes share their packed data, without reading it.
func SameBlobs(a, b []model.TerrainBlob) bool {
	return slices.EqualFunc(a, b, func(a, b model.TerrainBlob) bool {
		return len(a.Data) == len(b.Data) && (len(a.Data) == 0 || &a.Data[0] == &b.Data[0])
	})
}

// Refresh looks at the folder again, for changes made by hand or by another program, and reports
// whether Map now returns different ground.
func (s *Store) Refresh() (changed bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.scan()
}

func (s *Store) scan() (changed bool) {
	var items []Item
	for _, path := range s.paths() {
		stamp := stampOf(path)
		if at := slices.IndexFunc(s.items, func(old Item) bool { return old.stamp == stamp }); at >= 0 && stamp.isFile() {
			items = append(items, s.items[at])
		} else {
			items = append(items, s.inspect(path))
		}
	}
	// Among sources that are equally fine, the newest wins.
	slices.SortStableFunc(items, func(a, b Item) int { return b.stamp.Modified.Compare(a.stamp.Modified) })
	changed = !slices.EqualFunc(sourcesOf(items), sourcesOf(s.items), func(a, b terrain.Source) bool {
		return a.Version == b.Version && slices.Equal(a.Extents, b.Extents)
	})
	changed = changed || !slices.Equal(coverOf(items), coverOf(s.items))
	s.items, s.scanned = items, true
	if changed {
		s.ground = nil
	}
	return changed
}

// paths lists the store's files and folders of tiles. Of the rest of the data folder, only tiles
// in the two places where people tend to put them count.
func (s *Store) paths() []string {
	loose := []string{s.dataDir, filepath.Join(s.dataDir, "terrarium")}
	return append(slices.DeleteFunc(loose, func(path string) bool { return !tiles.IsFolder(path) }), findElevation(s.Folder())...)
}

func (s *Store) snapshot() []Item {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.scan()
	return slices.Clone(s.items)
}

// List describes what is stored now, by name. Files that cannot be read are listed with their Err.
func (s *Store) List() []Item {
	items := s.snapshot()
	for i := range items {
		items[i].measure()
	}
	slices.SortStableFunc(items, compareItems)
	return items
}

// Problems names the stored files that Map leaves out because they cannot be read.
func (s *Store) Problems() []error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.scanned {
		s.scan()
	}
	var problems []error
	for _, item := range s.items {
		if item.Err != nil {
			problems = append(problems, i18n.Errorf("the stored terrain %s is left out: %v", item.Path, item.Err))
		}
	}
	return problems
}

// Find returns the stored items with these names or paths, once each.
func (s *Store) Find(namesOrPaths ...string) ([]Item, error) {
	var items []Item
	all := s.List()
	for _, name := range namesOrPaths {
		path, _ := filepath.Abs(name) // if this fails, the name may still match
		found := slices.DeleteFunc(slices.Clone(all), func(item Item) bool { return item.Name != name && item.Path != path })
		if len(found) == 0 {
			return nil, i18n.Errorf("no stored terrain is called %s", name)
		}
		if len(found) > 1 {
			return nil, i18n.Errorf("several stored terrain files are called %s; give the path of one", name)
		}
		if !slices.ContainsFunc(items, func(item Item) bool { return item.Path == found[0].Path }) {
			items = append(items, found[0])
		}
	}
	return items, nil
}

// Remove deletes an item from the data folder. Of a folder it deletes only the tiles.
func (s *Store) Remove(item Item) error {
	if !slices.Contains(s.paths(), item.Path) {
		return i18n.Errorf("no stored terrain is called %s", item.Name)
	}
	defer s.Refresh()
	s.chunks.purge()
	derived := string(s.overviews())
	if item.Kind == LandCover {
		derived = string(landcover.CacheIn(s.dataDir))
	}
	err := os.RemoveAll(derived)
	for _, file := range item.files() {
		err = cmp.Or(err, os.Remove(file.Path))
		for folder := filepath.Dir(file.Path); folder != s.dataDir && removeIfEmpty(folder); {
			folder = filepath.Dir(folder)
		}
	}
	if err != nil {
		return i18n.Errorf("cannot delete the terrain %s: %v", item.Name, err)
	}
	return nil
}

// removeIfEmpty deletes an empty folder. os.Remove would also delete a link to a full one.
func removeIfEmpty(folder string) (removed bool) { return syscall.Rmdir(folder) == nil }
