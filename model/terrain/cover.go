package terrain

import (
	"image"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// Cover is what stands on the ground at a place. The values are stored in files, so they never change.
type Cover uint8

// The kinds of cover. For the radio, water is as bare as a field.
const (
	UnknownCover Cover = iota // unmapped, which is not the same as open
	Bare                      // land without trees or buildings: fields, scrub, bog, rock
	Trees
	Built // built-up land, and buildings of any height
	Water // a lake, a river or the sea
)

func (c Cover) String() string { return [...]string{"unknown", "bare", "trees", "built", "water"}[c] }

// Land reports whether the place is mapped as dry land, which is never sea however low it lies.
func (c Cover) Land() bool { return c != UnknownCover && c != Water }

// CoverCellsPerDegree gives cells of 37 m from north to south. One is 4 × 4 pixels of ESA WorldCover.
const CoverCellsPerDegree = 3000

// CoverLattice places the centres of the cells of all land cover. Cell (0, 0) has its north-west
// corner at 90° N, 180° W.
func CoverLattice() Lattice {
	const step = 1.0 / CoverCellsPerDegree
	return Lattice{West: -180 + step/2, North: 90 - step/2, StepX: step, StepY: step}
}

// CoverGrid is a rectangle of cells of the CoverLattice, row by row from the north-west.
type CoverGrid struct {
	Rect  image.Rectangle
	Cells []Cover
}

// NewCoverGrid returns a grid of unknown cover.
func NewCoverGrid(r image.Rectangle) *CoverGrid {
	return &CoverGrid{Rect: r, Cells: make([]Cover, r.Dx()*r.Dy())}
}

// Row returns the cells of one row, west to east, for reading or writing.
func (g *CoverGrid) Row(y int) []Cover { return g.Cells[(y-g.Rect.Min.Y)*g.Rect.Dx():][:g.Rect.Dx()] }

// Bound is the ground that the grid covers, to the outer edges of its cells.
func (g *CoverGrid) Bound() orb.Bound { return CoverLattice().Bound(g.Rect) }

// CoverSource is a set of land cover, such as a vector map or a file of ESA WorldCover.
type CoverSource struct {
	Name   string
	Credit string    // whom to name when results rest on it; may be empty
	Bound  orb.Bound // it knows nothing outside this box, which lies within ±180°
	Reader CoverReader
}

// CoverReader loads a source's cover on demand, from any goroutine.
type CoverReader interface {
	// ReadCover gives each cell of dst the cover at its centre, and leaves unmapped cells unknown.
	// The grid arrives all unknown. It is a block of about 9 km that touches the source's Bound, and
	// may reach beyond it, but never across the antimeridian. The cells that it gave count even
	// after an error, so that one damaged tile does not take the whole block with it.
	ReadCover(dst *CoverGrid) error
}

// CoverFunc is a CoverReader that takes the cover from a formula.
type CoverFunc func(orb.Point) Cover

// ReadCover implements CoverReader.
func (f CoverFunc) ReadCover(dst *CoverGrid) error {
	lattice := CoverLattice()
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		row := dst.Row(y)
		for i := range row {
			row[i] = f(lattice.Point(float64(dst.Rect.Min.X+i), float64(y)))
		}
	}
	return nil
}

// WithCover returns the same heights under this land cover, in place of any that the map had. Where
// several sources know a place, the first wins. Nothing is read until it is needed.
func (m *Map) WithCover(sources ...CoverSource) *Map {
	if m == nil {
		m = New()
	}
	covered := *m
	covered.cover = nil
	covered.startShares()
	if len(sources) > 0 {
		covered.cover = newLandCover(&covered, sources)
	}
	return &covered
}

// Cover returns what covers the ground at a point.
func (m *Map) Cover(p orb.Point) Cover {
	if m == nil || m.cover == nil {
		return UnknownCover
	}
	x, y := CoverLattice().Locate(wrap(p))
	cells := coverCursor{cover: m.cover}
	return cells.at(floor(x+0.5), floor(y+0.5))
}

