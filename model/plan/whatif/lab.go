// Package whatif compares versions of a mesh on the same random draws, and says which differences are real.
package whatif

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/dice"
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
	Graph *graph.Graph

	Gain  model.Opt[stats.Estimate] // in delivery, run for run
	Fresh model.Opt[stats.Estimate] // the same on other seeds, if it was checked
	// Saturates is set if it takes the busiest node past BusyShare, or further past it.
	Saturates bool
	Nodes     []NodeChange // those that both versions have
}

// Lab holds a baseline to try variants against.
type Lab struct {
	Baseline *Outcome
	// Delivery is the figure that decides. It is the reach of texts where there are any, because those are
	// the same in every variant, while presets and roles change who broadcasts how often (F-78, F-81).
	Delivery study.Figure

	freshBaseline *study.Report
}

// NewLab simulates the baseline.
func NewLab(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*Lab, error) {
	if err := checkStudy(table, options); err != nil {
		return nil, err
	}
	baseline, err := examine(ctx, table, options, progress)
	if err != nil {
		return nil, err
	}
	baseline.Variant = Variant{Key: "baseline"}
	for _, f := range []study.Figure{study.TextReach, study.Reach} {
		if Difference(baseline.Report, baseline.Report, f).Set {
			return &Lab{Baseline: baseline, Delivery: f}, nil
		}
	}
	return nil, i18n.Errorf("too few messages were sent to compare anything; simulate for longer, or add chat")
}

func checkStudy(table *link.Table, options study.Options) error {
	switch {
	case len(table.Sites) < 2:
		return i18n.Errorf("this needs at least two nodes that are switched on and placed")
	case options.Runs < MinRuns:
		return i18n.Errorf("it takes at least %d runs to tell a difference from noise", MinRuns)
	}
	return nil
}

func simulate(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*study.Report, error) {
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	return study.Run(ctx, network, options, progress)
}

// examine simulates a version, and works out who can reach whom in it.
func examine(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (o *Outcome, err error) {
	o = &Outcome{}
	if o.Report, err = simulate(ctx, table, options, progress); err != nil {
		return nil, err
	}
	o.Graph, err = graph.New(ctx, table)
	return o, err
}

// Links is the table of the version that was simulated.
func (o *Outcome) Links() *link.Table { return o.Graph.Table }

// Try simulates a variant of the baseline.
func (l *Lab) Try(ctx context.Context, v Variant, progress work.Progress) (*Outcome, error) {
	table, err := l.linksOf(ctx, v)
	if err != nil {
		return nil, err
	}
	return l.try(ctx, v, table, l.Baseline.Options.Runs, progress)
}

// Screen is Try for a variant that matters only if it is promising. One that is not about a standard
// error ahead after the first quarter of the runs gets no more.
func (l *Lab) Screen(ctx context.Context, v Variant, progress work.Progress) (*Outcome, error) {
	table, err := l.linksOf(ctx, v)
	if err != nil {
		return nil, err
	}
	runs := l.Baseline.Options.Runs
	if few := runs / 4; few >= MinRuns {
		o, err := l.try(ctx, v, table, few, progress.Part(0, 0.2))
		if err != nil || o.Gain.Set && o.Gain.Value.Mean < leastGain+spread(o.Gain.Value)/3 {
			return o, err
		}
	}
	return l.try(ctx, v, table, runs, progress.Part(0.2, 1))
}

func (l *Lab) linksOf(ctx context.Context, v Variant) (*link.Table, error) {
	table := l.Baseline.Links()
	if v.Change == nil {
		return table, nil
	}
	scene, err := v.Change(table.Scene)
	if err != nil {
		return nil, err
	}
	return link.Build(ctx, scene, table.Ground, table, nil)
}

func (l *Lab) try(ctx context.Context, v Variant, table *link.Table, runs int, progress work.Progress) (*Outcome, error) {
	options := l.Baseline.Options
	options.Runs, options.ChatPerHour = runs, v.ChatPerHour.Or(options.ChatPerHour)
	o, err := examine(ctx, table, options, progress)
	if err != nil {
		return nil, err
	}
	o.Variant, o.Gain, o.Nodes = v, Difference(l.Baseline.Report, o.Report, l.Delivery), compareNodes(l.Baseline, o)
	o.Saturates = o.Mean(study.PeakUtilisation) >= BusyShare && Judge(Difference(l.Baseline.Report, o.Report, study.PeakUtilisation)) == Higher
	return o, nil
}

// Confirm repeats a comparison on seeds that played no part in choosing it, and fills in Fresh.
// The best of many trials owes part of its lead to luck.
func (l *Lab) Confirm(ctx context.Context, o *Outcome, progress work.Progress) (err error) {
	if l.freshBaseline == nil {
		if l.freshBaseline, err = onFreshSeeds(ctx, l.Baseline, progress.Part(0, 0.5)); err != nil {
			return err
		}
	}
	fresh, err := onFreshSeeds(ctx, o, progress.Part(0.5, 1))
	if err == nil {
		o.Fresh = Difference(l.freshBaseline, fresh, l.Delivery)
	}
	return err
}

// Labels of the streams that this package draws from a scene's seed. Runs use label 0.
const (
	freshSeeds = iota + 1
	newcomers
)

func onFreshSeeds(ctx context.Context, o *Outcome, progress work.Progress) (*study.Report, error) {
	table, err := reseeded(ctx, o.Links(), uint64(dice.Stream(o.Links().Scene.Seed).Fork(freshSeeds)))
	if err != nil {
		return nil, err
	}
	return simulate(ctx, table, o.Options, progress)
}

func reseeded(ctx context.Context, table *link.Table, seed uint64) (*link.Table, error) {
	return link.Build(ctx, table.Scene.With(func(s *model.Scene) { s.Seed = seed }), table.Ground, table, nil)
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

// leastGain is the smallest rise in delivery that is worth reconfiguring a node for.
const leastGain = 0.005

// Promising reports whether a variant delivers more beyond the noise, cuts nobody off and leaves room on the channel.
func (o *Outcome) Promising() bool {
	return Judge(o.Gain) == Higher && o.Gain.Value.Mean >= leastGain && len(o.With(CutOff)) == 0 && !o.Saturates
}

// Confirmed reports whether a promising variant delivered more on fresh seeds too.
func (o *Outcome) Confirmed() bool { return o.Promising() && Judge(o.Fresh) == Higher }

// Choose picks among the promising outcomes and checks the pick on fresh seeds. Of those that the noise
// cannot tell from the best, it takes the one that loads the channel least. It returns nil if none is promising.
func (l *Lab) Choose(ctx context.Context, outcomes []*Outcome, progress work.Progress) (*Outcome, error) {
	promising := slices.DeleteFunc(slices.Clone(outcomes), func(o *Outcome) bool { return !o.Promising() })
	if len(promising) == 0 {
		return nil, nil
	}
	best := slices.MaxFunc(promising, by(l.Delivery))
	promising = slices.DeleteFunc(promising, func(o *Outcome) bool { return Judge(Difference(best.Report, o.Report, l.Delivery)) == Lower })
	pick := slices.MinFunc(promising, by(study.MeanUtilisation))
	return pick, l.Confirm(ctx, pick, progress)
}
