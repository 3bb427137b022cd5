package terrain

import (
	"image"
	"math"

	"github.com/paulmach/orb"
)

// Floor tells what every profile through a box is sure to find, without sampling one.
type Floor struct {
	layers []*layer // finest first, up to the first that is too coarse
	// The points of a profile from 1 to 900 km long are this far apart, if it lies where all is Known.
	LeastStepM, MostStepM float64
}

// Floor prepares for questions about boxes inside this one.
func (m *Map) Floor(box orb.Bound) *Floor {
	const shortestShare, longestShare, longestM = 0.75, 1.02, 900_000
	f := &Floor{LeastStepM: CoarsestKnownM, MostStepM: longestM / float64(maxPoints)}
	if m == nil {
		return f
	}
	box = box.Pad(0.1) // a profile takes its resolution from a little beyond its points
	nearEquator, nearPole := min(max(0, box.Bottom()), box.Top()), min(max(-box.Bottom(), box.Top()), 90)
	for _, l := range m.layers {
		if !l.bound.Intersects(box) {
			continue
		}
		if l.lattice.ResolutionM(nearEquator) > CoarsestKnownM {
			break
		}
		f.layers = append(f.layers, l)
		f.LeastStepM = min(f.LeastStepM, shortestShare*l.lattice.ResolutionM(nearPole))
		f.MostStepM = max(f.MostStepM, longestShare*l.lattice.ResolutionM(nearEquator))
	}
	return f
}

// Known is true only if all the ground in a box is known, and none is too coarse. Sea is then false only
// if there is none.
func (f *Floor) Known(box orb.Bound) (known, sea bool) {
	const mostBlocks = 256 // more would cost more to read than the answer can save
	for _, l := range f.layers {
		if !l.bound.Intersects(box) {
			continue
		}
		window := l.lattice.Window(box)
		if window.Dx()*window.Dy() > mostBlocks*blockCells*blockCells {
			return false, false
		}
		known = true
		l.eachBlock(window, func(b *block, part image.Rectangle) {
			known, sea = known && part.In(b.known), sea || b.sea
		})
		if known {
			break
		}
	}
	return known, sea
}

// LowestM is a height that no known ground in a small box lies below. It is −Inf if none is known.
func (f *Floor) LowestM(box orb.Bound) float64 {
	lowestM := float32(math.Inf(1))
	for _, l := range f.layers {
		if !l.bound.Intersects(box) {
			continue
		}
		known := true
		l.eachBlock(l.lattice.Window(box), func(b *block, part image.Rectangle) {
			known = known && part.In(b.known)
			for y := part.Min.Y; b.heightsM != nil && y < part.Max.Y; y++ {
				for _, heightM := range b.heightsM[y*blockStride:][part.Min.X:part.Max.X] {
					if heightM < lowestM {
						lowestM = heightM
					}
				}
			}
		})
		if known {
			break // the layers below are never asked here
		}
	}
	if math.IsInf(float64(lowestM), 1) {
		return math.Inf(-1)
	}
	return float64(lowestM)
}

// eachBlock visits the blocks of a window, each with its part of the window in its own columns and rows.
func (l *layer) eachBlock(window image.Rectangle, visit func(b *block, part image.Rectangle)) {
	for y := window.Min.Y >> blockBits; y<<blockBits < window.Max.Y; y++ {
		for x := window.Min.X >> blockBits; x<<blockBits < window.Max.X; x++ {
			key := blockKey{x: int32(x), y: int32(y)}
			visit(l.blocks.get(key), window.Sub(key.corner()).Intersect(image.Rect(0, 0, blockCells, blockCells)))
		}
	}
}

// knownRect is the rectangle that a grid's known samples fill, or an empty one if they have another shape.
func (g *Grid) knownRect(known int) (rect image.Rectangle) {
	if known == g.Rect.Dx()*g.Rect.Dy() {
		return g.Rect
	}
	for y := g.Rect.Min.Y; y < g.Rect.Max.Y; y++ {
		row := g.Row(y)
		from, to := 0, len(row)
		for from < to && isUnknown(row[from]) {
			from++
		}
		for from < to && isUnknown(row[to-1]) {
			to--
		}
		rect = rect.Union(image.Rect(g.Rect.Min.X+from, y, g.Rect.Min.X+to, y+1))
	}
	if known < rect.Dx()*rect.Dy() {
		return image.Rectangle{}
	}
	return rect
}
