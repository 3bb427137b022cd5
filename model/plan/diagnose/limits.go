package diagnose

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// worst lists the nodes that pass a test, from the highest value of a figure.
func (c *checkup) worst(f study.NodeFigure, test func(study.NodeReport) bool) (nodes []*model.Node) {
	reports := slices.DeleteFunc(slices.Clone(c.Baseline.Report.Nodes), func(n study.NodeReport) bool { return !test(n) })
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
	region := c.Graph.Table.Scene.Region
	limit, refusals := region.DutyPct/100, c.Baseline.Mean(study.DutyCycleDrops) > 0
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
	c.add(&Finding{Kind: BusyChannel, Severity: Risk, Nodes: nodes, weight: c.share(len(nodes))})
}

// dipoleDBi is what separates ERP, in which many rules are written, from EIRP.
const dipoleDBi = 2.15

// ExcessDB is how far a station's EIRP is over the region's figure. The firmware leaves the antenna out (F-8).
func ExcessDB(scene *model.Scene, st *model.Station) float64 {
	return link.Tenths(st.TxPowerDBm + st.Beam.PeakDBi - st.Node.CableLossDB - scene.Region.PowerLimitDBm)
}

func (c *checkup) checkPower(ctx context.Context, progress work.Progress) (err error) {
	scene := c.Graph.Table.Scene
	excess := func(s *link.Site) float64 { return ExcessDB(scene, &s.Station) }
	over := slices.DeleteFunc(slices.Clone(c.Graph.Table.Sites), func(s *link.Site) bool { return s.Node.Licensed || excess(s) <= 0 })
	if len(over) == 0 {
		return nil
	}
	slices.SortStableFunc(over, func(a, b *link.Site) int { return cmp.Compare(excess(b), excess(a)) })
	f := &Finding{Kind: OverPower, Severity: Risk, weight: c.share(len(over))}
	for _, s := range over {
		f.Nodes = append(f.Nodes, s.Node)
	}
	if excess(over[0]) <= dipoleDBi {
		f.Severity = Note
	}
	f.Fix, err = c.lab.Try(ctx, whatif.Variant{Varies: whatif.Power, Key: "tx_power_dbm", Change: lowerPower(f.Nodes)}, progress)
	c.add(f)
	return err
}

func lowerPower(nodes []*model.Node) plan.Change {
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
