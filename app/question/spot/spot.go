// Package spot asks for the best place for a node near where it is.
package spot

import (
	"context"

	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/nearby"
)

type asking struct{ request nearby.Request }

// New returns the question with its defaults.
func New() question.Question {
	return &asking{request: nearby.Request{RadiusM: nearby.DefaultRadiusM}}
}

func (*asking) About() question.About {
	return question.About{
		Name: "spot", Topic: question.Siting, Plots: true,
		Title:   i18n.T("Best spot"),
		Asks:    i18n.T("Find a better spot nearby…"),
		Short:   i18n.T("Find the best spot for a node near where it is"),
		Long:    i18n.T("Makes the weakest link with the named peers as strong as it can be. With none named, gives the node as many dependable links as it can have, and keeps those that it has."),
		Example: "meshplan spot hills.meshplan Marina \"East ridge\" --radius 300 --apply",
		Applies: i18n.T("move the node"),
	}
}

func (q *asking) Inputs() []question.Input {
	r := &q.request
	return []question.Input{sited.Node(&r.Node), sited.Peers(&r.Peers), {
		Key: "radius", Label: i18n.T("Within"), Leading: true,
		Help:  i18n.T("how far the node may move"),
		Value: question.Bind(&r.RadiusM, model.AnyLength),
	}, sited.Anywhere(&r.Anywhere)}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	q.request.Widen = !w.Given("radius")
	found, err := nearby.Find(ctx, w.Scene, w.Ground, q.request, w.Stage(i18n.T("Looking for a better spot")))
	if err != nil {
		return nil, err
	}
	sited.LookUp(w, found.To.At)
	r := &result{Spot: found, world: w, heat: sitingplot.GainMap(found.Heat)}
	return r.describe, nil
}
