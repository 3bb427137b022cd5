// Package cover asks for the fewest sites that cover an area.
package cover

import (
	"context"
	"slices"

	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/covering"
)

type asking struct {
	request  covering.Request
	sharePct float64
}

// New returns the question with its defaults.
func New() question.Question {
	request := covering.DefaultRequest()
	return &asking{request: request, sharePct: 100 * request.Share}
}

func (*asking) About() question.About {
	return question.About{
		Name: "cover", Topic: question.Siting, Plots: true,
		Title:   i18n.T("Sites"),
		Asks:    i18n.T("Cover an area…"),
		Short:   i18n.T("Find the fewest sites that cover an area"),
		Long:    i18n.T("Covers the named areas, or all the scene's areas to cover, with sites that form one mesh with the existing nodes. A place is covered if a handheld outdoors and a relaying node hear each other. Areas come from area add or from import."),
		Example: "meshplan import hills.meshplan valley.geojson\nmeshplan cover hills.meshplan --share 80 --height 6 --apply",
		Applies: i18n.T("add the sites to the scene"),
	}
}

func (q *asking) Inputs() []question.Input {
	r := &q.request
	areas := question.Input{
		Key: "AREA", Label: i18n.T("Area to cover"), Argument: true, Optional: true, Empty: i18n.T("All areas"),
		Value: question.BindAll(&r.Areas, area.ToCover),
	}
	return slices.Concat([]question.Input{areas}, sited.Equipment(&r.Equipment), []question.Input{sited.Anywhere(&r.Anywhere), {
		Key: "share", Label: i18n.T("Share to cover"), Unit: "%", Leading: true,
		Help:  i18n.T("the percentage of the land to cover"),
		Value: question.Bind(&q.sharePct, model.Number(1, 100)),
	}, {
		Key: "max-sites", Label: i18n.T("Most new sites"),
		Help:  i18n.T("the most sites to add"),
		Value: question.Bind(&r.MaxSites, model.Integer(1, covering.MaxSites)),
	}, {
		Key: "margin", Label: i18n.T("Mesh margin"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that a new site needs to the rest of the mesh, in dB"),
		Value: question.Bind(&r.LinkMarginDB, sited.Margin),
	}, {
		Key: "rx-margin", Label: i18n.T("Handheld margin"), Unit: i18n.T("dB"),
		Help:  i18n.T("the margin that a handheld needs, in dB"),
		Value: question.Bind(&r.HandheldMarginDB, sited.Margin),
	}, {
		Key: "rx-height", Label: i18n.T("Handheld height"),
		Help:  i18n.T("the handheld's height above the ground"),
		Value: question.Bind(&r.HandheldM, model.AnyLength),
	}, {
		Key: "existing", Label: i18n.T("Existing nodes"),
		Help:  i18n.T("build on the existing mesh, also join every node in the area to it, or start from nothing"),
		Value: question.Bind(&r.Existing, model.OneOf(covering.ExistingChoices)),
	}})
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	q.request.Share = q.sharePct / 100
	found, err := covering.Find(ctx, w.Scene, w.Ground, q.request, w.Stage(i18n.T("Looking for sites")))
	if err != nil {
		return nil, err
	}
	sited.LookUp(w, found.Heat.Bound().Center())
	r := &result{Plan: found, world: w, heat: sitingplot.CoveredByMap(found.Heat, found.Sites())}
	return r.describe, nil
}
