package elevation

import (
	"cmp"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/storage/tiles"
)

const (
	// maxStoredTiles bounds the index of one set, which is kept in memory.
	maxStoredTiles = 1_000_000
	// coarsestUsefulM is the cell size at the equator beyond which the lower zoom levels of a set
	// only serve the picture: they reach far past the ground that the set was made for.
	coarsestUsefulM = 700
)

// openTerrarium makes a source of each zoom level of a set.
func (s *Store) openTerrarium(item *Item, set tiles.Set) error {
	item.Credit = set.Info().Attribution
	if item.Kind == TerrariumFolder {
		item.Credit = terrariumCredit
	}
	levels, err := listLevels(set)
	if err != nil {
		return err
	}
	viewed := filepath.Dir(item.Path) == s.Folder() && strings.HasPrefix(item.Name, viewFolder)
	zooms := slices.Sorted(maps.Keys(levels))
	for _, zoom := range zooms {
		source, err := levelSource(set, levels[zoom])
		if err != nil {
			return err
		}
		source.PictureOnly = viewed || (zoom != slices.Max(zooms) && source.Lattice.ResolutionM(0) > coarsestUsefulM)
		item.sources = append(item.sources, source)
	}
	return nil
}

func listLevels(set tiles.Set) (map[maptile.Zoom][]maptile.Tile, error) {
	levels, count := map[maptile.Zoom][]maptile.Tile{}, 0
	for tile, err := range set.All() {
		if err != nil {
			return nil, err
		}
		count++
		if count > maxStoredTiles {
			return nil, i18n.Errorf("it holds more than %d tiles; extract the region that you need", maxStoredTiles)
		}
		levels[tile.Z] = append(levels[tile.Z], tile)
	}
	if count == 0 {
		return nil, i18n.Errorf("it holds no tiles")
	}
	return levels, nil
}

// levelSource makes a source of some tiles of one zoom level.
func levelSource(set tiles.Set, level []maptile.Tile) (terrain.Source, error) {
	slices.SortFunc(level, compareTiles)
	level = slices.Compact(level)
	pixels, err := tilePixels(set, level)
	if err != nil {
		return terrain.Source{}, err
	}
	zoom, size := level[0].Z, image.Pt(pixels, pixels)
	source := terrain.Source{Lattice: terrain.TileLattice(int(zoom), pixels), Extents: tileExtents(level, size)}
	if !source.Lattice.Valid() {
		return source, i18n.Errorf("tiles of %d pixels at zoom %d are too fine or too coarse for terrain", pixels, zoom)
	}
	source.Reader = &chunkReader{size: size, decode: func(chunk image.Point) (*terrain.Grid, error) {
		tile := maptile.New(uint32(chunk.X), uint32(chunk.Y), zoom)
		picture, err := tiles.Picture(set, tile)
		if err != nil {
			return nil, err
		}
		if picture.Bounds().Size() != size {
			return nil, i18n.Errorf("tile %s is not the size of the others", tiles.Name(tile))
		}
		grid, err := tiles.Terrarium(picture, tile)
		if err != nil {
			return nil, i18n.Errorf("tile %s: %v", tiles.Name(tile), err)
		}
		return grid, nil
	}}
	return source, nil
}

func compareTiles(a, b maptile.Tile) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) }

// tilePixels returns the size of the first sound tile among the first few.
func tilePixels(set tiles.Set, level []maptile.Tile) (pixels int, err error) {
	for _, tile := range level[:min(len(level), 8)] {
		var data []byte
		if data, err = set.Read(tile); err != nil {
			continue
		}
		pixels, err = tiles.Pixels(data)
		if err == nil {
			break
		}
	}
	return pixels, err
}

// tileExtents joins tiles, sorted by column and row, into runs down each column.
func tileExtents(level []maptile.Tile, size image.Point) []image.Rectangle {
	var extents []image.Rectangle
	for _, tile := range level {
		rect := terrain.ChunkRect(image.Pt(int(tile.X), int(tile.Y)), size)
		if last := len(extents) - 1; last >= 0 && extents[last].Min.X == rect.Min.X && extents[last].Max.Y == rect.Min.Y {
			extents[last].Max.Y = rect.Max.Y
		} else {
			extents = append(extents, rect)
		}
	}
	return extents
}
