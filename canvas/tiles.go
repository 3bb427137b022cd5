package canvas

import (
	"cmp"
	"context"
	"image"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/ground"
	"meshplan/model/work"
)

// tileWorkers is enough to keep two cores, or a polite number of connections, busy.
const tileWorkers = 2

// Tiles keeps the tiles in view painted. A frame never waits for one: until it is ready, an older
// or coarser picture stands in.
type Tiles struct {
	ready func(error) // called from a worker after each tile; with nil, none is painted

	mu      sync.Mutex
	ground  *ground.Map
	version int            // of the ground
	grain   ground.Grain   // of the view
	wanted  []maptile.Tile // the middle first
	hurried bool           // the view is passing, so any painting of a tile will do
	look    ground.Look
	survey  surveyState
	cache   *lru.Cache[maptile.Tile, *paintedTile]
	busy    map[maptile.Tile]context.CancelFunc
	fresh   []maptile.Tile // painted since the last frame
	workers int
}

// surveyState says whether the look has been checked against the wanted tiles.
type surveyState struct{ due, running bool }

type paintedTile struct {
	ground.Tile
	texture *draw.Texture // nil if painting failed
	version int
	look    ground.Look
}

// NewTiles returns an empty cache that calls ready whenever there is something new to show.
func NewTiles(ready func(error)) *Tiles {
	cache, _ := lru.New[maptile.Tile, *paintedTile](1) // fails only for a size under 1
	return &Tiles{ready: ready, cache: cache, busy: map[maptile.Tile]context.CancelFunc{}}
}

// Stop ends all painting.
func (t *Tiles) Stop() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ready = nil
	t.setGround(nil)
}

func (t *Tiles) setGround(m *ground.Map) {
	t.ground, t.look, t.survey.due = m, ground.Look{}, true
	t.version++
	for _, cancel := range t.busy {
		cancel()
	}
}

// Sharp reports whether the last frame had every tile as it will stay.
func (t *Tiles) Sharp() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	_, pending := t.next()
	return t.survey == surveyState{} && !t.hurried && !pending && len(t.busy)+len(t.fresh) == 0
}

// follow asks for the tiles of a view. It returns the boxes that have changed, and the paintings that show.
func (t *Tiles) follow(v *View) (changed []image.Rectangle, shown []*paintedTile) {
	camera := v.Camera
	wanted, middle := camera.projection().tiles(camera.screen().Inset(-TileSize/4)), draw.At(camera.Size).Mul(0.5)
	t.mu.Lock()
	defer t.mu.Unlock()
	if v.Ground != t.ground {
		t.setGround(v.Ground)
	}
	t.cache.Resize(max(2*len(wanted), 64))
	for _, p := range wanted {
		if slices.Contains(t.fresh, p.Tile) {
			changed = append(changed, image.Rectangle{p.topLeft.Round(), p.bottomRight.Round()})
		}
		for _, painted := range t.standIns(p.Tile) {
			if !slices.Contains(shown, painted) {
				shown = append(shown, painted)
			}
		}
		t.survey.due = t.survey.due || !slices.Contains(t.wanted, p.Tile)
	}
	offCentre := func(p placedTile) float64 { return p.topLeft.Toward(p.bottomRight, 0.5).Sub(middle).Len() }
	slices.SortFunc(wanted, func(a, b placedTile) int { return cmp.Compare(offCentre(a), offCentre(b)) })
	t.survey.due = t.survey.due || t.grain != camera.grain()
	t.grain, t.wanted, t.hurried, t.fresh = camera.grain(), idsOf(wanted), v.Zooming, nil
	for tile, cancel := range t.busy {
		if !slices.Contains(t.wanted, tile) {
			cancel()
		}
	}
	t.wake()
	return changed, shown
}

// standIns returns a tile's painting or, for want of one, those a zoom away, so that names outlast a zoom.
func (t *Tiles) standIns(tile maptile.Tile) (paintings []*paintedTile) {
	for _, tiles := range []maptile.Tiles{{tile}, {tile.Parent()}, tile.Children()} {
		for _, tile := range tiles {
			if painted, found := t.cache.Get(tile); found {
				paintings = append(paintings, painted)
			}
		}
		if paintings != nil {
			break
		}
	}
	return paintings
}

// next finds the tile that most needs painting.
func (t *Tiles) next() (tile maptile.Tile, found bool) {
	for _, tile := range t.wanted {
		painted, found := t.cache.Peek(tile)
		good := found && painted.version == t.version && (painted.look == t.look || t.hurried)
		if !good && t.busy[tile] == nil {
			return tile, true
		}
	}
	return tile, false
}

func (t *Tiles) hasWork() bool {
	_, pending := t.next()
	return t.ready != nil && t.ground != nil && !t.survey.running && (t.survey.due || pending)
}

func (t *Tiles) wake() {
	for ; t.workers < tileWorkers && t.hasWork(); t.workers++ {
		go t.work()
	}
}

func (t *Tiles) work() {
	work.GiveWay()
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.hasWork() {
		if t.survey.due {
			t.surveyView()
			t.wake()
		} else {
			t.paintNext()
		}
	}
	t.workers--
}

// unlocked does slow work without the lock.
func (t *Tiles) unlocked(do func()) error {
	t.mu.Unlock()
	defer t.mu.Lock()
	return work.Guard(func() error {
		do()
		return nil
	})
}

func (t *Tiles) surveyView() {
	m, grain, wanted, look := t.ground, t.grain, t.wanted, t.look
	t.survey = surveyState{running: true}
	if err := t.unlocked(func() { look = m.Survey(grain, wanted, look) }); err != nil && t.ready != nil {
		t.ready(err)
	}
	t.survey.running = false
	if m == t.ground {
		t.look = look
	}
}

func (t *Tiles) paintNext() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	tile, _ := t.next()
	m, painted := t.ground, &paintedTile{version: t.version, look: t.look}
	t.busy[tile] = cancel
	err := t.unlocked(func() { painted.paint(ctx, m, tile) })
	delete(t.busy, tile)
	if ctx.Err() == nil {
		t.cache.Add(tile, painted)
		t.fresh = append(t.fresh, tile)
		t.ready(err)
	}
}

func (p *paintedTile) paint(ctx context.Context, m *ground.Map, tile maptile.Tile) {
	p.Tile = m.Paint(ctx, tile, p.look)
	p.texture = draw.NewTexture(p.Image)
}

// load paints all that shows of a view's tiles at once, for a picture that must be whole.
func (t *Tiles) load(ctx context.Context, camera Camera, m *ground.Map) error {
	const smoothingPx = 2
	placed := camera.projection().tiles(camera.screen())
	parts := map[maptile.Tile]image.Rectangle{} // a tile may show at both sides of the world
	for _, p := range placed {
		parts[p.Tile] = parts[p.Tile].Union(camera.screen().Sub(p.topLeft.Round()).Inset(-smoothingPx))
	}
	wanted := idsOf(placed)
	look := m.Survey(camera.grain(), wanted, ground.Look{})
	t.cache.Resize(len(wanted) + 1)
	err := work.Each(ctx, len(wanted), nil, func(i int) error {
		tile := m.PaintPart(ctx, wanted[i], look, parts[wanted[i]])
		t.cache.Add(wanted[i], &paintedTile{Tile: tile, texture: draw.NewTexture(tile.Image), look: look})
		return nil
	})
	return cmp.Or(err, ctx.Err())
}
