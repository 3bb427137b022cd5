package canvas

import (
	"cmp"
	"context"
	"image"
	"maps"
	"math"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/relief"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// TileSource paints one square, opaque tile of the ground. It may be slow, and is called from
// several goroutines.
type TileSource func(context.Context, maptile.Tile) (*image.RGBA, error)

// Relief is the source of shaded relief and contours.
func Relief(ground *terrain.Map, theme *Theme) TileSource {
	return func(_ context.Context, tile maptile.Tile) (*image.RGBA, error) {
		return relief.Tile(ground, tile, theme.Dark), nil
	}
}

// tileWorkers is enough to keep two cores, or a polite number of connections, busy.
const tileWorkers = 2

// Tiles keeps the tiles in view painted. A frame never waits for one: until it is ready, an older
// or coarser picture stands in.
type Tiles struct {
	ready func(error) // called from a worker after each tile

	mu      sync.Mutex
	source  TileSource
	version int // of the source
	cache   *lru.Cache[maptile.Tile, paintedTile]
	queue   []maptile.Tile
	busy    map[maptile.Tile]context.CancelFunc
	fresh   []maptile.Tile // painted since the last frame
	workers int
}

type paintedTile struct {
	texture *draw.Texture // nil if painting failed
	version int
}

// NewTiles returns an empty cache that calls ready whenever there is something new to show.
func NewTiles(ready func(error)) *Tiles {
	cache, _ := lru.New[maptile.Tile, paintedTile](1) // fails only for a size under 1
	return &Tiles{ready: ready, cache: cache, busy: map[maptile.Tile]context.CancelFunc{}}
}

// SetSource repaints every tile from another source, or with nil stops painting.
func (t *Tiles) SetSource(source TileSource) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.source, t.queue = source, nil
	t.version++
	for _, cancel := range t.busy {
		cancel()
	}
}

// placedTile is a tile and its corners on the screen.
type placedTile struct {
	maptile.Tile
	topLeft, bottomRight draw.Point
}

// tileZoom is the zoom whose tiles are nearest to the screen's own resolution.
func (p projection) tileZoom() float64 { return max(0, math.Round(math.Log2(p.worldPx/TileSize))) }

// tiles lists the tiles that touch a box of pixels.
func (p projection) tiles(box image.Rectangle) []placedTile {
	zoom := p.tileZoom()
	count, sidePx := math.Exp2(zoom), p.worldPx/math.Exp2(zoom)
	from, to := draw.At(box.Min).Add(p.origin).Mul(1/sidePx), draw.At(box.Max).Add(p.origin).Mul(1/sidePx)
	corner := func(x, y float64) draw.Point {
		return draw.At(draw.Point{X: x, Y: y}.Mul(sidePx).Round()).Sub(p.origin)
	}
	var tiles []placedTile
	for y := max(math.Floor(from.Y), 0); y < min(to.Y, count); y++ {
		for x := math.Floor(from.X); x < to.X; x++ {
			tile := maptile.New(uint32(x-count*math.Floor(x/count)), uint32(y), maptile.Zoom(zoom))
			tiles = append(tiles, placedTile{tile, corner(x, y), corner(x+1, y+1)})
		}
	}
	return tiles
}

// Tiles lists the tiles in view: those that the map draws, or coarser ones if they would be more than most.
func (c Camera) Tiles(most int) []maptile.Tile {
	for up := maptile.Zoom(0); ; up++ {
		set := maptile.Set{}
		for _, tile := range c.projection().tiles(c.screen()) {
			set[maptile.New(tile.X>>up, tile.Y>>up, tile.Z-up)] = true
		}
		if len(set) <= max(most, 1) {
			return slices.Collect(maps.Keys(set))
		}
	}
}

