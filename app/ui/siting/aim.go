package siting

import (
	"context"

	"github.com/paulmach/orb"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// aimQuestion asks which way an antenna should point.
type aimQuestion struct {
	star
	kind model.AntennaKind // Omni stands for the node's own
}

func (q *aimQuestion) adopt(p *panel) {
	q.star.adopt(p)
	q.kind = model.Omni
	if n := p.Scene().Node(q.node); n != nil && n.Antenna.Kind == model.Omni {
		q.kind = model.Yagi
	}
}

func (q *aimQuestion) form(p *panel) form {
	rows := q.rows(p, i18n.T("As many of these as can be are served, and the weakest of those links is made as strong as it can be."))
	kinds := kit.Choice(&q.kind, model.AntennaKinds[:model.CustomAntenna], func(kind model.AntennaKind) string {
		if kind == model.Omni {
			return i18n.T("The node's own")
		}
		return kind.Label().String()
	}, p.changed)
	return form{title: i18n.T("Aim"), pace: onEdit, main: append(rows, kit.Row(i18n.T("Antenna"), i18n.T("Another kind is tried with typical figures."), kinds))}
}

func (q *aimQuestion) search(scene *model.Scene, ground *terrain.Map) (_ search, missing string) {
	r := siting.AimRequest{Antenna: model.Opt[model.AntennaKind]{Value: q.kind, Set: q.kind != model.Omni}}
	r.Node, r.Peers, missing = q.nodes(scene)
	return func(context.Context, work.Progress) (*result, error) {
		aim, err := siting.FindAim(scene, ground, r)
		if err != nil {
			return nil, err
		}
		return aimResult(aim), nil
	}, missing
}

func aimResult(aim *siting.Aim) *result {
	var reachM float64
	for _, change := range aim.Links {
		reachM = max(reachM, change.DistanceM())
	}
	return &result{Answer: aim, extent: []orb.Point{aim.From.At, aim.Links[0].B.At}, view: func(row int) view {
		v := view{picture: sitingplot.Aim(aim), legs: []siting.Leg{aim.Links[row].Leg}}
		v.overlay.Live = func(p *canvas.Pen) {
			p.Arrow(draw.Stroke{Colour: p.Theme.Warning, Width: 2, Dash: 6}, aim.From.At, geo.Destination(aim.From.At, aim.AzimuthDeg, reachM/2))
		}
		if aim.Turns() {
			v.label, v.apply = i18n.T("Aim at %s°", i18n.Number(aim.AzimuthDeg, 0)), aim.Apply
			if aim.Refits() {
				v.label = i18n.T("Fit it and aim at %s°", i18n.Number(aim.AzimuthDeg, 0))
			}
		}
		return v
	}}
}
