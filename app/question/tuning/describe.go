package tuning

import (
	"fmt"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/canvas"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

func (q *asking) describe(p *tune.Plan, headline string) *answer.Answer {
	after := p.After()
	a := &answer.Answer{
		Summary:     []string{headline},
		Warnings:    simulated.Doubts(p.Baseline),
		Assumptions: []string{simulated.DeliveryHelp(), simulated.Conditions(p.Baseline.Options)},
		Rows:        table(p),
		Sections:    []answer.Section{simulated.Routers(p.Routers), answer.Calculated()},
		JSON:        func(outcome answer.Outcome) any { return list(p, outcome) },
	}
	var together []string
	if len(p.Steps) > 0 {
		together = overall(p)
		a.Sections = slices.Insert(a.Sections, 0, answer.Section{Heading: i18n.T("All changes together"), Lines: together, Only: answer.InWindow})
		a.Explain = func(row int) answer.Evidence { return q.explain(p, row) }
	}
	a.InFull = slices.Concat(a.Summary, together, a.Assumptions)
	for i, step := range p.Steps {
		a.InFull = append(a.InFull, "", fmt.Sprintf("%d. %s", i+1, simulated.Label(step.Variant())))
		for _, line := range slices.Concat(describeStep(step), describeEdits(p, step)) {
			a.InFull = append(a.InFull, "   "+line)
		}
	}
	if !after.Confirmed() {
		a.Unmet = simulated.ErrNoAdvice
	}
	return a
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
	after, today, count := p.After(), simulated.Mean(p.Baseline, p.Delivery), len(p.Steps)
	switch {
	case count == 0:
		return i18n.T("Leave it as it is: no change of roles, hop limits or favourites was found to help. Delivery is %s.", today)
	case after.Confirmed() && after.Fresh.Delivery.Mean >= whatif.LeastGain:
		return i18n.T("Changes to make: %d. They add %s points to today's delivery of %s.",
			count, i18n.Number(100*after.Fresh.Delivery.Mean, 1), today)
	case after.Confirmed():
		return i18n.T("Changes to make: %d. They free the channel, and delivery stays at about %s.", count, today)
	case after.Standing == whatif.Fragile:
		return i18n.T("It is close: these changes help only if the links are as calculated. Delivery is %s.", today)
	case after.Standing == whatif.Close:
		return i18n.T("It is close: these changes may help a little, but the runs cannot tell. Delivery is %s.", today)
	}
	return i18n.T("Leave it as it is: the best changes that were found gain too little. Delivery is %s.", today)
}

// overall says what all the steps do together.
func overall(p *tune.Plan) []string {
	after := p.After()
	load := i18n.T("%s: from %s to %s.", study.Figures[study.PeakUtilisation].Label.String(),
		simulated.Mean(p.Baseline, study.PeakUtilisation), simulated.Mean(after, study.PeakUtilisation))
	return slices.Concat(simulated.DescribeStanding(p.Lab, after), []string{load},
		simulated.DescribeSides(p.Lab, after), simulated.DescribeFates(after))
}

func describeStep(step tune.Step) []string {
	lines := []string{
		simulated.DescribeReason(step.Reason, step.Nodes),
		i18n.T("Delivery changes by %s points, and channel use at the busiest node by %s.",
			simulated.Points(simulated.Gain(step.Edge)), points(step.Edge.Load.Mean)),
	}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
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
		{Title: i18n.T("Adds, points"), Help: i18n.T("Of delivery, once the changes above it have been made.")},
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
