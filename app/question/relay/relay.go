// Package relay asks where a relay would join two nodes.
package relay

import (
	"context"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/relays"
)

type asking struct {
	request relays.Request
	site    int // of the list, from 1
}

// New returns the question with its defaults.
func New() question.Question { return &asking{request: relays.DefaultRequest(), site: 1} }

func (*asking) About() question.About {
	return question.About{
		Name: "relay", Topic: question.Siting, Plots: true,
		Title:   i18n.T("Relay"),
		Asks:    i18n.T("Find a relay site…"),
		Short:   i18n.T("Find where a relay joins two nodes"),
		Long:    i18n.T("Ranks distinct sites by the worst margin of the weaker leg within 15 m, and gives each the role that it needs. If one relay cannot do it, finds the shortest chain that can."),
		Example: "meshplan relay hills.meshplan Marina Cabin --height 6\nmeshplan relay hills.meshplan Marina Cabin --margin 15 --site 1 --apply",
		Applies: i18n.T("add the relay, or the chain, to the scene"),
	}
}

func (q *asking) Inputs() []question.Input {
	r := &q.request
	equipment := sited.Equipment(&r.Equipment)
	equipment[0].Leading = true // the height, on which the answer depends most
	return slices.Concat(sited.Ends(&r.A, &r.B), equipment, []question.Input{sited.Anywhere(&r.Anywhere), {
		Key: "margin", Label: i18n.T("Margin needed"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that each leg needs, in dB; unless it is given, the best that works is listed where nothing has that"),
		Value: question.Bind(&r.MarginDB, sited.Margin),
	}, {
		Key: "count", Label: i18n.T("Sites to list"),
		Help:  i18n.T("how many sites to list"),
		Value: question.Bind(&r.Count, model.Integer(1, relays.MaxListed)),
	}, {
		Key: "beyond", Label: i18n.T("Look beyond by"), Far: true, Empty: i18n.T("Automatic"),
		Help:  i18n.T("how far past the two nodes to look; 15 to 30 km unless given"),
		Value: question.Bind(&r.BeyondM, model.OrEmpty(model.AnyLength)),
	}, {
		Key: "site", Only: answer.InShell,
		Help:  i18n.T("the site of the list to apply or draw"),
		Value: question.Bind(&q.site, model.Integer(1, relays.MaxListed)),
	}})
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	q.request.Lenient = !w.Given("margin")
	found, err := relays.Find(ctx, w.Scene, w.Ground, q.request, w.Stage(i18n.T("Looking for relay sites")))
	if err != nil {
		return nil, err
	}
	if listed := len(found.Routes()); listed > 0 && q.site > listed {
		return nil, i18n.Errorf("there is no site %d; the list ends at %d", q.site, listed)
	}
	sited.LookUp(w, found.Direct.A.At)
	r := &result{Found: found, world: w, heat: sitingplot.WeakerLegMap(found.Heat), chosen: q.site - 1}
	return r.describe, nil
}
