package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// usualHopLimit is the firmware's default.
const usualHopLimit = 3

// Shortfall is how far one sender's hop limit falls short.
type Shortfall struct {
	From, Farthest *model.Node
	Limit, Needed  int // its own, and what would reach the farthest
	Beyond         int // the nodes that a chain leads to, but not within the limit
}

func (c *checkup) shortfalls(ctx context.Context, progress work.Progress) ([]Shortfall, error) {
	all := make([]Shortfall, len(c.Sites))
	err := work.Each(ctx, len(c.Sites), progress, func(from int) error {
		s := Shortfall{From: c.Node(from), Limit: c.Sites[from].HopLimit}
		for to, needed := range c.LimitsNeeded(from) {
			if needed == graph.Unreachable || needed <= s.Limit {
				continue
			}
			s.Beyond++
			if needed > s.Needed {
				s.Farthest, s.Needed = c.Node(to), needed
			}
		}
		all[from] = s
		return nil
	})
	all = slices.DeleteFunc(all, func(s Shortfall) bool { return s.Beyond == 0 })
	slices.SortStableFunc(all, func(a, b Shortfall) int { return cmp.Compare(b.Beyond, a.Beyond) })
	return all, err
}

// checkHopLimit tries higher limits if some pairs need them and the channel has room, and lower ones if any
// node is above the default.
func (c *checkup) checkHopLimit(ctx context.Context, progress work.Progress) error {
	short, err := c.shortfalls(ctx, progress.Part(0, 0.1))
	if err != nil {
		return err
	}
	lowest, highest := mesh.MaxHopLimit, 0
	for _, site := range c.Graph.Table.Sites {
		lowest, highest = min(lowest, site.HopLimit), max(highest, site.HopLimit)
	}
	if len(short) > 0 {
		f, needed := c.beyondLimit(short)
		c.add(f)
		if lowest < highest || c.Baseline.Mean(study.PeakUtilisation) < whatif.BusyShare { // evening limits out may free the channel
			if f.Fix, err = c.bestLimit(ctx, lowest+1, min(needed, mesh.MaxHopLimit), progress.Part(0.1, 0.7)); err != nil || f.Fix != nil {
				return err
			}
		}
		f.Severity = Risk
	}
	fix, err := c.bestLimit(ctx, usualHopLimit, highest-1, progress.Part(0.7, 1))
	if fix != nil {
		c.add(&Finding{Kind: LimitTooHigh, Fix: fix, weight: fix.Fresh.Value.Mean})
	}
	return err
}

func (c *checkup) bestLimit(ctx context.Context, from, to int, progress work.Progress) (*whatif.Outcome, error) {
	var variants []whatif.Variant
	for limit := from; limit <= to; limit++ {
		variants = append(variants, whatif.HopLimits(c.Graph.Table.Scene, limit)...)
	}
	return c.bestFix(ctx, variants, progress)
}

func (c *checkup) beyondLimit(short []Shortfall) (f *Finding, needed int) {
	f = &Finding{Kind: BeyondLimit, Shortfalls: short}
	for _, s := range short {
		needed = max(needed, s.Needed)
		f.Nodes, f.Pairs = append(f.Nodes, s.From), append(f.Pairs, [2]*model.Node{s.From, s.Farthest})
		f.weight += c.share(s.Beyond) / float64(len(c.Sites)-1)
	}
	return f, needed
}

// checkRouters tries routers as clients: singly, from the one whose relays are most often needless, and then all at once.
func (c *checkup) checkRouters(ctx context.Context, progress work.Progress) error {
	routers := c.worst(study.NodeNeedlessRelays, func(n study.NodeReport) bool { return n.Node.Role.IsRouter() })
	var trials [][2]int // ranges of the routers
	if len(routers) > 1 {
		c.Routers, c.RoutersTried = len(routers), min(len(routers), routersToTry(c.Baseline.Size()))
	}
	for i := range c.RoutersTried {
		trials = append(trials, [2]int{i, i + 1})
	}
	if len(routers) > 0 {
		trials = append(trials, [2]int{0, len(routers)})
	}
	for i, trial := range trials {
		tried := routers[trial[0]:trial[1]]
		fix, err := c.bestFix(ctx, []whatif.Variant{whatif.WithRole(lora.Client, tried...)}, plan.Step(progress, i, len(trials)))
		if err != nil {
			return err
		}
		if fix != nil {
			c.add(&Finding{Kind: HarmfulRouter, Nodes: tried, Affected: fix.With(whatif.Gains, whatif.Joins), Fix: fix, weight: fix.Fresh.Value.Mean})
		}
	}
	return nil
}
