package tune

import (
	"cmp"
	"context"
	"math"
	"slices"

	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// runner is a move in a race, with how it stands so far.
type runner struct {
	*Move
	trial *whatif.Trial // nil once it is out
	edge  whatif.Edge
	parts float64 // what its merit is divided by

	overLate bool // it has been set against ROUTER_LATE
}

func (r *runner) score() float64 {
	const ruledOut = 1 // more than any merit, and still in order among themselves
	if r.edge.Crowds() {
		return r.edge.Merit.Mean - ruledOut
	}
	return (r.edge.Merit.Mean - r.price) / r.parts
}

// parts makes a set of new routers win only if its members pull about equal weight. Where one of them does
// most of the good, it becomes a step of its own, and the user sees which that is. Favourites, which are
// many edits, likewise yield to anything simpler that does as well.
func (s *search) parts(m *Move) float64 {
	addsRelays := m.Kind == Promote || m.Kind == Unmute
	if m.Kind == Befriend || addsRelays && !s.lastRound {
		return math.Sqrt(float64(len(m.Nodes)))
	}
	return 1
}

// finalists is how many moves a race ends with.
const finalists = 3

// race ranks the first of some moves by successive halving: each gets a few runs, the better third get
// more, and so on, for about so many runs in all. It returns all that started, the finalists first. Each time
// that another leads in the first heat, onLead is told, unless it is nil.
func (s *search) race(ctx context.Context, base *whatif.Trial, moves []*Move, runs int, onLead func(*runner) error) ([]*runner, error) {
	const fewestStarters, fewestRuns, mostAtFirst, messagesEach = 6, 2, 24, 200
	each := max(int(messagesEach/max(s.lab.Baseline.Mean(study.Messages), 1)), fewestRuns)
	each = min(each, mostAtFirst)
	moves = moves[:min(len(moves), max(runs/2/(each+1), fewestStarters))]
	var field []*runner
	lead := 0.0
	for _, move := range moves {
		t, err := base.NewTrial(ctx, move.Change)
		if err != nil {
			return nil, err
		}
		exposed, err := whatif.Exposed(ctx, base.Graph, t.Graph)
		if err != nil {
			return nil, err
		}
		if len(exposed) > 0 || t.CutsOff(base) {
			continue
		}
		t.Bonus = base.Bonus
		r := &runner{Move: move, trial: t, parts: s.parts(move)}
		if r.edge, err = t.Against(ctx, base, whatif.Screening, each); err != nil {
			return nil, err
		}
		s.report()
		field = append(field, r)
		if onLead != nil && r.score() > lead {
			lead = r.score()
			if err := onLead(r); err != nil {
				return nil, err
			}
		}
	}
	return field, s.heats(ctx, base, field, each, runs-len(field)*(each+1))
}

// heats sorts the field in place, and shares some more runs among ever fewer of its leaders.
func (s *search) heats(ctx context.Context, base *whatif.Trial, field []*runner, each, runs int) (err error) {
	const plenty = 400
	var sizes []int
	for size := len(field); size > finalists || len(sizes) == 0; {
		size = min(max(size/3, finalists), size)
		sizes = append(sizes, size)
	}
	byScore := func(a, b *runner) int { return cmp.Compare(b.score(), a.score()) }
	slices.SortStableFunc(field, byScore)
	for _, size := range sizes {
		for _, out := range field[size:] {
			out.trial = nil
		}
		field = field[:size]
		each = min(each+max(runs, 0)/len(sizes)/(size+1), plenty)
		for _, r := range field {
			if r.edge, err = r.trial.Against(ctx, base, whatif.Screening, each); err != nil {
				return err
			}
			s.report()
		}
		slices.SortStableFunc(field, byScore)
	}
	return nil
}

// Suggestion is a move that looked good in one race, and has not been confirmed.
type Suggestion struct {
	*Move
	Reason Reason
}

// Suggest runs one race on the lab's baseline. It returns the best move of each kind that seems to have
// merit, the best first, and every router as the trace ranks it.
func Suggest(ctx context.Context, lab *whatif.Lab, rules Rules, progress work.Progress) ([]Suggestion, []Router, error) {
	s := newSearch(lab, rules, progress)
	b, err := observe(ctx, lab, lab.Baseline.Trial)
	if err != nil {
		return nil, nil, err
	}
	field, err := s.race(ctx, lab.Baseline.Trial, mover{blame: b, Rules: rules}.moves(), s.budget, nil)
	if err != nil {
		return nil, nil, err
	}
	var best []Suggestion
	for _, r := range field {
		known := slices.ContainsFunc(best, func(s Suggestion) bool { return s.Kind == r.Kind })
		if !known && r.score()*r.parts >= whatif.LeastGain/2 {
			best = append(best, Suggestion{Move: r.Move, Reason: b.reason(r.Move)})
		}
	}
	return best, b.routers(), nil
}
