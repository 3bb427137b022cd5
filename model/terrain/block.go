package terrain

import (
	"image"
	"math"
	"sync"
)

// A table of links reads hundreds of millions of heights, so reading one must cost next to nothing.
// The ground is therefore cut into square blocks that are read and repaired once, and then hold
// plain numbers with no special cases. Each block repeats the first row and column of its
// neighbours, so the four corners of any cell lie in one block.
//
// A position on the lattice is a fixed-point number. From the top, its bits are the block, the cell
// within the block, and the place within the cell. A step along a path is then one addition, and
// finding the heights takes shifts and masks instead of divisions.
const (
	fractionBits = 32
	blockBits    = 8
	blockShift   = fractionBits + blockBits
	blockMask    = 1<<blockShift - 1

	blockCells  = 1 << blockBits
	blockStride = blockCells + 1
	blockBytes  = 4 * blockStride * blockStride

	// cacheBudgetBytes holds 3″ terrain for 500 km square, or 1″ terrain for 170 km square.
	cacheBudgetBytes = 160 << 20
	// mostCacheBytes is what the budget can grow to for work that keeps returning to more than that.
	mostCacheBytes = 1 << 30
)

func toFixed(cells float64) int64 { return int64(cells * (1 << fractionBits)) }

// keyAt names the block that holds a fixed-point position.
func keyAt(x, y int64) blockKey {
	return blockKey{x: int32(x >> blockShift), y: int32(y >> blockShift)}
}

// corner is the column and row at which a block begins.
func (k blockKey) corner() image.Point { return image.Pt(int(k.x), int(k.y)).Mul(blockCells) }

// block is a square of repaired heights.
type block struct {
	heightsM *blockHeights   // nil if all are unknown
	gaps     bool            // some are unknown
	known    image.Rectangle // in its own columns and rows; all of these are
	sea      bool            // some are sea
}

// idleGrids each have room for a block and the margin that its repairs need.
var idleGrids = sync.Pool{New: func() any { return NewGrid(image.Rect(0, 0, blockStride, blockStride).Inset(-repairCells)) }}

func (l *layer) readBlock(key blockKey) (b block, bytes int) {
	b.gaps = true
	rect := image.Rect(0, 0, blockStride, blockStride).Add(key.corner())
	window := rect.Inset(-repairCells)
	if !l.reaches(window) {
		return b, 0
	}
	padded := idleGrids.Get().(*Grid)
	defer idleGrids.Put(padded)
	padded.moveTo(window.Min)
	l.read(padded)
	sea, whole := l.repair(padded)
	b.sea = sea
	grid := padded.Sub(rect)
	known := blockStride * blockStride
	if !whole {
		known = grid.Known()
	}
	if known == 0 {
		return b, 0
	}
	b.heightsM, b.gaps = new(blockHeights), known < blockStride*blockStride
	b.known = grid.knownRect(known).Sub(rect.Min)
	for y := range blockStride {
		copy(b.heightsM[y*blockStride:], grid.Row(rect.Min.Y+y))
	}
	return b, blockBytes
}

// block returns the block that holds a fixed-point position.
func (l *layer) block(x, y int64) *block { return l.blocks.get(keyAt(x, y)) }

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

// unknownBlock stands in for the heights of an empty block, so that one loop walks both kinds.
var unknownBlock = sync.OnceValue(func() *blockHeights {
	return (*blockHeights)(NewGrid(image.Rect(0, 0, blockStride, blockStride)).HeightsM)
})
