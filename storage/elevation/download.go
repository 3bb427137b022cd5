package elevation

import (
	"context"
	"errors"
	"image"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"
	"golang.org/x/sync/errgroup"

	"meshplan/model/i18n"
	"meshplan/model/terrain"
	"meshplan/model/work"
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
	connections      = 4
	usualPixels      = 256
)

// Plan is a download that has not started.
type Plan struct {
	Zoom    int
	Tiles   int            // that the region needs
	Missing []maptile.Tile // those not stored yet, by column and row
	LatDeg  float64        // about the middle of the region
}

// Columns is the ground of the missing tiles, as a box for each run of them from north to south.
func (p Plan) Columns() []orb.Bound {
	var boxes []orb.Bound
	for _, extent := range tileExtents(p.Missing, image.Pt(usualPixels, usualPixels)) {
		boxes = append(boxes, terrain.TileLattice(p.Zoom, usualPixels).Bound(extent))
	}
	return boxes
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
		return Plan{}, i18n.Errorf("no node has a position, so there is no area to get terrain for")
	}
	needed, err := cover(region, zoom)
	if err != nil {
		return Plan{}, err
	}
	return Plan{zoom, len(needed), s.lacking(needed, false), region[len(region)/2].Center().Lat()}, nil
}

func cover(region terrain.Region, zoom int) ([]maptile.Tile, error) {
	tooMany := i18n.Errorf("the area needs more than %d terrain tiles; choose a smaller area, only the links, or a lower zoom level", MaxDownloadTiles)
	side, lattice, set := 1<<zoom, terrain.TileLattice(zoom, usualPixels), maptile.Set{}
	for _, box := range region {
		window := lattice.Window(box).Intersect(image.Rect(math.MinInt32, 0, math.MaxInt32, side*usualPixels))
		if window.Dx()/usualPixels*(window.Dy()/usualPixels) > MaxDownloadTiles {
			return nil, tooMany
		}
		for _, chunk := range terrain.Chunks(window, image.Pt(usualPixels, usualPixels)) {
			set[maptile.New(uint32(chunk.X&(side-1)), uint32(chunk.Y), maptile.Zoom(zoom))] = true
		}
		if len(set) > MaxDownloadTiles {
			return nil, tooMany
		}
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

	mutex  sync.Mutex
	result Downloaded
	absent []maptile.Tile
}

func (d *download) run(ctx context.Context, wanted []maptile.Tile, progress work.Progress) error {
	defer d.store.Refresh()
	group, fetching := errgroup.WithContext(ctx)
	group.SetLimit(connections)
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
			progress.Report(float64(d.result.Tiles+len(d.absent)) / float64(len(wanted)))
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
	if err != nil {
		return err
	}
	picture, err := tiles.Decode(data)
	if err == nil {
		_, err = tiles.Terrarium(picture, tile)
	}
	if err != nil {
		return d.server.Blame(err)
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
	return nil
}
