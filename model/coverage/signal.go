package coverage

import (
	"context"
	"image"
	"math"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/work"
)

// Limits on where a signal grid may reach.
const (
	MaxRadiusM     = 500_000
	MaxLatitudeDeg = 85
)

// Receiver is the antenna that stands in every cell.
type Receiver struct {
	HeightM      float64
	Surroundings model.Opt[model.Environment] // else each cell's own, as for a node
}

// SignalGrid is the signal of one site at an outdoor antenna of 0 dBi. It never changes.
type SignalGrid struct {
	Grid     // the cells of the grid asked for that the radius reaches
	Site     *link.Site
	RadiusM  float64
	Receiver Receiver
	// RSSIDBm is NaN where the cell's ground or any on the way to it is unknown, and −Inf beyond the radius.
	RSSIDBm []float32
}

var beyond = float32(math.Inf(-1))

// At is the signal in any cell of the grid that the signal was traced on, if it has one there.
func (g *SignalGrid) At(cell image.Point) (rssiDBm float64, ok bool) {
	if !cell.In(g.Rect) {
		return 0, false
	}
	value := g.RSSIDBm[g.Index(cell)]
	return float64(value), value > beyond
}

// TwoWayMarginDB is the margin of the weaker direction between the site and a station in a cell with
// this signal. The station's antenna counts with its peak gain.
func (g *SignalGrid) TwoWayMarginDB(rssiDBm float64, other *model.Station) float64 {
	site, gainDBi := &g.Site.Station, other.Beam.PeakDBi
	lossDB := link.SentDBm(site, 0) - rssiDBm // less the site's gain, which is the same both ways
	thereDBm := link.ReceivedDBm(other, gainDBi, rssiDBm)
	backDBm := link.ReceivedDBm(site, 0, link.SentDBm(other, gainDBi)-lossDB)
	return min(link.MarginDB(site, other, thereDBm), link.MarginDB(other, site, backDBm))
}

func checkReach(site *link.Site, radiusM float64) error {
	if !(radiusM > 0 && radiusM <= MaxRadiusM) {
		return i18n.Errorf("the radius of a coverage map must be more than zero and at most %s", i18n.Distance(MaxRadiusM))
	}
	if math.Abs(site.At.Lat())+radiusM/geo.MetresPerDegree > MaxLatitudeDeg {
		return i18n.Errorf("coverage cannot be mapped beyond latitude %d°, and that of %s would reach there", MaxLatitudeDeg, site.Node.Label())
	}
	return nil
}

// Trace calculates a site's signal on all cores. The cost goes with the area, and falls as cells grow.
func Trace(ctx context.Context, site *link.Site, grid Grid, radiusM float64, rx Receiver, progress work.Progress) (*SignalGrid, error) {
	if err := checkReach(site, radiusM); err != nil {
		return nil, err
	}
	g := &SignalGrid{Grid: grid, Site: site, RadiusM: radiusM, Receiver: rx}
	t := tracing{tracer: newTracer(grid, site, rx, false), each: work.Each}
	if err := t.trace(ctx, g, progress); err != nil {
		return nil, err
	}
	return g, nil
}
