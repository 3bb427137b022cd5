package canvas

import (
	"math"
	"slices"

	"github.com/paulmach/orb"

	"meshplan/model"
	"meshplan/model/geo"
)

// Outliers parts the placed nodes into a mesh and the few that lie so far from it that, shown together with them,
// the mesh would be a dot. In a feed those are mostly wrong positions.
func Outliers(nodes []*model.Node) (mesh, far []*model.Node) {
	// The core is the four fifths nearest the middle. A radio reaches well beyond a small one.
	const coreShare, leastCoreM, mostCores = 0.8, 12_000, 4
	placed := slices.DeleteFunc(slices.Clone(nodes), func(n *model.Node) bool { return !n.Position.Set })
	if len(placed) == 0 {
		return nil, nil
	}
	quantile := func(share float64, of func(orb.Point) float64) float64 {
		values := make([]float64, len(placed))
		for i, n := range placed {
			values[i] = of(n.Position.Value)
		}
		slices.Sort(values)
		return values[int(math.Ceil(share*float64(len(values))))-1]
	}
	middle := geo.At(quantile(0.5, orb.Point.Lat), quantile(0.5, orb.Point.Lon))
	distanceM := func(at orb.Point) float64 { return geo.DistanceM(middle, at) }
	reachM := mostCores * max(quantile(coreShare, distanceM), leastCoreM)
	for _, n := range placed {
		if distanceM(n.Position.Value) <= reachM {
			mesh = append(mesh, n)
		} else {
			far = append(far, n)
		}
	}
	return mesh, far
}
