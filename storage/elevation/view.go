package elevation

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/paulmach/orb/maptile"

	"meshplan/model/i18n"
	"meshplan/storage/tiles"
)

const (
	// MaxViewTiles is the most tiles that a Viewer takes at once.
	MaxViewTiles = 200
	// restAfterFailure keeps panning from hammering a server that has just failed or refused.
	restAfterFailure = time.Minute
)

// Viewer fetches terrain for what is on screen, for a user who has agreed to go online.
type Viewer struct {
	store  *Store
	server *tiles.Server

	mutex    sync.Mutex  // one view at a time
	absent   maptile.Set // from the server
	failure  error
	failedAt time.Time
}

// Viewer returns a Viewer that stores what it fetches.
func (s *Store) Viewer(server *tiles.Server) *Viewer {
	return &Viewer{store: s, server: server, absent: maptile.Set{}}
}

// Load fetches what the map tiles in view lack, and reports whether the store's Map has changed.
// Cancel ctx when the view moves on. Close up it fetches DefaultZoom, as a download would. From
// farther away it fetches coarser tiles, which are drawn but never calculated with.
func (v *Viewer) Load(ctx context.Context, inView []maptile.Tile) (changed bool, err error) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if len(inView) > MaxViewTiles {
		return false, i18n.Errorf("a view cannot hold more than %d tiles", MaxViewTiles)
	}
	if v.failure != nil && time.Since(v.failedAt) < restAfterFailure {
		return false, v.failure
	}
	fine, coarse := maptile.Set{}, maptile.Set{}
	for _, tile := range inView {
		for tile.Z > DefaultZoom {
			tile = tile.Parent()
		}
		switch {
		case v.absent[tile] || !tile.Valid():
		case tile.Z == DefaultZoom:
			fine[tile] = true
		default:
			coarse[tile] = true
		}
	}
	fineTiles, err := v.fetch(ctx, fine, downloadFolder)
	if err != nil {
		return fineTiles > 0, err
	}
	coarseTiles, err := v.fetch(ctx, coarse, viewFolder)
	return fineTiles+coarseTiles > 0, err
}

func (v *Viewer) fetch(ctx context.Context, wanted maptile.Set, folder string) (stored int, err error) {
	if len(wanted) == 0 {
		return 0, nil
	}
	missing := v.store.lacking(slices.SortedFunc(maps.Keys(wanted), compareTiles), folder == viewFolder)
	if len(missing) == 0 {
		return 0, nil
	}
	batch := download{store: v.store, server: v.server, folder: folder}
	err = batch.run(ctx, missing, nil)
	if err == nil && len(batch.bad) > 0 {
		err = batch.badTiles()
	}
	if err != nil && ctx.Err() == nil {
		v.failure, v.failedAt = err, time.Now()
	}
	for _, tile := range batch.absent {
		v.absent[tile] = true
	}
	return batch.result.Tiles, err
}
