package siting

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// land says where a site may stand: on known, dry ground, outside every no-go area and, if the scene
// has any permitted sites, on one of them.
type land struct {
	ground          *terrain.Map
	permitted, noGo *area.Set
	points          map[orb.Point]bool // permitted sites that are single points
}

// newLand reads the scene's areas, unless a site may stand anywhere.
func newLand(scene *model.Scene, ground *terrain.Map, anywhere bool) *land {
	if anywhere {
		scene = scene.With(func(s *model.Scene) { s.Areas = nil })
	}
	l := &land{ground: ground, noGo: area.NewNoGo(scene).Set, points: map[orb.Point]bool{}}
	var permitted []area.Polygon
	for _, a := range scene.Areas {
		switch {
		case a.Purpose != model.PermittedArea || len(a.Outline) == 0:
		case area.IsPolygon(a):
			permitted = append(permitted, area.NewPolygon(a.Outline))
		default:
			l.points[a.Outline[0]] = true
		}
	}
	l.permitted = area.NewSet(permitted)
	return l
}

// Limit says which of the scene's areas bound a search.
type Limit uint8

// The limits.
const (
	Unlimited Limit = iota
	NoGoLeftOut
	PermittedOnly
)

func (l *land) limit() Limit {
	switch {
	case l.permittedOnly():
		return PermittedOnly
	case len(l.noGo.Polygons) > 0:
		return NoGoLeftOut
	}
	return Unlimited
}

func (l *land) permittedOnly() bool { return len(l.permitted.Polygons)+len(l.points) > 0 }

func (l *land) allows(p orb.Point) bool {
	heightM, known := l.ground.HeightM(p)
	switch {
	case !known || l.noGo.Contains(p):
		return false
	case l.points[p]:
		return true
	}
	return !terrain.IsSea(heightM) && (!l.permittedOnly() || l.permitted.Contains(p))
}

// snap is Snap, except that a permitted point stays as the user gave it.
func (l *land) snap(p orb.Point) orb.Point {
	if l.points[p] {
		return p
	}
	return geo.Snap(p)
}

// smallSites lists the permitted sites in a box that a grid may miss: the single points, and the
// highest ground that a few probes find in each permitted area, which may be as small as a roof.
func (l *land) smallSites(box orb.Bound) []orb.Point {
	var points []orb.Point
	for p := range l.points {
		points = append(points, p)
	}
	for _, polygon := range l.permitted.Polygons {
		const probes = 7
		var top orb.Point
		topM, b := unjudged, polygon.Box
		for i := range probes * probes {
			across, up := (float64(i%probes)+0.5)/probes, (float64(i/probes)+0.5)/probes
			p := l.snap(geo.At(b.Bottom()+up*(b.Top()-b.Bottom()), b.Left()+across*(b.Right()-b.Left())))
			if heightM, known := l.ground.HeightM(p); known && heightM > topM && polygon.Contains(p) {
				top, topM = p, heightM
			}
		}
		if topM > unjudged {
			points = append(points, top)
		}
	}
	slices.SortFunc(points, func(p, q orb.Point) int { return slices.Compare(p[:], q[:]) })
	return slices.DeleteFunc(points, func(p orb.Point) bool { return !geo.Contains(box, p) })
}

// survey is the land cell by cell.
type survey struct {
	coverage.Grid
	groundM []float32 // NaN where unknown
	open    []bool    // a site may stand there
}

func (l *land) survey(ctx context.Context, g coverage.Grid) (*survey, error) {
	s := &survey{g, make([]float32, g.Len()), slices.Repeat([]bool{!l.permittedOnly()}, g.Len())}
	for _, polygon := range l.permitted.Polygons {
		polygon.Paint(g, s.open, true)
	}
	for _, polygon := range l.noGo.Polygons {
		polygon.Paint(g, s.open, false)
	}
	return s, work.EachWith(ctx, g.Rect.Dy(), nil, func(row *terrain.Profile, y int) error {
		l.ground.SampleRow(row, s.point(y*g.Rect.Dx()), g.StepLonDeg, g.Rect.Dx())
		for x, heightM := range row.HeightsM {
			i := y*g.Rect.Dx() + x
			s.groundM[i] = float32(heightM)
			s.open[i] = s.open[i] && !math.IsNaN(heightM) && (!row.NearSea || !terrain.IsSea(heightM))
		}
		return nil
	})
}

func cellAt(g coverage.Grid, index int) image.Point {
	return g.Rect.Min.Add(image.Pt(index%g.Rect.Dx(), index/g.Rect.Dx()))
}

// cellM is the side of a square as large as a cell.
func cellM(g coverage.Grid) float64 {
	return 1000 * math.Sqrt(g.CellKm2((g.Rect.Min.Y+g.Rect.Max.Y)/2))
}

func (s *survey) point(index int) orb.Point { return s.Centre(cellAt(s.Grid, index)) }

func (s *survey) height(index int) float32 { return s.groundM[index] }

// peaks divides the ground into square blocks and returns the open cell of each with the greatest
// value, the greatest first. Cells whose value is NaN or −Inf do not count. Of equal cells, as on a
// plain, the one nearest to the middle of its block wins.
func (s *survey) peaks(blockM float64, value func(index int) float32) []orb.Point {
	type peak struct {
		index, offCentre int
		value            float32
	}
	width, cellHeightM := s.Rect.Dx(), s.StepLatDeg*geo.MetresPerDegree
	side := func(cellSideM float64) int { return max(int(math.Round(blockM/cellSideM)), 1) }
	across, down := side(math.Pow(cellM(s.Grid), 2)/cellHeightM), side(cellHeightM)
	columns := width/across + 1
	blocks := slices.Repeat([]peak{{value: float32(unjudged)}}, columns*(s.Rect.Dy()/down+1))
	for i, open := range s.open {
		if !open {
			continue
		}
		x, y := i%width, i/width
		dx, dy := x%across-across/2, y%down-down/2
		here, best := peak{i, dx*dx + dy*dy, value(i)}, &blocks[y/down*columns+x/across]
		if here.value > best.value || here.value == best.value && here.offCentre < best.offCentre {
			*best = here
		}
	}
	blocks = slices.DeleteFunc(blocks, func(p peak) bool { return p.value == float32(unjudged) })
	slices.SortFunc(blocks, func(p, q peak) int { return cmp.Or(cmp.Compare(q.value, p.value), p.index-q.index) })
	points := make([]orb.Point, len(blocks))
	for i, p := range blocks {
		points[i] = s.point(p.index)
	}
	return points
}

func first[T any](count int, items []T) []T { return items[:min(count, len(items))] }

// highest returns up to a number of points, the highest first.
func (l *land) highest(points []orb.Point, count int) []orb.Point {
	heightsM := map[orb.Point]float64{}
	for _, p := range points {
		heightsM[p], _ = l.ground.HeightM(p)
	}
	slices.SortStableFunc(points, func(p, q orb.Point) int { return cmp.Compare(heightsM[q], heightsM[p]) })
	return first(count, points)
}
