// Package simulate asks how a mesh copes with hours of traffic.
package simulate

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/messagewords"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/sim"
	"meshplan/model/sim/study"
)

// Name is the question's command.
const Name = "simulate"

type asking struct {
	traffic simulated.Traffic
	perNode bool
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{traffic: simulated.NewTraffic(study.DefaultOptions(), 1)}
}

func (*asking) About() question.About {
	csv := []string{".csv"}
	return question.About{
		Name: Name, Topic: question.Traffic, Plots: true,
		Title: i18n.T("Load study"),
		Asks:  i18n.T("How does the mesh cope with its traffic?"),
		Short: i18n.T("Run the mesh under load"),
		Long:  i18n.T("Simulates periodic broadcasts and chat, or else the messages of a traffic file, and prints means over the runs. With several runs each mean has its 95 %% interval."),
		Example: "meshplan simulate hills.meshplan --duration 6h --runs 20 --chat 60 --nodes\n" +
			"meshplan simulate hills.meshplan --runs 50 --link-error 11\n" +
			"meshplan simulate hills.meshplan --traffic evening.csv",
		Outputs: []question.Output{
			{Key: "csv", Label: i18n.T("Figures of the mesh, with intervals"), Help: i18n.T("save the figures"), Extensions: csv},
			{Key: "nodes-csv", Label: i18n.T("Figures of the nodes, with intervals"), Help: i18n.T("save the figures of each node"), Extensions: csv},
		},
	}
}

func (q *asking) Inputs() []question.Input {
	inputs := q.traffic.Inputs()
	for i := range inputs {
		if inputs[i].Key == "runs" {
			inputs[i].Initial = "20" // enough for useful intervals, and still quick
		}
	}
	return append(inputs, question.Input{
		Key: "nodes", Only: answer.InShell,
		Help:  i18n.T("also print the figures of each node"),
		Value: question.Bind(&q.perNode, model.Switch),
	})
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, options, err := q.traffic.Prepare(ctx, w)
	if err != nil {
		return nil, err
	}
	network, err := sim.NewNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	report, err := study.Run(ctx, network, options, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer {
		a := describe(report, q.perNode)
		a.Warnings = append(messagewords.TerrainWarnings(table), a.Warnings...)
		a.JSON = func(answer.Outcome) any { return list(report, table) }
		return a
	}, nil
}
