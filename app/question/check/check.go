// Package check asks what is wrong with a mesh.
package check

import (
	"context"
	"math"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/diagnose"
	"meshplan/model/plan/whatif"
)

type asking struct {
	finding model.Opt[int] // from 1
	traffic simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{traffic: simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns)}
}

func (*asking) About() question.About {
	return question.About{
		Name: "check", Topic: question.Advice,
		Title:   i18n.T("Check-up"),
		Asks:    i18n.T("What is wrong with this mesh?"),
		Applies: i18n.T("apply one fix"),
		Short:   i18n.T("Find what is wrong with the mesh"),
		Long:    i18n.T("Ranks islands, single points of failure, one-way links, pairs beyond the hop limit, harmful routers, shared last bytes, and excess airtime and power. A change of role or hop limit is offered only if a second set of runs confirms it. A mesh of more than 300 nodes gets fewer runs, unless you give --runs."),
		Example: "meshplan check hills.meshplan\nmeshplan check hills.meshplan --finding 2 --apply",
	}
}

func (q *asking) Inputs() []question.Input {
	return append([]question.Input{{
		Key: "finding", Only: answer.InShell,
		Help:  i18n.T("the finding whose fix to apply; unless given, the first with a confirmed gain"),
		Value: question.Bind(&q.finding, model.OrEmpty(model.Integer(1, math.MaxInt32))),
	}}, q.traffic.Inputs()...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	if !w.Given("runs") {
		options = diagnose.Lighten(options, len(table.Sites))
	}
	report, err := diagnose.Check(ctx, table, options, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return describe(report, q.finding) }, nil
}
