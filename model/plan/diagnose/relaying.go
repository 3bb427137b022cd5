package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim"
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
	sites := c.Topology.Table.Sites
	all := make([]shortfall, len(sites))
	err := work.Each(ctx, len(sites), progress, func(from int) error {
		s := shortfall{from: from}
		for to, needed := range c.LimitsNeeded(from) {
			if needed != sim.Unreachable && needed > sites[from].HopLimit {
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

// checkHopLimit tries higher limits if some pairs need them, and lower ones if any node is above the default.
func (c *checkup) checkHopLimit(ctx context.Context, progress work.Progress) error {
	short, err := c.shortfalls(ctx, progress.Part(0, 0.1))
	if err != nil {
		return err
	}
	lowest, highest := mesh.MaxHopLimit, 0
	for _, site := range c.Topology.Table.Sites {
		lowest, highest = min(lowest, site.HopLimit), max(highest, site.HopLimit)
	}
	if len(short) > 0 {
		f, needed := c.beyondLimit(short)
		if f.Fix, err = c.bestLimit(ctx, lowest+1, min(needed, mesh.MaxHopLimit), progress.Part(0.1, 0.7)); err != nil {
			return err
		}
		if f.Fix == nil {
			f.Severity, f.Advice = Risk, i18n.T("A higher limit brought no confirmed gain, or saturated the channel. Shorten the chains with a well placed relay, or make routers each other's favourites.")
		}
		c.add(f)
	}
	fix, err := c.bestLimit(ctx, usualHopLimit, highest-1, progress.Part(0.7, 1))
	if fix != nil && !slices.ContainsFunc(c.Findings, func(f *Finding) bool { return f.Kind == BeyondLimit && f.Fix != nil }) {
		c.add(&Finding{
			Kind: LimitTooHigh, Title: i18n.T("The hop limit is higher than is good for the mesh"), Fix: fix, weight: fix.Fresh.Value.Mean,
			Evidence: []string{c.loadChange(fix)},
		})
	}
	return err
}

func (c *checkup) bestLimit(ctx context.Context, from, to int, progress work.Progress) (*whatif.Outcome, error) {
	var variants []whatif.Variant
	for limit := from; limit <= to; limit++ {
		variants = append(variants, whatif.HopLimits(c.Topology.Table.Scene, limit)...)
	}
	return c.bestFix(ctx, variants, progress)
}

func (c *checkup) beyondLimit(short []shortfall) (f *Finding, needed int) {
	sites, pairs := c.Topology.Table.Sites, 0
	f = &Finding{Kind: BeyondLimit, Evidence: examples(short, func(s shortfall) string {
		return i18n.T("%s misses %s with its limit of %d; %s needs %d.",
			c.Node(s.from).Label(), i18n.Nodes(s.beyond), sites[s.from].HopLimit, c.Node(s.farthest).Label(), s.needed)
	})}
	for _, s := range short {
		pairs, needed = pairs+s.beyond, max(needed, s.needed)
		f.Nodes, f.Pairs = append(f.Nodes, c.Node(s.from)), append(f.Pairs, [2]*model.Node{c.Node(s.from), c.Node(s.farthest)})
	}
	all := len(sites) * (len(sites) - 1)
	f.Title, f.weight = i18n.T("Pairs beyond the hop limit: %d of %d", pairs, all), float64(pairs)/float64(all)
	return f, needed
}

func (c *checkup) loadChange(fix *whatif.Outcome) string {
	return i18n.T("With the fix, channel utilisation at the busiest node goes from %s to %s.",
		plan.Percent(c.Baseline.Mean(study.PeakUtilisation)), plan.Percent(fix.Mean(study.PeakUtilisation)))
}

// mostRouters bounds the routers that are tried one by one.
const mostRouters = 12

// checkRouters tries routers as clients: singly, from the one whose relays are most often needless, and then all at once.
func (c *checkup) checkRouters(ctx context.Context, progress work.Progress) error {
	routers := slices.DeleteFunc(slices.Clone(c.Baseline.Report.Nodes), func(n study.NodeReport) bool { return !n.Node.Role.IsRouter() })
	needless := func(n study.NodeReport) float64 { return n.Estimates[study.NodeNeedlessRelays].Value.Mean }
	slices.SortStableFunc(routers, func(a, b study.NodeReport) int { return cmp.Compare(needless(b), needless(a)) })
	var trials [][]study.NodeReport
	for i := range min(len(routers), mostRouters) {
		trials = append(trials, routers[i:i+1])
	}
	if len(routers) > 1 {
		trials = append(trials, routers)
	}
	if len(routers) > mostRouters {
		c.notes = append(c.notes, i18n.T("Of the routers (%d), only the %d with the most needless relays were tried one by one.", len(routers), mostRouters))
	}
	for i, trial := range trials {
		f := &Finding{Kind: HarmfulRouter, Advice: i18n.T("A router relays everything, even what its neighbours have carried already. It pays only on a commanding site.")}
		for _, n := range trial {
			f.Nodes = append(f.Nodes, n.Node)
		}
		part := progress.Part(float64(i)/float64(len(trials)), float64(i+1)/float64(len(trials)))
		fix, err := c.bestFix(ctx, []whatif.Variant{whatif.WithRole(lora.Client, f.Nodes...)}, part)
		if err != nil {
			return err
		}
		if fix != nil {
			f.Title, f.Fix, f.weight = i18n.T("A router role lowers delivery: %s", plan.Names(f.Nodes)), fix, fix.Fresh.Value.Mean
			f.Affected = fix.With(whatif.Gains, whatif.Joins)
			f.Evidence = append(examples(trial, func(n study.NodeReport) string {
				return i18n.T("%s: %s of its relays give no node its first copy.", n.Node.Label(), plan.Percent(needless(n)))
			}), c.loadChange(fix))
			c.add(f)
		}
	}
	return nil
}
