package winter

import (
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/energy"
)

func (q *asking) describe(r *energy.Report) *answer.Answer {
	a := &answer.Answer{
		Summary:     []string{headline(r)},
		Warnings:    doubts(r),
		Assumptions: []string{describeAssumptions(r.Assumptions), shadeRule(), simulated.Conditions(r.Options)},
		Explain:     func(row int) answer.Evidence { return q.explain(r, r.Budgets[row]) },
		JSON: func(outcome answer.Outcome) any {
			return listing{Nodes: answer.Each(r.Budgets, listBudget), Outcome: outcome}
		},
	}
	if len(r.Budgets) == 1 {
		b, table := r.Budgets[0], nodeTable(r)
		if b.Months != nil {
			table = monthTable(b)
		}
		a.Summary, a.Sections = describeNode(b), []answer.Section{{Table: table, Only: answer.InShell}}
	} else {
		a.Rows = nodeTable(r)
		if unknown := r.With(energy.Unknown); len(unknown) > 0 {
			a.Summary = append(a.Summary, i18n.T("The battery's capacity or the current drawn is not known for: %s.", answer.Names(unknown)))
		}
	}
	a.Sections = append(a.Sections, answer.Calculated())
	if q.keep() == nil {
		a.Unmet = i18n.Errorf("no current, battery or panel was given, so the scene was left as it is")
	}
	return a
}

func (q *asking) explain(r *energy.Report, b *energy.Budget) answer.Evidence {
	e := answer.Evidence{Overlay: supplies(r), Actions: q.actions(b), Extent: model.Positions(r.With(energy.Verdicts...))}
	if len(r.Budgets) > 1 {
		e.Lines = describeNode(b)
	}
	if b.Months != nil {
		e.Pictures = []answer.Picture{{Name: i18n.T("Plots"), Picture: year(b)}, {Name: i18n.T("Shade"), Picture: skyline(b)}}
		e.Tables = []answer.Table{monthTable(b)}
	}
	return e
}

// actions lead from the whole mesh to one node, and from there to figures that can be kept.
func (q *asking) actions(b *energy.Budget) (actions []answer.Action) {
	if keep := q.keep(); keep != nil {
		done := i18n.T("The figures were saved in the scene.")
		actions = append(actions, answer.Action{Label: i18n.T("Keep these figures"), Change: keep, Done: done, AskAgain: true})
	}
	node := question.Values{nodesKey: {b.Node.ID.String()}}
	if b.NeedsPanelW.Set && b.NeedsPanelW.Value > b.Power.PanelW.Value {
		actions = append(actions, answer.Action{
			Label: i18n.T("Try a panel of %s W", number(b.NeedsPanelW, 1)),
			Ask:   "winter", With: node.With("panel-w", model.FormatNumber(b.NeedsPanelW.Value)),
		})
	}
	if len(q.nodes) != 1 {
		return append(actions, answer.Action{Label: i18n.T("Enter its battery and panel"), Ask: "winter", With: node})
	}
	return append(actions, answer.Action{Label: i18n.T("All nodes"), Ask: "winter", With: question.Values{nodesKey: nil}})
}

func figure(value model.Opt[float64], text string) answer.Cell {
	if !value.Set {
		return answer.NoFigure("–")
	}
	return answer.Figure(value.Value, text)
}

func share(value float64) answer.Cell { return answer.Figure(value, i18n.WholePercent(value)) }

func nodeTable(r *energy.Report) answer.Table {
	tones := [...]answer.Tone{energy.RunsOut: answer.Bad, energy.Tight: answer.Doubtful, energy.Lasts: answer.Good, energy.Unknown: answer.Faint}
	t := answer.Table{Name: i18n.T("Nodes"), Columns: []answer.Column{
		{Title: i18n.T("Node")}, {Title: i18n.T("Verdict")}, {Title: i18n.T("Draw, mA"), Detail: true},
		{Title: i18n.T("Days on battery"), Detail: true}, {Title: i18n.T("Lowest charge"), Detail: true},
		{Title: i18n.T("Lost to shade"), Detail: true},
	}}
	for _, b := range r.Budgets {
		lowest, shade := answer.NoFigure("–"), answer.NoFigure("–")
		if b.Months != nil {
			lowest, shade = share(b.LowestCharge()), share(b.Shade.Loss)
		}
		verdict := answer.Words(b.Verdict.Label().String()).In(tones[b.Verdict]).SortedAs(float64(b.Verdict))
		t.Add(answer.Words(b.Node.Label()), verdict, figure(b.MeanMA, number(b.MeanMA, 1)),
			figure(b.BatteryDays, days(b.BatteryDays)), lowest, shade)
	}
	return t
}

func monthTable(b *energy.Budget) answer.Table {
	fixed := func(value float64, decimals int) answer.Cell {
		return answer.Figure(value, i18n.Fixed(value, decimals))
	}
	t := answer.Table{Name: i18n.T("Months"), Columns: []answer.Column{
		{Title: i18n.T("Month")}, {Title: i18n.T("Sun up, h a day")}, {Title: i18n.T("Harvest, Wh a day")},
		{Title: i18n.T("Balance, Wh a day")}, {Title: i18n.T("Lowest charge")}, {Title: i18n.T("Days without power")},
	}}
	for i, m := range b.Months {
		t.Add(answer.Words(monthNames()[i]).SortedAs(float64(i)), fixed(m.SunHours, 1), fixed(m.HarvestWh, 2),
			fixed(m.HarvestWh-b.UseWh.Value, 2), share(m.LowestCharge), answer.Figure(float64(m.DarkDays), strconv.Itoa(m.DarkDays)))
	}
	return t
}
