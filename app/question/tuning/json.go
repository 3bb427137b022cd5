package tuning

import (
	"meshplan/app/answer"
	"meshplan/app/question/simulated"
	"meshplan/model/plan/tune"
	"meshplan/model/stats"
)

type listing struct {
	Changes     []listedChange           `json:"changes"`
	Steps       []listedStep             `json:"steps"`
	Before      simulated.ListedVariant  `json:"before"`
	After       simulated.ListedVariant  `json:"after"`
	Recommended bool                     `json:"recommended"`
	Routers     []simulated.ListedRouter `json:"routers"`
	answer.Outcome
}

type listedChange struct {
	Node    string `json:"node"`
	ID      string `json:"id"`
	Setting string `json:"setting"`
	From    string `json:"from"`
	To      string `json:"to"`
	Step    int    `json:"step"`
}

type listedStep struct {
	Label       string         `json:"label"`
	Gain        stats.Estimate `json:"gain"`
	Utilisation stats.Estimate `json:"utilisation_change"`
	Cause       string         `json:"cause"`
	Reason      string         `json:"reason"`
}

func list(p *tune.Plan, outcome answer.Outcome) listing {
	listed := listing{
		Changes: []listedChange{}, Steps: answer.Each(p.Steps, listStep),
		Before: simulated.ListVariant(p.Lab, p.Baseline), After: simulated.ListVariant(p.Lab, p.After()),
		Recommended: p.After().Confirmed(), Routers: answer.Each(p.Routers, simulated.ListRouter), Outcome: outcome,
	}
	for i, step := range p.Steps {
		for _, e := range step.Edits {
			listed.Changes = append(listed.Changes, listedChange{
				Node: e.Node.Label(), ID: e.Node.ID.String(), Setting: e.Setting.Key, From: e.From, To: e.To, Step: i + 1,
			})
		}
	}
	return listed
}

func listStep(step tune.Step) listedStep {
	return listedStep{
		Label: simulated.Label(step.Variant()), Gain: step.Edge.Delivery, Utilisation: step.Edge.Load,
		Cause: step.Reason.Cause.String(), Reason: simulated.DescribeReason(step.Reason, step.Nodes),
	}
}
