// Package mapdata is all that a data folder knows of a place: its terrain, its maps and its land cover.
// It puts them together as a scene's ground, downloads what an area lacks, and packs them into a scene.
package mapdata

import (
	"errors"
	"slices"
	"sync"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
	"meshplan/storage/landcover"
)

// Folder is the map data of one data folder. It is safe for concurrent use.
type Folder struct {
	Terrain *elevation.Store // files of land cover are kept there too
	library basemap.Library

	mutex  sync.Mutex
	stored storedMaps
	packed packedParts
	last   lastGround
}

// storedMaps is the library's vector maps as they were last seen.
type storedMaps struct {
	stamp    string
	maps     []*basemap.Vector
	problems []error
}

// packedParts is a scene's blobs, sorted by what they hold.
type packedParts struct {
	blobs   []model.TerrainBlob // all of them
	terrain []model.TerrainBlob // for the store
	maps    []*basemap.Vector
	err     error
}

// lastGround is the ground that was last asked for, and what it was made from.
type lastGround struct {
	base, ground *terrain.Map
	maps         []*basemap.Vector
}

// Open returns the map data of a folder, which need not exist. It reads and writes nothing yet.
func Open(dataDir string) (*Folder, error) {
	store, err := elevation.Open(dataDir)
	return &Folder{Terrain: store, library: basemap.Library{DataDir: dataDir}}, err
}

// Maps returns a scene's vector maps: those packed into it, then the stored ones, the newest first. Each
// stays the same value until the files change. With an error come the maps that can be used.
func (f *Folder) Maps(packed []model.TerrainBlob) ([]*basemap.Vector, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.maps(packed)
}

func (f *Folder) maps(packed []model.TerrainBlob) ([]*basemap.Vector, error) {
	if !elevation.SameBlobs(packed, f.packed.blobs) {
		f.packed = unpack(packed)
	}
	f.lookAtMaps()
	return slices.Concat(f.packed.maps, f.stored.maps), f.packed.err
}

func (f *Folder) lookAtMaps() {
	if stamp := f.library.Stamp(); stamp != f.stored.stamp {
		f.stored.stamp = stamp
		f.stored.maps, f.stored.problems = f.library.Vectors()
	}
}

func unpack(blobs []model.TerrainBlob) packedParts {
	parts := packedParts{blobs: blobs}
	for _, blob := range blobs {
		if KindOf(blob) != Map {
			parts.terrain = append(parts.terrain, blob)
			continue
		}
		vector, err := basemap.Unpack(blob.Name, blob.Data)
		if err != nil {
			parts.err = i18n.Errorf("the packed map %s cannot be used: %v", blob.Name, err)
			continue
		}
		parts.maps = append(parts.maps, vector)
	}
	return parts
}

// Ground returns the heights and the land cover that a scene stands on, packed and stored. It is the
// same Map until one of them changes. With an error comes a Map of whatever could be used.
func (f *Folder) Ground(packed []model.TerrainBlob) (*terrain.Map, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	maps, mapsErr := f.maps(packed)
	base, err := f.Terrain.Map(f.packed.terrain)
	if base != f.last.base || !slices.Equal(maps, f.last.maps) {
		f.last = lastGround{base: base, maps: maps, ground: f.underMaps(base, maps)}
	}
	return f.last.ground, errors.Join(err, mapsErr)
}

// underMaps puts the cover of vector maps before that of files.
func (f *Folder) underMaps(base *terrain.Map, maps []*basemap.Vector) *terrain.Map {
	var sources []terrain.CoverSource
	for _, m := range maps {
		if source, ok := landcover.FromMap(m, m.Version, landcover.CacheIn(f.library.DataDir)); ok {
			sources = append(sources, source)
		}
	}
	if len(sources) == 0 {
		return base
	}
	return base.WithCover(append(sources, base.CoverSources(landcover.World)...)...)
}

// Refresh looks at the folder again, for changes made by hand or by another program, and reports
// whether Ground would now return other ground than it last did.
func (f *Folder) Refresh() (changed bool) {
	changed = f.Terrain.Refresh()
	f.mutex.Lock()
	defer f.mutex.Unlock()
	maps, _ := f.maps(f.packed.blobs)
	return changed || !slices.Equal(maps, f.last.maps)
}

// Problems names the stored files that are left out because they cannot be read.
func (f *Folder) Problems() []error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.lookAtMaps()
	return append(f.Terrain.Problems(), f.stored.problems...)
}
