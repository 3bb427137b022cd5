package terrain

import (
	"cmp"
	"context"
	"image"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/work"
)

// Region is a part of the world, as boxes that may overlap and may pass the antimeridian.
type Region []orb.Bound

// Around is the box that holds some points and the great circles between them, with a margin.
func Around(points []orb.Point, marginM float64) Region {
	if len(points) == 0 {
		return nil
	}
	box := geo.Bound(points)
	// A great circle between two points of one latitude bulges towards the pole.
	poleward := func(lat float64) float64 {
		return math.Atan2(math.Tan(lat*radian), math.Cos((box.Right()-box.Left())/2*radian)) / radian
	}
	box.Min[1], box.Max[1] = min(box.Bottom(), poleward(box.Bottom())), max(box.Top(), poleward(box.Top()))
	return Region{geo.Pad(box, marginM)}
}

// Along is the ground within a margin of the great circles between pairs of points.
func Along(paths iter.Seq2[orb.Point, orb.Point], marginM float64) Region {
	const cellsPerDegree, stepM = 32, 2000
	cells := map[image.Point]bool{}
	for a, b := range paths {
		path := newArc(a, b)
		steps := int(path.lengthM/stepM) + 1
		for step := range steps + 1 {
			p := path.at(float64(step) / float64(steps))
			cells[image.Pt(floor(p.Lon()*cellsPerDegree), floor(p.Lat()*cellsPerDegree))] = true
		}
	}
	var region Region
	for _, cell := range sortedPoints(cells) {
		west, south := float64(cell.X)/cellsPerDegree, float64(cell.Y)/cellsPerDegree
		box := orb.Bound{Min: geo.At(south, west), Max: geo.At(south+1.0/cellsPerDegree, west+1.0/cellsPerDegree)}
		region = append(region, geo.Pad(box, marginM+stepM/2))
	}
	return region
}

func sortedPoints(set map[image.Point]bool) []image.Point {
	return slices.SortedFunc(maps.Keys(set), func(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
}

// KnownShare estimates how much of a region has known ground, from 0 to 1.
func (m *Map) KnownShare(region Region) float64 {
	const probes = 1024
	side := max(1, int(math.Sqrt(probes/float64(max(len(region), 1)))))
	var known, all float64
	for _, box := range region {
		for i := range side * side {
			east, north := (float64(i%side)+0.5)/float64(side), (float64(i/side)+0.5)/float64(side)
			p := geo.At(box.Bottom()+north*(box.Top()-box.Bottom()), box.Left()+east*(box.Right()-box.Left()))
			all++
			if m.reaches(wrap(p)) {
				known++
			}
		}
	}
	return known / max(all, 1)
}

// reaches reports whether a source extends to a point, without reading it.
func (m *Map) reaches(p orb.Point) bool {
	return m != nil && slices.ContainsFunc(m.layers, func(l *layer) bool {
		return l.bound.Contains(p) && len(l.touching(l.lattice.Window(p.Bound()))) > 0
	})
}

// Patch is a rectangle of one source's heights, exactly as the source holds them.
type Patch struct {
	Name, Credit string
	Rank         int // patches of a lower rank take precedence
	Lattice      Lattice
	Grid         *Grid
}

// PatchCells is the greatest width and height of a Patch.
const PatchCells = 128

// maxExtractedPatches bounds a scene's file, which is read whole.
const maxExtractedPatches = 8192

// Extract passes on all the heights that the ground of a region is made from, so that a Map of the
// patches alone gives the same answers there. It calls keep from several goroutines.
func (m *Map) Extract(ctx context.Context, region Region, progress work.Progress, keep func(Patch)) error {
	if m == nil {
		return nil
	}
	var squares []square
	for _, l := range m.layers {
		var windows []image.Rectangle
		for _, box := range region {
			for _, window := range l.windows(box) {
				windows = append(windows, window.Inset(-repairCells-skirtCells))
			}
		}
		squares = append(squares, l.squares(windows, PatchCells, maxExtractedPatches)...)
		if len(squares) > maxExtractedPatches {
			return i18n.Errorf("a scene file holds at most %d million heights, and this area has more; choose a smaller one, or only the links",
				maxExtractedPatches*PatchCells*PatchCells/1_000_000)
		}
	}
	return work.Each(ctx, len(squares), progress, func(i int) error {
		squares[i].extract(keep)
		return m.Err()
	})
}

// square is a part of a layer.
type square struct {
	layer *layer
	rect  image.Rectangle
}

// squares lists the squares of a size where windows and the layer's pieces meet. It stops soon after a limit.
func (l *layer) squares(windows []image.Rectangle, cells, limit int) []square {
	size, chunks := image.Pt(cells, cells), map[image.Point]bool{}
	for _, window := range windows {
		for _, p := range l.touching(window) {
			common := p.rect.Intersect(window)
			for top := common.Min.Y; top < common.Max.Y && len(chunks) <= limit; top = (floorDiv(top, cells) + 1) * cells {
				for _, chunk := range Chunks(image.Rect(common.Min.X, top, common.Max.X, top+1), size) {
					chunks[chunk] = true
				}
			}
		}
	}
	var squares []square
	for _, chunk := range sortedPoints(chunks) {
		squares = append(squares, square{l, ChunkRect(chunk, size)})
	}
	return squares
}

// extract leaves out of each source what an earlier source of the layer already gave.
func (s square) extract(keep func(Patch)) {
	taken := NewGrid(s.rect)
	for _, p := range s.layer.touching(s.rect) {
		grid := NewGrid(s.rect.Intersect(p.rect))
		p.readInto(grid, s.layer.owner)
		for y := grid.Rect.Min.Y; y < grid.Rect.Max.Y; y++ {
			for i, h := range taken.Sub(grid.Rect).Row(y) {
				if !isUnknown(h) {
					grid.Row(y)[i] = unknown
				}
			}
		}
		taken.Fill(grid)
		if grid.Known() > 0 {
			keep(Patch{Name: p.source.Name, Credit: p.source.Credit, Rank: p.rank, Lattice: s.layer.lattice, Grid: grid})
		}
	}
}
