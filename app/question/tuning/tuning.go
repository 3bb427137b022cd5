// Package tuning asks which roles, hop limits and favourites suit the whole mesh.
package tuning

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/simulated"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/tune"
	"meshplan/model/plan/whatif"
)

const (
	name    = "tune"
	lockKey = "lock"
)

type asking struct {
	locked, only []*model.Node
	effort       float64
	traffic      simulated.Traffic
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{effort: 1, traffic: simulated.NewTraffic(whatif.DefaultOptions(), whatif.MinRuns)}
}

func (*asking) About() question.About {
	return question.About{
		Name: name, Topic: question.Advice, Plots: true,
		Title: i18n.T("Tuning"),
		Asks:  i18n.T("Tune this mesh"),
		Shortcuts: []question.Shortcut{{
			Asks: func(*model.Scene) string { return i18n.T("Which routers do harm?") },
			With: func(*model.Scene) question.Values { return nil },
		}},
		Applies: i18n.T("make all the changes, if they are recommended"),
		Short:   i18n.T("Find the best roles, hop limits and favourites"),
		Long:    i18n.T("Searches all nodes together by simulation, and proposes the few changes that matter, in order, each with its gain and its reason. Ranks every router by what it adds and costs. Ctrl-C prints the best found so far."),
		Example: "meshplan tune hills.meshplan\nmeshplan tune hills.meshplan --lock \"Fire lookout\" --lock School --apply",
	}
}

func (q *asking) Inputs() []question.Input {
	const leastEffort, mostEffort = 0.05, 100
	return append([]question.Input{{
		Key: lockKey, Label: i18n.T("Do not change"), Empty: i18n.T("Nothing is locked"), Leading: true,
		Help:  i18n.T("a node that must stay as it is; may be repeated"),
		Value: question.BindAll(&q.locked, model.AnyNode),
	}, {
		Key: "only", Label: i18n.T("Change only"), Empty: i18n.T("All nodes"),
		Help:  i18n.T("a node that may be changed, where all others must stay as they are; may be repeated"),
		Value: question.BindAll(&q.only, model.AnyNode),
	}, {
		Key: "effort", Label: i18n.T("Effort"), Unit: "×",
		Help:  i18n.T("how many times longer than usual to search"),
		Value: question.Bind(&q.effort, model.Number(leastEffort, mostEffort)),
	}}, q.traffic.Inputs()...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, options, err := q.traffic.PrepareLight(ctx, w)
	if err != nil {
		return nil, err
	}
	rules := tune.Rules{Locked: map[model.NodeID]bool{}, Effort: whatif.Effort(q.effort) * tune.UsualEffort(len(table.Sites))}
	free := 0
	for _, site := range table.Sites {
		n := site.Node
		if slices.Contains(q.locked, n) || len(q.only) > 0 && !slices.Contains(q.only, n) {
			rules.Locked[n.ID] = true
		} else {
			free++
		}
	}
	if free == 0 && len(table.Sites) > 0 {
		return nil, i18n.Errorf("every node that is switched on is locked, so there is nothing to tune")
	}
	offer := func(p *tune.Plan) {
		w.Offer(func() *answer.Answer { return q.describe(p, provisionalHeadline(p)) })
	}
	found, err := tune.Search(ctx, table, options, rules, offer, w.Stage(i18n.T("Simulating")))
	if err != nil {
		return nil, err
	}
	return func() *answer.Answer { return q.describe(found, headline(found)) }, nil
}
