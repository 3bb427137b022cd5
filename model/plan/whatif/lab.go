// Package whatif compares versions of a mesh on the same random draws, and says which differences are real.
package whatif

import (
	"cmp"
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting/covering"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// MinRuns is the fewest runs from which noise can be told from a difference.
const MinRuns = 5

// DefaultOptions has enough runs and texts to show a difference of a few points.
func DefaultOptions() study.Options {
	o := study.DefaultOptions()
	o.Runs, o.ChatPerHour = 20, 30
	return o
}

// Outcome is how a variant fared, and how that differs from the baseline.
type Outcome struct {
	Variant
	*study.Report
	*Trial

	Gain  model.Opt[stats.Estimate] // in delivery, run for run
	Edge  Edge                      // over the same runs
	Nodes []NodeChange              // those that both versions have
	Sides Sides

	// What came of confirming it. The edges have no runs if it did not get that far.
	Standing     Standing
	Fresh, Rough Edge
}

// Lab holds a baseline to try variants against. It is not for concurrent use.
type Lab struct {
	Baseline *Outcome
	// Delivery is the figure that decides. It is the reach of texts where there are any, because those are
	// the same in every variant, while presets and roles change who broadcasts how often (F-78, F-81).
	Delivery study.Figure
	// Confirming is the runs that confirm a variant. A caller may lower them.
	Confirming Patience

	perRun Effort
	spent  int
	sides  *sideMeter
	needs  *covering.Needs // found when first asked for
}

// NewLab simulates the baseline.
func NewLab(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*Lab, error) {
	const confirmingEffort = 0.4
	if err := CheckStudy(table, options); err != nil {
		return nil, err
	}
	l := &Lab{}
	options.KeepOwnReach, options.Paths = true, cmp.Or(options.Paths, new(study.Paths))
	baseline, err := l.examine(ctx, table, options, progress)
	if err != nil {
		return nil, err
	}
	baseline.Variant = Variant{Key: "baseline"}
	figures := []study.Figure{study.TextReach, study.Reach}
	i := slices.IndexFunc(figures, func(f study.Figure) bool { return Difference(baseline.Report, baseline.Report, f).Set })
	if i < 0 {
		return nil, i18n.Errorf("too few messages were sent to compare anything; simulate for longer, or add chat")
	}
	l.Baseline, l.Delivery, l.perRun = baseline, figures[i], runEffort(baseline)
	if !broadcastsTell(baseline) {
		baseline.options.KeepOwnReach, baseline.OwnReach = false, nil
	}
	baseline.samples[Usual] = l.samples(baseline.Report)
	l.Confirming = Patience{Least: options.Runs, Most: max(l.Patience(0, confirmingEffort).Most, options.Runs)}
	return l, nil
}

// broadcastsTell reports whether the mesh is better judged by all its broadcasts than by its texts. A
// large mesh sends many times more of those, which takes far fewer runs for the same certainty.
func broadcastsTell(o *Outcome) bool {
	const mostlyBroadcast = 0.5
	return o.Options.Traffic == nil && o.Options.DirectShare <= mostlyBroadcast && o.Mean(study.Messages) >= 2*o.Mean(study.Texts)
}

// CheckStudy says why a mesh cannot be studied, if that shows without simulating it.
func CheckStudy(table *link.Table, options study.Options) error {
	switch {
	case len(table.Sites) < 2:
		return i18n.Errorf("this needs at least two nodes that are switched on and placed")
	case options.Runs < MinRuns:
		return i18n.Errorf("it takes at least %d runs to tell a difference from noise", MinRuns)
	}
	return nil
}

// examine simulates a version on the usual draws.
func (l *Lab) examine(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*Outcome, error) {
	t, err := l.newTrial(ctx, table, options)
	if err != nil {
		return nil, err
	}
	report, err := t.Simulate(ctx, Usual, options.Runs, nil, progress)
	return &Outcome{Report: report, Trial: t}, err
}

// Links is the table of the version that was simulated.
func (o *Outcome) Links() *link.Table { return o.Graph.Table }

// Try simulates a variant of the baseline.
func (l *Lab) Try(ctx context.Context, v Variant, progress work.Progress) (*Outcome, error) {
	return l.TryFor(ctx, v, l.Baseline.Options.Runs, progress)
}

// TryFor is Try with fewer runs than the baseline has had.
func (l *Lab) TryFor(ctx context.Context, v Variant, runs int, progress work.Progress) (*Outcome, error) {
	t, err := l.Baseline.NewTrial(ctx, v.Change)
	if err != nil {
		return nil, err
	}
	t.options.ChatPerHour = v.ChatPerHour.Or(t.options.ChatPerHour)
	sides, err := l.Weigh(ctx, t)
	if err != nil {
		return nil, err
	}
	o, err := l.outcome(ctx, v, t, runs, progress)
	if err != nil {
		return nil, err
	}
	o.Sides = sides
	return o, nil
}

func (l *Lab) outcome(ctx context.Context, v Variant, t *Trial, runs int, progress work.Progress) (*Outcome, error) {
	report, err := t.Simulate(ctx, Usual, runs, nil, progress)
	if err != nil {
		return nil, err
	}
	o := &Outcome{Variant: v, Report: report, Trial: t, Gain: Difference(l.Baseline.Report, report, l.Delivery)}
	o.Edge = edgeOf(l.Baseline.samples[Usual], t.samples[Usual], t.Bonus)
	o.Nodes = compareNodes(l.Baseline, o)
	return o, nil
}

// Difference is by how much a figure rose, run for run. It is absent if too few runs gave both a value.
func Difference(before, after *study.Report, f study.Figure) model.Opt[stats.Estimate] {
	pairs := 0
	for i := range min(len(before.Runs), len(after.Runs)) {
		if before.Runs[i][f].Set && after.Runs[i][f].Set {
			pairs++
		}
	}
	if pairs < MinRuns {
		return model.Opt[stats.Estimate]{}
	}
	return model.Some(after.Difference(before, f))
}
