package coverage

import (
	"cmp"
	"context"
	"image"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/terrain"
)

// The radii that Reach chooses among. A few round steps keep a map's edge still while a node is moved.
var reachStepsM = []float64{2e3, 3e3, 5e3, 7e3, 10e3, 15e3, 20e3, 30e3, 40e3, 50e3, 70e3, 100e3, 150e3}

const (
	scouts     = 8    // the highest sites, which stand for all
	scoutCells = 40   // in a radius
	heldShare  = 0.99 // of a site's covered area. The rest is the odd far summit.
)

// Reach returns a radius that holds the coverage of a request's nodes, as far as terrain is known. It
// traces the highest few in large cells, and looks twice as far while coverage comes near the rim.
func Reach(ctx context.Context, scene *model.Scene, ground *terrain.Map, r Request) (radiusM float64, err error) {
	r.RadiusM, r.CellM = reachStepsM[0], 0
	nodes, err := r.nodes(scene)
	if err != nil {
		return 0, err
	}
	var reachM float64
	for _, site := range highest(scene, ground, nodes) {
		siteM, err := r.reachOf(ctx, site)
		if err != nil {
			return 0, err
		}
		reachM = max(reachM, siteM)
	}
	step, _ := slices.BinarySearch(reachStepsM, reachM)
	return reachStepsM[min(step, len(reachStepsM)-1)], nil
}

func highest(scene *model.Scene, ground *terrain.Map, nodes []*model.Node) (sites []*link.Site) {
	altitudeM := make(map[*model.Node]float64, len(nodes))
	for _, n := range nodes {
		groundM, _ := ground.HeightM(n.Position.Value)
		altitudeM[n] = groundM + n.HeightM
	}
	nodes = slices.SortedStableFunc(slices.Values(nodes), func(a, b *model.Node) int { return cmp.Compare(altitudeM[b], altitudeM[a]) })
	for _, n := range nodes[:min(len(nodes), scouts)] {
		sites = append(sites, link.NewSite(scene, ground, n))
	}
	return sites
}

func (r *Request) reachOf(ctx context.Context, site *link.Site) (reachM float64, err error) {
	const firstM, nearRim = 25e3, 0.6
	toMargin := r.toMarginDB(site)
	for radiusM := firstM; checkReach(site, radiusM) == nil; radiusM *= 2 {
		grid := NewGrid(geo.Pad(site.At.Bound(), radiusM), radiusM/scoutCells)
		g, err := Trace(ctx, site, grid, radiusM, r.Receiver, nil)
		if err != nil {
			return 0, err
		}
		var distancesM []float64
		for i, rssiDBm := range g.RSSIDBm {
			if rssiDBm+toMargin >= 0 {
				cell := g.Rect.Min.Add(image.Pt(i%g.Rect.Dx(), i/g.Rect.Dx()))
				distancesM = append(distancesM, geo.DistanceM(site.At, g.Centre(cell)))
			}
		}
		if len(distancesM) == 0 {
			break
		}
		slices.Sort(distancesM)
		reachM = distancesM[int(heldShare*float64(len(distancesM)))] + radiusM/scoutCells
		if reachM < nearRim*radiusM || radiusM >= reachStepsM[len(reachStepsM)-1] {
			break
		}
	}
	return reachM, nil
}
