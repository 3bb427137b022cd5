package terrain

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"math"

	"meshplan/model/work"
)

const (
	// overviewFactor is how many samples, each way, one sample of an overview is the mean of.
	overviewFactor = 4
	// overviewChunkCells is the side of the squares in which overviews are made and kept.
	overviewChunkCells = 64
)

// OverviewCache keeps reduced heights between runs, so that a view of a whole country need not
// read all of its files again. It may forget anything, and is used from any goroutine.
type OverviewCache interface {
	Get(key OverviewKey) (*Grid, bool)
	Put(key OverviewKey, grid *Grid)
}

// OverviewKey is a digest of everything that a square of an overview was made from.
type OverviewKey [sha256.Size]byte

// PrepareOverviews reads whatever the OverviewCache lacks, so that the first view from afar need
// not. It makes two levels; those above them are then quick to make when they are wanted.
func (m *Map) PrepareOverviews(ctx context.Context, progress work.Progress) error {
	var squares []square
	for _, l := range m.layers {
		coarse := l.coarser().coarser()
		squares = append(squares, coarse.squares([]image.Rectangle{coarse.lattice.Window(globe)}, overviewChunkCells, math.MaxInt)...)
	}
	return work.Each(ctx, len(squares), progress, func(i int) error {
		squares[i].layer.reduced(squares[i].rect)
		return nil
	})
}

// overview returns the layer reduced by overviewFactor.
func (l *layer) overview() *layer {
	const toCentre = (overviewFactor - 1) / 2.0
	fine := l.lattice
	coarse := l.owner.newLayer(Lattice{
		West: fine.West + toCentre*fine.StepX, North: fine.North - toCentre*fine.StepY,
		StepX: fine.StepX * overviewFactor, StepY: fine.StepY * overviewFactor, Mercator: fine.Mercator,
	})
	coarse.finer = l
	for _, p := range l.pieces {
		r := p.rect
		p.rect = image.Rect(floorDiv(r.Min.X, overviewFactor), floorDiv(r.Min.Y, overviewFactor),
			floorDiv(r.Max.X-1, overviewFactor)+1, floorDiv(r.Max.Y-1, overviewFactor)+1)
		coarse.add(p)
	}
	return coarse
}

// readOverview fills a grid from the squares of an overview layer.
func (l *layer) readOverview(grid *Grid) {
	size := image.Pt(overviewChunkCells, overviewChunkCells)
	for _, chunk := range Chunks(grid.Rect, size) {
		if reduced := l.reduced(ChunkRect(chunk, size)); reduced != nil {
			grid.Fill(reduced)
		}
	}
}

// reduced returns one square of an overview, or nil if it is empty.
func (l *layer) reduced(rect image.Rectangle) *Grid {
	key, keep := l.overviewKey(rect)
	if keep {
		if grid, ok := l.owner.overviews.Get(key); ok && grid.Rect == rect {
			return grid
		}
	}
	window := image.Rectangle{Min: rect.Min.Mul(overviewFactor), Max: rect.Max.Mul(overviewFactor)}
	if !l.finer.reaches(window) {
		return nil
	}
	fine := NewGrid(window)
	l.finer.read(fine)
	grid := NewGrid(rect)
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for i := range grid.Row(y) {
			grid.Row(y)[i] = fine.meanOfSquare((rect.Min.X+i)*overviewFactor, y*overviewFactor)
		}
	}
	if keep && l.owner.Err() == nil {
		l.owner.overviews.Put(key, grid)
	}
	return grid
}

func (g *Grid) meanOfSquare(left, top int) float32 {
	var sumM, count float32
	for y := top; y < top+overviewFactor; y++ {
		for _, h := range g.HeightsM[g.index(left, y):][:overviewFactor] {
			if !isUnknown(h) {
				sumM, count = sumM+h, count+1
			}
		}
	}
	return float32(math.Round(float64(sumM/count)*4) / 4) // NaN if none is known; quarter metres store compactly
}

// overviewKey names a square of an overview, and reports whether it can be kept.
func (l *layer) overviewKey(rect image.Rectangle) (key OverviewKey, keep bool) {
	under, full := rect, l
	for ; full.finer != nil; full = full.finer {
		under = image.Rectangle{under.Min.Mul(overviewFactor), under.Max.Mul(overviewFactor)}
	}
	pieces := full.touching(under)
	made := fmt.Appendf(nil, "%.9f %v %v", []float64{l.lattice.West + 180, l.lattice.North, l.lattice.StepX, l.lattice.StepY}, l.lattice.Mercator, rect)
	for _, p := range pieces {
		if p.source.Version == "" {
			return key, false
		}
		made = fmt.Append(made, p.source.Version, p.rect.Intersect(under))
	}
	return sha256.Sum256(made), len(pieces) > 0 && l.owner.overviews != nil
}
