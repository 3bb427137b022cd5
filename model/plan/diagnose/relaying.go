package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// usualHopLimit is the firmware's default.
const usualHopLimit = 3

// shortfall is how far one sender's hop limit falls short.
type shortfall struct {
	from, farthest, needed int
	beyond                 int // the nodes that a chain leads to, but not within the limit
}

func (c *checkup) shortfalls(ctx context.Context, progress work.Progress) ([]shortfall, error) {
	sites := c.Graph.Table.Sites
	all := make([]shortfall, len(sites))
	err := work.Each(ctx, len(sites), progress, func(from int) error {
		s := shortfall{from: from}
		for to, needed := range c.LimitsNeeded(from) {
			if needed != graph.Unreachable && needed > sites[from].HopLimit {
				if s.beyond++; needed > s.needed {
					s.farthest, s.needed = to, needed
				}
			}
		}
		all[from] = s
		return nil
	})
	all = slices.DeleteFunc(all, func(s shortfall) bool { return s.beyond == 0 })
	slices.SortStableFunc(all, func(a, b shortfall) int { return cmp.Compare(b.beyond, a.beyond) })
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
		c.add(&Finding{Kind: LimitTooHigh, Fix: fix, weight: fix.Fresh.Value.Mean, Words: func() Words {
			return Words{Title: i18n.T("The hop limit is higher than is good for the mesh"), Evidence: []string{c.loadChange(fix)}}
		}})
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

func (c *checkup) beyondLimit(short []shortfall) (f *Finding, needed int) {
	sites, pairs := c.Graph.Table.Sites, 0
	f = &Finding{Kind: BeyondLimit}
	for _, s := range short {
		pairs, needed = pairs+s.beyond, max(needed, s.needed)
		f.Nodes, f.Pairs = append(f.Nodes, c.Node(s.from)), append(f.Pairs, [2]*model.Node{c.Node(s.from), c.Node(s.farthest)})
	}
	all := len(sites) * (len(sites) - 1)
	f.weight = float64(pairs) / float64(all)
	f.Words = func() Words {
		w := Words{Title: i18n.T("Pairs beyond the hop limit: %d of %d", pairs, all), Evidence: examples(short, func(s shortfall) string {
			return i18n.T("%s misses %s with its limit of %d; %s needs %d.",
				c.Node(s.from).Label(), i18n.Nodes(s.beyond), sites[s.from].HopLimit, c.Node(s.farthest).Label(), s.needed)
		})}
		if f.Fix == nil {
			w.Advice = i18n.T("A higher limit brings no confirmed gain, or the channel has no room for it. Shorten the chains with a well placed relay, or make routers each other's favourites.")
		}
		return w
	}
	return f, needed
}

func (c *checkup) loadChange(fix *whatif.Outcome) string {
	return i18n.T("With the fix, channel utilisation at the busiest node goes from %s to %s.",
		plan.Percent(c.Baseline.Mean(study.PeakUtilisation)), plan.Percent(fix.Mean(study.PeakUtilisation)))
}

// checkRouters tries routers as clients: singly, from the one whose relays are most often needless, and then all at once.
func (c *checkup) checkRouters(ctx context.Context, progress work.Progress) error {
	routers, nodes := c.worst(study.NodeNeedlessRelays, func(n study.NodeReport) bool { return n.Node.Role.IsRouter() })
	var trials [][2]int // ranges of the routers
	if len(routers) > 1 {
		c.routers, c.routersTried = len(routers), min(len(routers), routersToTry(c.Baseline.Size()))
	}
	for i := range c.routersTried {
		trials = append(trials, [2]int{i, i + 1})
	}
	if len(routers) > 0 {
		trials = append(trials, [2]int{0, len(routers)})
	}
	for i, trial := range trials {
		tried := nodes[trial[0]:trial[1]]
		fix, err := c.bestFix(ctx, []whatif.Variant{whatif.WithRole(lora.Client, tried...)}, plan.Step(progress, i, len(trials)))
		if err != nil {
			return err
		}
		if fix != nil {
			c.add(c.harmfulRouters(tried, routers[trial[0]:trial[1]], fix))
		}
	}
	return nil
}

func (c *checkup) harmfulRouters(nodes []*model.Node, reports []study.NodeReport, fix *whatif.Outcome) *Finding {
	return &Finding{Kind: HarmfulRouter, Nodes: nodes, Affected: fix.With(whatif.Gains, whatif.Joins), Fix: fix, weight: fix.Fresh.Value.Mean, Words: func() Words {
		return Words{
			Title:  i18n.T("A router role lowers delivery: %s", plan.Names(nodes)),
			Advice: i18n.T("A router relays everything, even what its neighbours have carried already. It pays only on a commanding site."),
			Evidence: append(examples(reports, func(n study.NodeReport) string {
				return i18n.T("%s: %s of its relays give no node its first copy.", n.Node.Label(), plan.Percent(mean(n, study.NodeNeedlessRelays)))
			}), c.loadChange(fix)),
		}
	}}
}
