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
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Kind names a sort of finding for programs.
type Kind string

// The kinds.
const (
	NoMesh        Kind = "no_mesh"
	Island        Kind = "island"
	SinglePoint   Kind = "single_point_of_failure"
	OneWay        Kind = "one_way_links"
	BeyondLimit   Kind = "beyond_hop_limit"
	LimitTooHigh  Kind = "hop_limit_too_high"
	HarmfulRouter Kind = "harmful_router"
	NeededRelay   Kind = "needed_relay"
	NeedlessRelay Kind = "needless_relay"
	NoGoSite      Kind = "no_go_site"
	Guessed       Kind = "rests_on_guesses"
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

	Gap        link.Pair   // the best link from an island towards the main mesh, or around a single point of failure
	ViaIsland  bool        // that link leads to another island, which is nearer to the main mesh
	Shortfalls []Shortfall // of hop limits, the worst first
	Lesser     []*Finding  // those of its kind that this one stands for, if it is shared
	Area       int         // the index of the no-go area
	// Fix is a change that was simulated, or nil. All but one of power have been confirmed, and have a Reason.
	Fix    *whatif.Outcome
	Reason model.Opt[tune.Reason]

	weight float64 // the share of the mesh that it hurts, where a node that is cut off counts in full
}

// What a node counts for, against one that is cut off, where it still has its messages.
const (
	atRisk    = 0.25 // of losing some soon, or of breaking a rule
	dependent = 0.1  // on one other node
	bothered  = 0.01
)

// Report is the findings: the gravest severity first, and within it the one that hurts most.
type Report struct {
	Findings []*Finding
	Graph    *graph.Graph
	Routers  []tune.Router // the most useful first

	Lab *whatif.Lab // nil in a report that was offered before anything was simulated
}

// Hurt is how many nodes a finding hurts. One that loses half of its messages counts as a half.
func (r *Report) Hurt(f *Finding) float64 { return min(f.weight, 1) * float64(len(r.Graph.Sites)) }

// checkup is a mesh under examination.
type checkup struct {
	*graph.Graph
	findings []*Finding
	routers  []tune.Router
	lab      *whatif.Lab
	guessed  []*Finding // what may be no fault at all
	offer    func(*Report)
}

// Check examines a mesh under some traffic. Unless offer is nil, it is given the findings as they come.
func Check(ctx context.Context, table *link.Table, options study.Options, offer func(*Report), progress work.Progress) (*Report, error) {
	if err := whatif.CheckStudy(table, options); err != nil {
		return nil, err
	}
	g, err := graph.New(ctx, table)
	if err != nil {
		return nil, err
	}
	c := &checkup{Graph: g, offer: offer}
	if err := c.checkLinks(ctx); err != nil {
		return nil, err
	}
	c.show()
	if c.lab, err = whatif.NewLab(ctx, table, options, progress.Part(0, 0.2)); err != nil {
		return nil, err
	}
	c.findDutyCycles()
	c.findBusyChannel()
	c.show()
	if err := c.findFixes(ctx, progress.Part(0.2, 0.95)); err != nil {
		return nil, err
	}
	if err := c.checkPower(ctx, progress.Part(0.95, 1)); err != nil {
		return nil, err
	}
	return c.report(), nil
}

// checkLinks finds all that needs no simulation.
func (c *checkup) checkLinks(ctx context.Context) error {
	c.checkBasis()
	c.findOneWayLinks()
	c.findSharedBytes()
	c.findNoGoSites()
	err := cmp.Or(c.findIslands(ctx), c.findSinglePoints(ctx), c.findShortfalls(ctx))
	c.gatherGuesses()
	return err
}

// report ranks copies of the findings so far, which may still get a fix.
func (c *checkup) report() *Report {
	r := &Report{Graph: c.Graph, Routers: c.routers, Lab: c.lab}
	for _, f := range c.findings {
		r.Findings = append(r.Findings, new(*f))
	}
	slices.SortStableFunc(r.Findings, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.weight, a.weight))
	})
	return r
}

func (c *checkup) show() {
	if c.offer != nil {
		c.offer(c.report())
	}
}

func (c *checkup) add(f *Finding) { c.findings = append(c.findings, f) }

func (c *checkup) share(nodes int) float64 { return float64(nodes) / float64(len(c.Sites)) }
