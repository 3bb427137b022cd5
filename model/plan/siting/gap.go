package siting

import (
	"context"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/work"
)

// gap is the ground between two sites, as a relay would find it. It takes in everything that is no
// further from either end than the other end is, plus a distance beyond.
type gap struct {
	*survey
	land   *land
	ends   [2]*link.Site
	relay  *link.Site
	fields [2]*coverage.SignalGrid
	heat   *Heat // of the weaker leg
}

func newGap(ctx context.Context, l *land, a, relay, b *link.Site, beyondM float64, cells int, progress work.Progress) (g *gap, err error) {
	radiusM := geo.DistanceM(a.At, b.At) + beyondM
	boxA, boxB := geo.Pad(a.At.Bound(), radiusM), geo.Pad(geo.Beside(a.At, b.At).Bound(), radiusM)
	grid := coverage.TerrainGrid(a, orb.Bound{
		Min: geo.At(max(boxA.Bottom(), boxB.Bottom()), max(boxA.Left(), boxB.Left())),
		Max: geo.At(min(boxA.Top(), boxB.Top()), min(boxA.Right(), boxB.Right())),
	}, cells)
	g = &gap{land: l, ends: [2]*link.Site{a, b}, relay: relay}
	for end, site := range g.ends {
		part := progress.Part(float64(end)/2, float64(end+1)/2)
		if g.fields[end], err = coverage.Trace(ctx, site, grid, radiusM, coverage.Receiver{HeightM: relay.HeightM}, part); err != nil {
			return nil, err
		}
	}
	if g.survey, err = l.survey(ctx, grid); err != nil {
		return nil, err
	}
	g.heat = newHeat(grid)
	for i := range g.heat.Values {
		switch a, b := g.legDB(0, i), g.legDB(1, i); {
		case a == unjudged || b == unjudged:
		case g.open[i] || !l.permittedOnly() && isUnknown(g.groundM[i]):
			g.heat.Values[i] = float32(min(a, b))
		}
	}
	return g, nil
}

// legDB estimates the margin between an end and a relay in a cell: NaN where terrain is missing, and
// unjudged beyond the radius.
func (g *gap) legDB(end, index int) float64 {
	field, cell := g.fields[end], cellAt(g.Grid, index)
	if !cell.In(field.Rect) {
		return unjudged
	}
	rssiDBm, _ := field.At(cell)
	return field.TwoWayMarginDB(rssiDBm, &g.relay.Station)
}

func (g *gap) lengthM() float64 { return geo.DistanceM(g.ends[0].At, g.ends[1].At) }

// bestSites returns up to a number of distinct sites for one relay, scored by the weaker leg.
func (g *gap) bestSites(ctx context.Context, count int, progress work.Progress) ([]candidate, error) {
	s := between(g.land, g.ends[0], g.relay, g.ends[1])
	// A field is a few decibels out in one cell of twenty, so thousands of cells get a real link.
	finalists, stepM := max(g.Len()/200, 500), cellM(g.Grid)
	apartM := min(max(g.lengthM()/20, 300), 2000)
	estimate := func(index int) float32 { return g.heat.Values[index] }
	points := slices.Concat(first(finalists, g.peaks(0, g.contenders(finalists))), first(finalists/2, g.peaks(4*stepM, estimate)),
		first(20*count, g.peaks(apartM, estimate)), g.land.smallSites(g.Bound()))
	tried, err := s.tryAll(ctx, points, progress.Part(0, 0.6))
	if err != nil {
		return nil, err
	}
	return s.best(ctx, tried, stepM, count, apartM, progress.Part(0.6, 1))
}

// contenders is the estimate of at least a number of the best cells, and unjudged for most others.
// It saves sorting them all.
func (g *gap) contenders(count int) func(index int) float32 {
	const lowestDB = -200
	var cellsAt [400]int
	for _, value := range g.heat.Values {
		if value > lowestDB {
			cellsAt[min(int(value-lowestDB), len(cellsAt)-1)]++
		}
	}
	level := len(cellsAt)
	for ; level > 0 && count > 0; level-- {
		count -= cellsAt[level-1]
	}
	return func(index int) float32 {
		if value := g.heat.Values[index]; value >= float32(level+lowestDB) {
			return value
		}
		return float32(unjudged)
	}
}

// between is the search for a relay's place between two sites.
func between(l *land, a, relay, b *link.Site) *search {
	return &search{l, relay, func(t *link.Tracer, trial *link.Site) float64 {
		return min(marginDB(t, a, trial), marginDB(t, trial, b))
	}}
}
