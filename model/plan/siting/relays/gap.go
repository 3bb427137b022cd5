package relays

import (
	"context"
	"image"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// span is two sites that a relay is to join.
type span struct {
	a, b     *link.Site
	relay    *link.Site // the equipment
	land     *siting.Land
	wantedDB float64
}

func (s span) lengthM() float64 { return geo.DistanceM(s.a.At, s.b.At) }

// between is the same search between two other sites.
func (s span) between(a, b *link.Site) span {
	s.a, s.b = a, b
	return s
}

// search rates a relay's place by its weaker leg.
func (s span) search() *siting.Search {
	return &siting.Search{Land: s.land, Site: s.relay, Rate: siting.WithAll(s.a, s.b), WantedDB: s.wantedDB}
}

// gap is the ground of a span, as a relay would find it.
type gap struct {
	span
	*siting.Survey
	signals [2]*coverage.SignalGrid // from a and from b
	heat    *siting.Heat            // of the weaker leg
}

// survey takes in everything that is no further from either end than the other end is, plus a distance beyond.
func (s span) survey(ctx context.Context, beyondM float64, cells int, progress work.Progress) (g *gap, err error) {
	radiusM := s.lengthM() + beyondM
	boxA, boxB := geo.Pad(s.a.At.Bound(), radiusM), geo.Pad(geo.Beside(s.a.At, s.b.At).Bound(), radiusM)
	grid := coverage.TerrainGrid(s.a, orb.Bound{
		Min: geo.At(max(boxA.Bottom(), boxB.Bottom()), max(boxA.Left(), boxB.Left())),
		Max: geo.At(min(boxA.Top(), boxB.Top()), min(boxA.Right(), boxB.Right())),
	}, cells)
	g = &gap{span: s, heat: siting.NewHeat(grid)}
	receiver := coverage.Receiver{HeightM: s.relay.HeightM}
	for end, site := range []*link.Site{s.a, s.b} {
		g.signals[end], err = coverage.Trace(ctx, site, grid, radiusM, receiver, progress.Step(end, 2))
		if err != nil {
			return nil, err
		}
	}
	if g.Survey, err = s.land.Survey(ctx, grid); err != nil {
		return nil, err
	}
	anywhere := s.land.Limit() != siting.PermittedOnly
	for i := range g.heat.Values {
		switch aDB, bDB := g.legDB(0, i), g.legDB(1, i); {
		case aDB == siting.Unjudged || bDB == siting.Unjudged:
		case g.Open[i] || anywhere && siting.IsUnknown(g.GroundM[i]):
			g.heat.Values[i] = float32(min(aDB, bDB))
		}
	}
	return g, nil
}

func (g *gap) legDB(end, index int) float64 {
	return estimateDB(g.signals[end], siting.CellAt(g.Grid, index), g.relay)
}

// estimateDB is about the margin of a relay in a cell: NaN where terrain is missing, and Unjudged beyond the radius.
func estimateDB(signals *coverage.SignalGrid, cell image.Point, relay *link.Site) float64 {
	if !cell.In(signals.Rect) {
		return siting.Unjudged
	}
	rssiDBm, _ := signals.At(cell)
	return signals.TwoWayMarginDB(rssiDBm, &relay.Station)
}

// bestSites returns up to a number of distinct sites for one relay.
func (g *gap) bestSites(ctx context.Context, count, rivals int, progress work.Progress) ([]siting.Candidate, error) {
	e := siting.Effort{StepM: g.CellM(), Rivals: rivals, Count: count, ApartM: min(max(g.lengthM()/20, 300), 2000)}
	// A grid is a few decibels out in one cell of twenty, so thousands of cells get a real link.
	finalists := max(g.Len()/200, 20*rivals)
	estimate := func(index int) float32 { return g.heat.Values[index] }
	points := slices.Concat(
		siting.First(finalists, g.Peaks(0, g.contenders(finalists))),
		siting.First(finalists/2, g.Peaks(4*e.StepM, estimate)),
		siting.First(20*count, g.Peaks(e.ApartM, estimate)),
		g.land.SmallSites(g.Bound()))
	search := g.search()
	tried, err := search.TryAll(ctx, points, progress.Part(0, 0.4))
	if err != nil {
		return nil, err
	}
	return search.Best(ctx, tried, e, progress.Part(0.4, 1))
}

// contenders is the estimate of at least a number of the best cells, and Unjudged for most others.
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
		return float32(siting.Unjudged)
	}
}
