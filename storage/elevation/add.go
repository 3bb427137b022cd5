package elevation

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/safefile"
	"meshplan/storage/tiles"
)

const stagingPattern = ".adding-*"

// Added is the outcome of adding files.
type Added struct {
	Items   []Item
	Skipped []error // each names a file that came with the others and holds no heights
}

// Add copies elevation files, folders of them, folders of tiles and single Z/X/Y tiles into the
// store. It first reads every height of every one, and if any is bad it adds none. Adding a file
// again changes nothing, and a different file of the same name is kept beside it. It takes land cover too.
func (s *Store) Add(ctx context.Context, paths []string, progress work.Progress) (Added, error) {
	gathered, err := s.gather(paths)
	if err != nil {
		return Added{}, err
	}
	arrivals := gathered.arrivals
	staging, err := s.newStaging()
	if err != nil {
		return Added{}, safefile.WriteError(s.Folder(), err)
	}
	defer removeIfEmpty(s.Folder())
	defer os.RemoveAll(staging)

	for i := range arrivals {
		a, share := &arrivals[i], 0.7/float64(len(arrivals))
		if err := s.stage(ctx, a, staging, progress.Part(float64(i)*share, float64(i+1)*share)); err != nil {
			return Added{}, cannotAdd(ctx, a.origin, err)
		}
	}
	added := Added{Skipped: gathered.skipped}
	defer s.Refresh()
	for _, a := range arrivals {
		if err := a.moveIn(); err != nil {
			return added, safefile.WriteError(a.home, err)
		}
		item := s.inspect(a.home)
		item.measure()
		added.Items = append(added.Items, item)
	}
	s.prepareOverviews(ctx, progress.Part(0.7, 1))
	return added, nil
}

func cannotAdd(ctx context.Context, path string, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if withPath, ok := errors.AsType[*fs.PathError](cause); ok && withPath.Path == path {
		cause = withPath.Err
	}
	return i18n.Errorf("cannot add the terrain %s: %v", path, cause)
}

// prepareOverviews may be cancelled without harm: what is missing is made when it is first drawn.
func (s *Store) prepareOverviews(ctx context.Context, progress work.Progress) {
	_ = terrain.NewCached(s.overviews(), sourcesOf(s.snapshot())...).PrepareOverviews(ctx, progress)
}

// newStaging makes a hidden folder to work in, and clears those that a killed program left.
func (s *Store) newStaging() (string, error) {
	if err := os.MkdirAll(s.Folder(), 0o755); err != nil {
		return "", err
	}
	leftovers, _ := fs.Glob(os.DirFS(s.Folder()), stagingPattern) // the pattern is well formed
	for _, name := range leftovers {
		path := filepath.Join(s.Folder(), name)
		if info, err := os.Stat(path); err == nil && time.Since(info.ModTime()) > 24*time.Hour {
			_ = os.RemoveAll(path) // only tidiness is at stake
		}
	}
	return os.MkdirTemp(s.Folder(), stagingPattern)
}

// stage copies an arrival and checks the copy. Its home is named after its content.
func (s *Store) stage(ctx context.Context, a *arrival, staging string, progress work.Progress) error {
	folder, err := os.MkdirTemp(staging, "")
	if err != nil {
		return err
	}
	a.staged = filepath.Join(folder, a.name)
	digest := sha256.New()
	switch {
	case a.tiles != nil:
		err = a.copyTiles(ctx, digest, progress.Part(0, 0.5))
	case a.unwieldy != nil:
		err = a.unwieldy.retile(ctx, a.staged, digest, progress.Part(0, 0.5))
	default:
		err = a.copyFile(ctx, digest)
	}
	if err != nil {
		return err
	}
	a.home = filepath.Join(s.Folder(), hex.EncodeToString(digest.Sum(nil)[:6]), a.name)
	return verify(ctx, s.inspect(a.staged), progress.Part(0.5, 1))
}

func (a *arrival) copyFile(ctx context.Context, digest io.Writer) error {
	from, err := a.open()
	if err != nil {
		return err
	}
	defer from.Close()
	readErr, err := safefile.Copy(ctx, a.staged, io.TeeReader(from, digest))
	if readErr != nil {
		return i18n.Errorf("the file is damaged or cut short (%v)", readErr)
	}
	return err
}

func (a *arrival) copyTiles(ctx context.Context, digest io.Writer, progress work.Progress) error {
	sums := make([][sha256.Size]byte, len(a.tiles))
	err := work.Each(ctx, len(a.tiles), progress, func(i int) error {
		data, err := tiles.Dir(a.origin).Read(a.tiles[i])
		if err != nil {
			return i18n.Errorf("tile %s: %v", tiles.Name(a.tiles[i]), err)
		}
		sums[i] = sha256.Sum256(append([]byte(tiles.Name(a.tiles[i])), data...))
		return tiles.Dir(a.staged).Write(a.tiles[i], data)
	})
	for _, sum := range sums {
		_, _ = digest.Write(sum[:]) // a hash cannot fail
	}
	return err
}

// verify decodes every chunk of an item.
func verify(ctx context.Context, item Item, progress work.Progress) error {
	type job struct {
		reader *chunkReader
		chunk  image.Point
	}
	if item.Err != nil {
		return item.Err
	}
	if item.cover != nil {
		return verifyCover(ctx, *item.cover, progress)
	}
	var jobs []job
	for _, source := range item.sources {
		reader := source.Reader.(*chunkReader)
		for _, extent := range source.Extents {
			for _, chunk := range terrain.Chunks(extent, reader.size) {
				jobs = append(jobs, job{reader, chunk})
			}
		}
	}
	var anyKnown atomic.Bool
	err := work.Each(ctx, len(jobs), progress, func(i int) error {
		grid, err := jobs[i].reader.decode(jobs[i].chunk)
		if err == nil && !anyKnown.Load() && grid.Known() > 0 {
			anyKnown.Store(true)
		}
		return err
	})
	if err == nil && !anyKnown.Load() && item.Kind == GeoTIFF { // blank tiles, though, are sound
		return i18n.Errorf("none of its numbers is a height on earth")
	}
	return err
}

// moveIn renames the staged copy into place. If the item is there already, it renews its files.
func (a *arrival) moveIn() error {
	if err := os.MkdirAll(filepath.Dir(a.home), 0o755); err != nil {
		return err
	}
	if err := os.Rename(a.staged, a.home); err == nil || a.tiles == nil {
		return err
	}
	for _, tile := range a.tiles {
		data, err := tiles.Dir(a.staged).Read(tile)
		if err == nil {
			err = tiles.Dir(a.home).Write(tile, data)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
