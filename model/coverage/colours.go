package coverage

import (
	"cmp"
	"math"
	"slices"

	"meshplan/model/geo"
)

// recolour shares out the colours when there are more servers than colours. The largest areas each
// get one of their own, and every other takes the colour whose nearest holder is farthest away.
func (m *Map) recolour() {
	if m.Request.Quantity != BestServer || len(m.Sites) <= len(distinct) {
		return
	}
	largestFirst := make([]int, len(m.Sites))
	for i := range largestFirst {
		largestFirst[i] = i
	}
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(m.Legend[b].AreaKm2, m.Legend[a].AreaKm2) })
	holders := make([][]int, len(distinct))
	for _, site := range largestFirst {
		colour, farthestM := 0, -1.0
		for c, others := range holders {
			nearestM := math.Inf(1)
			for _, other := range others {
				nearestM = min(nearestM, geo.DistanceM(m.Sites[site].At, m.Sites[other].At))
			}
			if nearestM > farthestM {
				colour, farthestM = c, nearestM
			}
		}
		holders[colour] = append(holders[colour], site)
		m.Legend[site].Colour = distinct[colour]
	}
}
