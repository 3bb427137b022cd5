package capacity

import (
	"context"
	"math"

	"meshplan/model/stats"
	"meshplan/model/work"
)

// Figures is what a rule achieves: means over the draws, with their 95 % intervals.
type Figures struct {
	PPS   stats.Estimate // packets a second
	Reach stats.Estimate // members reached
	SF    stats.Estimate // for per-link, the mean over its members; zero if nobody is ever reached
	Flips stats.Estimate // a tick, and for per-link a member and tick
}

// Result compares the rules.
type Result struct {
	Members, Draws int
	Joined         float64 // the members that some SF reaches before anything fades or moves
	Churn          bool
	HysteresisDB   float64
	Rules          [ruleCount]Figures
	// Gain is per-link's packets over per-cell's among those who have joined, and GrossGain the same before
	// overhead. They are zero if nobody is reached.
	Gain, GrossGain stats.Estimate
}

// Reached reports whether any member was ever reached.
func (r *Result) Reached() bool { return r.Rules[PerLink].Reach.Mean > 0 }

// WorthwhileGain is the least gain for which an SF per link is worth its complexity.
const WorthwhileGain = 1.05

// SteadyGain is the Gain if every change of SF lost the packets that it applies to: a member's own
// under per-link, and everyone's under per-cell. That is the most that a missed grant can cost.
func (r *Result) SteadyGain() float64 {
	return r.Gain.Mean * (1 - r.Rules[PerLink].Flips.Mean) / (1 - r.Rules[PerCell].Flips.Mean)
}

// Best returns the simplest rule that leaves no reachable member out and, once flips are paid for,
// carries nearly as much as any other that does so. The oracle needs hindsight, so it is never advice.
func (r *Result) Best() Rule {
	const rounding = 0.999
	steady := func(rule Rule) float64 { return r.Rules[rule].PPS.Mean * (1 - r.Rules[rule].Flips.Mean) }
	reachesAll := r.Rules[Static].Reach.Mean >= rounding*r.Rules[PerLink].Reach.Mean
	switch {
	case reachesAll && steady(Static)*WorthwhileGain >= max(steady(PerLink), steady(PerCell)):
		return Static
	case r.SteadyGain() > WorthwhileGain:
		return PerLink
	}
	return PerCell
}

// Quantities lists what the result has measured: flips only under churn.
func (r *Result) Quantities() []Quantity {
	if r.Churn {
		return []Quantity{PPS, Reach, SF, Flips}
	}
	return []Quantity{PPS, Reach, SF}
}

// Run compares the four rules, under churn if the inputs say so.
func (c *Cell) Run(ctx context.Context, progress work.Progress) (Result, error) {
	if c.Churn {
		results, err := c.Sweep(ctx, []float64{c.HysteresisDB}, progress)
		if err != nil {
			return Result{}, err
		}
		return results[0], nil
	}
	draws := c.Draws
	if c.Coordinator != nil && c.sample == 0 {
		draws = 1 // nothing in it is random
	}
	if err := c.check(draws, 1); err != nil {
		return Result{}, err
	}
	s := c.schedule()
	results, err := c.average(ctx, draws, 1, progress, func(cr *crowd, into []outcomes) {
		shot := s.look(cr.snrDB, cr.rungs)
		into[0] = s.enrol(&shot.fastest).still(&shot)
	})
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// Sweep compares the rules under churn at each hysteresis.
func (c *Cell) Sweep(ctx context.Context, hysteresesDB []float64, progress work.Progress) ([]Result, error) {
	if err := c.check(c.Runs, c.Ticks); err != nil {
		return nil, err
	}
	s := c.schedule()
	results, err := c.average(ctx, c.Runs, len(hysteresesDB), progress, func(cr *crowd, into []outcomes) {
		c.churn(s, cr, hysteresesDB, into, func([]adapter) bool { return ctx.Err() == nil })
	})
	for i := range results {
		results[i].Churn, results[i].HysteresisDB = true, hysteresesDB[i]
	}
	return results, err
}

// average makes draws on all cores, each of which gives several sets of outcomes, and returns a
// result for each set. It works in batches, so that memory does not grow with the draws.
func (c *Cell) average(ctx context.Context, draws, sets int, progress work.Progress, draw func(*crowd, []outcomes)) ([]Result, error) {
	const batch = 2048
	tallies, drawn := make([]tally, sets), make([]outcomes, min(draws, batch)*sets)
	for first := 0; first < draws; first += batch {
		count := min(batch, draws-first)
		part := progress.Part(float64(first)/float64(draws), float64(first+count)/float64(draws))
		err := work.EachWith(ctx, count, part, func(cr *crowd, i int) error {
			c.scatter(cr, first+i)
			draw(cr, drawn[i*sets:][:sets])
			return ctx.Err() // a cancelled draw may have stopped short
		})
		if err != nil {
			return nil, err
		}
		for i := range count * sets {
			tallies[i%sets].add(&drawn[i])
		}
	}
	results := make([]Result, sets)
	for i := range results {
		results[i] = tallies[i].result(c.Size(), draws)
	}
	return results, nil
}

// tally gathers the outcomes of the draws.
type tally struct {
	rules           [ruleCount]struct{ pps, reach, sf, flips stats.Sample }
	gain, grossGain ratio
	joined          stats.Sample
}

func (t *tally) add(drawn *outcomes) {
	for rule, o := range drawn.rules {
		samples := &t.rules[rule]
		samples.pps.Add(o.pps)
		samples.reach.Add(o.reach)
		samples.flips.Add(o.flips)
		if o.served > 0 {
			samples.sf.Add(o.sf / o.served)
		}
	}
	t.joined.Add(float64(drawn.joined))
	t.gain.add(drawn.rules[PerLink].pps, drawn.joinedCell.pps)
	t.grossGain.add(drawn.rules[PerLink].grossPPS, drawn.joinedCell.grossPPS)
}

func (t *tally) result(members, draws int) Result {
	r := Result{
		Members: members, Joined: t.joined.Estimate().Mean, Draws: draws,
		Gain: t.gain.estimate(), GrossGain: t.grossGain.estimate(),
	}
	for rule := range t.rules {
		samples := &t.rules[rule]
		r.Rules[rule] = Figures{
			PPS:   samples.pps.Estimate().Within(0, math.Inf(1)),
			Reach: samples.reach.Estimate().Within(0, float64(members)),
			Flips: samples.flips.Estimate().Within(0, 1),
		}
		if samples.sf.Count() > 0 {
			r.Rules[rule].SF = samples.sf.Estimate().Within(FastestSF, SlowestSF)
		}
	}
	return r
}

// ratio estimates one mean over another from paired values, by the delta method.
type ratio struct {
	over, under, sum stats.Sample
}

func (r *ratio) add(over, under float64) {
	r.over.Add(over)
	r.under.Add(under)
	r.sum.Add(over + under)
}

func (r *ratio) estimate() stats.Estimate {
	under := r.under.Estimate().Mean
	if under == 0 {
		return stats.Estimate{}
	}
	value, count := r.over.Estimate().Mean/under, r.sum.Count()
	if count < 2 {
		return stats.Of(value)
	}
	variance := func(s *stats.Sample) float64 { return s.StdDev() * s.StdDev() }
	overVariance, underVariance := variance(&r.over), variance(&r.under)
	covariance := (variance(&r.sum) - overVariance - underVariance) / 2
	residual := max(overVariance-2*value*covariance+value*value*underVariance, 0)
	half := stats.StudentT95(count-1) * math.Sqrt(residual/float64(count)) / under
	return stats.Estimate{Mean: value, Low: max(value-half, 0), High: value + half}
}
