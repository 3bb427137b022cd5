package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan"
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
	if rest := c.Nodes(slices.Concat(lesser...)); len(rest) > 0 {
		c.add(&Finding{Kind: Island, Nodes: rest, Words: func() Words {
			return Words{Title: i18n.T("Smaller islands: %d", len(lesser)), Evidence: []string{i18n.T("They hold %s: %s.", i18n.Nodes(len(rest)), plan.Names(rest))}}
		}})
	}
	for _, group := range islands {
		if err := ctx.Err(); err != nil {
			return err
		}
		nodes, gap := c.Nodes(group), c.narrowestGap(group, c.Groups[0])
		f := &Finding{
			Kind: Island, Nodes: nodes, Pairs: [][2]*model.Node{{gap.A.Node, gap.B.Node}}, weight: c.share(len(group)),
			Words: func() Words { return explainGap(nodes, gap) },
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

func explainGap(island []*model.Node, gap link.Pair) Words {
	w := Words{Title: i18n.T("Cut off from the main mesh: %s", plan.Names(island)), Evidence: []string{
		i18n.T("The best link across is %s – %s: %s, with a margin of %s dB in the weaker direction.", gap.A.Node.Label(), gap.B.Node.Label(),
			i18n.Distance(geo.DistanceM(gap.A.At, gap.B.At)), i18n.Number(gap.Weaker().MarginDB, 1)),
	}}
	var steps []string
	if gap.Weaker().Usable() {
		steps = append(steps, i18n.T("That link works, but one of its ends does not relay. Look at their roles and rebroadcast modes."))
	}
	if !gap.Forward.Hears {
		w.Evidence = append(w.Evidence, link.Mismatch(&gap.A.Station, &gap.B.Station).Error())
		steps = append(steps, i18n.T("Give both sides the same preset and frequency slot."))
	}
	if gap.Weaker().MarginDB < 0 {
		steps = append(steps, i18n.T("Raise or move an antenna, or look for a relay site between these two."))
	}
	w.Advice = strings.Join(steps, " ")
	return w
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
	if c.Findings = append(c.Findings, points...); len(lesser) > 0 {
		c.add(lesserPoints(lesser))
	}
	return nil
}

func (c *checkup) singlePoint(node *model.Node, affected []*model.Node) *Finding {
	return &Finding{Kind: SinglePoint, Severity: Risk, Nodes: []*model.Node{node}, Affected: affected, weight: c.share(len(affected)), Words: func() Words {
		return Words{
			Title:    i18n.T("Single point of failure: %s", node.Label()),
			Evidence: []string{i18n.T("If it fails, the mesh loses %s: %s.", i18n.Nodes(len(affected)), plan.Names(affected))},
			Advice:   i18n.T("Give them a second path, and make sure of this node's power supply."),
		}
	}}
}

func lesserPoints(points []*Finding) *Finding {
	f, listed := &Finding{Kind: SinglePoint, Severity: Risk}, map[*model.Node]bool{}
	for _, point := range points {
		f.Nodes = append(f.Nodes, point.Nodes...)
		for _, n := range point.Affected {
			if !listed[n] {
				f.Affected, listed[n] = append(f.Affected, n), true
			}
		}
	}
	f.Words = func() Words {
		return Words{Title: i18n.T("Lesser single points of failure: %d", len(points)), Evidence: examples(points, func(point *Finding) string {
			return i18n.T("Without %s the mesh loses: %s.", point.Nodes[0].Label(), plan.Names(point.Affected))
		})}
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
	f := &Finding{Kind: OneWay, Severity: Note, weight: c.share(len(links)), Words: func() Words {
		return Words{
			Title:  i18n.T("Links that work one way only: %d", len(links)),
			Advice: i18n.T("Answers cannot come back over them. Even out the transmit powers, or find the noise at the end that does not hear."),
			Evidence: examples(links, func(l oneWay) string {
				p := table.Pair(l.from, l.to)
				return i18n.T("From %s to %s the margin is %s dB, and back %s dB.", p.A.Node.Label(), p.B.Node.Label(),
					i18n.Number(p.Forward.MarginDB, 1), i18n.Number(p.Reverse.MarginDB, 1))
			}),
		}
	}}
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
	c.add(&Finding{Kind: SharedByte, Severity: Note, Pairs: pairs, weight: c.share(len(pairs)), Words: func() Words {
		return Words{
			Title:  i18n.T("Pairs of neighbours whose numbers end in the same byte: %d", len(pairs)),
			Advice: i18n.T("A next hop is named by that byte alone, so both relay a direct message meant for one. Swap one of the radios, or mute it."),
			Evidence: examples(pairs, func(p [2]*model.Node) string {
				return i18n.T("%s (%s) and %s (%s).", p[0].Label(), p[0].ID.String(), p[1].Label(), p[1].ID.String())
			}),
		}
	}})
}
