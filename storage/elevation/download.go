package elevation

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/paulmach/orb/maptile"
	"golang.org/x/sync/errgroup"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
	"meshplan/storage/fetch"
	"meshplan/storage/tiles"
)

// DefaultAddress is Mapzen's Terrain Tiles on AWS Open Data, whose terms allow downloading.
const DefaultAddress = "https://s3.amazonaws.com/elevation-tiles-prod/terrarium/{z}/{x}/{y}.png"

// The zoom levels that can be downloaded. The default has cells of 76 m at the equator and 38 m at
// 60°, close to the resolution of the surveys behind the tiles.
const (
	MinZoom     = 8
	DefaultZoom = 11
	MaxZoom     = 15
)

const (
	// MaxDownloadTiles is the most tiles in one plan: about 2 GB.
	MaxDownloadTiles = 20_000

	typicalTileBytes = 100_000
	usualPixels      = 256
)

// ErrNoRegion means that a scene has nothing to get data for.
var ErrNoRegion = i18n.Errorf("no node has a position, so there is no area to get terrain for")

// Plan is a download that has not started.
type Plan struct {
	Zoom    int
	Tiles   int            // that the region needs
	Missing []maptile.Tile // those not stored yet, by column and row
}

// Bytes estimates the size of the download.
func (p Plan) Bytes() int64 { return int64(len(p.Missing)) * typicalTileBytes }

// Summary says in a sentence what downloading would do.
func (p Plan) Summary() string {
	if len(p.Missing) == 0 {
		return i18n.T("All terrain tiles for this area are already stored.")
	}
	return i18n.T("Terrain tiles to download: %d of %d, about %s.", len(p.Missing), p.Tiles, FormatBytes(p.Bytes()))
}

// Plan works out, offline, which tiles a region needs and which of them are not stored. Planning
// again after an interrupted download therefore resumes it.
func (s *Store) Plan(region terrain.Region, zoom int) (Plan, error) {
	if zoom < MinZoom || zoom > MaxZoom {
		return Plan{}, i18n.Errorf("the zoom level of terrain tiles must be from %d to %d", MinZoom, MaxZoom)
	}
	if len(region) == 0 {
		return Plan{}, ErrNoRegion
	}
	needed, err := neededTiles(region, zoom)
	if err != nil {
		return Plan{}, err
	}
	return Plan{Zoom: zoom, Tiles: len(needed), Missing: s.lacking(needed, false)}, nil
}

func neededTiles(region terrain.Region, zoom int) ([]maptile.Tile, error) {
	set, ok := tiles.Covering(region, zoom, MaxDownloadTiles)
	if !ok {
		return nil, i18n.Errorf("the area needs more than %d terrain tiles; choose a smaller area, only the links, or a lower zoom level", MaxDownloadTiles)
	}
	if len(set) == 0 {
		return nil, i18n.Errorf("terrain tiles end at 85° north and south")
	}
	return slices.SortedFunc(maps.Keys(set), compareTiles), nil
}

// lacking keeps the tiles that no stored set has, for calculating with or only for drawing.
func (s *Store) lacking(wanted []maptile.Tile, toDraw bool) []maptile.Tile {
	sources := slices.DeleteFunc(sourcesOf(s.snapshot()), func(source terrain.Source) bool { return !source.Lattice.Mercator })
	return slices.DeleteFunc(slices.Clone(wanted), func(tile maptile.Tile) bool {
		return slices.ContainsFunc(sources, func(source terrain.Source) bool {
			size := source.Reader.(*chunkReader).size
			if source.Lattice != terrain.TileLattice(int(tile.Z), size.X) || (source.PictureOnly && !toDraw) {
				return false
			}
			return slices.ContainsFunc(source.Extents, terrain.ChunkRect(image.Pt(int(tile.X), int(tile.Y)), size).In)
		})
	})
}

// Downloaded is the outcome of a download, complete or not.
type Downloaded struct {
	Tiles int // now stored
	Bytes int64
}

// Summary says in a sentence what arrived.
func (d Downloaded) Summary() string {
	return i18n.T("Terrain tiles downloaded: %d (%s).", d.Tiles, FormatBytes(d.Bytes))
}

