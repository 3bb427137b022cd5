package tuning

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/lora"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func (q *asking) describe(exact *tune.Plan, headline string) *answer.Answer {
	p := rounded(exact)
	after := p.After()
	a := &answer.Answer{
		Summary:     []string{headline},
		Warnings:    simulated.Doubts(p.Baseline),
		Assumptions: []string{simulated.DeliveryHelp(), simulated.Conditions(p.Baseline.Options)},
		Rows:        table(p),
		Sections:    []answer.Section{simulated.Routers(p.Routers), answer.Calculated()},
		JSON:        func(outcome answer.Outcome) any { return list(exact, outcome) },
	}
	var together []string
	if len(p.Steps) > 0 {
		together = overall(p)
		a.Sections = slices.Insert(a.Sections, 0, answer.Section{Heading: i18n.T("All changes together"), Lines: together, Only: answer.InWindow})
		a.Explain = func(row int) answer.Evidence { return q.explain(p, row) }
	}
	a.InFull = slices.Clone(a.Summary)
	for i, step := range p.Steps {
		a.InFull = append(a.InFull, "", fmt.Sprintf("%d. %s", i+1, simulated.Label(step.Variant())))
		for _, line := range slices.Concat(describeStep(step), describeEdits(p, step)) {
			a.InFull = append(a.InFull, "   "+line)
		}
	}
	if len(p.Steps) > 0 {
		a.InFull = append(a.InFull, "")
	}
	a.InFull = slices.Concat(a.InFull, together, a.Assumptions)
	if !after.Confirmed() {
		a.Unmet = simulated.ErrNoAdvice
	}
	return a
}

// rounded gives each step a gain in tenths of a point, rounded so that those shown add up to the total shown.
func rounded(p *tune.Plan) *tune.Plan {
	shown := &tune.Plan{Lab: p.Lab, Steps: slices.Clone(p.Steps), Routers: p.Routers}
	tenths := func(share float64) float64 { return math.Round(1000 * share) }
	total := 0.0
	for i := range shown.Steps {
		gain := &shown.Steps[i].Edge.Delivery.Mean
		before := total
		total += *gain
		*gain = (tenths(total) - tenths(before)) / 1000
	}
	return shown
}

// points writes a rise in delivery without its interval.
func points(gain float64) string { return simulated.Points(model.Some(stats.Of(gain))) }

func provisionalHeadline(p *tune.Plan) string {
	if len(p.Steps) == 0 {
		return i18n.T("Nothing better so far. Delivery is %s.", simulated.Mean(p.Baseline, p.Delivery))
	}
	gain := 0.0
	for _, step := range p.Steps {
		gain += step.Edge.Delivery.Mean
	}
	return i18n.T("Best so far: %s points of delivery, not yet confirmed.", points(gain))
}

func headline(p *tune.Plan) string {
	after, today := p.After(), simulated.Mean(p.Baseline, p.Delivery)
	changes := i18n.T("Make %d changes.", len(p.Steps))
	switch {
	case len(p.Steps) == 0:
		return i18n.T("Leave it as it is: no change of roles, hop limits or favourites was found to help. Delivery is %s.", today)
	case after.Confirmed() && after.Fresh.Delivery.Mean >= whatif.LeastGain:
		return changes + " " + i18n.T("Delivery, which is %s today, rises by %s points.", today, i18n.Number(100*after.Fresh.Delivery.Mean, 1))
	case after.Confirmed():
		return changes + " " + i18n.T("The channel gets less busy, and delivery stays at about %s.", today)
	case after.Standing == whatif.Fragile:
		return i18n.T("Too close to call: these changes help only if the links are just as calculated. Delivery is %s.", today)
	case after.Standing == whatif.Close:
		return i18n.T("Too close to call: these changes may help a little, but the runs cannot tell. Delivery is %s.", today)
	}
	return i18n.T("Leave it as it is: the best changes that were found gain too little. Delivery is %s.", today)
}

// overall says what all the steps do together. Its figures are the sums of theirs.
func overall(p *tune.Plan) (lines []string) {
	after := p.After()
	if after.Fresh.Runs > 0 {
		peak := p.Baseline.Mean(study.PeakUtilisation)
		lines = append(lines,
			i18n.T("Channel use at the busiest node goes from %s to %s.", i18n.Percent(peak), i18n.Percent(peak+after.Fresh.Load.Mean)),
			i18n.T("In all, delivery changes by %s points.", simulated.Points(simulated.Gain(after.Fresh))))
	}
	return slices.Concat(lines, simulated.DescribeStanding(p.Lab, after), simulated.DescribeSides(p.Lab, after), simulated.DescribeFates(after))
}

