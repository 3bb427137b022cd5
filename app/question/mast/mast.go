// Package mast asks how high the antennas of a link need to be.
package mast

import (
	"context"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting/antenna"
)

type asking struct {
	a, b     *model.Node
	marginDB float64
	raise    model.Opt[antenna.Raise] // else the one that needs least added
	goal     antenna.Goal
}

// New returns the question with its defaults.
func New() question.Question { return &asking{marginDB: link.SolidDB, goal: antenna.EnoughMargin} }

func (*asking) About() question.About {
	return question.About{
		Name: "mast", Topic: question.Siting, Plots: true, Quick: true,
		Title:   i18n.T("Mast"),
		Asks:    i18n.T("Find the mast height…"),
		Short:   i18n.T("Find how high the antennas of a link need to be"),
		Long:    i18n.T("Gives the least height for line of sight, for a clear Fresnel zone and for a margin: of either antenna with the other as it is, and of both at one height."),
		Example: "meshplan mast hills.meshplan Marina \"East ridge\" --margin 15 --plot mast.png\nmeshplan mast hills.meshplan Marina \"East ridge\" --raise a --goal fresnel --apply",
		Applies: i18n.T("raise the mast, unless it is high enough"),
	}
}

func (q *asking) Inputs() []question.Input {
	return append(sited.Ends(&q.a, &q.b), []question.Input{{
		Key: "margin", Label: i18n.T("Margin needed"), Unit: i18n.T("dB"), Leading: true,
		Help:  i18n.T("the margin that the link needs, in dB"),
		Value: question.Bind(&q.marginDB, sited.Margin),
	}, {
		Key: "raise", Label: i18n.T("Mast to change"), Empty: i18n.T("The easiest"), Leading: true,
		Help:  i18n.T("whose mast to apply or mark; the one that needs least added unless given"),
		Value: question.Bind(&q.raise, model.OrEmpty(model.OneOf(antenna.Raises))),
	}, {
		Key: "goal", Only: answer.InShell,
		Help:  i18n.T("what to raise the mast for"),
		Value: question.Bind(&q.goal, model.OneOf(antenna.Goals)),
	}}...)
}

func (q *asking) Run(ctx context.Context, w *question.World) (question.Describe, error) {
	found, err := antenna.FindMasts(ctx, w.Scene, w.Ground, q.a, q.b, q.marginDB)
	if err != nil {
		return nil, err
	}
	r := &result{Masts: found, raise: q.raise, goal: q.goal}
	return r.describe, nil
}
