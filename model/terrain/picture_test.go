package terrain

import (
	"math"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/maptile"

	"meshplan/model/geo"
)

func TestTilesHoldTheHeightsOfTheirPixels(t *testing.T) {
	m, centre := New(degreeTile("", 49, 11, 1200, slope)), geo.At(49.5, 11.5)
	for zoom := maptile.Zoom(3); zoom <= 18; zoom += 3 {
		tile := maptile.At(centre, zoom)
		grid, checked := m.Tile(tile, 256, 2), 0
		for y := -2; y < 258; y++ {
			for x := -2; x < 258; x++ {
				// A pixel is a tile of eight zoom levels more.
				at := maptile.New(uint32(int(tile.X)*256+x), uint32(int(tile.Y)*256+y), zoom+8).Bound().Center()
				if got := float64(grid.At(x, y)); box(49.2, 11.2, 49.8, 11.8).Contains(at) {
					checked++
					if !(math.Abs(got-slope(at)) < 0.5) {
						t.Fatalf("zoom %d, pixel %d, %d: %v, want %v", zoom, x, y, got, slope(at))
					}
				} else if !box(48.8, 10.8, 50.2, 12.2).Contains(at) && !math.IsNaN(got) {
					t.Fatalf("zoom %d: a height far from the source, at %v", zoom, at)
				}
			}
		}
		if checked == 0 {
			t.Errorf("zoom %d: no pixel was checked", zoom)
		}
	}
	if m.Tile(maptile.At(geo.At(10, 10), 8), 256, 2) != nil {
		t.Error("a tile far from any source is not nil")
	}
}

type memoryCache struct{ sync.Map }

func (c *memoryCache) Put(key OverviewKey, grid *Grid) { c.Store(key, grid) }

func (c *memoryCache) Get(key OverviewKey) (*Grid, bool) {
	found, _ := c.Load(key)
	grid, ok := found.(*Grid)
	return grid, ok
}

func TestDistantViewsReadOnlyOverviews(t *testing.T) {
	var reads atomic.Int64
	var cache memoryCache
	source := func(version string, heightM float64) Source {
		s := degreeTile("", 49, 11, 1200, func(orb.Point) float64 { reads.Add(1); return heightM })
		s.Version = version
		return s
	}
	if err := NewCached(&cache, source("first", 100)).PrepareOverviews(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	reads.Store(0)
	tile := maptile.At(geo.At(49.5, 11.5), 6)
	x, y := TileLattice(6, 256).Locate(geo.At(49.5, 11.5))
	if got := NewCached(&cache, source("first", 100)).Tile(tile, 256, 0).At(int(x)%256, int(y)%256); got != 100 || reads.Load() != 0 {
		t.Errorf("height %v after reading %d samples", got, reads.Load())
	}
	if got := NewCached(&cache, source("second", 200)).Tile(tile, 256, 0).At(int(x)%256, int(y)%256); got != 200 {
		t.Errorf("a changed source is drawn at its old height, %v", got)
	}
}

func TestAroundHoldsTheBulgeOfAGreatCircle(t *testing.T) {
	a, b := geo.At(65, 10), geo.At(65, 20)
	if middle := geo.Between(a, b, 0.5); !Around([]orb.Point{a, b}, 1)[0].Contains(middle) {
		t.Errorf("%v is outside", middle)
	}
}

func BenchmarkTile(b *testing.B) {
	m, tile := New(degreeTile("", 49, 11, 1200, hills)), maptile.At(geo.At(49.5, 11.5), 10)
	for b.Loop() {
		m.Tile(tile, 256, 2)
	}
}
