package terrain

import (
	"image"
	"sync"
	"sync/atomic"
)

// Positions on a lattice are fixed-point numbers, so that a sample's block, cell and place in the
// cell are all shifts and masks.
const (
	fractionBits = 32
	blockBits    = 8
	blockShift   = fractionBits + blockBits
	blockMask    = 1<<blockShift - 1

	blockCells  = 1 << blockBits
	blockStride = blockCells + 1 // a block repeats the first samples of its neighbours
	blockBytes  = 4 * blockStride * blockStride

	// cacheBudgetBytes holds 3″ terrain for 500 km square, or 1″ terrain for 170 km square.
	cacheBudgetBytes = 160 << 20
)

func toFixed(cells float64) int64 { return int64(cells * (1 << fractionBits)) }

type blockKey struct{ x, y int32 }

// block is a square of repaired heights. Once loaded it never changes.
type block struct {
	heightsM *[blockStride * blockStride]float32 // nil if all are unknown
	gaps     bool                                // some are unknown
	sea      bool                                // some are sea

	layer *layer
	key   blockKey
	load  sync.Once
	used  atomic.Bool
}

// block returns the block that holds a fixed-point position.
func (l *layer) block(x, y int64) *block {
	key := blockKey{int32(x >> blockShift), int32(y >> blockShift)}
	found, ok := l.blocks.Load(key)
	if !ok {
		found, _ = l.blocks.LoadOrStore(key, &block{layer: l, key: key})
	}
	b := found.(*block)
	b.load.Do(b.fill)
	if !b.used.Load() { // a store each time would bounce the cache line between cores
		b.used.Store(true)
	}
	return b
}

func (b *block) fill() {
	defer b.layer.owner.cache.admit(b)
	b.gaps = true
	rect := image.Rect(0, 0, blockStride, blockStride).Add(image.Pt(int(b.key.x), int(b.key.y)).Mul(blockCells))
	grid := b.layer.read(rect.Inset(-repairCells))
	if grid == nil {
		return
	}
	b.sea = b.layer.repair(grid)
	grid = grid.Sub(rect)
	known := grid.Known()
	if known == 0 {
		return
	}
	b.heightsM, b.gaps = new([blockStride * blockStride]float32), known < blockStride*blockStride
	for y := range blockStride {
		copy(b.heightsM[y*blockStride:], grid.Row(rect.Min.Y+y))
	}
}

// at interpolates at a fixed-point position inside the block.
func (b *block) at(x, y int64) float32 {
	if b.heightsM == nil {
		return unknown
	}
	i := int(uint8(y>>fractionBits))*blockStride + int(uint8(x>>fractionBits))
	h := b.heightsM
	return bilinear(h[i], h[i+1], h[i+blockStride], h[i+blockStride+1], fraction(x), fraction(y))
}

func fraction(fixed int64) float32 { return float32(uint32(fixed)) * (1.0 / (1 << fractionBits)) }

// bilinear is written in differences, so that level ground, and so the sea, comes out exact.
func bilinear(northWest, northEast, southWest, southEast, east, south float32) float32 {
	top := northWest + (northEast-northWest)*east
	return top + (southWest+(southEast-southWest)*east-top)*south
}

func (b *block) bytes() int {
	const bookkeepingBytes = 256
	if b.heightsM == nil {
		return bookkeepingBytes
	}
	return blockBytes + bookkeepingBytes
}

// blockCache forgets blocks that have not been used lately ("second chance"), which unlike a
// least-recently-used list asks for no lock when a block is used.
type blockCache struct {
	mutex       sync.Mutex
	queue       []*block
	bytes       int
	budgetBytes int
}

func (c *blockCache) admit(b *block) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.queue, c.bytes = append(c.queue, b), c.bytes+b.bytes()
	for chances := len(c.queue); c.bytes > c.budgetBytes; chances-- {
		oldest := c.queue[0]
		c.queue[0], c.queue = nil, c.queue[1:]
		if oldest.used.Swap(false) && chances > 0 {
			c.queue = append(c.queue, oldest)
			continue
		}
		oldest.layer.blocks.Delete(oldest.key)
		c.bytes -= oldest.bytes()
	}
}

// unknownBlock stands in for the heights of an empty block, so that one loop walks both kinds.
var unknownBlock = sync.OnceValue(func() *[blockStride * blockStride]float32 {
	return (*[blockStride * blockStride]float32)(NewGrid(image.Rect(0, 0, blockStride, blockStride)).HeightsM)
})
