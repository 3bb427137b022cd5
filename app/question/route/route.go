// Package route asks for the most reliable chain between two nodes.
package route

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/mesh"
	"meshplan/model/sim"
)

// Name is the question's command.
const Name = "route"

type asking struct {
	from, to *model.Node
	hopLimit model.Opt[int]
}

// New returns the question with its defaults.
func New() question.Question { return &asking{} }

// Between is a button that asks for the chain that a direct message could take.
func Between(request sim.Request) answer.Action {
	with := question.Values{
		"A": {request.From.String()}, "B": {request.To.String()}, "hop-limit": nil,
	}
	if request.HopLimit.Set {
		with["hop-limit"] = []string{hopLimits.Format(request.HopLimit)}
	}
	return answer.Action{Label: i18n.T("Show the best chain"), Ask: Name, With: with}
}

var hopLimits = model.OrEmpty(model.Integer(0, mesh.MaxHopLimit))

// HopLimit is the input that replaces a sender's own hop limit.
func HopLimit(limit *model.Opt[int]) question.Input {
	return question.Input{
		Key: "hop-limit", Label: i18n.T("Hop limit"), Empty: i18n.T("The sender's own"),
		Help:  i18n.T("the most relays in a row, instead of the sender's own limit"),
		Value: question.Bind(limit, hopLimits),
	}
}

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Traffic, Quick: true,
		Title: i18n.T("Route finder"),
		Asks:  i18n.T("Which chain joins two nodes best?"),
		Short: i18n.T("Find the most reliable chain between two nodes"),
		Long:  i18n.T("Looks for the chain that is likeliest to work, through nodes that relay and within the hop limit. A link in it may fall short by up to 10 dB. If there is none, says why."),
	}
}

func (q *asking) Inputs() []question.Input {
	return []question.Input{
		{Key: "A", Label: i18n.T("Sender"), Help: i18n.T("the sender"), Argument: true, Value: question.Bind(&q.from, model.AnyNode)},
		{Key: "B", Label: i18n.T("Destination"), Help: i18n.T("the destination"), Argument: true, Value: question.Bind(&q.to, model.AnyNode)},
		HopLimit(&q.hopLimit),
	}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	if q.from == q.to {
		return nil, i18n.Errorf("a route joins two different nodes")
	}
	table, err := w.Links(ctx)
	if err != nil {
		return nil, err
	}
	network, err := sim.NewLazyNetwork(ctx, table)
	if err != nil {
		return nil, err
	}
	found := network.FindRoute(q.from, q.to, q.hopLimit)
	return func() *answer.Answer { return describe(found) }, nil
}
