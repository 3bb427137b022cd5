package study

import (
	"math"

	"meshplan/model"
	"meshplan/model/guess"
	"meshplan/model/mesh"
	"meshplan/model/stats"
)

// Report is the outcome of a study: means over its runs, with 95 % intervals. An estimate is absent
// if no run gave it a value, as with the latency of a mesh that delivered nothing.
type Report struct {
	Options   Options
	Estimates [figureCount]model.Opt[stats.Estimate]
	Runs      []Values
	OwnReach  [][]model.Opt[float64] // NodeReach by run and node, if the options ask for it
	Nodes     []NodeReport           // in the order of the link table
	Hops      []stats.Estimate       // the share of deliveries that took 1, 2, … hops
	Latency   []Bin                  // over all runs
	Unsent    int                    // messages of the traffic file that come after the duration

	// StandIns is how many nodes took part from drawn positions. They count in every figure, but are not among the Nodes.
	StandIns int
	// These are absent unless enough of the nodes have reported their own.
	ChannelUse, Airtime model.Opt[Check]
}

// NodeReport is how one node fared.
type NodeReport struct {
	Node      *model.Node
	Estimates [nodeFigureCount]model.Opt[stats.Estimate]
}

// Bin is the share of deliveries with a latency in a range. The bins cover at least 99 % of them.
type Bin struct {
	FromS float64 `json:"from_s"`
	ToS   float64 `json:"to_s"`
	Share float64 `json:"share"`
}

// Difference estimates by how much a figure is higher in this report than in another, run for run.
func (r *Report) Difference(base *Report, f Figure) stats.Estimate {
	var differences stats.Sample
	for i := range min(len(r.Runs), len(base.Runs)) {
		if after, before := r.Runs[i][f], base.Runs[i][f]; after.Set && before.Set {
			differences.Add(after.Value - before.Value)
		}
	}
	return differences.Estimate()
}

// summary gathers the runs, which must come in order.
type summary struct {
	*study
	runs      []Values
	ownReach  [][]model.Opt[float64]
	figures   [figureCount]stats.Sample
	nodes     [][nodeFigureCount]stats.Sample
	hops      []histogram // by run
	latencies histogram

	cast         []*model.Node
	use, airtime *checker
}

func newSummary(s *study) *summary {
	cast := guess.Cast(s.network.Table.Scene)
	return &summary{
		study: s, nodes: make([][nodeFigureCount]stats.Sample, len(s.network.Table.Sites)),
		cast: cast, use: newUseChecker(cast), airtime: newAirtimeChecker(cast),
	}
}

func (s *summary) add(t *tally) {
	backgroundShare := s.network.Table.Scene.BackgroundLoadPct / 100
	values := t.values(backgroundShare)
	s.runs, s.hops = append(s.runs, values), append(s.hops, t.hops)
	gather(s.figures[:], values[:])
	reach := make([]model.Opt[float64], len(t.nodes))
	for i := range t.nodes {
		own := t.nodeValues(&t.nodes[i], backgroundShare)
		if i < len(s.nodes) {
			gather(s.nodes[i][:], own[:])
		}
		reach[i] = own[NodeReach]
	}
	if s.KeepOwnReach {
		s.ownReach = append(s.ownReach, reach)
	}
	s.use.add(t, backgroundShare)
	s.airtime.add(t, backgroundShare)
	for bin, count := range t.latencies {
		s.latencies.add(bin, count)
	}
}

func gather(samples []stats.Sample, values []model.Opt[float64]) {
	for i, value := range values {
		if value.Set {
			samples[i].Add(value.Value)
		}
	}
}

func (s *summary) report() *Report {
	r := &Report{Options: s.Options, Runs: s.runs, Nodes: make([]NodeReport, len(s.nodes)), Hops: s.hopShares(), Latency: s.latencyBins()}
	r.OwnReach = s.ownReach
	r.StandIns, r.ChannelUse, r.Airtime = len(s.cast)-len(s.nodes), s.use.check(), s.airtime.check()
	estimate(r.Estimates[:], s.figures[:], Figures[:])
	for i := range r.Nodes {
		r.Nodes[i].Node = s.network.Node(i)
		estimate(r.Nodes[i].Estimates[:], s.nodes[i][:], NodeFigures[:])
	}
	for _, send := range s.traffic {
		if send.At >= s.Duration {
			r.Unsent++
		}
	}
	return r
}

func estimate(estimates []model.Opt[stats.Estimate], samples []stats.Sample, measures []Measure) {
	for i := range samples {
		highest := math.Inf(1)
		if measures[i].Unit == Share {
			highest = 1
		}
		if samples[i].Count() > 0 {
			estimates[i] = model.Some(samples[i].Estimate().Within(0, highest))
		}
	}
}

func (s *summary) hopShares() []stats.Estimate {
	most := 0
	for _, run := range s.hops {
		most = max(most, len(run)-1)
	}
	shares := make([]stats.Estimate, most)
	for i := range shares {
		var sample stats.Sample
		for _, run := range s.hops {
			if total := run.total(); total > 0 {
				run.add(i+1, 0)
				sample.Add(float64(run[i+1]) / float64(total))
			}
		}
		shares[i] = sample.Estimate().Within(0, 1)
	}
	return shares
}

// latencyBins merges the fine bins into as many as a plot can show.
func (s *summary) latencyBins() []Bin {
	const most = 40
	total, covered := s.latencies.total(), int(math.Ceil(s.latencies.quantile(0.99)))
	width := max((covered+most-1)/most, 1)
	bins := []Bin{}
	for from := 0; from < covered; from += width {
		count := s.latencies[from:min(from+width, len(s.latencies))].total()
		bins = append(bins, Bin{(mesh.Time(from) * latencyBin).Seconds(), (mesh.Time(from+width) * latencyBin).Seconds(), float64(count) / float64(total)})
	}
	return bins
}
