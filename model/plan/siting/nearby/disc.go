package nearby

import (
	"context"
	"math"

	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/work"
)

// Disc is the places around a site, each rated once.
type Disc struct {
	radiusM, stepM float64
	grid           coverage.Grid
	cells          []int              // of the grid that are in the disc
	tried          []siting.Candidate // one for each of those cells, and then the small permitted sites
}

// TryDisc rates about a number of places within a radius of the search's site.
func TryDisc(ctx context.Context, search *siting.Search, radiusM float64, places int, progress work.Progress) (d *Disc, err error) {
	centre := search.Site.At
	d = &Disc{radiusM: radiusM, stepM: max(radiusM*math.Sqrt(math.Pi/float64(places)), siting.FinestStepM)}
	d.grid = coverage.NewGrid(geo.Pad(centre.Bound(), radiusM), d.stepM)
	var points []orb.Point
	for i := range d.grid.Len() {
		if p := d.grid.Centre(siting.CellAt(d.grid, i)); geo.DistanceM(p, centre) <= radiusM {
			d.cells = append(d.cells, i)
			points = append(points, p)
		}
	}
	d.tried, err = d.within(search).TryAll(ctx, append(points, search.Land.SmallSites(d.grid.Bound())...), progress)
	return d, err
}

// within keeps a search to the disc.
func (d *Disc) within(search *siting.Search) *siting.Search {
	bounded := *search
	bounded.WithinM = d.radiusM
	return &bounded
}

// Best returns the best place in the disc, or none if nothing may stand in it.
func (d *Disc) Best(ctx context.Context, search *siting.Search, progress work.Progress) ([]siting.Candidate, error) {
	const rivals = 10
	// Neighbouring cells of a fine grid share most of their circles, so rivals keep further apart than they do.
	stepM := max(d.stepM, min(2*siting.NearM, d.radiusM/4))
	return d.within(search).Best(ctx, d.tried, siting.Effort{StepM: stepM, Rivals: rivals, Count: 1, ApartM: stepM}, progress)
}

// gains maps what each place has over the site's own. A place that breaks a link gains nothing.
func (d *Disc) gains(search *siting.Search) *siting.Heat {
	h, now := siting.NewHeat(d.grid), search.Rate(new(link.Tracer), search.Site)
	for i, cell := range d.cells {
		_, known := search.Site.Ground().HeightM(d.grid.Centre(siting.CellAt(d.grid, cell)))
		switch there := d.tried[i].Here; {
		case !known:
			h.Values[cell] = float32(math.NaN())
		case there.Breaks > 0:
			h.Values[cell] = 0
		default:
			h.Values[cell] = float32(there.Score - now.Score)
		}
	}
	return h
}
