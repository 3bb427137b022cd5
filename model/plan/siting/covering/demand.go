package covering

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
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

// MaxSpanM is the longest diagonal of the box around the areas to cover.
const MaxSpanM = 200_000

// demand is the ground to be covered, as evenly spread cells, or stops of a route, where a handheld should have a link.
type demand struct {
	coverage.Grid
	cells    []image.Point // on known, dry ground
	unknown  []image.Point
	handheld *link.Site
	marginDB float64
	areaKm2  float64 // of the cells

	// Only routes have these: a stop for each cell, the handheld there, and the length that it stands for.
	paced    []Stop // all of them, also those on unknown ground
	stops    []orb.Point
	walkers  *link.Hosts
	lengthsM []float64
	lengthM  float64 // their sum
}

func newDemand(ground *terrain.Map, areas []model.Area) (*demand, error) {
	if areas[0].Purpose == model.Route {
		return newRouteDemand(ground, areas)
	}
	var corners []orb.Point
	var areaM2 float64
	for _, a := range areas {
		corners, areaM2 = append(corners, a.Outline...), areaM2+1e6*area.Km2(a)
	}
	box := geo.Bound(corners)
	if spanM := geo.DistanceM(box.Min, box.Max); spanM > MaxSpanM || box.Right()-box.Left() > 90 {
		return nil, i18n.Errorf("the area to cover may span at most %s; cover it in parts", i18n.Distance(MaxSpanM))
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
		cell := siting.CellAt(d.Grid, i)
		switch heightM, _ := ground.HeightM(d.Centre(cell)); {
		case inside[i] && !siting.KnownGround(ground, d.Centre(cell)):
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

// ReachM is the furthest that a site is counted on to serve a handheld.
const ReachM = 60_000

// servedBy returns the cells where a handheld and a site hear each other.
func (d *demand) servedBy(ctx context.Context, site *link.Site) (*bitset.BitSet, error) {
	if d.walkers != nil {
		return d.stopsServedBy(site), ctx.Err()
	}
	served, radiusM := bitset.New(uint(len(d.cells))), 0.0
	for _, corner := range d.Bound().ToRing() {
		radiusM = max(radiusM, geo.DistanceM(site.At, corner))
	}
	field, err := coverage.Trace(ctx, site, d.Grid, min(radiusM, ReachM), coverage.Receiver{HeightM: d.handheld.HeightM}, nil)
	if err != nil {
		return nil, err
	}
	for i, cell := range d.cells {
		if rssiDBm, ok := field.At(cell); ok && field.TwoWayMarginDB(rssiDBm, &d.handheld.Station) >= d.marginDB {
			served.Set(uint(i))
		}
	}
	return served, nil
}

// handheldsIn returns handhelds in a few of some cells, evenly spread.
func (d *demand) handheldsIn(cells *bitset.BitSet) (handhelds []*link.Site) {
	const most = 15
	for _, cell := range spread(slices.Collect(cells.EachSet()), most) {
		handhelds = append(handhelds, d.handheldAt(int(cell)))
	}
	return handhelds
}

// spread picks at most so many items, at even steps.
func spread[T any](all []T, most int) []T {
	picked := make([]T, min(most, len(all)))
	for i := range picked {
		picked[i] = all[(2*i+1)*len(all)/(2*len(picked))]
	}
	return picked
}

// bestServed returns a handheld in some cells that a site serves well, or nil if there are no cells.
func (d *demand) bestServed(t *link.Tracer, site *link.Site, cells *bitset.BitSet) *link.Site {
	handhelds := d.handheldsIn(cells)
	if len(handhelds) == 0 {
		return nil
	}
	best, _ := siting.Strongest(t, site, handhelds)
	return handhelds[best]
}

// typicalHandheld rates a place by the median margin of handhelds in some cells. Without any, all places are alike.
func (d *demand) typicalHandheld(cells *bitset.BitSet) siting.Rate {
	handhelds := d.handheldsIn(cells)
	return func(t *link.Tracer, trial *link.Site) siting.Rating {
		if len(handhelds) == 0 {
			return siting.Rating{}
		}
		marginsDB := make([]float64, len(handhelds))
		for i, handheld := range handhelds {
			marginsDB[i] = t.MarginDB(trial, handheld)
		}
		slices.Sort(marginsDB)
		return siting.ByMargin(marginsDB[len(marginsDB)/2])
	}
}

// distanceM is how far a point is from the box around the cells.
func (d *demand) distanceM(p orb.Point) float64 { return distanceFromM(d.Bound(), p) }

// share is the part of the land, or of the routes' length, that some cells stand for.
func (d *demand) share(cells *bitset.BitSet) float64 {
	if d.stops == nil || cells.All() {
		return float64(cells.Count()) / float64(len(d.cells))
	}
	var lengthM float64
	for i := range cells.EachSet() {
		lengthM += d.lengthsM[i]
	}
	return lengthM / d.lengthM
}

// cellsFor is the number of cells that make up a share, whichever they are.
func (d *demand) cellsFor(share float64) int {
	spare := (1 - share + shareSlack) * float64(len(d.cells))
	if d.stops != nil {
		spare = (1 - share + shareSlack) * d.lengthM / slices.Max(d.lengthsM)
	}
	return len(d.cells) - int(spare)
}

// paint gives each cell minus the number of the first stage of a plan that covers it. Stage 0 is the existing mesh.
func (d *demand) paint(stages []*bitset.BitSet) *siting.Heat {
	h := siting.NewHeat(d.Grid)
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
