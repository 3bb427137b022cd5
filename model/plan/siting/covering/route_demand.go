package covering

import (
	"github.com/bits-and-blooms/bitset"
	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
)

// newRouteDemand has the very stops of a Walk, so that a plan's share is the one that a walk then finds. Its
// cells serve only to draw them.
func newRouteDemand(ground *terrain.Map, routes []model.Area) (*demand, error) {
	const cellsAcross = 150
	stops, _, err := pace(routes)
	if err != nil {
		return nil, err
	}
	points := Places(stops)
	box := geo.Bound(points)
	spanM := geo.DistanceM(box.Min, box.Max)
	if spanM > MaxSpanM {
		return nil, i18n.Errorf("the route to cover may span at most %s; cover it in parts", i18n.Distance(MaxSpanM))
	}
	sideM := max(spanM/cellsAcross, 20)
	d := &demand{Grid: coverage.NewGrid(geo.Pad(box, 2*sideM), sideM), paced: stops}
	for i, at := range points {
		cell, _ := d.Cell(at)
		if siting.KnownGround(ground, at) {
			lengthM := halfwayM(stops, i+1) - halfwayM(stops, i)
			d.cells, d.stops = append(d.cells, cell), append(d.stops, at)
			d.lengthsM = append(d.lengthsM, lengthM)
			d.lengthM += lengthM
		} else {
			d.unknown = append(d.unknown, cell)
		}
	}
	if len(d.cells) == 0 {
		return nil, i18n.Errorf("there is no terrain under the route; download or add terrain first")
	}
	return d, nil
}

// carry gives the demand its handheld.
func (d *demand) carry(handheld *link.Site, marginDB float64) {
	d.handheld, d.marginDB = handheld, marginDB
	if len(d.stops) == 0 {
		return
	}
	walkers := make([]*link.Site, len(d.stops))
	for i, at := range d.stops {
		walkers[i] = handheld.MovedTo(at)
	}
	d.walkers = link.NewHosts(walkers, geo.Pad(geo.Bound(d.stops), ReachM))
}

// stopsServedBy is servedBy for routes.
func (d *demand) stopsServedBy(site *link.Site) *bitset.BitSet {
	var tracer link.Tracer
	var visit link.Visit
	served := bitset.New(uint(len(d.stops)))
	for _, hope := range visit.Hopes(d.walkers, site, ReachM, d.marginDB) {
		marginDB, known := trace(&tracer, site, d.walkers.Sites[hope.Host])
		served.SetTo(uint(hope.Host), known && marginDB >= d.marginDB)
	}
	return served
}

// handheldAt returns the handheld that stands for the cell with this index.
func (d *demand) handheldAt(index int) *link.Site {
	if d.walkers != nil {
		return d.walkers.Sites[index]
	}
	return d.handheld.MovedTo(d.Centre(d.cells[index]))
}

// wayside lists the highest ground beside a route, at even steps. A gorge may be seen from no hilltop.
func (p *planner) wayside(blockM float64) (points []orb.Point) {
	const places = 60
	stops := p.demand.stops
	for i := 0; i < len(stops); i += max(len(stops)/places, 1) {
		probes := append(geo.Ring(stops[i], blockM/8, 8), stops[i])
		points = append(points, p.land.Highest(probes, 1)...)
	}
	return points
}
