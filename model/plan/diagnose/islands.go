package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/link"
	"meshplan/model/lora"
)

func (c *checkup) findIslands(ctx context.Context) error {
	ways, err := c.waysIn(ctx)
	if err != nil {
		return err
	}
	if c.Main() == nil {
		c.findNoMesh(ways[1:])
		return nil
	}
	var islands []*Finding
	for i := 1; i < len(c.Groups); i++ {
		group := c.Groups[i]
		direct := c.narrowestGap(group, c.Main())
		f := &Finding{Kind: Island, Nodes: c.Nodes(group), Gap: direct, weight: c.share(len(group))}
		if direct.Forward.Hears && !direct.Weaker().Usable() { // else a tuning or a role is at fault, and that is the easier cure
			f.Gap = c.pairOf(ways[i])
			f.ViaIsland = !slices.Contains(c.Main(), ways[i].to)
		}
		f.Pairs = [][2]*model.Node{endsOf(f.Gap)}
		if restsOnGuess(direct) {
			c.guessed = append(c.guessed, f)
		} else {
			islands = append(islands, f)
		}
	}
	// Of two that are as large, the one that the other's way may lead through comes first.
	beyond := func(f *Finding) int {
		if f.ViaIsland {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(islands, func(a, b *Finding) int { return cmp.Or(cmp.Compare(b.weight, a.weight), beyond(a)-beyond(b)) })
	islands, lesser := splitLesser(islands)
	c.findings = append(c.findings, islands...)
	if len(lesser) > 0 { // ranked as its largest, since each needs a cure of its own
		f := &Finding{Kind: Island, Lesser: lesser, weight: lesser[0].weight}
		for _, island := range lesser {
			f.Nodes = append(f.Nodes, island.Nodes...)
		}
		c.add(f)
	}
	return nil
}

// findNoMesh makes one finding of nodes that all stand alone, with the links that would join them, the best first.
func (c *checkup) findNoMesh(ways []crossing) {
	slices.SortStableFunc(ways, func(a, b crossing) int { return cmp.Compare(b.merit, a.merit) })
	f := &Finding{Kind: NoMesh, Nodes: c.Table.Scene.Active(), Gap: c.pairOf(ways[0]), weight: 1}
	for _, way := range ways {
		f.Pairs = append(f.Pairs, [2]*model.Node{c.Node(way.from), c.Node(way.to)})
	}
	if restsOnGuess(f.Gap) {
		c.guessed = append(c.guessed, f)
	} else {
		c.add(f)
	}
}

// crossing is a pair of places in two groups, and how promising the link between them is.
type crossing struct {
	from, to int
	merit    float64
}

// waysIn returns, for each group but the first, its first link on the way to that one, which may lead over
// other islands. It grows Prim's spanning tree, in which the weakest link of each way is as strong as can be.
func (c *checkup) waysIn(ctx context.Context) ([]crossing, error) {
	ways := slices.Repeat([]crossing{{merit: math.Inf(-1)}}, len(c.Groups))
	var outside []int
	for group := 1; group < len(c.Groups); group++ {
		outside = append(outside, group)
	}
	for joined := 0; len(outside) > 0; {
		for _, group := range outside {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if way := c.bestCrossing(c.Groups[group], c.Groups[joined]); way.merit > ways[group].merit {
				ways[group] = way
			}
		}
		joined = slices.MaxFunc(outside, func(a, b int) int { return cmp.Compare(ways[a].merit, ways[b].merit) })
		outside = slices.DeleteFunc(outside, func(group int) bool { return group == joined })
	}
	return ways, nil
}

// narrowestGap is the most promising link from some places to others.
func (c *checkup) narrowestGap(from, to []int) link.Pair { return c.pairOf(c.bestCrossing(from, to)) }

func (c *checkup) bestCrossing(from, to []int) crossing {
	best := crossing{merit: math.Inf(-1)}
	for _, a := range from {
		for _, b := range to {
			if merit := c.merit(a, b); merit > best.merit {
				best = crossing{from: a, to: b, merit: merit}
			}
		}
	}
	return best
}

// merit ranks links by the margin of their weaker direction, whatever the ends are tuned to. After those come
// positions too coarse to tell their distance, and last, the nearest first, those too far apart to have been traced.
func (c *checkup) merit(a, b int) float64 {
	const tier = 1000 // more than any two margins differ by
	if !c.traced(a, b) {
		return -2*tier - geo.DistanceM(c.Sites[a].At, c.Sites[b].At)
	}
	pair := c.Table.Pair(a, b)
	if Overlap(pair) {
		return pair.Weaker().MarginDB - tier
	}
	return pair.Weaker().MarginDB
}

func (c *checkup) traced(a, b int) bool {
	return c.Table.LossDB(a, b) < link.OutOfReachDB+c.Table.Scene.LossOffsetDB || c.Table.Signal(a, b).Pinned
}

func (c *checkup) pairOf(way crossing) link.Pair {
	if !c.traced(way.from, way.to) {
		return link.Between(c.Sites[way.from], c.Sites[way.to]).Pair
	}
	return c.Table.Pair(way.from, way.to)
}

// Link is the link between two of the mesh's nodes, however weak.
func (r *Report) Link(ends [2]*model.Node) link.Pair {
	from, _ := r.Graph.Table.Index(ends[0].ID)
	to, _ := r.Graph.Table.Index(ends[1].ID)
	c := checkup{Graph: r.Graph}
	return c.pairOf(crossing{from: from, to: to})
}

func endsOf(pair link.Pair) [2]*model.Node { return [2]*model.Node{pair.A.Node, pair.B.Node} }

// Overlap reports whether the ends of an unmeasured link are known so coarsely that its length means nothing.
func Overlap(pair link.Pair) bool {
	return pair.Uncertain() && !pair.Weaker().Pinned &&
		geo.DistanceM(pair.A.At, pair.B.At) < pair.A.Node.UncertaintyM()+pair.B.Node.UncertaintyM()
}

// silentEnds lists the CLIENT_MUTE ends of a link that works both ways.
func silentEnds(gap link.Pair) (silent []*model.Node) {
	for _, end := range endsOf(gap) {
		if end.Role == lora.ClientMute && gap.Weaker().Usable() {
			silent = append(silent, end)
		}
	}
	return silent
}
