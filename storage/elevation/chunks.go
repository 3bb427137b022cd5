package elevation

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/singleflight"

	"meshplan/model/terrain"
)

// chunkReader reads a source that can only be decoded a whole tile or strip at a time.
type chunkReader struct {
	size   image.Point
	decode func(chunk image.Point) (*terrain.Grid, error)

	cache   *chunkCache
	version string
}

// Read goes on after a bad chunk, so that the good ones around it still count.
func (r *chunkReader) Read(dst *terrain.Grid) (failure error) {
	for _, chunk := range terrain.Chunks(dst.Rect, r.size) {
		grid, err := r.cache.get(fmt.Sprint(r.version, chunk), func() (*terrain.Grid, error) { return r.decode(chunk) })
		failure = cmp.Or(failure, err)
		if err == nil {
			dst.Fill(grid)
		}
	}
	return failure
}

// chunkBudgetBytes bounds the decoded chunks, which are needed only until the blocks around them are made.
const chunkBudgetBytes = 48 << 20

type chunkCache struct {
	decoding singleflight.Group
	mutex    sync.Mutex
	grids    *simplelru.LRU[string, *terrain.Grid]
	bytes    int
}

func newChunkCache() *chunkCache {
	c := &chunkCache{}
	// This fails only for a size below one.
	c.grids, _ = simplelru.NewLRU(math.MaxInt, func(_ string, grid *terrain.Grid) { c.bytes -= gridBytes(grid) })
	return c
}

func gridBytes(grid *terrain.Grid) int { return 256 + 4*len(grid.HeightsM) }

func (c *chunkCache) get(key string, decode func() (*terrain.Grid, error)) (*terrain.Grid, error) {
	grid, err, _ := c.decoding.Do(key, func() (any, error) {
		c.mutex.Lock()
		grid, ok := c.grids.Get(key)
		c.mutex.Unlock()
		if ok {
			return grid, nil
		}
		grid, err := decode()
		if err == nil {
			c.add(key, grid)
		}
		return grid, err
	})
	return grid.(*terrain.Grid), err
}

func (c *chunkCache) add(key string, grid *terrain.Grid) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.grids.Add(key, grid)
	for c.bytes += gridBytes(grid); c.bytes > chunkBudgetBytes && c.grids.Len() > 1; {
		c.grids.RemoveOldest()
	}
}

func (c *chunkCache) purge() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.grids.Purge()
}
