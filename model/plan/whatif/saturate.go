package whatif

import (
	"context"
	"math"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
	"meshplan/model/work"
)

// BusyShare is the channel utilisation at which the firmware starts to hold back its own broadcasts (F-41).
const BusyShare = 0.25

// DefaultMostNodes is how far a mesh is grown unless the user says otherwise.
const DefaultMostNodes = 1000

const (
	growthStep  = 1.6
	nearlyAll   = 0.9 // of the largest size allowed: a step that gets this near goes all the way
	refinements = 2   // halvings of the step in which the limit was passed
)

// Saturation is a mesh simulated at several sizes.
type Saturation struct {
	*Lab
	Limit float64    // of the utilisation at the busiest node, from 0 to 1
	Sizes []*Outcome // from the smallest; the baseline is among them
	// Nodes is the size at which the limit is passed. It is absent if every size is on one side of it.
	Nodes model.Opt[stats.Estimate]
}

// Size is the number of nodes that were simulated.
func (o *Outcome) Size() int { return len(o.Report.Nodes) + o.StandIns }

// Saturate grows a mesh, up to a number of nodes, until the channel at its busiest node is in use for a
// share of the time. A mesh that is past that already is thinned out instead. Every node chats as much as today's do.
func Saturate(
	ctx context.Context, table *link.Table, options study.Options, limit float64, mostNodes int, progress work.Progress,
) (*Saturation, error) {
	if options.Traffic != nil {
		return nil, errTrafficFile
	}
	lab, err := NewLab(ctx, table, options, progress.Part(0, 0.05))
	if err != nil {
		return nil, err
	}
	s, growths := &Saturation{Lab: lab, Limit: limit, Sizes: []*Outcome{lab.Baseline}}, make([]*growth, Layouts)
	for layout := range growths {
		growths[layout] = newGrowth(table, layout, mostNodes)
	}
	done, refined := 0.05, 0
	for size := s.next(mostNodes); size > 0 && refined < refinements; size = s.next(mostNodes) {
		if s.crossing() > 0 {
			refined++
		}
		until := done + (1-done)/5 // the number of steps is not known ahead
		options.ChatPerHour = min(s.chatPerNode()*float64(size), study.MaxChatPerHour)
		o, err := lab.simulateSize(ctx, growths, size, options, progress.Part(done, until))
		if err != nil {
			return nil, err
		}
		s.Sizes, done = append(s.Sizes, o), until
		slices.SortFunc(s.Sizes, func(a, b *Outcome) int { return a.Size() - b.Size() })
	}
	if i := s.crossing(); i > 0 {
		s.Nodes = model.Some(s.passing(s.Sizes[i-1], s.Sizes[i]))
	}
	return s, nil
}

func (s *Saturation) chatPerNode() float64 {
	return s.Baseline.Options.ChatPerHour / float64(s.Baseline.Size())
}

// crossing is the index of the first size that is past the limit, or -1.
func (s *Saturation) crossing() int {
	return slices.IndexFunc(s.Sizes, func(o *Outcome) bool { return o.Mean(study.PeakUtilisation) >= s.Limit })
}

// next is the size to try, or zero if none is left.
func (s *Saturation) next(mostNodes int) (size int) {
	switch i := s.crossing(); {
	case i < 0:
		largest := s.Sizes[len(s.Sizes)-1].Size()
		size = int(math.Ceil(float64(largest) * growthStep))
		if float64(size) > nearlyAll*float64(mostNodes) {
			size = max(mostNodes, largest)
		}
	case i == 0:
		size = max(int(float64(s.Sizes[0].Size())/growthStep), 2)
	default:
		size = (s.Sizes[i-1].Size() + s.Sizes[i].Size()) / 2
	}
	if slices.ContainsFunc(s.Sizes, func(o *Outcome) bool { return o.Size() == size }) {
		return 0
	}
	return size
}

// passing interpolates the size at which the limit is reached. Its interval is that of the utilisation,
// turned into nodes by the mean rise for each node over all the sizes tried.
func (s *Saturation) passing(below, above *Outcome) stats.Estimate {
	nodesPerShare := func(a, b *Outcome) float64 {
		return float64(b.Size()-a.Size()) / (b.Mean(study.PeakUtilisation) - a.Mean(study.PeakUtilisation))
	}
	size := float64(below.Size()) + (s.Limit-below.Mean(study.PeakUtilisation))*nodesPerShare(below, above)
	noise := max(below.Estimates[study.PeakUtilisation].Value.HalfWidth(), above.Estimates[study.PeakUtilisation].Value.HalfWidth())
	half := noise * nodesPerShare(s.Sizes[0], slices.MaxFunc(s.Sizes, by(study.PeakUtilisation)))
	return stats.Estimate{Mean: size, Low: max(size-half, 1), High: size + half}
}

// Saturated returns the smallest mesh that is past the limit, or else the largest that was tried.
func (s *Saturation) Saturated() *Outcome {
	if i := s.crossing(); i >= 0 {
		return s.Sizes[i]
	}
	return s.Sizes[len(s.Sizes)-1]
}
