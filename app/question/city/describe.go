package city

import (
	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim/study"
	"meshplan/model/stats"
)

// Comparison sets the median channel use of a study beside the reported one.
func Comparison(use study.Check) string {
	return i18n.T("The typical node's channel is in use %s of the time in the simulation, and %s in the real mesh.",
		i18n.Percent(use.Median.Simulated.Mean), i18n.Percent(use.Median.Reported))
}

func (f finding) describe() *answer.Answer {
	use := f.now.ChannelUse.Value
	a := &answer.Answer{
		Summary:  []string{Comparison(use)},
		Warnings: messagewords.TerrainWarnings(f.table),
		Assumptions: []string{
			simulated.Conditions(f.now.Options),
			i18n.T("The guesses were tuned on one city, Berlin. They are right only on average, and say nothing of any one node."),
		},
		Sections: []answer.Section{{Table: f.figures()}},
		JSON:     f.list,
	}
	switch fitted := f.fitted.Value; {
	case use.Median.Agrees():
		a.Summary = append(a.Summary, i18n.T("They agree, so the traffic can stay as it is."))
	case !f.fitted.Set: // the search is still going on
	case fitted.ChannelUse.Value.Median.Agrees():
		a.Summary = append(a.Summary, i18n.T("They agree at a traffic scale of %s.", scaleText(fitted)))
		a.Explain = func(int) answer.Evidence { return answer.Evidence{Actions: []answer.Action{scaling(fitted)}} }
	default:
		a.Summary = append(a.Summary, i18n.T("No traffic scale makes them agree: a scale of %s gives %s. "+
			"Check the terrain, the environment, the noise floor and the background load.",
			scaleText(fitted), i18n.Percent(fitted.ChannelUse.Value.Median.Simulated.Mean)))
		a.Unmet = simulated.ErrNoAdvice
	}
	return a
}

func scaleText(s study.Scaled) string { return i18n.Number(s.Scale, 3) }

func scaling(s study.Scaled) answer.Action {
	return answer.Action{
		Label: i18n.T("Scale the traffic to × %s", scaleText(s)), Done: i18n.T("The traffic scale is now %s.", scaleText(s)),
		AskAgain: true,
		Change: func(scene *model.Scene) (*model.Scene, error) {
			return scene.Set(model.SceneSettings.Find("traffic_scale"), model.FormatNumber(s.Scale))
		},
	}
}

func (f finding) figures() answer.Table {
	t := answer.Table{Name: i18n.T("Against the real mesh"), Columns: []answer.Column{
		{Title: i18n.T("Share of the time")}, {Title: i18n.T("Real")}, {Title: i18n.T("Simulated")},
	}}
	studies := []study.Scaled{f.now}
	if f.fitted.Set {
		studies = append(studies, f.fitted.Value)
		t.Columns = append(t.Columns, answer.Column{Title: "× " + scaleText(f.fitted.Value)})
	}
	add := func(label string, of func(*study.Report) study.Beside) {
		reported := of(f.now.Report).Reported
		row := []answer.Cell{answer.Words(label), answer.Figure(reported, i18n.Percent(reported))}
		for _, s := range studies {
			share := model.Some(of(s.Report).Simulated)
			row = append(row, answer.Interval(share, study.Measure{Unit: study.Share}.Format(share)))
		}
		t.Add(row...)
	}
	add(i18n.T("Channel, median"), func(r *study.Report) study.Beside { return r.ChannelUse.Value.Median })
	if !f.typed {
		add(i18n.T("Channel, 90th pct."), func(r *study.Report) study.Beside { return r.ChannelUse.Value.Ninety })
	}
	if f.now.Airtime.Set {
		add(i18n.T("Sending, median"), func(r *study.Report) study.Beside { return r.Airtime.Value.Median })
		add(i18n.T("Sending, 90th pct."), func(r *study.Report) study.Beside { return r.Airtime.Value.Ninety })
	}
	return t
}

type listing struct {
	answer.Outcome
	Agrees bool `json:"agrees"`
	listedStudy
	Fitted *listedStudy `json:"fitted"`
}

type listedStudy struct {
	TrafficScale float64      `json:"traffic_scale"`
	Utilisation  *ListedCheck `json:"utilisation"`
	Airtime      *ListedCheck `json:"airtime"`
}

// ListedCheck is the JSON of a reported figure beside the simulated one. Shares are from 0 to 1.
type ListedCheck struct {
	Nodes  int           `json:"nodes"`
	Median listedBeside  `json:"median"`
	Ninety *listedBeside `json:"p90"`
}

type listedBeside struct {
	Reported  float64        `json:"reported"`
	Simulated stats.Estimate `json:"simulated"`
}

// ListCheck is nil for a figure that too few nodes have reported.
func ListCheck(check model.Opt[study.Check]) *ListedCheck {
	if !check.Set {
		return nil
	}
	c := check.Value
	return &ListedCheck{Nodes: c.Nodes, Median: listedBeside(c.Median), Ninety: new(listedBeside(c.Ninety))}
}

func (f finding) listStudy(s study.Scaled) listedStudy {
	listed := listedStudy{TrafficScale: s.Scale, Utilisation: ListCheck(s.ChannelUse), Airtime: ListCheck(s.Airtime)}
	if f.typed {
		listed.Utilisation.Ninety = nil
	}
	return listed
}

func (f finding) list(outcome answer.Outcome) any {
	listed := listing{Outcome: outcome, Agrees: f.now.ChannelUse.Value.Median.Agrees(), listedStudy: f.listStudy(f.now)}
	if f.fitted.Set {
		listed.Fitted = new(f.listStudy(f.fitted.Value))
	}
	return listed
}
