package basemap

import (
	"context"
	"errors"
	"image"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/paulmach/orb/maptile"
	"golang.org/x/sync/semaphore"

	"meshplan/storage/fetch"
	"meshplan/storage/tiles"
)

// How a server is used. The first two follow OpenStreetMap's tile usage policy.
const (
	freshFor    = 7 * 24 * time.Hour
	connections = 2
	// restAfterFailure keeps panning from hammering a server that is down or has refused.
	restAfterFailure = 30 * time.Second

	cacheBudgetBytes = 500 << 20 // for each address
	tilesPerTrim     = 1000
)

// web is a server's tiles, with a cache of those that were viewed.
type web struct {
	server *tiles.Server // nil when offline
	cache  tiles.Dir
	slots  *semaphore.Weighted

	failure atomic.Pointer[failure]
	written atomic.Int64
}

type failure struct {
	err error
	at  time.Time
}

func webSource(entry Entry, online bool) (Source, error) {
	w := &web{cache: tiles.Dir(entry.cache), slots: semaphore.NewWeighted(connections)}
	if online {
		var err error
		if w.server, err = tiles.NewServer(entry.Address); err != nil {
			return nil, err
		}
		w.server.Tries = 2 // someone is looking at the gap
	}
	return &source{entry, w.picture, w.cached}, nil
}

// cached takes a damaged tile for an absent one, so that it is fetched again.
func (w *web) cached(_ context.Context, tile maptile.Tile) (image.Image, error) {
	picture, err := tiles.Picture(w.cache, tile)
	if err != nil {
		return nil, ErrNoTile
	}
	return picture, nil
}

// picture prefers a fresh cached tile, then the server's, then a stale one.
func (w *web) picture(ctx context.Context, tile maptile.Tile) (image.Image, error) {
	old, oldErr := w.cached(ctx, tile)
	var file tiles.File
	if oldErr == nil {
		file, _ = w.cache.Stat(tile) // one that has just been trimmed is fetched again
	}
	if w.server == nil || time.Since(file.Modified) < freshFor {
		return old, oldErr
	}
	picture, err := w.fetch(ctx, tile, file.Modified)
	if errors.Is(err, fetch.ErrNotModified) {
		_ = os.Chtimes(file.Path, time.Time{}, time.Now()) // at worst the server is asked again
	}
	if err != nil && oldErr == nil {
		return old, nil
	}
	return picture, err
}

func (w *web) fetch(ctx context.Context, tile maptile.Tile, fetched time.Time) (picture image.Image, err error) {
	if err := w.slots.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer w.slots.Release(1)
	if last := w.failure.Load(); last != nil && time.Since(last.at) < restAfterFailure {
		return nil, last.err
	}
	data, err := w.server.Renew(ctx, tile, fetched)
	if err == nil {
		if picture, err = tiles.Decode(data); err != nil {
			err = w.server.Blame(err)
		}
	}
	switch {
	case err == nil:
		w.keep(tile, data)
	case ctx.Err() == nil && !errors.Is(err, ErrNoTile) && !errors.Is(err, fetch.ErrNotModified):
		w.failure.Store(&failure{err, time.Now()})
	}
	return picture, err
}

// keep ignores failure: with a full or read-only disk the map is still shown.
func (w *web) keep(tile maptile.Tile, data []byte) {
	_ = w.cache.Write(tile, data)
	if w.written.Add(1)%tilesPerTrim == 1 {
		trim(w.cache, cacheBudgetBytes)
	}
}

// trim deletes the oldest tiles that do not fit a budget.
func trim(cache tiles.Dir, budgetBytes int64) {
	files := cache.Files()
	slices.SortFunc(files, func(a, b tiles.File) int { return b.Modified.Compare(a.Modified) })
	for _, file := range files {
		budgetBytes -= file.Bytes
		if budgetBytes < 0 {
			_ = os.Remove(file.Path) // another copy of the program may have been quicker
		}
	}
}
