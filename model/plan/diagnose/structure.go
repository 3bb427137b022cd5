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

// mostIslands get a finding each. The smaller ones share one, so that they do not bury the other findings.
const mostIslands = 8

func (c *checkup) findIslands(ctx context.Context, _ work.Progress) (err error) {
	main, islands := c.Groups[0], c.Groups[1:]
	if len(islands) > mostIslands+1 {
		rest := c.Nodes(slices.Concat(islands[mostIslands:]...))
		c.add(&Finding{
			Kind: Island, Title: i18n.T("Smaller islands: %d", len(islands)-mostIslands), Nodes: rest,
			Evidence: []string{i18n.T("They hold %s: %s.", i18n.Nodes(len(rest)), plan.Names(rest))},
		})
		islands = islands[:mostIslands]
	}
	for _, group := range islands {
		if err := ctx.Err(); err != nil {
			return err
		}
		nodes, gap := c.Nodes(group), c.narrowestGap(group, main)
		f := &Finding{
			Kind: Island, Title: i18n.T("Cut off from the main mesh: %s", plan.Names(nodes)), Nodes: nodes,
			Pairs: [][2]*model.Node{{gap.A.Node, gap.B.Node}}, weight: c.share(len(group)),
		}
		f.Evidence, f.Advice = explainGap(gap)
		if silent := silentEnds(gap); len(silent) > 0 {
			if f.Fix, err = c.bestFix(ctx, []whatif.Variant{whatif.WithRole(lora.Client, silent...)}, nil); err != nil {
				return err
			}
		}
		c.add(f)
	}
	return nil
}

// narrowestGap is the pair across two groups whose weaker direction is the strongest, whatever they are tuned to.
func (c *checkup) narrowestGap(island, main []int) (best link.Pair) {
	bestDB := math.Inf(-1)
	for _, a := range island {
		for _, b := range main {
			if pair := c.Topology.Table.Pair(a, b); best.A == nil || pair.Weaker().MarginDB > bestDB {
				best, bestDB = pair, pair.Weaker().MarginDB
			}
		}
	}
	return best
}

func explainGap(gap link.Pair) (evidence []string, advice string) {
	evidence = []string{i18n.T("The best link across is %s – %s: %s, with a margin of %s dB in the weaker direction.", gap.A.Node.Label(), gap.B.Node.Label(),
		i18n.Distance(geo.DistanceM(gap.A.At, gap.B.At)), i18n.Number(gap.Weaker().MarginDB, 1))}
	if gap.Weaker().Usable() {
		return evidence, i18n.T("That link works, but one of its ends does not relay. Look at their roles and rebroadcast modes.")
	}
	var steps []string
	if !gap.Forward.Hears {
		evidence = append(evidence, link.Mismatch(&gap.A.Station, &gap.B.Station))
		steps = append(steps, i18n.T("Give both sides the same preset and frequency slot."))
	}
	if gap.Weaker().MarginDB < 0 {
		steps = append(steps, i18n.T("Raise or move an antenna, or look for a relay site between these two."))
	}
	return evidence, strings.Join(steps, " ")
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
	lost := make([][]int, len(suspects))
	err := work.Each(ctx, len(suspects), progress, func(i int) error {
		lost[i] = c.CutOffWithout(main, suspects[i])
		return nil
	})
	for i, place := range suspects {
		if node, affected := c.Node(place), c.Nodes(lost[i]); len(affected) > 0 {
			c.add(&Finding{
				Kind: SinglePoint, Severity: Risk, Title: i18n.T("Single point of failure: %s", node.Label()),
				Evidence: []string{i18n.T("If it fails, the mesh loses %s: %s.", i18n.Nodes(len(affected)), plan.Names(affected))},
				Advice:   i18n.T("Give them a second path, and make sure of this node's power supply."),
				Nodes:    []*model.Node{node}, Affected: affected, weight: c.share(len(affected)),
			})
		}
	}
	return err
}

func (c *checkup) findOneWayLinks() {
	var links []link.Pair
	for from, listeners := range c.HeardBy {
		for _, to := range listeners {
			if _, answered := slices.BinarySearch(c.Hears[from], to); !answered {
				links = append(links, c.Topology.Table.Pair(from, to))
			}
		}
	}
	if len(links) == 0 {
		return
	}
	imbalanceDB := func(p link.Pair) float64 { return p.Forward.MarginDB - p.Reverse.MarginDB }
	slices.SortStableFunc(links, func(a, b link.Pair) int { return cmp.Compare(imbalanceDB(b), imbalanceDB(a)) })
	f := &Finding{
		Kind: OneWay, Severity: Note, Title: i18n.T("Links that work one way only: %d", len(links)), weight: c.share(len(links)),
		Advice: i18n.T("Answers cannot come back over them. Even out the transmit powers, or find the noise at the end that does not hear."),
		Evidence: examples(links, func(p link.Pair) string {
			return i18n.T("From %s to %s the margin is %s dB, and back %s dB.", p.A.Node.Label(), p.B.Node.Label(),
				i18n.Number(p.Forward.MarginDB, 1), i18n.Number(p.Reverse.MarginDB, 1))
		}),
	}
	for _, p := range links {
		f.Pairs = append(f.Pairs, [2]*model.Node{p.A.Node, p.B.Node})
	}
	c.add(f)
}

// findSharedBytes looks for two relays with one last byte, of which one hears the other or both hear a third node (F-61).
func (c *checkup) findSharedBytes() {
	var byByte [256][]int
	var pairs [][2]*model.Node
	for b, site := range c.Topology.Table.Sites {
		if !c.Relays(b) {
			continue
		}
		last := site.Node.ID.LastByte()
		for _, a := range byByte[last] {
			if c.confusable(a, b) {
				pairs = append(pairs, [2]*model.Node{c.Node(a), site.Node})
			}
		}
		byByte[last] = append(byByte[last], b)
	}
	if len(pairs) == 0 {
		return
	}
	c.add(&Finding{
		Kind: SharedByte, Severity: Note, Title: i18n.T("Pairs of neighbours that share a last byte: %d", len(pairs)), Pairs: pairs, weight: c.share(len(pairs)),
		Advice: i18n.T("A next hop is named by that byte alone, so both relay a direct message meant for one. Swap one of the radios, or mute it."),
		Evidence: examples(pairs, func(p [2]*model.Node) string {
			return i18n.T("%s (%s) and %s (%s).", p[0].Label(), p[0].ID.String(), p[1].Label(), p[1].ID.String())
		}),
	})
}

func (c *checkup) confusable(a, b int) bool {
	return slices.Contains(c.Hears[b], a) || slices.ContainsFunc(c.Hears[a], func(sender int) bool {
		_, both := slices.BinarySearch(c.Hears[b], sender)
		return both || sender == b
	})
}
