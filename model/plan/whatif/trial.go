package whatif

import (
	"cmp"
	"context"
	"math"

	"meshplan/model"
	"meshplan/model/graph"
	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/sim/engine"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Effort is an amount of simulation, in about the seconds that one core of a laptop needs for it. It is
// counted from what is simulated and never timed, so the same scene gives the same advice on any machine.
type Effort float64

// runEffort estimates one run from the baseline's. The rates were fitted to meshes of 5 to 300 nodes.
func runEffort(baseline *Outcome) Effort {
	const perRun, perNode, perFrame, perReception = 30e-6, 4e-6, 1e-6, 0.13e-6
	const perDrawnPair = 1e-6 // a drawn mesh needs a field of its own, and now and then its paths traced
	nodes, drawing := float64(baseline.Size()), 0.0
	if guess.Drawn(baseline.Links().Scene) {
		drawing = perDrawnPair * nodes * nodes / 2
	}
	return Effort(perRun + perNode*nodes + drawing +
		perFrame*baseline.Mean(study.Frames) + perReception*baseline.Mean(study.Receptions))
}

// Affords is how many runs an effort buys.
func (l *Lab) Affords(e Effort) int { return int(e / l.perRun) }

// BaselineEffort is what the runs that the user asked for took.
func (l *Lab) BaselineEffort() Effort { return l.perRun * Effort(l.Baseline.Options.Runs) }

// Spent is how many runs the lab has made so far. Preparing a version counts as one.
func (l *Lab) Spent() int { return l.spent }

// Trial is a version of the mesh that is simulated a few runs at a time.
type Trial struct {
	Graph *graph.Graph
	// Bonus is the merit, against the baseline, of what no run shows. It is zero until the caller sets it.
	Bonus float64

	lab     *Lab
	network *sim.Network
	options study.Options
	samples [2 * plainSets][]sample
}

// NewTrial prepares a change of a version for simulation.
func (t *Trial) NewTrial(ctx context.Context, change model.Change) (*Trial, error) {
	table := t.Graph.Table
	if change != nil {
		scene, err := change(table.Scene)
		if err != nil {
			return nil, err
		}
		if table, err = link.Build(ctx, scene, table.Ground, table, nil); err != nil {
			return nil, err
		}
	}
	return t.lab.newTrial(ctx, table, t.options)
}

func (l *Lab) newTrial(ctx context.Context, table *link.Table, options study.Options) (*Trial, error) {
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	l.spent++
	return &Trial{Graph: network.Graph(), lab: l, network: network, options: options}, nil
}

// Simulate makes the first runs of a set, and returns their report. Watch may be nil.
func (t *Trial) Simulate(
	ctx context.Context, d Draws, runs int, watch func(run int) engine.Observer, progress work.Progress,
) (*study.Report, error) {
	options := d.options(t.options)
	options.Runs, options.Watch = runs, watch
	report, err := study.Run(ctx, t.network, options, progress)
	if err != nil {
		return nil, err
	}
	t.lab.spent += runs
	if runs > len(t.samples[d]) {
		t.samples[d] = t.lab.samples(report)
	}
	report.Options.Watch = nil
	return report, nil
}

// extend goes on with a set until it has so many runs.
func (t *Trial) extend(ctx context.Context, d Draws, runs int) error {
	options, done := d.options(t.options), len(t.samples[d])
	if done >= runs {
		return nil
	}
	options.FirstRun += done
	options.Runs = runs - done
	report, err := study.Run(ctx, t.network, options, nil)
	if err != nil {
		return err
	}
	t.lab.spent += options.Runs
	t.samples[d] = append(t.samples[d], t.lab.samples(report)...)
	return nil
}

// Against compares the version with another, over at least so many runs of a set.
func (t *Trial) Against(ctx context.Context, base *Trial, d Draws, runs int) (Edge, error) {
	if err := cmp.Or(base.extend(ctx, d, runs), t.extend(ctx, d, runs)); err != nil {
		return Edge{}, err
	}
	return edgeOf(base.samples[d], t.samples[d], t.Bonus-base.Bonus), nil
}

// Shares splits what the last of some versions gains over the baseline, in the usual runs that it has had,
// into what each adds to the one before it. The shares add up to that gain.
func (l *Lab) Shares(ctx context.Context, versions []*Trial) ([]Edge, error) {
	runs := len(versions[len(versions)-1].samples[Usual])
	baseline := l.Baseline.samples[Usual][:runs]
	before, bonus := gainsOver(baseline, baseline), 0.0
	var shares []Edge
	for _, t := range versions {
		if err := t.extend(ctx, Usual, runs); err != nil {
			return nil, err
		}
		after := gainsOver(baseline, t.samples[Usual])
		shares = append(shares, edgeOf(before, after, t.Bonus-bonus))
		before, bonus = after, t.Bonus
	}
	return shares, nil
}

// Patience is how many runs a comparison gets: the least, and then more while it is undecided.
type Patience struct{ Least, Most int }

// Patience returns what two efforts buy, within bounds that follow the runs that the user asked for.
func (l *Lab) Patience(least, most Effort) Patience {
	const plenty = 30 // times the usual 20 runs narrows a small mesh's interval to about a quarter of a point
	runs := l.Baseline.Options.Runs
	p := Patience{Least: min(max(l.Affords(least), MinRuns), runs)}
	p.Most = max(min(l.Affords(most), plenty*runs, study.MaxRuns), p.Least)
	return p
}

// Settle doubles the runs of a comparison until its merit is clearly on one side of a bar. It looks
// several times, so clearly means by half as much again as the 95 % interval.
func (t *Trial) Settle(ctx context.Context, base *Trial, d Draws, bar float64, p Patience) (Edge, error) {
	const caution = 1.5
	for runs := p.Least; ; runs = min(2*runs, p.Most) {
		edge, err := t.Against(ctx, base, d, runs)
		decided := edge.Runs >= MinRuns && math.Abs(edge.Merit.Mean-bar) > caution*edge.Merit.HalfWidth()
		if err != nil || decided || runs >= p.Most {
			return edge, err
		}
	}
}

// CutsOff reports whether some node of the main mesh of another version is no longer in it.
func (t *Trial) CutsOff(base *Trial) bool {
	was := mainGroup(base.Graph, nil)
	is := mainGroup(t.Graph, was)
	for id := range was {
		if !is[id] {
			return true
		}
	}
	return false
}

// Lighten makes fewer runs of a large mesh, in proportion to its size. They stay as long, because short
// ones end before a crowded mesh's queues fill, and overstate its delivery.
func Lighten(o study.Options, nodes int) study.Options {
	const fullEffortNodes = 300 // up to here, runs are as many as usual
	if nodes > fullEffortNodes {
		o.Runs = min(max(o.Runs*fullEffortNodes/nodes, MinRuns), o.Runs)
	}
	return o
}
