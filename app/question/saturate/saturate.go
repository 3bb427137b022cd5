// Package saturate asks at how many nodes a mesh saturates.
package saturate

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
)

type asking struct {
	limitPct  float64
	mostNodes int
	traffic   simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{
		limitPct:  100 * whatif.BusyShare,
		mostNodes: whatif.DefaultMostNodes,
		traffic:   simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns),
	}
}

func (*asking) About() question.About {
	return question.About{
		Name: "saturate", Topic: question.Advice, Plots: true,
		Title:   i18n.T("Saturation"),
		Asks:    i18n.T("At how many nodes does this mesh saturate?"),
		Short:   i18n.T("Find at how many nodes the mesh saturates"),
		Long:    i18n.T("Adds imagined clients near today's nodes, each with as much chat, until the channel at the busiest node passes a limit."),
		Example: "meshplan saturate hills.meshplan --chat 60 --plot growth.png",
	}
}

func (q *asking) Inputs() []question.Input {
	return append([]question.Input{{
		Key: "limit", Label: i18n.T("Saturated at"), Unit: "%",
		Help:  i18n.T("the channel utilisation, in percent, that counts as saturated"),
		Value: question.Bind(&q.limitPct, model.Number(1, 100)),
	}, {
		Key: "max-nodes", Label: i18n.T("Largest mesh"),
		Help:  i18n.T("the largest mesh to try"),
		Value: question.Bind(&q.mostNodes, model.Integer(2, link.MaxNodes)),
	}}, q.traffic.Inputs()...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	found, err := whatif.Saturate(ctx, table, options, q.limitPct/100, q.mostNodes, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return describe(found) }, nil
}
