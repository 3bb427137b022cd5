// Package diagnose finds what is wrong with a mesh, ranks it, and offers the fixes that simulation confirms.
package diagnose

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim"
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
	Title    string
	Evidence []string
	Advice   string

	Nodes    []*model.Node    // where the fault is
	Affected []*model.Node    // who else suffers
	Pairs    [][2]*model.Node // the links or pairs in question, the worst first
	// Fix is a change that was simulated, or nil. One of role or hop limit has been confirmed on fresh seeds.
	Fix *whatif.Outcome

	weight float64 // the share of the mesh or of its messages at stake
}

// Report is the findings, the gravest first.
type Report struct {
	Findings []*Finding
	Baseline *whatif.Outcome

	delivery study.Figure
	notes    []string
}

// checkup is a mesh under examination.
type checkup struct {
	*Report
	*sim.Topology
	lab *whatif.Lab
}

// Check examines a mesh under some traffic.
func Check(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*Report, error) {
	lab, err := whatif.NewLab(ctx, table, options, progress.Part(0, 0.1))
	if err != nil {
		return nil, err
	}
	c := &checkup{&Report{Baseline: lab.Baseline, delivery: lab.Delivery}, lab.Baseline.Topology, lab}
	c.findOneWayLinks()
	c.findSharedBytes()
	c.findDutyCycles()
	c.findBusyChannel()
	slow := []func(context.Context, work.Progress) error{c.findIslands, c.findSinglePoints, c.checkHopLimit, c.checkRouters, c.checkPower}
	for i, check := range slow {
		if err := check(ctx, progress.Part(0.1, 1).Part(float64(i)/float64(len(slow)), float64(i+1)/float64(len(slow)))); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(c.Findings, func(a, b *Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), cmp.Compare(b.weight, a.weight))
	})
	return c.Report, nil
}

func (c *checkup) add(f *Finding) { c.Findings = append(c.Findings, f) }

func (c *checkup) share(nodes int) float64 {
	return float64(nodes) / float64(len(c.Topology.Table.Sites))
}

// bestFix tries some variants, and returns the best if fresh seeds confirm it.
func (c *checkup) bestFix(ctx context.Context, variants []whatif.Variant, progress work.Progress) (*whatif.Outcome, error) {
	outcomes, steps := make([]*whatif.Outcome, len(variants)), float64(len(variants)+1)
	for i, v := range variants {
		var err error
		if outcomes[i], err = c.lab.Try(ctx, v, progress.Part(float64(i)/steps, float64(i+1)/steps)); err != nil {
			return nil, err
		}
	}
	pick, err := c.lab.Choose(ctx, outcomes, progress.Part(1-1/steps, 1))
	if err != nil || pick == nil || !pick.Confirmed() {
		return nil, err
	}
	return pick, nil
}

// FixText says what the fix does to delivery. It is empty if there is none.
func (f *Finding) FixText() string {
	switch fix := f.Fix; {
	case fix == nil:
		return ""
	case fix.Confirmed():
		return i18n.T("Fix: %s. Delivery changes by %s points, confirmed on fresh seeds.", fix.Label, whatif.Points(fix.Fresh))
	case len(fix.With(whatif.CutOff)) > 0:
		return i18n.T("Fix: %s. Delivery changes by %s points, and it cuts off: %s.", fix.Label, whatif.Points(fix.Gain), plan.Names(fix.With(whatif.CutOff)))
	case whatif.Judge(fix.Gain) == whatif.WithinNoise:
		return i18n.T("Fix: %s. Its effect on delivery is within the noise.", fix.Label)
	default:
		return i18n.T("Fix: %s. Delivery changes by %s points.", fix.Label, whatif.Points(fix.Gain))
	}
}

// Headline counts the findings.
func (r *Report) Headline() string {
	delivery := r.Baseline.Show(r.delivery)
	if len(r.Findings) == 0 {
		return i18n.T("Nothing wrong was found. Delivery is %s.", delivery)
	}
	var counts [Note + 1]int
	for _, f := range r.Findings {
		counts[f.Severity]++
	}
	return i18n.T("Problems: %d. Risks: %d. Minor: %d. Delivery is %s.", counts[Problem], counts[Risk], counts[Note], delivery)
}

// Summary implements plan.Answer. It gives every finding in full, numbered from 1.
func (r *Report) Summary() []string {
	lines := []string{r.Headline(), whatif.Conditions(r.Baseline.Options)}
	for i, f := range r.Findings {
		lines = append(lines, "", i18n.T("%d. %s: %s", i+1, f.Severity.Label().String(), f.Title))
		for _, line := range append(slices.Clone(f.Evidence), f.Advice, f.FixText()) {
			if line != "" {
				lines = append(lines, "   "+line)
			}
		}
	}
	return lines
}

// Warnings implements plan.Answer.
func (r *Report) Warnings() []string { return append(whatif.Doubts(r.Baseline), r.notes...) }

// Table implements plan.Answer. The evidence is in the summary, so it has no rows.
func (r *Report) Table() plan.Table { return plan.Table{} }

// examples describes the first few of some items, and counts the rest.
func examples[T any](items []T, describe func(T) string) (lines []string) {
	for _, item := range items[:min(len(items), plan.MostNamed)] {
		lines = append(lines, describe(item))
	}
	if rest := len(items) - len(lines); rest > 0 {
		lines = append(lines, i18n.T("More like these: %d.", rest))
	}
	return lines
}
