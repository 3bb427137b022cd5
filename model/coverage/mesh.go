package coverage

import (
	"context"
	"math"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// The cost of a map is its cells times its nodes. But a large mesh covers much ground, and to measure
// much ground one need not ask in every cell of the terrain. A large cell is still calculated over the
// full terrain, for the point at its centre, so the covered area is a sample. It errs only in the cells
// that the edge of the coverage runs through, and by chance, which makes the error the root of their
// number. A map therefore begins with large cells, and takes smaller ones if that error is too large.
//
// A large cell also lies further from the radial that stands in for its path. That errs either way, but the
// best of a hundred nodes would be the luckiest. So a node that might cover a cell is calculated as a link.

const (
	// fewNodes are always mapped in the cells asked for.
	fewNodes = 10
	// meshCells is how many cells all nodes of a mesh may take together, before the cells grow.
	meshCells = 5_000_000
	// meshCellM is where they stop growing, rounded up to whole cells of the terrain.
	meshCellM = 350
	// areaError is the standard error that the covered area may have, as a share of it.
	areaError = 0.0035
)

// CalculateMesh is Calculate, but unless the request has a CellM, many nodes get the largest cells that
// keep the covered area within about 1 %.
func CalculateMesh(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request, progress work.Progress) (*Map, error) {
	finest, err := newMap(scene, ground, r)
	if err != nil {
		return nil, err
	}
	if r.CellM == 0 && len(finest.Sites) > fewNodes {
		cellM := min(r.RadiusM*math.Sqrt(math.Pi*float64(len(finest.Sites))/meshCells), meshCellM)
		r.coarsening = math.Ceil(cellM / finest.CellM())
	}
	for {
		m, err := Calculate(ctx, scene, ground, r, nil, progress)
		if err != nil || r.coarsening <= 1 {
			return m, err
		}
		excess := r.coarsening // with nothing covered, only the finest cells can tell
		if m.CoveredKm2 > 0 {
			excess = m.errorKm2() / (areaError * m.CoveredKm2)
		}
		if excess <= 1 || m.Cells == 0 {
			return m, nil
		}
		r.coarsening = math.Floor(r.coarsening / excess)
	}
}

// contends reports whether a node with this margin along its radial might raise a cell to a better grade.
func contends(cell mark, marginDB float32) bool {
	const slackDB = 20 // a link is seldom so much better than its radial
	if cell&covered == 0 {
		return marginDB > -slackDB
	}
	return cell&solid == 0 && marginDB > link.SolidDB-slackDB
}

// errorKm2 is the standard error of the covered area. Each two neighbours that differ count as the toss
// of a coin for one cell.
func (m *Map) errorKm2() float64 {
	width, edges := m.Rect.Dx(), 0
	for i := width; i < len(m.marks); i++ {
		if (m.marks[i]^m.marks[i-1])&covered != 0 {
			edges++
		}
		if (m.marks[i]^m.marks[i-width])&covered != 0 {
			edges++
		}
	}
	return math.Sqrt(float64(edges)) / 2 * m.CellM() * m.CellM() / 1e6
}
