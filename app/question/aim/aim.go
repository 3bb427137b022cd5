// Package aim asks which way a directional antenna should point.
package aim

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/plan/siting/antenna"
)

type asking struct{ request antenna.AimRequest }

// New returns the question with its defaults.
func New() question.Question { return &asking{} }

func (*asking) About() question.About {
	return question.About{
		Name: "aim", Topic: question.Siting, Plots: true, Quick: true,
		Title:   i18n.T("Aim"),
		Asks:    i18n.T("Aim the antenna…"),
		Short:   i18n.T("Find which way to point a directional antenna"),
		Long:    i18n.T("Serves as many of the peers as it can, and makes the weakest of those links as strong as it can be. With none named, every node that the antenna can reach is a peer."),
		Example: "meshplan aim hills.meshplan Marina \"East ridge\" \"Water tower\" --antenna yagi --apply",
		Applies: i18n.T("turn the antenna"),
	}
}

func (q *asking) Inputs() []question.Input {
	r := &q.request
	return []question.Input{sited.Node(&r.Node), sited.Peers(&r.Peers), {
		Key: "antenna", Label: i18n.T("Antenna"), Empty: i18n.T("Its own, or else a Yagi"), Leading: true,
		Help:  i18n.T("try a typical antenna of this kind instead of the node's own"),
		Value: question.Bind(&r.Antenna, model.OrEmpty(model.OneOf(model.AntennaKinds[model.Yagi:]))),
	}}
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	// A script must name the antenna that it would have fitted. The window shows it before anything is applied.
	if w.Face == answer.InWindow && !q.request.Antenna.Set && q.request.Node.Antenna.Kind == model.Omni {
		q.request.Antenna = model.Some(model.Yagi)
	}
	found, err := antenna.FindAim(ctx, w.Scene, w.Ground, q.request)
	if err != nil {
		return nil, err
	}
	return result{found}.describe, nil
}
