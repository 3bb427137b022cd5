// Package cover asks for the fewest sites that cover an area.
package cover

import (
	"context"
	"slices"

	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/covering"
)

type asking struct {
	request  covering.Request
	areas    [][]model.Area // a file may hold several
	sharePct model.Opt[float64]
}

// New returns the question with its defaults.
func New() question.Question {
	return &asking{request: covering.DefaultRequest()}
}

func (*asking) About() question.About {
	return question.About{
		Name: "cover", Topic: question.Siting, Plots: true,
		Title:   i18n.T("Sites"),
		Asks:    i18n.T("Cover an area…"),
		Short:   i18n.T("Find the fewest sites that cover an area or a route"),
		Long:    i18n.T("Covers the named areas or routes with sites that form one mesh with the existing nodes. With none named, it takes all the scene's areas to cover or, if there are none, its routes. A place is covered if a handheld outdoors and a relaying node of the mesh hear each other. Areas and routes come from area add or from import, and a track's file may be named directly."),
		Example: "meshplan import hills.meshplan valley.geojson\nmeshplan cover hills.meshplan --share 80 --height 6 --apply\nmeshplan cover hills.meshplan walk.gpx",
		Applies: i18n.T("add the sites to the scene"),
	}
}

func (q *asking) Inputs() []question.Input {
	r := &q.request
	areas := question.Input{
		Key: "AREA", Label: i18n.T("Area or route"), Argument: true, Optional: true, Empty: i18n.T("All areas"),
		Value: question.BindAll(&q.areas, sited.Outlines(model.AreaKind, model.CoverArea, model.Route)),
	}
	return slices.Concat([]question.Input{areas}, sited.Equipment(&r.Equipment), []question.Input{sited.Anywhere(&r.Anywhere), {
		Key: "share", Label: i18n.T("Share to cover"), Unit: "%", Leading: true, Empty: i18n.T("area 90, route 100"),
		Help:  i18n.T("the percentage to cover; unless given, 90 of an area and all of a route"),
		Value: question.Bind(&q.sharePct, model.OrEmpty(model.Number(1, 100))),
	}, {
		Key: "max-sites", Label: i18n.T("Most new sites"),
		Help:  i18n.T("the most sites to add"),
		Value: question.Bind(&r.MaxSites, model.Integer(1, covering.MaxSites)),
	}, {
		Key: "margin", Label: i18n.T("Mesh margin"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that a new site needs to the rest of the mesh, in dB"),
		Value: question.Bind(&r.LinkMarginDB, sited.Margin),
	}}, sited.Handheld(&r.Handheld), []question.Input{{
		Key: "existing", Label: i18n.T("Existing nodes"),
		Help:  i18n.T("build on the existing mesh, also join every node in the area to it, or start from nothing"),
		Value: question.Bind(&r.Existing, model.OneOf(covering.ExistingChoices)),
	}})
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	q.request.Areas = slices.Concat(q.areas...)
	wanted, err := q.request.Wanted(w.Scene)
	if err != nil {
		return nil, err
	}
	if q.sharePct.Set || wanted[0].Purpose == model.Route {
		q.request.Share = q.sharePct.Or(100) / 100
	}
	found, err := covering.Find(ctx, w.Scene, w.Ground, q.request, w.Stage(i18n.T("Looking for sites")))
	if err != nil {
		return nil, err
	}
	sited.LookUp(w, found.Heat.Bound().Center())
	r := &result{Plan: found, world: w, heat: sitingplot.CoveredByMap(found)}
	return r.describe, nil
}
