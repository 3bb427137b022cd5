package siting

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// MaxCoverSpanM is the longest diagonal of the box around the areas to cover.
const MaxCoverSpanM = 200_000

// demand is the ground to be covered, as evenly spread cells in which a handheld should have a link.
type demand struct {
	coverage.Grid
	cells    []image.Point // on known, dry ground
	unknown  []image.Point
	receiver coverage.Receiver
	handheld model.Station
	marginDB float64
	areaKm2  float64 // of the cells
}

func newDemand(ground *terrain.Map, areas []model.Area) (*demand, error) {
	var corners []orb.Point
	var areaM2 float64
	for _, a := range areas {
		corners, areaM2 = append(corners, a.Outline...), areaM2+1e6*area.Km2(a)
	}
	box := geo.Bound(corners)
	if spanM := geo.DistanceM(box.Min, box.Max); spanM > MaxCoverSpanM || box.Right()-box.Left() > 90 {
		return nil, i18n.Errorf("the area to cover may span at most %s; cover it in parts", i18n.Distance(MaxCoverSpanM))
	}
	// 10,000 cells give a share to within a percent. A small area gets fewer, because they would be
	// finer than any terrain, and a thin one because its box is traced too.
	boxM2 := 1e6 * area.Km2(model.Area{Outline: box.ToRing()})
	sideM := max(math.Sqrt(areaM2/10_000), min(100, math.Sqrt(areaM2/1000)), math.Sqrt(boxM2/40_000), 1)
	d := &demand{Grid: coverage.NewGrid(box, sideM)}
	inside, painted := make([]bool, d.Len()), 0
	for _, a := range areas {
		painted += area.NewPolygon(a.Outline).Paint(d.Grid, inside, true)
	}
	for i := range inside {
		cell := cellAt(d.Grid, i)
		switch heightM, known := ground.HeightM(d.Centre(cell)); {
		case inside[i] && !known:
			d.unknown = append(d.unknown, cell)
		case inside[i] && !terrain.IsSea(heightM):
			d.cells = append(d.cells, cell)
		}
	}
	const fewestCells = 50
	switch {
	case len(d.cells) >= fewestCells:
		d.areaKm2 = areaM2 / 1e6 * float64(len(d.cells)) / float64(painted) // exact for one area, and overlaps count once
		return d, nil
	case len(d.unknown) > 0:
		return nil, i18n.Errorf("there is no terrain under the area to cover; download or add terrain first")
	}
	return nil, i18n.Errorf("there is too little land to cover: the area is sea, or is small pieces far apart, which can be covered one at a time")
}

// reachM is the furthest that a site is counted on to serve a handheld.
const reachM = 60_000

// servedBy returns the cells where a handheld and a site hear each other.
func (d *demand) servedBy(ctx context.Context, site *link.Site) (*bitset.BitSet, error) {
	served, radiusM := bitset.New(uint(len(d.cells))), 0.0
	for _, corner := range d.Bound().ToRing() {
		radiusM = max(radiusM, geo.DistanceM(site.At, corner))
	}
	field, err := coverage.Trace(ctx, site, d.Grid, min(radiusM, reachM), d.receiver, nil)
	if err != nil {
		return nil, err
	}
	for i, cell := range d.cells {
		if rssiDBm, ok := field.At(cell); ok && field.TwoWayMarginDB(rssiDBm, &d.handheld) >= d.marginDB {
			served.Set(uint(i))
		}
	}
	return served, nil
}

// distanceM is how far a point is from the box around the cells.
func (d *demand) distanceM(p orb.Point) float64 {
	box := d.Bound()
	p = geo.Beside(box.Center(), p)
	return geo.DistanceM(p, geo.At(min(max(p.Lat(), box.Bottom()), box.Top()), min(max(p.Lon(), box.Left()), box.Right())))
}

func (d *demand) share(cells *bitset.BitSet) float64 {
	return float64(cells.Count()) / float64(len(d.cells))
}

// paint gives each cell minus the number of the first stage of a plan that covers it. Stage 0 is the existing mesh.
func (d *demand) paint(stages []*bitset.BitSet) *Heat {
	h := newHeat(d.Grid)
	for i, cell := range d.cells {
		covers := func(covered *bitset.BitSet) bool { return covered.Test(uint(i)) }
		if stage := slices.IndexFunc(stages, covers); stage >= 0 {
			h.Values[h.Index(cell)] = float32(-stage)
		}
	}
	for _, cell := range d.unknown {
		h.Values[h.Index(cell)] = float32(math.NaN())
	}
	return h
}
