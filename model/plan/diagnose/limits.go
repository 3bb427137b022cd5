package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// worst lists the nodes that pass a test, from the highest value of a figure.
func (c *checkup) worst(f study.NodeFigure, test func(study.NodeReport) bool) (nodes []*model.Node) {
	reports := slices.DeleteFunc(slices.Clone(c.lab.Baseline.Report.Nodes), func(n study.NodeReport) bool { return !test(n) })
	slices.SortStableFunc(reports, func(a, b study.NodeReport) int { return cmp.Compare(mean(b, f), mean(a, f)) })
	for _, n := range reports {
		nodes = append(nodes, n.Node)
	}
	return nodes
}

func mean(n study.NodeReport, f study.NodeFigure) float64 { return n.Estimates[f].Value.Mean }

// findDutyCycles reports nodes over the region's limit, and those that the firmware holds just under it (F-40).
func (c *checkup) findDutyCycles() {
	const nearLimit = 0.8 // tells a packet refused by the duty cycle from one lost to a full queue
	region := c.Table.Scene.Region
	limit, refusals := region.DutyPct/100, c.lab.Baseline.Mean(study.DutyCycleDrops) > 0
	nodes := c.worst(study.NodeAirtime, func(n study.NodeReport) bool {
		airtime := mean(n, study.NodeAirtime)
		return !n.Node.Licensed && (airtime > limit || refusals && airtime > nearLimit*limit && mean(n, study.NodeDrops) > 0)
	})
	if len(nodes) == 0 {
		return
	}
	c.add(&Finding{Kind: DutyCycle, Nodes: nodes, weight: c.share(len(nodes))})
}

func (c *checkup) findBusyChannel() {
	nodes := c.worst(study.NodeUtilisation, func(n study.NodeReport) bool { return mean(n, study.NodeUtilisation) >= whatif.BusyShare })
	if len(nodes) == 0 {
		return
	}
	c.add(&Finding{Kind: BusyChannel, Severity: Risk, Nodes: nodes, weight: atRisk * c.share(len(nodes))})
}

// ExcessDB is how far a station is over the region's limit, once its antenna is counted. The firmware leaves that out (F-8).
func ExcessDB(scene *model.Scene, st *model.Station) float64 {
	return link.Tenths(st.TxPowerDBm + st.Beam.PeakDBi - st.Node.CableLossDB - scene.Region.FreeGainDBi() - scene.Region.PowerLimitDBm)
}

func (c *checkup) checkPower(ctx context.Context, progress work.Progress) (err error) {
	scene := c.Table.Scene
	excess := func(s *link.Site) float64 { return ExcessDB(scene, &s.Station) }
	over := slices.DeleteFunc(slices.Clone(c.Table.Sites), func(s *link.Site) bool {
		return s.Node.Licensed || powerGuessed(s.Node) || excess(s) <= 0
	})
	if len(over) == 0 {
		return nil
	}
	slices.SortStableFunc(over, func(a, b *link.Site) int { return cmp.Compare(excess(b), excess(a)) })
	f := &Finding{Kind: OverPower, Severity: Risk, weight: atRisk * c.share(len(over))}
	for _, s := range over {
		f.Nodes = append(f.Nodes, s.Node)
	}
	if scene.Region.FreeGainDBi() == 0 && excess(over[0]) <= lora.DipoleDBi { // the local rule may be one of ERP
		f.Severity = Note
	}
	lower := whatif.Variant{Varies: whatif.Power, Key: "tx_power_dbm", Change: lowerPower(f.Nodes)}
	f.Fix, err = c.lab.TryFor(ctx, lower, c.lab.Confirming.Least, progress)
	c.add(f)
	return err
}

func lowerPower(nodes []*model.Node) model.Change {
	const leastDBm = -20
	return func(scene *model.Scene) (*model.Scene, error) {
		return scene.Update(model.IDs(nodes), func(n *model.Node) {
			if st := scene.Resolve(n); ExcessDB(scene, &st) > 0 {
				powerDBm := max(math.Floor(st.TxPowerDBm-ExcessDB(scene, &st)), leastDBm)
				if powerDBm == 0 { // which would ask for the most (F-8)
					powerDBm = -1
				}
				n.TxPowerDBm = model.Some(powerDBm)
			}
		}), nil
	}
}

// findNoGoSites makes a finding of each no-go area that has nodes in it.
func (c *checkup) findNoGoSites() {
	noGo, byArea := area.NewNoGo(c.Table.Scene), map[int]*Finding{}
	for _, site := range c.Sites {
		index, inside := noGo.At(site.At)
		if !inside || site.Uncertain() {
			continue
		}
		if byArea[index] == nil {
			byArea[index] = &Finding{Kind: NoGoSite, Area: index}
			c.add(byArea[index])
		}
		f := byArea[index]
		f.Nodes = append(f.Nodes, site.Node)
		f.weight = c.share(len(f.Nodes))
	}
}