// CoverSources lists the sources of land cover that reach into a box, in order of precedence.
func (m *Map) CoverSources(box orb.Bound) []CoverSource {
	if m == nil || m.cover == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(m.cover.sources), func(s CoverSource) bool { return !overlap(box, s.Bound) })
}

// overlap reports whether two boxes meet on any turn of the globe.
func overlap(a, b orb.Bound) bool {
	for _, turnDeg := range [...]float64{0, -360, 360} {
		turned := orb.Bound{Min: geo.At(b.Bottom(), b.Left()+turnDeg), Max: geo.At(b.Top(), b.Right()+turnDeg)}
		if a.Intersects(turned) {
			return true
		}
	}
	return false
}

const (
	coverColumns = 360 * CoverCellsPerDegree
	coverRows    = 180 * CoverCellsPerDegree
	// coverBlockCells divides a degree, so that no block crosses the antimeridian or the edge of a file.
	coverBlockCells = 250
)

// landCover merges the sources of a map, block by block.
type landCover struct {
	owner   *Map
	sources []CoverSource
	reach   []orb.Bound    // of each source: where it can change the shares
	blocks  shelf[[]Cover] // nil where all is unknown
}

func newLandCover(owner *Map, sources []CoverSource) *landCover {
	c := &landCover{owner: owner, sources: sources}
	c.blocks.cache, c.blocks.read = owner.cache, c.readBlock
	for _, source := range sources {
		c.reach = append(c.reach, geo.Pad(source.Bound, shareReachM))
	}
	return c
}

// reaches is false if no source changes the shares anywhere in a box. Nil cover reaches nowhere.
func (c *landCover) reaches(box orb.Bound) bool {
	return c != nil && slices.ContainsFunc(c.reach, func(reach orb.Bound) bool { return overlap(box, reach) })
}

func (c *landCover) readBlock(key blockKey) (cells []Cover, bytes int) {
	rect := ChunkRect(image.Pt(int(key.x), int(key.y)), image.Pt(coverBlockCells, coverBlockCells))
	centres := CoverLattice().Bound(rect).Pad(-0.5 / CoverCellsPerDegree)
	for _, source := range c.sources {
		if !source.Bound.Intersects(centres) {
			continue
		}
		grid := NewCoverGrid(rect)
		if err := source.Reader.ReadCover(grid); err != nil {
			c.owner.fail(i18n.Errorf("cannot read the land cover in %s: %v", source.Name, err))
		}
		for i, earlier := range cells {
			if earlier != UnknownCover {
				grid.Cells[i] = earlier
			}
		}
		cells = grid.Cells
		if !slices.Contains(cells, UnknownCover) {
			break
		}
	}
	return cells, len(cells)
}

// coverCursor reads cells, quickly if one lies in the same block as the one before.
type coverCursor struct {
	cover *landCover
	rect  image.Rectangle
	cells []Cover
}

// moveTo finds the block of a cell on any turn of the globe, and returns the cell's index in it.
func (c *coverCursor) moveTo(x, y int) int {
	cell := image.Pt(x, y)
	if !cell.In(c.rect) {
		cell = image.Pt((x%coverColumns+coverColumns)%coverColumns, max(0, min(y, coverRows-1)))
		block := cell.Div(coverBlockCells)
		c.rect = ChunkRect(block, image.Pt(coverBlockCells, coverBlockCells))
		c.cells = *c.cover.blocks.get(blockKey{x: int32(block.X), y: int32(block.Y)})
		if c.cells == nil {
			c.cells = unknownCells[:]
		}
	}
	return (cell.Y-c.rect.Min.Y)*coverBlockCells + cell.X - c.rect.Min.X
}

var unknownCells [coverBlockCells * coverBlockCells]Cover

func (c *coverCursor) at(x, y int) Cover {
	i := c.moveTo(x, y)
	return c.cells[i]
}

// rowFrom returns the cells from one eastwards to the edge of its block.
func (c *coverCursor) rowFrom(x, y int) []Cover {
	i := c.moveTo(x, y)
	return c.cells[i:][:coverBlockCells-i%coverBlockCells]
}
