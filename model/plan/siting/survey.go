package siting

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model/coverage"
	"meshplan/model/geo"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// Survey is the land cell by cell.
type Survey struct {
	coverage.Grid
	GroundM []float32 // NaN where unknown
	Open    []bool    // a site may stand there
}

// Survey reads the land under a grid.
func (l *Land) Survey(ctx context.Context, g coverage.Grid) (*Survey, error) {
	s := &Survey{Grid: g, GroundM: make([]float32, g.Len()), Open: slices.Repeat([]bool{l.Limit() != PermittedOnly}, g.Len())}
	for _, polygon := range l.permitted.Polygons {
		polygon.Paint(g, s.Open, true)
	}
	for _, polygon := range l.NoGo.Polygons {
		polygon.Paint(g, s.Open, false)
	}
	width, covered := g.Rect.Dx(), len(l.ground.CoverSources(g.Bound())) > 0
	return s, work.EachWith(ctx, g.Rect.Dy(), nil, func(row *terrain.Profile, y int) error {
		l.ground.SampleRow(row, s.point(y*width), g.StepLonDeg, width)
		for x, heightM := range row.HeightsM {
			i := y*width + x
			s.GroundM[i] = float32(heightM)
			if math.IsNaN(heightM) || row.NearSea && terrain.IsSea(heightM) || covered && l.ground.Cover(s.point(i)) == terrain.Water {
				s.Open[i] = false
			}
		}
		return nil
	})
}

// CellAt is the cell of a grid that has an index.
func CellAt(g coverage.Grid, index int) image.Point {
	return g.Rect.Min.Add(image.Pt(index%g.Rect.Dx(), index/g.Rect.Dx()))
}

// CellM is the side of a square as large as a cell.
func (s *Survey) CellM() float64 { return 1000 * math.Sqrt(s.CellKm2((s.Rect.Min.Y+s.Rect.Max.Y)/2)) }

func (s *Survey) point(index int) orb.Point { return s.Centre(CellAt(s.Grid, index)) }

// Height is the value by which Peaks finds hilltops.
func (s *Survey) Height(index int) float32 { return s.GroundM[index] }

// Peaks divides the ground into square blocks and returns the open cell of each with the greatest
// value, the greatest first. Cells whose value is NaN or Unjudged do not count. Of equal cells, as on a
// plain, the one nearest to the middle of its block wins.
func (s *Survey) Peaks(blockM float64, value func(index int) float32) []orb.Point {
	type peak struct {
		index, offCentre int
		value            float32
	}
	cellHeightM := s.StepLatDeg * geo.MetresPerDegree
	cellWidthM := s.CellM() * s.CellM() / cellHeightM
	across, down := max(int(math.Round(blockM/cellWidthM)), 1), max(int(math.Round(blockM/cellHeightM)), 1)
	width := s.Rect.Dx()
	columns := width/across + 1
	blocks := slices.Repeat([]peak{{value: float32(Unjudged)}}, columns*(s.Rect.Dy()/down+1))
	for i, open := range s.Open {
		if !open {
			continue
		}
		x, y := i%width, i/width
		dx, dy := x%across-across/2, y%down-down/2
		here := peak{index: i, offCentre: dx*dx + dy*dy, value: value(i)}
		best := &blocks[y/down*columns+x/across]
		if here.value > best.value || here.value == best.value && here.offCentre < best.offCentre {
			*best = here
		}
	}
	blocks = slices.DeleteFunc(blocks, func(p peak) bool { return p.value == float32(Unjudged) })
	slices.SortFunc(blocks, func(p, q peak) int { return cmp.Or(cmp.Compare(q.value, p.value), p.index-q.index) })
	points := make([]orb.Point, len(blocks))
	for i, p := range blocks {
		points[i] = s.point(p.index)
	}
	return points
}
