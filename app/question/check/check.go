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
		Long:    i18n.T("Finds nodes that are cut off, single points of failure, wrong roles and hop limits, a crowded channel and broken rules. Problems come first, then risks and minor points, each ranked by how many nodes they hurt. A change of role or hop limit is offered only if simulation confirms it, also when the links differ from the calculation. A mesh of more than 300 nodes gets fewer runs, unless you give --runs."),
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
	table, options, err := q.traffic.PrepareLight(ctx, w)
	if err != nil {
		return nil, err
	}
	describing := func(r *diagnose.Report) question.Describe {
		return func() *answer.Answer {
			a := describe(r)
			if w.Face == answer.InShell {
				a.Chosen, a.Unmet = choose(r.Findings, q.finding)
			}
			return a
		}
	}
	offer := func(r *diagnose.Report) { w.Offer(describing(r)) }
	report, err := diagnose.Check(ctx, table, options, offer, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return describing(report), nil
}
