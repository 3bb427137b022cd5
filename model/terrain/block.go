package terrain

import (
	"image"
	"math"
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
	// mostCacheBytes is what the budget can grow to for work that keeps returning to more than that.
	mostCacheBytes = 1 << 30
)

func toFixed(cells float64) int64 { return int64(cells * (1 << fractionBits)) }

type blockKey struct{ x, y int32 }

// block is a square of repaired heights. Once loaded it never changes.
type block struct {
	heightsM *blockHeights // nil if all are unknown
	gaps     bool          // some are unknown
	sea      bool          // some are sea

	blockID
	load sync.Once
	used atomic.Bool
}

// block returns the block that holds a fixed-point position.
func (l *layer) block(x, y int64) *block {
	key := blockKey{int32(x >> blockShift), int32(y >> blockShift)}
	found, ok := l.blocks.Load(key)
	if !ok {
		found, _ = l.blocks.LoadOrStore(key, &block{blockID: blockID{l, key}})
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
	b.heightsM, b.gaps = new(blockHeights), known < blockStride*blockStride
	for y := range blockStride {
		copy(b.heightsM[y*blockStride:], grid.Row(rect.Min.Y+y))
	}
}

// at interpolates at a fixed-point position inside the block.
func (b *block) at(x, y int64) float32 {
	if b.heightsM == nil {
		return unknown
	}
	return b.heightsM.cell(x, y).at(fraction(x), fraction(y))
}

type blockHeights [blockStride * blockStride]float32

// cell is a block's heights from the north-west corner of one cell to its south-east corner.
type cell [blockStride + 2]float32

func (h *blockHeights) cell(x, y int64) *cell {
	i := int(uint8(y>>fractionBits))*blockStride + int(uint8(x>>fractionBits))
	return (*cell)(h[i : i+len(cell{})])
}

// at is bilinear. It is written in differences, so that level ground, and so the sea, comes out exact.
func (c *cell) at(east, south float32) float32 {
	top := c[0] + (c[1]-c[0])*east
	return top + (c[blockStride]+(c[blockStride+1]-c[blockStride])*east-top)*south
}

// fraction puts the fractional bits under the exponent of 1.0, which is quicker than converting them.
func fraction(fixed int64) float32 {
	const one, spareBits = 0x3f800000, fractionBits - 23
	return math.Float32frombits(one|uint32(fixed)>>spareBits) - 1
}

func (b *block) bytes() int {
	const bookkeepingBytes = 256
	if b.heightsM == nil {
		return bookkeepingBytes
	}
	return blockBytes + bookkeepingBytes
}

// unknownBlock stands in for the heights of an empty block, so that one loop walks both kinds.
var unknownBlock = sync.OnceValue(func() *blockHeights {
	return (*blockHeights)(NewGrid(image.Rect(0, 0, blockStride, blockStride)).HeightsM)
})
