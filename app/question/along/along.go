// Package along asks where on a route a handheld has a link.
package along

import (
	"context"
	"slices"

	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/covering"
)

// The question's name, and the key of its routes.
const (
	Name     = "along"
	RouteKey = "ROUTE"
)

type asking struct {
	routes   [][]model.Area // a file may hold several
	handheld covering.Handheld
}

// New returns the question with its defaults.
func New() question.Question { return &asking{handheld: covering.DefaultHandheld()} }

func (*asking) About() question.About {
	return question.About{
		Name: Name, Topic: question.Links, Quick: true, Plots: true,
		Title: i18n.T("Along a route"),
		Asks:  i18n.T("Coverage along a route…"),
		Short: i18n.T("Find where on a route a handheld has a link"),
		Long:  i18n.T("ROUTE is a route of the scene, or a GPX, KML or GeoJSON file with a track; with none, all the scene's routes are taken end to end. A place is covered if a handheld outdoors and a relaying node of the mesh hear each other. The cover command finds the sites that close the gaps."),
		Example: "meshplan along hills.meshplan walk.gpx --plot walk.png\n" +
			"meshplan along hills.meshplan \"Ridge trail\" --rx-margin 10",
	}
}

func (q *asking) Inputs() []question.Input {
	routes := question.Input{
		Key: RouteKey, Label: i18n.T("Route"), Argument: true, Optional: true, Empty: i18n.T("All routes"),
		Value: question.BindAll(&q.routes, sited.Outlines(model.RouteKind, model.Route)),
	}
	return append([]question.Input{routes}, sited.Handheld(&q.handheld)...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	table, err := w.Links(ctx)
	if err != nil {
		return nil, err
	}
	walk, err := covering.Along(ctx, table, slices.Concat(q.routes...), q.handheld, w.Stage(i18n.T("Along a route")))
	if err != nil {
		return nil, err
	}
	r := &result{Walk: walk, scene: w.Scene, gaps: walk.Gaps()}
	return r.describe, nil
}
