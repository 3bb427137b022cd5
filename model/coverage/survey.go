package coverage

import (
	"image"
	"math"
	"sync"

	"meshplan/model/propagation"
	"meshplan/model/terrain"
)

// The height of a cell, and whether it is a summit, are the same whichever node is heard there. Finding
// summits reads all the ground around, however large the cells are, so the nodes of a map share one survey.
// It is made a patch at a time, as the nodes reach it. Patches are counted from the grid's origin, so
// that even the rounding does not depend on which node came first.

// survey is the ground in the cells of a grid.
type survey struct {
	grid    Grid
	ground  *terrain.Map
	summits bool        // whether they matter
	size    image.Point // of a patch
	kept    *sync.Map   // image.Point to *patch; nil if no other node will ask
}

// patch is a square of cells.
type patch struct {
	Grid
	groundM []float32
	summit  []uint16 // each cell's link.Around.Summit, of fullSummit
}

const fullSummit = 1 << 15

func newSurvey(grid Grid, ground *terrain.Map, summits, shared bool) *survey {
	const sideM, fewestCells, mostCells = 6000, 4, 64
	side := min(max(int(sideM/math.Sqrt(grid.cellM2(0))), fewestCells), mostCells)
	s := &survey{grid: grid, ground: ground, summits: summits, size: image.Pt(side, side)}
	if shared {
		s.kept = new(sync.Map)
	}
	return s
}

// patch returns one of the terrain.Chunks of the survey's size. It lasts until the worker's next.
func (s *survey) patch(w *worker, chunk image.Point) *patch {
	if s.kept == nil {
		s.read(w, &w.patch, chunk)
		return &w.patch
	}
	if found, ok := s.kept.Load(chunk); ok {
		return found.(*patch)
	}
	p := new(patch)
	s.read(w, p, chunk)
	s.kept.Store(chunk, p)
	return p
}

// at returns what the survey has of one cell.
func (s *survey) at(w *worker, cell image.Point) (groundM float32, summit uint16) {
	p := s.patch(w, cell.Sub(cell.Mod(image.Rectangle{Max: s.size})).Div(s.size.X))
	return p.groundM[p.Index(cell)], p.summit[p.Index(cell)]
}

func (s *survey) read(w *worker, p *patch, chunk image.Point) {
	p.Grid = s.grid
	p.Rect = terrain.ChunkRect(chunk, s.size)
	if len(p.groundM) != p.Len() {
		p.groundM, p.summit = make([]float32, p.Len()), make([]uint16, p.Len())
	}
	w.means.Start(s.ground, p.centre(p.Rect.Min).Bound().Extend(p.centre(p.Rect.Max)), propagation.NearM)
	for first := p.Rect.Min; first.Y < p.Rect.Max.Y; first.Y++ {
		groundM, summit := p.groundM[p.Index(first):], p.summit[p.Index(first):]
		s.ground.SampleRow(&w.samples, p.Centre(first), p.StepLonDeg, s.size.X)
		for i, heightM := range w.samples.HeightsM {
			groundM[i] = float32(heightM)
		}
		if !s.summits || w.samples.Unknown == s.size.X {
			continue
		}
		for i, meanM := range w.means.Row(p.centre(first), p.StepLonDeg, s.size.X) {
			summit[i] = uint16(fullSummit*propagation.SummitShare(w.samples.HeightsM[i]-meanM) + 0.5)
		}
	}
}
