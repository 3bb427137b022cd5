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
	panel   *panel
	ends    pair
	like    model.NodeID
	request siting.RelayRequest
}

func newRelayQuestion(p *panel) *relayQuestion {
	return &relayQuestion{panel: p, request: siting.DefaultRelayRequest()}
}

func (q *relayQuestion) form() form {
	p, r := q.panel, &q.request
	return form{
		title: i18n.T("Relay"), pace: onChoice,
		main: append(q.ends.rows(p), p.mastRow(&r.HeightM),
			p.marginRow(i18n.T("Margin needed"), i18n.T("On each leg, both ways. Below %d dB a link is within the model's error.", link.ModelErrorDB), &r.MarginDB)),
		more: []fyne.CanvasObject{
			p.likeRow(&q.like), kit.Row(i18n.T("Sites to list"), "", kit.NumberField(&r.Count, 1, siting.MaxListed, "", p.changed)), p.anywhereCheck(&r.Anywhere),
		},
	}
}

func (q *relayQuestion) search(scene *model.Scene, ground *terrain.Map) (_ search, missing string) {
	r := q.request
	r.A, r.B, missing = q.ends.nodes(scene)
	r.Like = scene.Node(q.like)
	return func(ctx context.Context, progress work.Progress) (*result, error) {
		found, err := siting.FindRelays(ctx, scene, ground, r, progress)
		if err != nil {
			return nil, err
		}
		return relayResult(found), nil
	}, missing
}

func relayResult(found *siting.Relays) *result {
	var sites []*link.Site
	for _, route := range found.Routes() {
		sites = append(sites, route.Relays...)
	}
	heat := heatOverlay(found.Heat)
	return &result{Answer: found, extent: append(positions(sites...), found.Direct.A.At, found.Direct.B.At), view: func(row int) view {
		v, route := view{overlay: heat}, found.Chain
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
