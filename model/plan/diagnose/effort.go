package diagnose

import (
	"context"

	"meshplan/model/mesh"
	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// A simulated hour costs about the square of the number of nodes, so a check-up spends less on a larger mesh.
const (
	unscreenedNodes = 50  // up to here, even a trial that starts badly is run to its end
	fullEffortNodes = 300 // up to here, runs are as long and as many as usual
)

// Lighten shortens a study in proportion to the size of a large mesh: first each run, down to a quarter
// of an hour, and then their number. A traffic file is always played to its end.
func Lighten(o study.Options, nodes int) study.Options {
	const shortest = 15 * mesh.Minute
	if nodes <= fullEffortNodes {
		return o
	}
	total := o.Duration * mesh.Time(o.Runs) * fullEffortNodes / mesh.Time(nodes)
	if o.Traffic == nil && o.Duration > shortest {
		o.Duration = max(total/mesh.Time(o.Runs)/mesh.Minute*mesh.Minute, shortest)
	}
	o.Runs = min(max(int(total/o.Duration), whatif.MinRuns), o.Runs)
	return o
}

// routersToTry is how many routers are tried one by one. In a large mesh the effect of one is lost in the noise.
func routersToTry(nodes int) int {
	const most = 12
	return min(most, most*fullEffortNodes*fullEffortNodes/(nodes*nodes))
}

// bestFix tries some variants in turn, up to the first that saturates the channel, and returns the best if
// a second set of runs confirms it.
func (c *checkup) bestFix(ctx context.Context, variants []whatif.Variant, progress work.Progress) (*whatif.Outcome, error) {
	try := c.lab.Try
	if c.Baseline.Size() > unscreenedNodes {
		try = c.lab.Screen
	}
	var outcomes []*whatif.Outcome
	for i, v := range variants {
		o, err := try(ctx, v, plan.Step(progress, i, len(variants)+1))
		if err != nil {
			return nil, err
		}
		if outcomes = append(outcomes, o); o.Saturates {
			break
		}
	}
	pick, err := c.lab.Choose(ctx, outcomes, plan.Step(progress, len(variants), len(variants)+1))
	if err != nil || pick == nil || !pick.Confirmed() {
		return nil, err
	}
	return pick, nil
}
