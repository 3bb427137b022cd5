package terrain

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
)

// globe reaches past the antimeridian, and layers repeat their sources there, so that a stretch of
// path can cross it without a jump in longitude.
var globe = orb.Bound{Min: orb.Point{-182, -90}, Max: orb.Point{182, 90}}

// layer is all the sources that share a lattice.
type layer struct {
	owner   *Map
	lattice Lattice
	pieces  []piece
	bound   orb.Bound // of the pieces and their skirts
	below   []*layer  // coarser layers, which its edges are blended into
	blocks  shelf[block]

	coarser func() *layer // its overview
	finer   *layer        // what it is the overview of, if it is one
}

// piece is one extent of a source, in the layer's columns and rows.
type piece struct {
	source *Source
	rank   int // of the source, among all of the map's
	rect   image.Rectangle
	origin image.Point // of the source's own lattice
}

func (m *Map) newLayer(lattice Lattice) *layer {
	l := &layer{owner: m, lattice: lattice}
	l.blocks.cache, l.blocks.read = m.cache, l.readBlock
	l.coarser = sync.OnceValue(l.overview)
	return l
}

// place adds a source, moved by whole turns of the globe, to the layer that has its lattice.
func (m *Map) place(layers []*layer, rank int, turnDeg float64) []*layer {
	source := &m.sources[rank]
	lattice := source.Lattice
	lattice.West += turnDeg
	inside := lattice.Window(globe)
	extents := slices.DeleteFunc(slices.Clone(source.Extents), func(r image.Rectangle) bool { return !r.Overlaps(inside) })
	if len(extents) == 0 {
		return layers
	}
	at := slices.IndexFunc(layers, func(l *layer) bool { return l.lattice.aligned(lattice, extents[0]) })
	if at < 0 {
		at, layers = len(layers), append(layers, m.newLayer(lattice.fromCorner()))
	}
	x, y := layers[at].lattice.offset(lattice)
	origin := image.Pt(int(math.Round(x)), int(math.Round(y)))
	for _, extent := range extents {
		layers[at].add(piece{source: source, rank: rank, rect: extent.Add(origin), origin: origin})
	}
	return layers
}

// fromCorner returns the same lattice counted from the world's corner, so that a layer's blocks
// and overviews do not depend on which of its sources came first.
func (l Lattice) fromCorner() Lattice {
	const slack = 0.25 // keeps the usual offsets, of none or half a cell, clear of rounding
	l.West -= math.Floor((l.West+180)/l.StepX+slack) * l.StepX
	l.North += math.Floor((180-l.North)/l.StepY+slack) * l.StepY
	return l
}

// offset is the column and row at which another lattice begins.
func (l Lattice) offset(other Lattice) (x, y float64) {
	return (other.West - l.West) / l.StepX, (l.North - other.North) / l.StepY
}

// aligned reports whether an extent of another lattice falls on this one. The tolerance is for
// files that give their corner and step with few decimals.
func (l Lattice) aligned(other Lattice, extent image.Rectangle) bool {
	const toleranceCells = 0.01
	x, y := l.offset(other)
	driftX := (other.StepX/l.StepX - 1) * float64(max(extent.Max.X, -extent.Min.X))
	driftY := (other.StepY/l.StepY - 1) * float64(max(extent.Max.Y, -extent.Min.Y))
	worst := max(math.Abs(x-math.Round(x)), math.Abs(y-math.Round(y)), math.Abs(driftX), math.Abs(driftY))
	return l.Mercator == other.Mercator && worst < toleranceCells
}

func (l *layer) add(p piece) {
	box := l.lattice.Bound(p.rect.Inset(-skirtCells))
	if len(l.pieces) > 0 {
		box = box.Union(l.bound)
	}
	l.pieces, l.bound = append(l.pieces, p), box
}

// fineness orders layers. It is rounded so that steps which differ in the last digits are equal.
func (l *layer) fineness() float64 { return math.Round(math.Log(l.lattice.StepY) * 1000) }

func (l *layer) touching(window image.Rectangle) []piece {
	var pieces []piece
	for _, p := range l.pieces {
		if p.rect.Overlaps(window) {
			pieces = append(pieces, p)
		}
	}
	return pieces
}

// windows returns the samples around a box, which may lie on any turn of the globe or span two.
func (l *layer) windows(box orb.Bound) []image.Rectangle {
	west, widthDeg := geo.WrapLon(box.Left()), box.Right()-box.Left()
	var windows []image.Rectangle
	for _, turnDeg := range []float64{0, -360, 360} {
		box.Min[0], box.Max[0] = west+turnDeg, west+turnDeg+widthDeg
		if window := l.lattice.Window(box).Intersect(l.lattice.Window(globe)); !window.Empty() {
			windows = append(windows, window)
		}
	}
	return windows
}

// reaches reports whether any source has samples in a window.
func (l *layer) reaches(window image.Rectangle) bool { return len(l.touching(window)) > 0 }

// read gives a grid of unknown heights those that the sources hold.
func (l *layer) read(grid *Grid) {
	if l.finer != nil {
		l.readOverview(grid)
		return
	}
	for _, p := range l.touching(grid.Rect) {
		p.readInto(grid, l.owner)
	}
}

func (p piece) readInto(grid *Grid, owner *Map) {
	part := grid.Sub(p.rect)
	part.Rect = part.Rect.Sub(p.origin)
	if err := p.source.Reader.Read(part); err != nil {
		owner.fail(i18n.Errorf("cannot read the terrain in %s: %v", p.source.Name, err))
	}
}

// sourceAt returns the source at a point where the layer has a height, or the nearest in a skirt.
func (l *layer) sourceAt(p orb.Point) *Source {
	x, y := l.lattice.Locate(p)
	nearest, least := l.pieces[0].source, math.Inf(1)
	for _, piece := range l.pieces {
		r := piece.rect
		away := max(float64(r.Min.X)-x, x-float64(r.Max.X-1), float64(r.Min.Y)-y, y-float64(r.Max.Y-1), 0)
		if away < least {
			nearest, least = piece.source, away
		}
	}
	return nearest
}

// heightAt interpolates bilinearly at a column and row.
func (l *layer) heightAt(x, y float64) float32 {
	fixedX, fixedY := toFixed(x), toFixed(y)
	return l.block(fixedX, fixedY).at(fixedX&blockMask, fixedY&blockMask)
}
