package graph

// Both searches here are Kruskal's: take the links from the strongest down, and keep each that joins two
// parts not yet joined. What that drops from some of the links it would also drop from all of them, so a
// dense mesh's millions are pruned in batches and never held at once.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model/link"
	"meshplan/model/work"
)

// Edge is a link between two sites of a table, the earlier one as A.
type Edge struct {
	A, B     int32
	MarginDB float32 // of the weaker direction
}

// Thin returns the links with at least a margin in either direction, and how many there are. Of more than
// a map can show it keeps about that many: each node's strongest, and those that hold the mesh together,
// so that the map shows no island that is not there.
func Thin(ctx context.Context, table *link.Table, minMarginDB float64, most int, progress work.Progress) (kept []Edge, total int, err error) {
	// A link has two ends, and some are the strongest at both.
	each := max(1, 5*most/4/max(len(table.Sites), 1))
	return gather(ctx, table, minMarginDB, progress, func(edges []Edge) []Edge {
		if len(edges) <= most {
			return edges
		}
		return prune(table.Sites, edges, each)
	})
}

// Spanning returns the links that join all that can be joined with at least a margin both ways, the weakest
// first. No other choice has a better weakest link between any two relays.
func Spanning(ctx context.Context, table *link.Table, minMarginDB float64) ([]Edge, error) {
	edges, _, err := gather(ctx, table, minMarginDB, nil, func(edges []Edge) []Edge {
		edges = slices.DeleteFunc(edges, func(e Edge) bool { return float64(e.MarginDB) < minMarginDB })
		return prune(table.Sites, edges, 1)
	})
	slices.SortStableFunc(edges, func(x, y Edge) int { return cmp.Compare(x.MarginDB, y.MarginDB) })
	return edges, err
}

func gather(ctx context.Context, table *link.Table, minMarginDB float64, progress work.Progress, reduce func([]Edge) []Edge) (edges []Edge, total int, err error) {
	const batch = 1 << 17
	if err := table.TraceDownTo(ctx, minMarginDB); err != nil {
		return nil, 0, err
	}
	for pair := range table.Pairs(minMarginDB) {
		a, _ := table.Index(pair.A.Node.ID)
		b, _ := table.Index(pair.B.Node.ID)
		edges = append(edges, Edge{A: int32(a), B: int32(b), MarginDB: float32(pair.Weaker().MarginDB)})
		total++
		if len(edges) < batch {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		edges = reduce(edges)
		progress.Report(math.Pow(float64(b)/float64(len(table.Sites)), 2))
	}
	return reduce(edges), total, ctx.Err()
}

// prune keeps the links that join two parts, and each node's few strongest. A node that does not relay
// joins nothing together: it only hangs on its strongest relay.
func prune(sites []*link.Site, edges []Edge, each int) []Edge {
	slices.SortFunc(edges, func(x, y Edge) int {
		if x.MarginDB != y.MarginDB {
			return cmp.Compare(y.MarginDB, x.MarginDB)
		}
		return int(cmp.Or(x.B-y.B, x.A-y.A))
	})
	leader, seen := make([]int32, len(sites)), make([]int, len(sites))
	relays, hung := make([]bool, len(sites)), make([]bool, len(sites))
	for i, site := range sites {
		leader[i], relays[i] = int32(i), Relays(&site.Station)
	}
	part := func(site int32) int32 {
		for leader[site] != site {
			leader[site] = leader[leader[site]]
			site = leader[site]
		}
		return site
	}
	return slices.DeleteFunc(edges, func(e Edge) bool {
		joins := false
		switch {
		case relays[e.A] && relays[e.B]:
			a, b := part(e.A), part(e.B)
			joins, leader[a] = a != b, b
		case relays[e.A]:
			joins, hung[e.B] = !hung[e.B], true
		case relays[e.B]:
			joins, hung[e.A] = !hung[e.A], true
		}
		seen[e.A]++
		seen[e.B]++
		return !joins && min(seen[e.A], seen[e.B]) > each
	})
}