// NewServer checks the address of a server of Terrarium tiles.
func NewServer(address string) (*tiles.Server, error) {
	server, err := tiles.NewServer(address)
	if err == nil && server.IsOpenStreetMap() {
		return nil, i18n.Errorf("OpenStreetMap's servers hold no terrain, and their terms forbid downloading an area")
	}
	return server, err
}

// Download fetches a plan's missing tiles, a few at a time. Each is checked before it is stored,
// and stays stored if the download then fails or is cancelled.
func (s *Store) Download(ctx context.Context, server *tiles.Server, plan Plan, progress work.Progress) (Downloaded, error) {
	batch := download{store: s, server: server, folder: downloadFolder}
	err := batch.run(ctx, plan.Missing, progress.Part(0, 0.95))
	if err != nil {
		return batch.result, err
	}
	s.prepareOverviews(ctx, progress.Part(0.95, 1))
	if len(batch.bad) > 0 {
		return batch.result, batch.badTiles()
	}
	if absent := len(batch.absent); absent > 0 {
		err = i18n.Errorf("the tile server %s lacks %d of the %d tiles (HTTP 404); check its address and zoom level", server.Host(), absent, len(plan.Missing))
	}
	return batch.result, err
}

// download is one batch of tiles.
type download struct {
	store  *Store
	server *tiles.Server
	folder string

	mutex     sync.Mutex
	result    Downloaded
	absent    []maptile.Tile
	bad       []badTile
	badInARow int
}

type badTile struct {
	tile maptile.Tile
	err  error
}

// mostBadInARow tells a few bad tiles, which are passed over, from a bad server or address.
const mostBadInARow = 2 * fetch.Connections

// passOver notes a tile that the server cannot give, and returns an error when it is time to stop.
func (d *download) passOver(tile maptile.Tile, err error) error {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.bad = append(d.bad, badTile{tile: tile, err: err})
	d.badInARow++
	if d.badInARow >= mostBadInARow {
		return err
	}
	return nil
}

// badTiles names the tiles that were passed over.
func (d *download) badTiles() error {
	slices.SortFunc(d.bad, func(a, b badTile) int { return compareTiles(a.tile, b.tile) })
	var names []string
	for _, bad := range d.bad[:min(len(d.bad), mostBadInARow)] {
		names = append(names, tiles.Name(bad.tile))
	}
	cause := d.bad[0].err
	if d.result.Tiles > 0 && errors.Is(cause, tiles.ErrNotElevation) { // the server's other tiles are heights
		cause = i18n.Errorf("the server %s sent damaged heights", d.server.Host())
	}
	return i18n.Errorf("terrain tiles left out: %d (%s): %v", len(d.bad), strings.Join(names, ", "), cause)
}

func (d *download) run(ctx context.Context, wanted []maptile.Tile, progress work.Progress) error {
	defer d.store.Refresh()
	group, fetching := errgroup.WithContext(ctx)
	group.SetLimit(fetch.Connections)
	for _, tile := range wanted {
		if fetching.Err() != nil {
			break
		}
		group.Go(func() error {
			if err := work.Guard(func() error { return d.fetch(fetching, tile) }); err != nil {
				return err
			}
			d.mutex.Lock()
			defer d.mutex.Unlock()
			progress.Report(float64(d.result.Tiles+len(d.absent)+len(d.bad)) / float64(len(wanted)))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (d *download) fetch(ctx context.Context, tile maptile.Tile) error {
	data, err := d.server.Fetch(ctx, tile)
	if errors.Is(err, tiles.ErrNoTile) {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.absent = append(d.absent, tile)
		return nil
	}
	if _, lost := errors.AsType[fetch.Unreachable](err); lost || ctx.Err() != nil {
		return cmp.Or(err, ctx.Err())
	}
	if err != nil {
		return d.passOver(tile, err)
	}
	picture, err := tiles.Decode(data)
	if err == nil {
		_, err = tiles.Terrarium(picture, tile)
	}
	if err != nil {
		return d.passOver(tile, d.server.Blame(err))
	}
	// The tiles of one folder are all of one size.
	folder := filepath.Join(d.store.Folder(), d.folder)
	if pixels := picture.Bounds().Dx(); pixels != usualPixels {
		folder += "-" + strconv.Itoa(pixels)
	}
	if err := tiles.Dir(folder).Write(tile, data); err != nil {
		return err
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.result.Tiles, d.result.Bytes = d.result.Tiles+1, d.result.Bytes+int64(len(data))
	d.badInARow = 0
	return nil
}
