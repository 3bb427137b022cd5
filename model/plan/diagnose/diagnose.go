// Package diagnose finds what is wrong with a mesh, ranks it, and offers the fixes that simulation confirms.
package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Kind names a sort of finding for programs.
type Kind string

// The kinds.
const (
	Island        Kind = "island"
	SinglePoint   Kind = "single_point_of_failure"
	OneWay        Kind = "one_way_links"
	BeyondLimit   Kind = "beyond_hop_limit"
	LimitTooHigh  Kind = "hop_limit_too_high"
	HarmfulRouter Kind = "harmful_router"
	SharedByte    Kind = "shared_last_byte"
	DutyCycle     Kind = "duty_cycle"
	BusyChannel   Kind = "busy_channel"
	OverPower     Kind = "over_power"
)

// Severity ranks findings.
type Severity uint8

// The severities, the gravest first.
const (
	Problem Severity = iota // messages are being lost, or a rule is broken
	Risk                    // one failure or a little more traffic would make it a problem
	Note
)

func (s Severity) String() string { return [...]string{"problem", "risk", "note"}[s] }

// Label is the severity for people.
func (s Severity) Label() i18n.Msg {
	return [...]i18n.Msg{i18n.Msg("Problem"), i18n.Msg("Risk"), i18n.Msg("Minor")}[s]
}

// Finding is one thing that is wrong.
type Finding struct {
	Kind     Kind
	Severity Severity

	Nodes    []*model.Node    // where the fault is
	Affected []*model.Node    // who else suffers
	Pairs    [][2]*model.Node // the links or pairs in question, the worst first

	Gap        link.Pair   // the best link from an island to the main mesh, or around a single point of failure
	Shortfalls []Shortfall // of hop limits, the worst first
	Lesser     []*Finding  // those of its kind that this one stands for, if it is shared
	// Fix is a change that was simulated, or nil. One of role or hop limit has been confirmed on fresh seeds.
	Fix *whatif.Outcome

	weight float64 // the share of the mesh or of its messages at stake
}

// Report is the findings, the gravest first.
type Report struct {
	Findings []*Finding
	Baseline *whatif.Outcome

	Delivery              study.Figure
	Routers, RoutersTried int // how many there are, and how many were tried one by one
}

// checkup is a mesh under examination.
type checkup struct {
	*Report
	*graph.Graph
	lab *whatif.Lab
}

// Check examines a mesh under some traffic.
func Check(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*Report, error) {
	lab, err := whatif.NewLab(ctx, table, options, progress.Part(0, 0.2))
	if err != nil {
		return nil, err
	}
	c := &checkup{&Report{Baseline: lab.Baseline, Delivery: lab.Delivery}, lab.Baseline.Graph, lab}
	c.checkBasis()
	c.findOneWayLinks()
	c.findSharedBytes()
	c.findDutyCycles()
	c.findBusyChannel()
	if err := c.findIslands(ctx); err != nil {
		return nil, err
	}
	if err := c.findSinglePoints(ctx, progress.Part(0.2, 0.25)); err != nil {
		return nil, err
	}
	if err := c.checkHopLimit(ctx, progress.Part(0.25, 0.5)); err != nil {
		return nil, err
	}
	if err := c.checkRouters(ctx, progress.Part(0.5, 0.9)); err != nil {
		return nil, err
	}
	if err := c.checkPower(ctx, progress.Part(0.9, 1)); err != nil {
		return nil, err
	}
	slices.SortStableFunc(c.Findings, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.weight, a.weight))
	})
	return c.Report, nil
}

func (c *checkup) add(f *Finding) { c.Findings = append(c.Findings, f) }

func (c *checkup) share(nodes int) float64 {
	return float64(nodes) / float64(len(c.Graph.Table.Sites))
}
