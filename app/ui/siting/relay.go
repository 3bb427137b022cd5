package siting

import (
	"context"

	"fyne.io/fyne/v2"

	"meshplan/app/ui/kit"
	"meshplan/canvas"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// relayQuestion asks where a relay would join two nodes.
type relayQuestion struct {
	pair
	equipment equipment
	request   siting.RelayRequest
}

func (q *relayQuestion) form(p *panel) form {
	r := &q.request
	device, like := q.equipment.rows(p)
	return form{
		title: i18n.T("Relay"), pace: onChoice,
		main: append(q.rows(p), device, p.mastRow(&r.HeightM),
			p.marginRow(i18n.T("Margin needed"), i18n.T("On each leg, both ways. Below %d dB a link is within the model's error.", link.ModelErrorDB), &r.MarginDB)),
		more: []fyne.CanvasObject{
			like, kit.Row(i18n.T("Sites to list"), "", kit.NumberField(&r.Count, 1, siting.MaxListed, "", p.changed)), p.anywhereCheck(&r.Anywhere),
		},
	}
}

func (q *relayQuestion) search(scene *model.Scene, ground *terrain.Map) (_ search, missing string) {
	r := q.request
	r.A, r.B, missing = q.nodes(scene)
	q.equipment.fit(&r.Equipment, scene)
	return func(ctx context.Context, progress work.Progress) (*result, error) {
		found, err := siting.FindRelays(ctx, scene, ground, r, progress)
		if err != nil {
			return nil, err
		}
		return relayResult(found), nil
	}, missing
}

func relayResult(found *siting.Relays) *result {
	sites, heat := found.Placed(), newHeatMap(found.Heat)
	return &result{Answer: found, extent: append(positions(sites...), found.Direct.A.At, found.Direct.B.At), view: func(row int) view {
		v, route := view{overlay: heat.overlay()}, found.Chain
		switch {
		case route != nil:
			v.picture, v.label = sitingplot.Profiles(route.Legs[row:row+1], 1), i18n.T("Add the chain")
		case len(sites) > 0:
			route = found.Sites[row]
			v.picture, v.label = sitingplot.Profiles(route.Legs, 2), i18n.T("Add a relay at site %d", row+1)
		default:
			return v
		}
		v.apply, v.legs = route.Apply, route.Legs
		v.overlay.Live = func(p *canvas.Pen) {
			drawSites(p, sites, func(index int) bool { return index == row || found.Chain != nil })
		}
		return v
	}}
}
