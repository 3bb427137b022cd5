package terrain

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
)

// A radio does not care for the one cell that it stands on, but for what is around it. So land cover is
// used as shares of the square around a place. They are worked out for the nodes of one lattice over the
// whole earth, a block at a time, and interpolated between the nodes. A link, a coverage map and a search
// therefore find the same shares at the same place, and the shares never jump.

// SquareM is the side of the square that Shares are taken over. Its sides run north and east.
const SquareM = 500

// Shares are the parts of that square under each kind of cover. Water is bare, and so is unmapped sea.
// The zero value is all unknown.
type Shares struct{ Bare, Trees, Built float64 }

// Unknown is the rest of the square.
func (s Shares) Unknown() float64 { return 1 - s.Bare - s.Trees - s.Built }

// Most is the kind with the largest share: UnknownCover, Bare, Trees or Built.
func (s Shares) Most() Cover {
	all := []float64{UnknownCover: s.Unknown(), Bare: s.Bare, Trees: s.Trees, Built: s.Built}
	return Cover(slices.Index(all, slices.Max(all)))
}

const (
	nodesPerDegree = 1200 // 93 m from north to south, and in line with SRTM
	nodeRowM       = geo.MetresPerDegree / nodesPerDegree

	// A block of nodes is smaller than one of heights, because cover is slow to read.
	nodeBlockBits   = 6
	nodeBlockCells  = 1 << nodeBlockBits
	nodeBlockStride = nodeBlockCells + 1
	nodeBlockShift  = fractionBits + nodeBlockBits
	nodeBlockMask   = 1<<nodeBlockShift - 1

	// shareReachM is how far from a place cover can change its shares.
	shareReachM = SquareM/2 + 2*nodeRowM
)

// nodeLattice carries whatever is averaged around a place: shares, clutter and mean heights.
var nodeLattice = Lattice{West: -180, North: 90, StepX: 1.0 / nodesPerDegree, StepY: 1.0 / nodesPerDegree}

// narrowing is how much narrower than high a cell of latitude and longitude is. It is held off zero near
// the poles, which bounds the work there.
func narrowing(latDeg float64) float64 { return max(math.Cos(latDeg*radian), 0.05) }

// nodeKey names the block of nodes that holds a fixed-point position.
func nodeKey(x, y int64) blockKey {
	return blockKey{x: int32(x >> nodeBlockShift), y: int32(y >> nodeBlockShift)}
}

// nodeIndex is the north-west node, within its block, of the cell that holds a fixed-point position.
func nodeIndex(x, y int64) int {
	return int(y&nodeBlockMask>>fractionBits)*nodeBlockStride + int(x&nodeBlockMask>>fractionBits)
}

// wholeShare stands for a share of 1 in a block.
const wholeShare = 1 << 15

type packedShares struct{ bare, trees, built uint16 }

func (s packedShares) unpacked() Shares {
	return Shares{
		Bare: float64(s.bare) / wholeShare, Trees: float64(s.trees) / wholeShare, Built: float64(s.built) / wholeShare,
	}
}

type shareBlock [nodeBlockStride * nodeBlockStride]packedShares

// startShares gives a map shares and clutter of its own, none of them worked out yet.
func (m *Map) startShares() {
	m.shares, m.clutter = &shelf[*shareBlock]{cache: m.cache, read: m.readShares}, new(sync.Map)
}

// Shares returns the shares of cover around a point.
func (m *Map) Shares(p orb.Point) Shares {
	if m == nil {
		return Shares{}
	}
	p = wrap(p)
	if !m.cover.reaches(p.Bound()) && !m.mayHaveSea(geo.Pad(p.Bound(), shareReachM)) {
		return Shares{}
	}
	reader := ShareReader{ground: m}
	return reader.At(p.Lat(), p.Lon())
}

// mayHaveSea is false if no sea lies in a box.
func (m *Map) mayHaveSea(box orb.Bound) bool {
	for _, l := range m.layers {
		if !l.bound.Intersects(box) {
			continue
		}
		window := l.lattice.Window(box).Intersect(l.lattice.Window(l.bound))
		for _, chunk := range Chunks(window, image.Pt(blockCells, blockCells)) {
			if l.blocks.get(blockKey{x: int32(chunk.X), y: int32(chunk.Y)}).sea {
				return true
			}
		}
	}
	return false
}