// follow asks for the tiles of a view, the middle first, and returns the boxes that have changed.
func (t *Tiles) follow(camera Camera) (changed []image.Rectangle) {
	wanted, middle := camera.projection().tiles(camera.screen().Inset(-TileSize/4)), draw.At(camera.Size).Mul(0.5)
	offCentre := func(p placedTile) float64 { return p.topLeft.Toward(p.bottomRight, 0.5).Sub(middle).Len() }
	slices.SortFunc(wanted, func(a, b placedTile) int { return cmp.Compare(offCentre(a), offCentre(b)) })

	t.mu.Lock()
	defer t.mu.Unlock()
	t.cache.Resize(max(2*len(wanted), 64))
	t.queue = t.queue[:0]
	for _, p := range wanted {
		if slices.Contains(t.fresh, p.Tile) {
			changed = append(changed, image.Rectangle{p.topLeft.Round(), p.bottomRight.Round()})
		}
		if painted, _ := t.cache.Get(p.Tile); painted.version != t.version && t.busy[p.Tile] == nil && t.source != nil {
			t.queue = append(t.queue, p.Tile)
		}
	}
	for tile, cancel := range t.busy {
		if !slices.ContainsFunc(wanted, func(p placedTile) bool { return p.Tile == tile }) {
			cancel()
		}
	}
	for t.fresh = nil; t.workers < min(tileWorkers, len(t.queue)); t.workers++ {
		go t.work()
	}
	return changed
}

func (t *Tiles) work() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.queue) > 0 {
		ctx, cancel := context.WithCancel(context.Background())
		tile, source, painted := t.queue[0], t.source, paintedTile{version: t.version}
		t.queue, t.busy[tile] = t.queue[1:], cancel
		t.mu.Unlock()
		err := work.Guard(func() (err error) {
			painted.texture, err = source.texture(ctx, tile)
			return err
		})
		t.mu.Lock()
		delete(t.busy, tile)
		if ctx.Err() == nil {
			t.cache.Add(tile, painted)
			t.fresh = append(t.fresh, tile)
		} else {
			err = nil
		}
		cancel()
		t.ready(err)
	}
	t.workers--
}

// texture paints a tile. A source may return a stand-in picture together with an error.
func (s TileSource) texture(ctx context.Context, tile maptile.Tile) (*draw.Texture, error) {
	img, err := s(ctx, tile)
	if img == nil {
		return nil, err
	}
	return draw.NewTexture(img), err
}

// load paints every tile of a view at once, for a picture that must be whole.
func (t *Tiles) load(ctx context.Context, camera Camera, source TileSource) error {
	wanted := camera.projection().tiles(camera.screen())
	t.cache.Resize(len(wanted) + 1)
	return work.Each(ctx, len(wanted), nil, func(i int) error {
		texture, err := source.texture(ctx, wanted[i].Tile)
		t.cache.Add(wanted[i].Tile, paintedTile{texture, t.version})
		return err
	})
}

func (t *Tiles) draw(p *Pen) {
	for _, tile := range p.tiles(p.List.Clip) {
		if t.drawPart(p, tile, 0) {
			continue
		}
		up := maptile.Zoom(1)
		for up <= tile.Z && !t.drawPart(p, tile, up) {
			up++
		}
		if up > tile.Z {
			p.List.Rect(image.Rectangle{tile.topLeft.Round(), tile.bottomRight.Round()}, p.Theme.Background)
		}
		half := tile.bottomRight.Sub(tile.topLeft).Mul(0.5)
		for _, child := range tile.Children() {
			topLeft := tile.topLeft.Add(draw.Point{X: float64(child.X%2) * half.X, Y: float64(child.Y%2) * half.Y})
			t.drawPart(p, placedTile{child, topLeft, topLeft.Add(half)}, 0)
		}
	}
}

// drawPart fills a tile's place from its ancestor some levels up, if that is painted.
func (t *Tiles) drawPart(p *Pen, tile placedTile, up maptile.Zoom) bool {
	painted, _ := t.cache.Peek(maptile.New(tile.X>>up, tile.Y>>up, tile.Z-up))
	if painted.texture == nil {
		return false
	}
	side, inset := float64(painted.texture.Image.Rect.Dx()), 0.5
	if tile.bottomRight.Sub(tile.topLeft) == (draw.Point{X: side, Y: side}) && up == 0 {
		inset = 0
	}
	// Smoothing must not reach past the edge, where it would find a seam.
	part := (side - 2*inset) / float64(uint32(1)<<up)
	from := draw.Point{X: inset + part*float64(tile.X%(1<<up)), Y: inset + part*float64(tile.Y%(1<<up))}
	p.List.Image(painted.texture, from, from.Add(draw.Point{X: part, Y: part}), tile.topLeft, tile.bottomRight, draw.White)
	return true
}
