package whatif

import (
	"context"
	"image"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/coverage"
	"meshplan/model/graph"
	"meshplan/model/work"
)

// Served says in which of two versions a handheld at a place has a link both ways with the main mesh.
type Served uint8

// The cases. They are bits, for the earlier version and for the later.
const (
	Never Served = iota
	OnlyBefore
	OnlyAfter
	Always
)

// Footprint is the handheld coverage of two versions.
type Footprint struct {
	coverage.Grid
	Cells []Served
	Km2   [Always + 1]float64
	Areas []AreaShare

	maps [2]*coverage.Map // nil for a version with no main mesh
}

// AreaShare is how much of one of the later version's areas to cover is served in each version.
type AreaShare struct {
	Index         int // among the scene's areas
	Before, After float64
}

// BeforeKm2 is the area that the earlier version serves.
func (f *Footprint) BeforeKm2() float64 { return f.Km2[OnlyBefore] + f.Km2[Always] }

// AfterKm2 is the area that the later version serves.
func (f *Footprint) AfterKm2() float64 { return f.Km2[OnlyAfter] + f.Km2[Always] }

// NewFootprint maps two versions. It returns nil if one of them has relays and none on known terrain, or if
// neither has a main mesh.
func NewFootprint(ctx context.Context, before, after *graph.Graph, progress work.Progress) (_ *Footprint, err error) {
	const tracedCells, shownCells, finestM = 1_500_000, 600_000, 90
	f := &Footprint{}
	cellM := max(handheldCellM(max(len(before.Sites), len(after.Sites)), tracedCells), finestM)
	var boxes []orb.Bound
	for i, g := range []*graph.Graph{before, after} {
		if g.Main() == nil { // so a handheld reaches no mesh anywhere
			continue
		}
		f.maps[i], err = handhelds(ctx, g, cellM, f.maps[0], progress.Step(i, 2))
		if err != nil || f.maps[i] == nil {
			return nil, err
		}
		boxes = append(boxes, f.maps[i].Bound())
	}
	if len(boxes) == 0 {
		return nil, nil
	}
	box := boxes[0].Union(boxes[len(boxes)-1])
	f.Grid = coverage.NewGrid(box, cellM)
	if f.Len() > shownCells {
		f.Grid = coverage.NewGrid(box, cellM*math.Sqrt(float64(f.Len())/shownCells))
	}
	f.Cells = make([]Served, f.Len())
	for y := f.Rect.Min.Y; y < f.Rect.Max.Y; y++ {
		cellKm2 := f.CellKm2(y)
		for x := f.Rect.Min.X; x < f.Rect.Max.X; x++ {
			cell := image.Pt(x, y)
			served := f.At(f.Centre(cell))
			f.Cells[f.Index(cell)] = served
			f.Km2[served] += cellKm2
		}
	}
	for i, a := range after.Table.Scene.Areas {
		if a.Purpose == model.CoverArea && area.IsPolygon(a) {
			f.Areas = append(f.Areas, f.shareOf(i, area.NewPolygon(a.Outline)))
		}
	}
	return f, nil
}

// At says in which versions a place is served.
func (f *Footprint) At(p orb.Point) (served Served) {
	for i, m := range f.maps {
		if m == nil {
			continue
		}
		cell, inside := m.Cell(p)
		if !inside {
			continue
		}
		if marginDB, known := m.Value(m.Index(cell)); known && marginDB >= 0 {
			served |= 1 << i
		}
	}
	return served
}

// shareOf samples an area on a grid of its own, which is fine enough for the strip along a trail.
func (f *Footprint) shareOf(index int, polygon area.Polygon) AreaShare {
	const across = 400
	points := polygon.Sample(0, across)
	var counts [Always + 1]float64
	for _, p := range points {
		counts[f.At(p)]++
	}
	total := float64(max(len(points), 1))
	return AreaShare{Index: index, Before: (counts[OnlyBefore] + counts[Always]) / total, After: (counts[OnlyAfter] + counts[Always]) / total}
}