// ShareReader gives the shares at one point after another, quickly if they lie close together.
type ShareReader struct {
	ground *Map // nil if all is unknown
	key    blockKey
	block  *shareBlock
	begun  bool
}

// ShareReader returns a reader for the points on and beside a profile.
func (p *Profile) ShareReader() ShareReader {
	if !p.Varied() {
		return ShareReader{}
	}
	return ShareReader{ground: p.ground}
}

// At returns the shares around a point. Its longitude may run on past ±180.
func (r *ShareReader) At(latDeg, lonDeg float64) Shares {
	if r.ground == nil {
		return Shares{}
	}
	x, y := toFixed((lonDeg-nodeLattice.West)*nodesPerDegree), toFixed((nodeLattice.North-latDeg)*nodesPerDegree)
	if key := nodeKey(x, y); !r.begun || key != r.key {
		r.key, r.block, r.begun = key, *r.ground.shares.get(key), true
	}
	if r.block == nil {
		return Shares{}
	}
	nodes := (*[nodeBlockStride + 2]packedShares)(r.block[nodeIndex(x, y):])
	a, b, c, d := &nodes[0], &nodes[1], &nodes[nodeBlockStride], &nodes[nodeBlockStride+1]
	// The weights are whole numbers that add up exactly, so equal nodes give exactly their own shares.
	const weightBits, whole = 16, 1 << 16
	east, south := int64(uint32(x)>>(fractionBits-weightBits)), int64(uint32(y)>>(fractionBits-weightBits))
	ofA, ofB, ofC, ofD := (whole-east)*(whole-south), east*(whole-south), (whole-east)*south, east*south
	blend := func(a, b, c, d uint16) float64 {
		return float64(int64(a)*ofA+int64(b)*ofB+int64(c)*ofC+int64(d)*ofD) * (1.0 / (wholeShare * whole * whole))
	}
	return Shares{
		Bare:  blend(a.bare, b.bare, c.bare, d.bare),
		Trees: blend(a.trees, b.trees, c.trees, d.trees),
		Built: blend(a.built, b.built, c.built, d.built),
	}
}

// A square's edges are placed to a slice, which is a sixteenth of a cell of cover.
const (
	slicesPerCell = 16
	slicesPerNode = slicesPerCell * CoverCellsPerDegree / nodesPerDegree
	sliceM        = nodeRowM / slicesPerNode
)

// areas counts bare, trees and built in three fields of one number, so that one addition sums them all.
type areas uint64

const areaBits = 21 // holds the area of a square, in slices, at any latitude

var unitArea = [math.MaxUint8 + 1]areas{Bare: 1, Water: 1, Trees: 1 << areaBits, Built: 1 << (2 * areaBits)}

// shares divides by the whole area. It rounds running totals, so that the shares never exceed 1.
func (a areas) shares(whole int) packedShares {
	const mask = 1<<areaBits - 1
	bare, trees, built := int(a&mask), int(a>>areaBits&mask), int(a>>(2*areaBits))
	scale := wholeShare / float64(whole)
	scaled := func(area int) uint16 { return uint16(float64(area)*scale + 0.5) }
	return packedShares{
		bare:  scaled(bare),
		trees: scaled(bare+trees) - scaled(bare),
		built: scaled(bare+trees+built) - scaled(bare+trees),
	}
}

// columnTotals sums each column of a grid from its top down to an edge that moves south.
type columnTotals struct {
	grid  *CoverGrid
	rows  int // that lie wholly above the edge
	above []areas
}

// moveTo brings the edge to a slice. It returns the row that the edge cuts, and that row's slices above it.
func (t *columnTotals) moveTo(slice int) (cut []Cover, slices areas) {
	for ; t.rows < slice/slicesPerCell; t.rows++ {
		row := t.grid.Row(t.grid.Rect.Min.Y + t.rows)
		above := t.above[:len(row)]
		for x, c := range row {
			above[x] += unitArea[c]
		}
	}
	return t.grid.Row(t.grid.Rect.Min.Y + t.rows), areas(slice % slicesPerCell)
}

