package elevation

import (
	"bytes"
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"sync/atomic"

	"meshplan/model"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/geotiff"
	"meshplan/storage/landcover"
)

// CoverPath is where the downloaded blocks of one of WorldCover's files are kept.
func (s *Store) CoverPath(name string) string { return filepath.Join(s.Folder(), coverFolder, name) }

// openCover decodes one block, since an 8-bit picture has the same form.
func (s *Store) openCover(item *Item, tiff *geotiff.File) error {
	file, err := landcover.Of(tiff)
	if err != nil {
		return err
	}
	blocks := file.Blocks()
	if len(blocks) == 0 {
		return landcover.ErrNotCover
	}
	if filepath.Dir(item.Path) != filepath.Dir(s.CoverPath(item.Name)) { // a download was checked as it arrived
		if _, err := file.Check(blocks[len(blocks)/2]); err != nil {
			return err
		}
	}
	source := file.Source(item.Name, item.stamp.version(), landcover.CacheIn(s.dataDir))
	item.Kind, item.cover, item.Credit = LandCover, &source, source.Credit
	item.Bound, item.ResolutionM = source.Bound, file.Lattice.ResolutionM(0)
	return nil
}

func verifyCover(ctx context.Context, source terrain.CoverSource, progress work.Progress) error {
	file, _ := landcover.FileOf(source)
	blocks := file.Blocks()
	var anyKnown atomic.Bool
	err := work.Each(ctx, len(blocks), progress, func(i int) error {
		known, err := file.Check(blocks[i])
		anyKnown.CompareAndSwap(false, known)
		return err
	})
	if err == nil && !anyKnown.Load() {
		return landcover.ErrNotCover
	}
	return err
}

func (s *Store) unpackCover(blob model.TerrainBlob) (terrain.CoverSource, error) {
	file, err := landcover.Open(bytes.NewReader(blob.Data), int64(len(blob.Data)))
	if err != nil {
		return terrain.CoverSource{}, err
	}
	version := fmt.Sprintf("packed %d %x", len(blob.Data), crc32.ChecksumIEEE(blob.Data))
	return file.Source(blob.Name, version, landcover.CacheIn(s.dataDir)), nil
}

func coverOf(items []Item) (sources []terrain.CoverSource) {
	for _, item := range items {
		if item.cover != nil {
			sources = append(sources, *item.cover)
		}
	}
	return sources
}
