package study

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/link"
	"meshplan/model/sim"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// FewestReports is how many nodes must have reported a figure for their median to mean something.
const FewestReports = 5

// Check sets what real nodes reported of a share of time beside what the same nodes have in a study.
// It compares the spread over the nodes, since a guessed site says nothing of any one of them.
type Check struct {
	Nodes          int
	Median, Ninety Beside // the median node, and the 90th percentile
}

// Beside is one share from 0 to 1, as reported and as simulated.
type Beside struct {
	Reported  float64
	Simulated stats.Estimate
}

// Agrees reports whether the two are as near as a city's figures stay from one month to the next.
func (b Beside) Agrees() bool {
	const slack = 1.2
	return b.Simulated.Mean <= slack*b.Reported && b.Reported <= slack*b.Simulated.Mean
}

// checker gathers a Check over the runs.
type checker struct {
	figure         NodeFigure
	places         []int
	reported       []float64
	median, ninety stats.Sample
}

func newChecker(cast []*model.Node, figure NodeFigure, reportedPct func(model.Activity) model.Opt[float64]) *checker {
	c := &checker{figure: figure}
	for place, n := range cast {
		if pct := reportedPct(n.Activity()); pct.Set {
			c.places, c.reported = append(c.places, place), append(c.reported, pct.Value/100)
		}
	}
	return c
}

func newUseChecker(cast []*model.Node) *checker {
	return newChecker(cast, NodeUtilisation, func(a model.Activity) model.Opt[float64] { return a.ChannelUsePct })
}

func newAirtimeChecker(cast []*model.Node) *checker {
	return newChecker(cast, NodeAirtime, func(a model.Activity) model.Opt[float64] { return a.AirtimePct })
}

// HasReports reports whether enough of a scene's nodes have reported their channel use to check a study by.
func HasReports(scene *model.Scene) bool { return newUseChecker(guess.Cast(scene)).enough() }

func (c *checker) enough() bool { return len(c.places) >= FewestReports }

func (c *checker) add(t *tally, backgroundShare float64) {
	if !c.enough() {
		return
	}
	shares := make([]float64, len(c.places))
	for i, place := range c.places {
		shares[i] = t.nodeValues(&t.nodes[place], backgroundShare)[c.figure].Value
	}
	c.median.Add(stats.Quantile(shares, 0.5))
	c.ninety.Add(stats.Quantile(shares, 0.9))
}

func (c *checker) check() model.Opt[Check] {
	if !c.enough() {
		return model.Opt[Check]{}
	}
	return model.Some(Check{
		Nodes:  len(c.places),
		Median: Beside{Reported: stats.Quantile(c.reported, 0.5), Simulated: c.median.Estimate().Within(0, 1)},
		Ninety: Beside{Reported: stats.Quantile(c.reported, 0.9), Simulated: c.ninety.Estimate().Within(0, 1)},
	})
}

// Scaled is a study at one traffic scale.
type Scaled struct {
	Scale float64
	*Report
}

// miss is the logarithm of the simulated median channel use over the reported one.
func (s Scaled) miss() float64 {
	const least = 1e-5
	median := s.ChannelUse.Value.Median
	return math.Log(max(median.Simulated.Mean, least) / max(median.Reported, least))
}

// FitTraffic looks for the traffic scale at which the median channel use is the reported one, and returns
// the nearest that it found. It goes on from a study of the scene as it is, which must have a ChannelUse.
//
// Channel use grows about as a power of the scale, so each step is a secant in logarithms. The power falls
// as the channel fills, because nodes then hold back (F-41).
func FitTraffic(ctx context.Context, table *link.Table, now *Report, progress work.Progress) (Scaled, error) {
	const steps, nearEnough, leastPower = 4, 0.04, 0.25
	tried := []Scaled{{Scale: table.Scene.Guessing.TrafficScale, Report: now}}
	power := 1.0
	for step := range steps {
		last := tried[step]
		scale := roundedScale(last.Scale * math.Exp(-last.miss()/power))
		if math.Abs(last.miss()) < nearEnough || scale == last.Scale {
			break
		}
		report, err := runScaled(ctx, table, scale, now.Options, progress.Part(float64(step)/steps, float64(step+1)/steps))
		if err != nil {
			return Scaled{}, err
		}
		next := Scaled{Scale: scale, Report: report}
		power = max((next.miss()-last.miss())/math.Log(scale/last.Scale), leastPower)
		tried = append(tried, next)
	}
	return slices.MinFunc(tried, func(a, b Scaled) int { return cmp.Compare(math.Abs(a.miss()), math.Abs(b.miss())) }), nil
}

// roundedScale keeps a scale within its limits, and to two figures.
func roundedScale(scale float64) float64 {
	scale = min(max(scale, model.LeastTrafficScale), model.MostTrafficScale)
	unit := math.Pow(10, 1-math.Floor(math.Log10(scale)))
	return math.Round(scale*unit) / unit
}

func runScaled(ctx context.Context, table *link.Table, scale float64, options Options, progress work.Progress) (*Report, error) {
	scene := table.Scene.With(func(s *model.Scene) { s.Guessing.TrafficScale = scale })
	table, err := link.Build(ctx, scene, table.Ground, table, nil)
	if err != nil {
		return nil, err
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	return Run(ctx, network, options, progress)
}