var idleCoverGrids = sync.Pool{New: func() any { return new(CoverGrid) }}

// readShares sums the cover around each node of a block: first down the columns, then along the rows.
// It returns nil if all is unknown.
func (m *Map) readShares(key blockKey) (block *shareBlock, bytes int) {
	first := image.Pt(int(key.x), int(key.y)).Mul(nodeBlockCells)
	halfHeight := int(math.Round(SquareM / 2 / sliceM))
	halfWidth := func(row int) int {
		return int(math.Round(SquareM / 2 / sliceM / narrowing(nodeLattice.lat(float64(first.Y+row)))))
	}
	margin := image.Pt(max(halfWidth(0), halfWidth(nodeBlockCells)), halfHeight).Div(slicesPerCell).Add(image.Pt(2, 2))
	const cells = nodeBlockCells * slicesPerNode / slicesPerCell
	origin := image.Pt(int(key.x), int(key.y)).Mul(cells)
	grid := idleCoverGrids.Get().(*CoverGrid)
	defer idleCoverGrids.Put(grid)
	grid.Rect = image.Rectangle{Min: origin.Sub(margin), Max: origin.Add(margin).Add(image.Pt(cells, cells))}
	grid.Cells = append(grid.Cells[:0], make([]Cover, grid.Rect.Dx()*grid.Rect.Dy())...)
	m.coverOrSea(grid)
	if !slices.ContainsFunc(grid.Cells, func(c Cover) bool { return c != UnknownCover }) {
		return nil, 0
	}

	width := grid.Rect.Dx()
	north := columnTotals{grid: grid, above: make([]areas, width)}
	south := columnTotals{grid: grid, above: make([]areas, width)}
	west := make([]areas, width+1) // the total west of each column, within the height of a square
	block = new(shareBlock)
	for row := range nodeBlockStride {
		centre := margin.Y*slicesPerCell + row*slicesPerNode
		top, topSlices := north.moveTo(centre - halfHeight)
		bottom, bottomSlices := south.moveTo(centre + halfHeight)
		for x := range width {
			whole := (south.above[x] - north.above[x]) * slicesPerCell
			west[x+1] = west[x] + whole + unitArea[bottom[x]]*bottomSlices - unitArea[top[x]]*topSlices
		}
		westOf := func(slice int) areas {
			before, after := west[slice/slicesPerCell], west[slice/slicesPerCell+1]
			return before*slicesPerCell + (after-before)*areas(slice%slicesPerCell)
		}
		half := halfWidth(row)
		for column := range nodeBlockStride {
			middle := margin.X*slicesPerCell + column*slicesPerNode
			block[row*nodeBlockStride+column] = (westOf(middle+half) - westOf(middle-half)).shares(4 * half * halfHeight)
		}
	}
	return block, 6 * len(block)
}

// coverOrSea fills a grid of unknown cover, with water wherever unmapped ground is sea.
func (m *Map) coverOrSea(grid *CoverGrid) {
	window, lattice := grid.Rect, CoverLattice()
	cells := coverCursor{cover: m.cover}
	var heights Profile
	byTheSea := sync.OnceValue(func() bool { return m.mayHaveSea(grid.Bound()) })
	for y := window.Min.Y; y < window.Max.Y; y++ {
		row := grid.Row(y)
		for done := 0; m.cover != nil && done < len(row); {
			done += copy(row[done:], cells.rowFrom(window.Min.X+done, y))
		}
		if y < 0 || y >= coverRows || !slices.Contains(row, UnknownCover) || !byTheSea() {
			continue
		}
		m.SampleRow(&heights, lattice.Point(float64(window.Min.X), float64(y)), lattice.StepX, len(row))
		for i := 0; heights.NearSea && i < len(row); i++ {
			if row[i] == UnknownCover && heights.Sea(i) {
				row[i] = Water
			}
		}
	}
}
