package siting

import (
	"context"

	"fyne.io/fyne/v2"
	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// spotQuestion asks for the best place for a node near where it is.
type spotQuestion struct {
	star
	request siting.SpotRequest
}

func (q *spotQuestion) form(p *panel) form {
	r := &q.request
	radius := kit.LengthField(&r.RadiusM, siting.MinSpotM, siting.MaxSpotM, i18n.ShortUnit(), p.changed)
	return form{
		title: i18n.T("Best spot"), pace: onChoice,
		main: append(q.rows(p, i18n.T("The weakest of these links is made as strong as it can be. With none chosen, the node gets as many dependable links as it can, and loses none.")),
			kit.Row(i18n.T("Within"), i18n.T("How far the node may move."), radius)),
		more: []fyne.CanvasObject{p.anywhereCheck(&r.Anywhere)},
	}
}

func (q *spotQuestion) search(scene *model.Scene, ground *terrain.Map) (_ search, missing string) {
	r := q.request
	r.Node, r.Peers, missing = q.nodes(scene)
	return func(ctx context.Context, progress work.Progress) (*result, error) {
		spot, err := siting.FindSpot(ctx, scene, ground, r, progress)
		if err != nil {
			return nil, err
		}
		return spotResult(spot), nil
	}, missing
}

func spotResult(spot *siting.Spot) *result {
	heat, box := newHeatMap(spot.Heat), spot.Heat.Bound()
	return &result{Answer: spot, extent: []orb.Point{box.Min, box.Max}, view: func(row int) view {
		legs := []siting.Leg{spot.Links[row].Leg}
		v := view{overlay: heat.overlay(), legs: legs, picture: sitingplot.Profiles(legs, 1)}
		v.overlay.Live = func(p *canvas.Pen) {
			p.Circle(spot.From.At, spot.Request.RadiusM, draw.Stroke{Colour: p.Theme.Text, Width: 1.2, Dash: 5})
			if spot.Moves() {
				p.Arrow(draw.Stroke{Colour: p.Theme.Warning, Width: 2}, spot.From.At, spot.To.At)
				p.Marker(spot.To.At, draw.Circle, 6, p.Theme.Warning)
			}
		}
		if spot.Moves() {
			v.label, v.apply = i18n.T("Move the node"), spot.Apply
		}
		return v
	}}
}
