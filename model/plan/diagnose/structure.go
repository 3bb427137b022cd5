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
	"meshplan/model/plan/whatif"
	"meshplan/model/work"
)

// mostAlike islands, or single points of failure, get a finding each. The lesser ones share one, so that
// they do not bury the other findings.
const mostAlike = 8

// splitLesser parts ranked faults into those that get a finding each and those, never just one, that share one.
func splitLesser[T any](faults []T) (each, shared []T) {
	if len(faults) <= mostAlike+1 {
		return faults, nil
	}
	return faults[:mostAlike], faults[mostAlike:]
}

func (c *checkup) findIslands(ctx context.Context) (err error) {
	islands, lesser := splitLesser(c.Groups[1:])
	if len(lesser) > 0 {
		f := &Finding{Kind: Island, Nodes: c.Nodes(slices.Concat(lesser...))}
		for _, group := range lesser {
			f.Lesser = append(f.Lesser, &Finding{Kind: Island, Nodes: c.Nodes(group)})
		}
		c.add(f)
	}
	for _, group := range islands {
		if err := ctx.Err(); err != nil {
			return err
		}
		gap := c.narrowestGap(group, c.Groups[0])
		f := &Finding{
			Kind: Island, Nodes: c.Nodes(group), Gap: gap, Pairs: [][2]*model.Node{{gap.A.Node, gap.B.Node}},
			weight: c.share(len(group)),
		}
		if silent := silentEnds(gap); len(silent) > 0 {
			if f.Fix, err = c.bestFix(ctx, []whatif.Variant{whatif.WithRole(lora.Client, silent...)}, nil); err != nil {
				return err
			}
		}
		c.add(f)
	}
	return nil
}

// narrowestGap is the pair across two groups whose weaker direction is the strongest, whatever they are
// tuned to. If all are too far beyond the horizon to have been traced, it is the nearest.
func (c *checkup) narrowestGap(island, main []int) link.Pair {
	table := c.Graph.Table
	var strongest, nearest [2]int
	strongestDB, nearestM := math.Inf(-1), math.Inf(1)
	for _, a := range island {
		for _, b := range main {
			if table.LossDB(a, b) < link.OutOfReachDB+table.Scene.LossOffsetDB || table.Signal(a, b).Pinned {
				if pair := table.Pair(a, b); pair.Weaker().MarginDB > strongestDB {
					strongest, strongestDB = [2]int{a, b}, pair.Weaker().MarginDB
				}
			} else if distanceM := geo.DistanceM(table.Sites[a].At, table.Sites[b].At); distanceM < nearestM {
				nearest, nearestM = [2]int{a, b}, distanceM
			}
		}
	}
	if math.IsInf(strongestDB, -1) {
		return link.Between(table.Sites[nearest[0]], table.Sites[nearest[1]]).Pair
	}
	return table.Pair(strongest[0], strongest[1])
}

// silentEnds lists the CLIENT_MUTE ends of a link that works both ways.
func silentEnds(gap link.Pair) (silent []*model.Node) {
	for _, end := range []*model.Node{gap.A.Node, gap.B.Node} {
		if end.Role == lora.ClientMute && gap.Weaker().Usable() {
			silent = append(silent, end)
		}
	}
	return silent
}

func (c *checkup) findSinglePoints(ctx context.Context, progress work.Progress) error {
	main := c.Groups[0]
	suspects := c.Backbone(main)
	points := make([]*Finding, len(suspects))
	err := work.Each(ctx, len(suspects), progress, func(i int) error {
		points[i] = c.singlePoint(c.Node(suspects[i]), c.Nodes(c.CutOffWithout(main, suspects[i])))
		return nil
	})
	if err != nil {
		return err
	}
	points = slices.DeleteFunc(points, func(f *Finding) bool { return len(f.Affected) == 0 })
	slices.SortStableFunc(points, func(a, b *Finding) int { return cmp.Compare(b.weight, a.weight) })
	points, lesser := splitLesser(points)
	for _, f := range points {
		c.findSecondPath(f)
	}
	c.Findings = append(c.Findings, points...)
	if len(lesser) > 0 {
		c.add(lesserPoints(lesser))
	}
	return nil
}

// findSecondPath gives a single point of failure the best link that would get around it.
func (c *checkup) findSecondPath(f *Finding) {
	var lost, rest []int
	for _, place := range c.Groups[0] {
		switch n := c.Node(place); {
		case slices.Contains(f.Affected, n):
			lost = append(lost, place)
		case n != f.Nodes[0] && c.Relays(place):
			rest = append(rest, place)
		}
	}
	if len(rest) > 0 {
		f.Gap = c.narrowestGap(lost, rest)
	}
}

func (c *checkup) singlePoint(node *model.Node, affected []*model.Node) *Finding {
	return &Finding{Kind: SinglePoint, Severity: Risk, Nodes: []*model.Node{node}, Affected: affected, weight: c.share(len(affected))}
}

func lesserPoints(points []*Finding) *Finding {
	f, listed := &Finding{Kind: SinglePoint, Severity: Risk, Lesser: points}, map[*model.Node]bool{}
	for _, point := range points {
		f.Nodes = append(f.Nodes, point.Nodes...)
		for _, n := range point.Affected {
			if !listed[n] {
				f.Affected, listed[n] = append(f.Affected, n), true
			}
		}
	}
	return f
}

// oneWay is a link that works from one place to another, and not back.
type oneWay struct {
	from, to    int
	imbalanceDB float64
}

func (c *checkup) findOneWayLinks() {
	table := c.Graph.Table
	var links []oneWay
	for from := range c.Sites {
		for _, to := range c.OneWayListeners(from) {
			links = append(links, oneWay{from, to, table.SNRDB(from, to) - table.SNRDB(to, from)})
		}
	}
	if len(links) == 0 {
		return
	}
	slices.SortFunc(links, func(a, b oneWay) int {
		return cmp.Or(cmp.Compare(b.imbalanceDB, a.imbalanceDB), a.from-b.from, a.to-b.to)
	})
	f := &Finding{Kind: OneWay, Severity: Note, weight: c.share(len(links))}
	for _, l := range links {
		f.Pairs = append(f.Pairs, [2]*model.Node{c.Node(l.from), c.Node(l.to)})
	}
	c.add(f)
}

// findSharedBytes looks for two relays with one last byte, of which one hears the other or both hear a third node (F-61).
func (c *checkup) findSharedBytes() {
	var byByte [256][]int
	var pairs [][2]*model.Node
	for b, site := range c.Graph.Table.Sites {
		if !c.Relays(b) {
			continue
		}
		last := site.Node.ID.LastByte()
		for _, a := range byByte[last] {
			if c.Works(b, a) || c.Works(a, b) || c.ShareSender(a, b) {
				pairs = append(pairs, [2]*model.Node{c.Node(a), site.Node})
			}
		}
		byByte[last] = append(byByte[last], b)
	}
	if len(pairs) == 0 {
		return
	}
	c.add(&Finding{Kind: SharedByte, Severity: Note, Pairs: pairs, weight: c.share(len(pairs))})
}
