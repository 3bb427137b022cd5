package canvas

import (
	"cmp"
	"slices"
)

// maxDrawnLinks is about as many lines as a map can show and still be read.
const maxDrawnLinks = 3200

// edge is a link between two sites, small enough to hold millions.
type edge struct {
	a, b     int32
	marginDB float32
}

// thin keeps every link while they are few. Of too many it keeps each node's strongest, and those
// that hold the mesh together (Kruskal), so that the map shows no island that is not there.
// What it drops from a part of the links, it would also drop from all of them.
func thin(edges []edge, sites int) []edge {
	if len(edges) <= maxDrawnLinks {
		return edges
	}
	slices.SortFunc(edges, func(x, y edge) int { return cmp.Compare(y.marginDB, x.marginDB) })
	leader, seen := make([]int32, sites), make([]int, sites)
	for i := range leader {
		leader[i] = int32(i)
	}
	group := func(site int32) int32 {
		for leader[site] != site {
			site, leader[site] = leader[site], leader[leader[site]]
		}
		return site
	}
	// A link has two ends, and some are the strongest at both.
	each := max(1, 5*maxDrawnLinks/4/sites)
	return slices.DeleteFunc(edges, func(e edge) bool {
		a, b := group(e.a), group(e.b)
		leader[a] = b
		seen[e.a]++
		seen[e.b]++
		return a == b && min(seen[e.a], seen[e.b]) > each
	})
}
