// Package connect asks how to join a node that is cut off to the rest of the mesh.
package connect

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/joining"
	"meshplan/model/plan/siting/nearby"
)

type asking struct {
	request joining.Request
	option  model.Opt[int] // of the list, from 1
}

// New returns the question with its defaults.
func New() question.Question { return &asking{request: joining.DefaultRequest()} }

func (*asking) About() question.About {
	return question.About{
		Name: "connect", Topic: question.Siting, Plots: true,
		Title:   i18n.T("Connect"),
		Asks:    i18n.T("Connect this node…"),
		Short:   i18n.T("Compare the ways to join a node that is cut off"),
		Long:    i18n.T("For a node or an island that is cut off, tries turning or changing the antenna, raising the mast, moving nearby, changing a neighbour's role, and a relay to any node of the mesh. Lists what works, cheapest first."),
		Example: "meshplan connect hills.meshplan Sawmill\nmeshplan connect hills.meshplan Sawmill --option 1 --apply",
		Applies: i18n.T("make the advised change, or that of --option"),
	}
}

func (q *asking) Inputs() []question.Input {
	const mostOptions, tallestM = int(joining.Relay) + 1, 200
	r := &q.request
	relay := sited.Equipment(&r.Relay)
	for i := range relay {
		relay[i].Group = i18n.T("A new relay")
	}
	return append([]question.Input{sited.Node(&r.Node), {
		Key: "margin", Label: i18n.T("Margin needed"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that the new link should have, in dB"),
		Value: question.Bind(&r.MarginDB, model.Number(0, siting.MostMarginDB)),
	}, {
		Key: "max-height", Label: i18n.T("Tallest mast"),
		Help:  i18n.T("the highest that a node's antenna may be raised"),
		Value: question.Bind(&r.TallestM, model.Length(0, tallestM)),
	}, {
		Key: "radius", Label: i18n.T("Move within"),
		Help:  i18n.T("how far the node may move"),
		Value: question.Bind(&r.RadiusM, model.Length(nearby.MinRadiusM, nearby.MaxRadiusM)),
	}, sited.Anywhere(&r.Anywhere), {
		Key: "option", Only: answer.InShell,
		Help:  i18n.T("the option of the list to apply or draw; the cheapest with the margin unless given"),
		Value: question.Bind(&q.option, model.OrEmpty(model.Integer(1, mostOptions))),
	}}, relay...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, err := w.Links(ctx)
	if err != nil {
		return nil, err
	}
	ways, err := joining.Find(ctx, table, q.request, w.Stage(i18n.T("Trying each way")))
	if err != nil {
		return nil, err
	}
	if listed := len(ways.Options); listed > 0 && q.option.Value > listed {
		return nil, i18n.Errorf("there is no option %d; the list ends at %d", q.option.Value, listed)
	}
	sited.LookUp(w, ways.Node.At)
	r := &result{Ways: ways, world: w, chosen: q.option.Or(ways.Advised+1) - 1}
	return r.describe, nil
}
