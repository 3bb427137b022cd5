// Package tune searches the roles, hop limits and favourites of a whole mesh for the few changes that matter.
//
// It goes a step at a time. The trace of the mesh as it then stands suggests moves (blame.go, moves.go),
// a race by simulation ranks them (race.go), and the winner is taken if other runs bear it out, with and
// without the model's error. At the end all steps together are confirmed like any other advice.
package tune

import (
	"context"
	"slices"

	"meshplan/model"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// Rules say what a search may do.
type Rules struct {
	Locked map[model.NodeID]bool // nodes that stay as they are
	// Cautious is for a short search. It makes no router of a node whose position or height is a guess, and
	// no ROUTER at all, since it could not tell whether that does better than the milder ROUTER_LATE.
	Cautious bool
	Effort   whatif.Effort
}

// UsualEffort keeps a search of 30 nodes to a few seconds, and one of 300 to under a minute. With half of
// it, plans for meshes of 100 to 200 nodes delivered up to five points less.
func UsualEffort(nodes int) whatif.Effort {
	const least, perNode, most = 4, 0.16, 100
	return min(max(perNode*whatif.Effort(nodes), least), most)
}

// Edit is one setting of one node, before and after a step, as a scene file has it.
type Edit struct {
	Node     *model.Node
	Setting  *model.Setting[model.Node]
	From, To string
}

// Step is a move of a plan.
type Step struct {
	*Move
	Edits  []Edit
	Reason Reason
	// OverLate says that its nodes become ROUTER because ROUTER_LATE was tried, and did worse.
	OverLate bool
	Edge     whatif.Edge     // what it adds to the steps before it; in a finished plan these sum to After's Fresh
	SoFar    *whatif.Outcome // of this step and those before it, against the baseline
}

// Plan is the steps to take, in order.
type Plan struct {
	*whatif.Lab
	Steps   []Step
	Routers []Router // of the baseline, the most useful first
}

// After is the outcome of all the steps. Its Standing says whether they are recommended.
func (p *Plan) After() *whatif.Outcome {
	if len(p.Steps) == 0 {
		return p.Baseline
	}
	return p.Steps[len(p.Steps)-1].SoFar
}

const (
	mostSteps = 8
	// leastStep is lower than whatif.LeastGain, since small steps add up.
	leastStep = 0.002
	// The shares of the effort for the steps and for the audit. The rest confirms the plan.
	stepsShare, auditShare = 0.75, 0.12
	// roundShare is what one step may take, half for its race and half for vetting.
	roundShare = 0.18
	// stepFigureShare is the least that the figures of a finished step rest on.
	stepFigureShare = 0.02
)

type search struct {
	Rules
	lab           *whatif.Lab
	start, budget int // in runs
	progress      work.Progress

	offer     func(*Plan)
	plan      Plan
	current   *whatif.Trial
	refused   map[string]bool
	lastRound bool
	doubtful  *Step // the first move that seemed to gain, and was not taken
}

func newSearch(lab *whatif.Lab, rules Rules, progress work.Progress) *search {
	return &search{
		Rules: rules, lab: lab, start: lab.Spent(), budget: max(lab.Affords(rules.Effort), 1), progress: progress,
		plan: Plan{Lab: lab}, current: lab.Baseline.Trial, refused: map[string]bool{},
	}
}

func (s *search) used() float64 { return float64(s.lab.Spent()-s.start) / float64(s.budget) }

func (s *search) report() { s.progress.Report(min(s.used(), 1)) }

// Search finds a plan. It offers each plan that it has on the way, whose last step may be no more than
// the leader of a race. What it has offered never changes.
func Search(
	ctx context.Context, table *link.Table, options study.Options, rules Rules, offer func(*Plan), progress work.Progress,
) (*Plan, error) {
	const largeMesh = 100            // nodes, from which the baseline alone takes a noticeable time
	options.Paths = new(study.Paths) // for the glance and the search alike
	early := offer != nil && len(table.Sites) > largeMesh
	if early {
		if err := glance(ctx, table, options, rules, offer); err != nil {
			return nil, err
		}
	}
	lab, err := whatif.NewLab(ctx, table, options, progress.Part(0, 0.03))
	if err != nil {
		return nil, err
	}
	s := newSearch(lab, rules, progress.Part(0.03, 1))
	s.offer = offer
	if !early {
		s.show()
	}
	for found := true; found && len(s.plan.Steps) < mostSteps && s.used() < stepsShare; {
		s.lastRound = len(s.plan.Steps) == mostSteps-1 || s.used()+roundShare > stepsShare
		if found, err = s.round(ctx); err != nil {
			return nil, err
		}
	}
	if len(s.plan.Steps) == 0 && s.doubtful != nil {
		s.plan.Steps = []Step{*s.doubtful}
	}
	if s.plan.Routers, err = s.audit(ctx, s.plan.Routers, int(auditShare*float64(s.budget))); err != nil {
		return nil, err
	}
	return &s.plan, s.confirm(ctx)
}

// glance offers a first answer from the fewest runs: the likeliest move if it seems to gain, and else none.
func glance(ctx context.Context, table *link.Table, options study.Options, rules Rules, offer func(*Plan)) error {
	options.Runs = whatif.MinRuns
	lab, err := whatif.NewLab(ctx, table, options, nil)
	if err != nil {
		return ctx.Err() // so few runs may have too few messages, where the usual ones do not
	}
	s := newSearch(lab, rules, nil)
	s.offer = offer
	s.show()
	b, err := observe(ctx, lab, s.current)
	if err != nil {
		return err
	}
	s.plan.Routers = b.routers()
	s.show()
	moves := mover{blame: b, Rules: rules}.moves()
	_, err = s.race(ctx, s.current, moves[:min(len(moves), 1)], 0, s.showLeader(ctx, b))
	return err
}

func (s *search) showLeader(ctx context.Context, b *blame) func(*runner) error {
	return func(r *runner) error {
		step, err := s.step(ctx, b, r, whatif.MinRuns)
		if err == nil {
			s.show(step)
		}
		return err
	}
}

// show offers the plan so far, with any further steps.
func (s *search) show(further ...Step) {
	if s.offer != nil {
		s.offer(&Plan{Lab: s.lab, Steps: slices.Concat(s.plan.Steps, further), Routers: s.plan.Routers})
	}
}

// round looks for one more step.
func (s *search) round(ctx context.Context) (found bool, err error) {
	b, err := observe(ctx, s.lab, s.current)
	if err != nil {
		return false, err
	}
	var onLead func(*runner) error
	if s.current == s.lab.Baseline.Trial {
		s.plan.Routers = b.routers()
		onLead = s.showLeader(ctx, b)
	}
	m := mover{blame: b, Rules: s.Rules}
	moves := slices.DeleteFunc(m.moves(), func(move *Move) bool { return s.refused[move.key()] })
	field, err := s.race(ctx, s.current, moves, int(roundShare/2*float64(s.budget)), onLead)
	if err != nil {
		return false, err
	}
	for _, finalist := range field[:min(len(field), finalists)] {
		if finalist.score() <= 0 {
			break
		}
		forms, err := s.mildestFirst(ctx, m, finalist)
		if err != nil {
			return false, err
		}
		for _, r := range forms {
			found, err = s.consider(ctx, b, r)
			if found || err != nil {
				return found, err
			}
		}
	}
	s.show()
	return false, nil
}

// vetting is the runs that one comparison of a finalist gets. The most are so many times the usual.
func (s *search) vetting(times whatif.Effort) whatif.Patience {
	usual := s.Effort * roundShare / 8 // two versions, two sets, and a finalist or two
	return s.lab.Patience(usual/4, times*usual)
}

// mildestFirst returns the forms in which a finalist is considered. Clients become ROUTER_LATE, as in all other
// advice, and ROUTER only if that is clearly better, or the milder role fails.
func (s *search) mildestFirst(ctx context.Context, m mover, r *runner) ([]*runner, error) {
	r.overLate = r.Role == lora.Router
	if !r.overLate || r.Nodes[0].Role == lora.RouterLate {
		return []*runner{r}, nil
	}
	move := m.giving(Promote, lora.RouterLate, r.places...)
	trial, err := s.current.NewTrial(ctx, move.Change)
	if err != nil {
		return nil, err
	}
	trial.Bonus = r.trial.Bonus
	lead, err := r.trial.Settle(ctx, trial, whatif.Vetting, whatif.LeastGain, s.vetting(1))
	if err != nil || lead.Wins(whatif.LeastGain) {
		return []*runner{r}, err
	}
	return []*runner{{Move: move, trial: trial}, r}, nil
}

// consider vets a finalist, and takes it if it passes.
func (s *search) consider(ctx context.Context, b *blame, r *runner) (taken bool, err error) {
	if _, err := s.lab.Weigh(ctx, r.trial); err != nil {
		return false, err
	}
	bar := leastStep + r.price
	r.edge, err = r.trial.Settle(ctx, s.current, whatif.Vetting, bar, s.vetting(1.5))
	if err != nil || !r.edge.Harmless() || r.edge.Merit.Mean < bar {
		return false, err
	}
	taken = r.edge.Wins(bar)
	if taken {
		rough, err := r.trial.Settle(ctx, s.current, whatif.Vetting.Rough(), 0, s.vetting(1))
		if err != nil {
			return false, err
		}
		taken = rough.Merit.Mean >= 0
		s.refused[r.key()] = !taken
	}
	if !taken && (s.doubtful != nil || len(s.plan.Steps) > 0) {
		return false, nil
	}
	step, err := s.step(ctx, b, r, s.lab.Baseline.Options.Runs)
	if err != nil || !taken {
		s.doubtful = &step
		return false, err
	}
	s.plan.Steps, s.current = append(s.plan.Steps, step), r.trial
	s.show()
	return true, nil
}

// step describes a runner as the next step, with figures from so many runs.
func (s *search) step(ctx context.Context, b *blame, r *runner, runs int) (Step, error) {
	step := Step{Move: r.Move, Edge: r.edge, OverLate: r.overLate, Reason: b.reason(r.Move), Edits: edits(b.Table, r.trial.Graph.Table)}
	var err error
	step.SoFar, err = s.lab.TryFor(ctx, together(slices.Concat(s.plan.Steps, []Step{step})), runs, nil)
	return step, err
}

// together is some steps as one variant.
func together(steps []Step) whatif.Variant {
	v := whatif.Variant{Varies: whatif.Several, Key: "tuned"}
	for _, step := range steps {
		v.Of = append(v.Of, step.Variant().Of...)
	}
	v.Change = func(scene *model.Scene) (_ *model.Scene, err error) {
		for _, step := range steps {
			if scene, err = step.Change(scene); err != nil {
				return nil, err
			}
		}
		return scene, nil
	}
	return v
}

func edits(before, after *link.Table) (edits []Edit) {
	for _, job := range whatif.Jobs(before, after) {
		for _, setting := range job.Settings {
			if setting.Key == "rebroadcast_mode" { // which only follows the role
				continue
			}
			edits = append(edits, Edit{
				Node: job.After, Setting: setting,
				From: setting.InEffect(before.Scene, job.Before), To: setting.InEffect(after.Scene, job.After),
			})
		}
	}
	return edits
}

// confirm gives the plan its standing, on a copy of the outcome that was offered, and each step its share of the gain.
func (s *search) confirm(ctx context.Context) error {
	steps := s.plan.Steps
	if len(steps) == 0 {
		return nil
	}
	after := *s.plan.After()
	steps[len(steps)-1].SoFar = &after
	confirming := &s.lab.Confirming
	confirming.Most = max(confirming.Most, s.lab.Patience(0, s.Effort*(1-stepsShare-auditShare)/4).Most)
	// Where runs are cheap, there are enough of them to show the gain of each step too.
	confirming.Least = min(max(whatif.MinRuns, s.lab.Affords(s.Effort*stepFigureShare)), confirming.Most)
	if err := s.lab.Confirm(ctx, &after); err != nil {
		return err
	}
	versions := make([]*whatif.Trial, len(steps))
	for i, step := range steps {
		versions[i] = step.SoFar.Trial
	}
	shares, err := s.lab.Shares(ctx, versions)
	for i, share := range shares {
		steps[i].Edge = share
	}
	return err
}
