package coverage

import (
	"context"
	"image"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Map is one quantity over the ground that some nodes reach. It never changes.
type Map struct {
	Grid
	Request Request
	Sites   []*link.Site
	Classes []Class // from best to worst, the unknown last
	Limited bool    // MaxCells made the cells larger than the terrain's

	Cells      int     // that have a value
	CoveredKm2 float64 // where the margin is zero or more
	SolidKm2   float64 // where it is link.SolidDB or more
	UnknownKm2 float64 // where missing terrain leaves open whether a cell is covered

	best  []float32 // signal or margin; beyond where no node gives one
	marks []mark
	kept  map[gridIdentity]*SignalGrid // for the next map
}

// mark is what the nodes have made of a cell: three flags, and a count or a site's index below them.
type mark uint16

const (
	covered  mark = 1 << 15
	doubtful mark = 1 << 14 // some node's signal here is unknown
	solid    mark = 1 << 13
	number        = solid - 1
)

// keptCells bounds the signal grids that a map keeps for the next one.
const keptCells = 16_000_000

// A batch is the signal grids that are traced before any of them is merged.
const batchCells, fewestInBatch = 1_000_000, 8

// Calculate makes a map on all cores. Given an earlier map with the same cells, it traces only the
// nodes that changed, so another quantity or one moved node costs little.
func Calculate(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, earlier *Map, progress work.Progress) (*Map, error) {
	m, err := newMap(scene, ground, r)
	if err != nil {
		return nil, err
	}
	tracer := newTracer(m.Grid, m.Sites[0], r.Receiver, len(m.Sites) > 1)
	// Small grids are not worth dividing among the cores, so each core takes whole ones from a batch.
	batch := batchCells / m.around(m.Sites[0].At, r.RadiusM).Len()
	if batch < fewestInBatch || len(m.Sites) < fewestInBatch {
		batch = 1
	}
	alone := tracing{tracer: tracer, each: work.Each}
	var spare []float32 // the memory of a grid that is not kept, for the next one
	cells, share := 0, 1/float64(len(m.Sites))
	for first := 0; first < len(m.Sites); first += batch {
		grids, fresh := m.signalGrids(m.Sites[first:min(first+batch, len(m.Sites))], earlier)
		part := progress.Part(float64(first)*share, float64(first+len(grids))*share)
		if len(fresh) == 1 {
			fresh[0].RSSIDBm, spare = spare, nil
			err = alone.trace(ctx, fresh[0], part)
		} else {
			err = work.EachWith(ctx, len(fresh), part, func(t *tracing, i int) error {
				t.tracer, t.each = tracer, inTurn
				return t.trace(ctx, fresh[i], nil)
			})
		}
		if err == nil {
			err = m.merge(ctx, tracer, grids, first)
		}
		if err != nil {
			return nil, err
		}
		for _, g := range grids {
			cells += g.Len()
			if cells <= keptCells {
				m.kept[g.identity()] = g
			} else if slices.Contains(fresh, g) {
				spare = g.RSSIDBm
			}
		}
	}
	m.Classes = m.classes()
	if err := m.measure(ctx); err != nil {
		return nil, err
	}
	return m, nil
}

// signalGrids returns a grid for each site, and those of them that an earlier map has not already traced.
// Each is the whole disc, which serves again when another node moves the map's edge.
func (m *Map) signalGrids(sites []*link.Site, earlier *Map) (all, fresh []*SignalGrid) {
	r := &m.Request
	for _, site := range sites {
		g := &SignalGrid{Grid: m.around(site.At, r.RadiusM), Site: site, RadiusM: r.RadiusM, Receiver: r.Receiver}
		all = append(all, g)
		if earlier != nil && earlier.kept[g.identity()] != nil {
			g.RSSIDBm = earlier.kept[g.identity()].RSSIDBm
		} else {
			fresh = append(fresh, g)
		}
	}
	return all, fresh
}

func newMap(scene *model.Scene, ground *terrain.Map, r Request) (*Map, error) {
	nodes, err := r.nodes(scene)
	if err != nil {
		return nil, err
	}
	m := &Map{Request: r, kept: map[gridIdentity]*SignalGrid{}}
	for _, n := range nodes {
		site := link.NewSite(scene, ground, n)
		if err := checkReach(site, r.RadiusM); err != nil {
			return nil, err
		}
		m.Sites = append(m.Sites, site)
	}
	if m.Grid, m.Limited, err = r.grid(m.Sites); err != nil {
		return nil, err
	}
	return m, nil
}

// gridIdentity is everything that a signal grid depends on.
type gridIdentity struct {
	grid     Grid
	radiusM  float64
	receiver Receiver
	site     link.Identity
	beam     model.Beam
	sentDBm  float64 // before the antenna's gain, and after calibration
}

func (g *SignalGrid) identity() gridIdentity {
	return gridIdentity{
		grid: g.Grid, radiusM: g.RadiusM, receiver: g.Receiver, site: g.Site.Identity(), beam: g.Site.Beam,
		sentDBm: link.SentDBm(&g.Site.Station, 0) - g.Site.Scene().LossOffsetDB,
	}
}

// merge adds the signals of successive sites, the first of which has this index. The cores share out the rows.
func (m *Map) merge(ctx context.Context, t *tracer, grids []*SignalGrid, firstSite int) error {
	if m.best == nil { // not sooner, or the garbage of loading terrain would be let grow to match
		if err := m.blank(ctx); err != nil {
			return err
		}
	}
	servers := make([]server, len(grids))
	var reached image.Rectangle
	for i, g := range grids {
		servers[i], reached = m.server(g, firstSite+i), reached.Union(g.Rect.Intersect(m.Rect))
	}
	return work.Each(ctx, reached.Dy(), nil, func(row int) error {
		w := t.idle.Get().(*worker)
		defer t.idle.Put(w)
		for i := range servers {
			m.mergeRow(t, w, &servers[i], reached.Min.Y+row)
		}
		return nil
	})
}

// blank gives the map its cells, none of them reached yet.
func (m *Map) blank(ctx context.Context) error {
	m.best, m.marks = make([]float32, m.Len()), make([]mark, m.Len())
	return m.eachBand(ctx, func(_, fromRow, toRow int) {
		from, to := fromRow*m.Rect.Dx(), toRow*m.Rect.Dx()
		clear(m.marks[from:to]) // new memory that is read before it is written costs twice
		for i := from; i < to; i++ {
			m.best[i] = beyond
		}
	})
}

// bands is the number of strips in which the cores share out a map. It is fixed, so that sums are rounded
// alike on every machine.
const bands = 16

// eachBand counts rows from the map's first.
func (m *Map) eachBand(ctx context.Context, do func(band, fromRow, toRow int)) error {
	return work.Each(ctx, bands, nil, func(band int) error {
		do(band, band*m.Rect.Dy()/bands, (band+1)*m.Rect.Dy()/bands)
		return nil
	})
}

// server is a site's signal grid, and the constants that turn it into a margin and into the map's value.
type server struct {
	*SignalGrid
	site              int
	toMargin, toValue float32
}

func (m *Map) server(g *SignalGrid, site int) server {
	s := server{SignalGrid: g, site: site, toMargin: m.Request.toMarginDB(g.Site)}
	s.toValue = s.toMargin
	if m.Request.Quantity == Signal {
		handheld := m.Request.handheld(g.Site)
		s.toValue = float32(link.ReceivedDBm(&handheld, handheld.Beam.PeakDBi, 0))
	}
	return s
}

func (m *Map) mergeRow(t *tracer, w *worker, s *server, y int) {
	shared := s.Rect.Intersect(m.Rect)
	first := image.Pt(shared.Min.X, y)
	if !first.In(shared) {
		return
	}
	quantity, toMargin, toValue := m.Request.Quantity, s.toMargin, s.toValue
	best, marks := m.best[m.Index(first):][:shared.Dx()], m.marks[m.Index(first):][:shared.Dx()]
	for i, rssiDBm := range s.RSSIDBm[s.Index(first):][:shared.Dx()] {
		if m.Request.coarsening > 1 && contends(marks[i], rssiDBm+toMargin) {
			cell := first.Add(image.Pt(i, 0))
			groundM, summit := t.survey.at(w, cell)
			rssiDBm = t.linkDBm(w, s.SignalGrid, cell, groundM, summit)
		}
		switch {
		case math.IsNaN(float64(rssiDBm)):
			marks[i] |= doubtful
		case rssiDBm+toMargin < 0:
		case quantity == NodesHeard:
			marks[i] = marks[i] + 1 | covered
		case rssiDBm+toValue > best[i]:
			marks[i] = marks[i]&solid | mark(s.site) | covered
		default:
			marks[i] |= covered
		}
		if rssiDBm+toMargin >= link.SolidDB {
			marks[i] |= solid
		}
		if rssiDBm+toValue > best[i] {
			best[i] = rssiDBm + toValue
		}
	}
}

// Value is the quantity in the cell with this index. A cell has none beyond the radius of every
// node, or where terrain is missing.
func (m *Map) Value(index int) (value float32, ok bool) {
	var values [1]float32
	m.Values(values[:], index, beyond)
	return values[0], m.best[index] > beyond
}

// Values is Value for successive cells, from the one with the first index.
func (m *Map) Values(into []float32, first int, ifNone float32) {
	quantity, marks := m.Request.Quantity, m.marks[first:][:len(into)]
	for i, value := range m.best[first:][:len(into)] {
		switch {
		case value == beyond:
			value = ifNone
		case quantity == Chance:
			value = chanceOf(value)
		case quantity == NodesHeard:
			value = float32(marks[i] & number)
		case quantity == BestServer && marks[i]&covered != 0:
			value = float32(marks[i]&number + 1)
		case quantity == BestServer:
			value = 0
		}
		into[i] = value
	}
}

// MarginDB is the best margin in a cell that has a value, on a map of any quantity but Signal.
func (m *Map) MarginDB(index int) float64 { return float64(m.best[index]) }

// CellM is the side of a square with the area of a cell in the middle of the map.
func (m *Map) CellM() float64 { return math.Sqrt(m.cellM2(m.Bound().Center().Lat())) }
