package diagnose

import (
	"context"

	"meshplan/model/plan"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// A simulated hour costs about the square of the number of nodes, so a check-up spends less on a larger mesh.
const (
	unscreenedNodes = 50  // up to here, even a trial that starts badly is run to its end
	fullEffortNodes = 300 // up to here, runs are as many as usual
)

// Lighten makes fewer runs of a large mesh, in proportion to its size. They stay as long, because short
// ones end before a crowded mesh's queues fill, and overstate its delivery.
func Lighten(o study.Options, nodes int) study.Options {
	if nodes > fullEffortNodes {
		o.Runs = min(max(o.Runs*fullEffortNodes/nodes, whatif.MinRuns), o.Runs)
	}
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
