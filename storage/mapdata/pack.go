package mapdata

import (
	"bytes"
	"context"
	"errors"
	"image"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/basemap"
	"meshplan/storage/elevation"
	"meshplan/storage/geotiff"
	"meshplan/storage/landcover"
	"meshplan/storage/tiles"
)

const (
	// coverMarginM holds the square of 500 m over which cover is averaged, and the cells around it.
	coverMarginM = 600
	// maxPackedBytes bounds the maps of a scene, and its land cover, since its file is read whole.
	maxPackedBytes = 200_000_000
)

// Packed is a region's terrain, maps and land cover, ready to go into a scene.
type Packed struct {
	Blobs  []model.TerrainBlob
	Bytes  [kinds]int64
	Shares Shares
}

// ErrNothingToPack means that no data reaches into a region.
var ErrNothingToPack = i18n.Errorf("there is no terrain to pack for this scene, and no map or land cover; download or add some first")

var errPackTooLarge = i18n.Errorf("a scene holds at most %d MB of maps, and as much land cover; choose a smaller area, or only the links",
	maxPackedBytes/1_000_000)

// KindOf tells what a scene's blob holds.
func KindOf(blob model.TerrainBlob) Kind {
	switch {
	case tiles.IsArchive(blob.Data):
		return Map
	case geotiff.IsTIFF(blob.Data):
		return Cover
	default:
		return Terrain
	}
}

// AllBytes is the size of all the blobs.
func (p Packed) AllBytes() int64 { return p.Bytes[Terrain] + p.Bytes[Map] + p.Bytes[Cover] }

// Into returns a scene with this data in place of any that it had.
func (p Packed) Into(scene *model.Scene) *model.Scene {
	return scene.With(func(scene *model.Scene) { scene.Terrain = p.Blobs })
}

// Pack copies all that a scene has of a region, packed before or stored, in its order of precedence.
// With the blobs, the scene looks and calculates the same there with an empty data folder.
func (f *Folder) Pack(ctx context.Context, before []model.TerrainBlob, region terrain.Region, progress work.Progress) (Packed, error) {
	ground, _ := f.Ground(before) // packing again is how to be rid of a damaged blob
	maps, _ := f.Maps(before)
	padded := make(terrain.Region, len(region))
	for i, box := range region {
		padded[i] = geo.Pad(box, coverMarginM)
	}
	heights, err := elevation.Pack(ctx, ground, region, progress.Part(0, 0.6))
	if err != nil {
		return Packed{}, err
	}
	mapBlobs, err := packMaps(ctx, maps, padded, progress.Part(0.6, 1))
	if err != nil {
		return Packed{}, err
	}
	coverBlobs, err := packCover(ground, padded)
	if err != nil {
		return Packed{}, err
	}
	packed := Packed{Blobs: slices.Concat(heights, mapBlobs, coverBlobs), Shares: f.Shares(before, region)}
	for _, blob := range packed.Blobs {
		packed.Bytes[KindOf(blob)] += int64(len(blob.Data))
	}
	if len(packed.Blobs) == 0 {
		return Packed{}, ErrNothingToPack
	}
	return packed, nil
}

// cutting is the tiles or blocks that one map or file has of a region.
type cutting[Piece comparable] struct {
	name   string
	pieces map[Piece]bool
	write  func() ([]byte, error)
}

// writeCuttings leaves out a cutting if a later one of the same name has all of it. That is the original
// of what was packed before, which takes its place, so that packing again does not double a scene.
func writeCuttings[Piece comparable](cuttings []cutting[Piece]) (blobs []model.TerrainBlob, err error) {
	allBytes := 0
	for i := 0; i < len(cuttings); i++ {
		c := cuttings[i]
		if at := slices.IndexFunc(cuttings[i+1:], c.isPartOf); at >= 0 {
			c = cuttings[i+1+at]
			cuttings = slices.Delete(cuttings, i+1+at, i+2+at)
		}
		data, err := c.write()
		allBytes += len(data)
		if errors.Is(err, tiles.ErrExtractTooLarge) || allBytes > maxPackedBytes {
			return nil, errPackTooLarge
		}
		if err != nil {
			return nil, err
		}
		if data != nil {
			blobs = append(blobs, model.TerrainBlob{Name: c.name, Data: data})
		}
	}
	return blobs, nil
}

func (c cutting[Piece]) isPartOf(other cutting[Piece]) bool {
	if c.name != other.name {
		return false
	}
	for piece := range c.pieces {
		if !other.pieces[piece] {
			return false
		}
	}
	return true
}

func packMaps(ctx context.Context, maps []*basemap.Vector, region terrain.Region, progress work.Progress) ([]model.TerrainBlob, error) {
	var cuttings []cutting[maptile.Tile]
	for _, m := range maps {
		finest, err := heldTiles(ctx, m, region)
		if err != nil {
			return nil, err
		}
		if len(finest) == 0 {
			continue
		}
		write := func() ([]byte, error) {
			wanted := tiles.InFileOrder(tiles.WithAncestors(finest))
			extract, err := tiles.Cut(ctx, m.Set, wanted, maxPackedBytes, progress)
			if err != nil || len(extract.Tiles) == 0 {
				return nil, err
			}
			var file bytes.Buffer
			err = extract.Write(&file)
			return file.Bytes(), err
		}
		cuttings = append(cuttings, cutting[maptile.Tile]{name: m.About().Name, pieces: finest, write: write})
	}
	return writeCuttings(cuttings)
}

// heldTiles lists what a map has of a region at its last zoom and, since a tile with nothing new in it may be
// left out there, at the zoom of land cover.
func heldTiles(ctx context.Context, m *basemap.Vector, region terrain.Region) (maptile.Set, error) {
	about, held := m.About(), maptile.Set{}
	region = slices.DeleteFunc(slices.Clone(region), func(box orb.Bound) bool { return !m.Touches(box) })
	for _, zoom := range slices.Compact([]int{min(int(about.LastZoom), landcover.MapZoom), int(about.LastZoom)}) {
		set, err := mapTiles(region, zoom)
		if err != nil {
			return nil, err
		}
		for _, tile := range tiles.InFileOrder(set) {
			if ctx.Err() == nil && m.Has(tile) {
				held[tile] = true
			}
		}
	}
	return held, ctx.Err()
}

func packCover(ground *terrain.Map, region terrain.Region) ([]model.TerrainBlob, error) {
	var cuttings []cutting[image.Point]
	for _, source := range ground.CoverSources(landcover.World) {
		if file, ok := landcover.FileOf(source); ok {
			write := func() ([]byte, error) { return file.Cut(region) }
			cuttings = append(cuttings, cutting[image.Point]{name: source.Name, pieces: file.BlocksIn(region), write: write})
		}
	}
	return writeCuttings(cuttings)
}