func describeStep(step tune.Step) []string {
	lines := []string{
		simulated.DescribeReason(step.Reason, step.Nodes),
		describeRole(step),
		i18n.T("Delivery changes by %s points, and channel use at the busiest node by %s points.",
			simulated.Points(simulated.Gain(step.Edge)), points(step.Edge.Load.Mean)),
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

// describeRole says what a new router's role is for, and why it is not the other one.
func describeRole(step tune.Step) string {
	switch {
	case step.Role == lora.RouterLate:
		return simulated.LateRouterHelp()
	case step.OverLate:
		return i18n.T("The usual cure, ROUTER_LATE, was tried too. Here ROUTER, which passes messages on before the others do, is better.")
	}
	return ""
}

// describeEdits spells out a step whose label does not say it all.
func describeEdits(p *tune.Plan, step tune.Step) []string {
	if step.Shared || len(step.Edits) == 1 && step.Kind != tune.Befriend {
		return nil
	}
	return answer.Each(step.Edits, func(e tune.Edit) string {
		return e.Node.Label() + ": " + e.Setting.Label.String() + " " + transition(p, e)
	})
}

func transition(p *tune.Plan, e tune.Edit) string {
	return simulated.Transition(e.Setting, p.Baseline.Links().Scene, e.From, e.To)
}

func table(p *tune.Plan) answer.Table {
	t := answer.Table{Name: i18n.T("Tuning"), Only: answer.InWindow, Columns: []answer.Column{
		{Title: "#"}, {Title: i18n.T("What to change")},
		{Title: i18n.T("Adds, points"), Help: i18n.T("The rise in delivery, in percentage points, once the changes above it have been made.")},
	}}
	for i, step := range p.Steps {
		gain := simulated.Gain(step.Edge)
		t.Add(answer.Figure(float64(i), strconv.Itoa(i+1)), answer.Words(simulated.Label(step.Variant())),
			answer.Interval(gain, simulated.Points(gain)))
	}
	return t
}

func (q *asking) explain(p *tune.Plan, row int) answer.Evidence {
	step := p.Steps[row]
	compared := simulated.Comparison{Comparison: &whatif.Comparison{Lab: p.Lab, Variants: []*whatif.Outcome{p.After()}}}
	edits := answer.Table{Name: i18n.T("What to set"), Columns: []answer.Column{
		{Title: i18n.T("Node")}, {Title: i18n.T("Setting")}, {Title: i18n.T("What to change")},
	}}
	for _, e := range step.Edits {
		edits.Add(answer.Words(e.Node.Label()), answer.Words(e.Setting.Label.String()), answer.Words(transition(p, e)))
		edits.Nodes = append(edits.Nodes, e.Node.ID)
	}
	changed := step.Variant().Of
	return answer.Evidence{
		Lines:    describeStep(step),
		Pictures: []answer.Picture{{Name: i18n.T("Plots"), Picture: compared.Plots()}},
		Tables:   []answer.Table{edits, simulated.WhoGains(step.SoFar)},
		Overlay:  marking(changed, step.Reason.Missed),
		Extent:   model.Positions(p.Baseline.Links().Scene.Active()),
		Actions:  q.actions(p, row),
	}
}

func (q *asking) actions(p *tune.Plan, row int) []answer.Action {
	step, count := p.Steps[row], len(p.Steps)
	actions := []answer.Action{simulated.Apply(step.Variant())}
	if count > 1 {
		actions[0] = answer.Action{
			Label: i18n.T("Apply all %d", count), Change: p.After().Change, Done: i18n.T("Changes made: %d.", count),
		}
	}
	actions[0].Quiet = !p.After().Confirmed()
	if row < count-1 {
		actions = append(actions, answer.Action{
			Label: i18n.T("Apply only up to no. %d", row+1), Change: step.SoFar.Change, Done: i18n.T("Changes made: %d.", row+1),
		})
	}
	if !step.Shared {
		locked := answer.Each(model.IDs(slices.Concat(q.locked, step.Nodes)), model.NodeID.String)
		actions = append(actions, answer.Action{Label: i18n.T("Not mine: tune without it"), Ask: name, With: question.Values{lockKey: locked}})
	}
	return append(actions, simulated.Deciding(p.Lab, p.After())...)
}

func marking(changed, missed []*model.Node) canvas.Overlay {
	m := simulated.NewMarking(i18n.T("Tuning"))
	m.Paint(missed, simulated.Bad, i18n.T("left out today"))
	m.Paint(changed, simulated.Best, i18n.T("to change"))
	m.Over = func(p *canvas.Pen) {
		simulated.Ring(p, changed, simulated.Best)
		p.Names()
	}
	if len(m.Legend.Entries) == 0 {
		return canvas.Overlay{}
	}
	return m.Overlay
}
