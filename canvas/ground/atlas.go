package ground

import (
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/vectormap"
)

const (
	// atlasBytes holds a screenful of a city's decoded tiles.
	atlasBytes = 32 << 20
	// mostCoarser is how many zooms up a tile is sought where a map lacks it.
	mostCoarser = 3
	// streetZoom is the last zoom from which a map is true enough to be enlarged without limit.
	streetZoom = 12
	// detailZoom is the zoom from which a map's tile is trusted alone. A coarser one of an extract is mostly blank.
	detailZoom = 9
	// fullZoom has everything, in every schema.
	fullZoom = 14
)

// dataZoom is the zoom of the vector tiles for a view. They are made to show about 512 units wide.
func (g Grain) dataZoom() maptile.Zoom { return min(maptile.Zoom(max(g.zoom()-0.2, 0)), g.TileZoom) }

// atlas is the vector maps, with the tiles that were decoded most recently.
type atlas struct {
	sources []vectormap.Source

	mu      sync.Mutex
	decoded *simplelru.LRU[tileKey, *decodedTile]
	bytes   int
}

type tileKey struct {
	source int
	id     maptile.Tile
}

type decodedTile struct {
	once  sync.Once
	tile  *vectormap.Tile
	err   error
	bytes int
}

func newAtlas(sources []vectormap.Source) *atlas {
	a := &atlas{sources: sources}
	a.decoded, _ = simplelru.NewLRU(512, func(_ tileKey, d *decodedTile) { a.bytes -= d.bytes }) // fails only for no size
	return a
}

// read decodes a tile once, however many goroutines want it.
func (a *atlas) read(key tileKey) (*vectormap.Tile, error) {
	a.mu.Lock()
	d, found := a.decoded.Get(key)
	if !found {
		d = &decodedTile{}
		a.decoded.Add(key, d)
	}
	a.mu.Unlock()
	d.once.Do(func() {
		d.tile, d.err = vectormap.Read(a.sources[key.source], key.id)
		bytes := bytesOf(d.tile)
		a.mu.Lock()
		defer a.mu.Unlock()
		if kept, _ := a.decoded.Get(key); kept == d {
			d.bytes, a.bytes = bytes, a.bytes+bytes
		}
		for a.bytes > atlasBytes && a.decoded.Len() > 1 {
			a.decoded.RemoveOldest()
		}
	})
	return d.tile, d.err
}

func bytesOf(tile *vectormap.Tile) (bytes int) {
	if tile == nil {
		return 0
	}
	for _, f := range tile.Features {
		bytes += int(unsafe.Sizeof(f))
		for _, part := range f.Parts {
			bytes += int(unsafe.Sizeof(part)) + cap(part)*int(unsafe.Sizeof(part[0]))
		}
	}
	return bytes
}

// ancestors lists the tiles of a map that may serve for one that is painted, the finest first.
func ancestors(about vectormap.About, id maptile.Tile, wanted maptile.Zoom) (ids []maptile.Tile) {
	coarsest := wanted
	if about.LastZoom >= streetZoom {
		coarsest = min(wanted, about.LastZoom)
	}
	for zoom := int(min(wanted, about.LastZoom)); zoom >= max(int(coarsest)-mostCoarser, 0); zoom-- {
		up := id.Z - maptile.Zoom(zoom)
		ancestor := maptile.New(id.X>>up, id.Y>>up, maptile.Zoom(zoom))
		// From afar, a small extract would be a few odd squares in the world's outline.
		small := zoom < detailZoom && about.Bound.Right()-about.Bound.Left() < math.Ldexp(360, -zoom)
		if about.Bound == (orb.Bound{}) || !small && about.Bound.Intersects(ancestor.Bound()) {
			ids = append(ids, ancestor)
		}
	}
	return ids
}

// reaches reports, without reading, whether some map may show on a tile.
func (a *atlas) reaches(id maptile.Tile, wanted maptile.Zoom) bool {
	return slices.ContainsFunc(a.sources, func(s vectormap.Source) bool { return ancestors(s.About(), id, wanted) != nil })
}
