package siting

import (
	"context"

	"meshplan/app/ui/kit"
	"meshplan/canvas/chart"
	"meshplan/canvas/profile"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/terrain"
	"meshplan/model/work"
)

// mastQuestion asks how high the antennas of a link need to be.
type mastQuestion struct {
	pair
	marginDB float64
	raise    model.Opt[siting.Raise] // else the one that needs least added
}

func (q *mastQuestion) form(p *panel) form {
	options := []model.Opt[siting.Raise]{{}, model.Some(siting.RaiseA), model.Some(siting.RaiseB), model.Some(siting.RaiseBoth)}
	raise := kit.Choice(&q.raise, options, func(option model.Opt[siting.Raise]) string {
		if !option.Set {
			return i18n.T("The easiest")
		}
		return [...]string{i18n.T("The first node's"), i18n.T("The second node's"), i18n.T("Both masts")}[option.Value]
	}, p.changed)
	return form{title: i18n.T("Mast"), pace: onEdit, main: append(q.rows(p),
		p.marginRow(i18n.T("Margin needed"), "", &q.marginDB),
		kit.Row(i18n.T("Mast to change"), i18n.T("The easiest is the one that needs least added. You can also drag the masts in the Profile tab."), raise))}
}

func (q *mastQuestion) search(scene *model.Scene, ground *terrain.Map) (search, string) {
	a, b, missing := q.nodes(scene)
	marginDB, raise := q.marginDB, q.raise
	return func(ctx context.Context, _ work.Progress) (*result, error) {
		masts, err := siting.FindMasts(ctx, scene, ground, a, b, marginDB)
		if err != nil {
			return nil, err
		}
		return &result{Answer: masts, firstRow: int(siting.EnoughMargin), extent: positions(masts.Link.A, masts.Link.B), view: func(row int) view {
			easiest, _ := masts.Easiest(siting.Goals[row])
			return mastView(masts, raise.Or(easiest), siting.Goals[row])
		}}, nil
	}, missing
}

// mastView shows the curve beside the profile as it would be, or as it is if it needs no change.
func mastView(masts *siting.Masts, raise siting.Raise, goal siting.Goal) (v view) {
	detail := masts.Link
	if least := masts.Ladders[raise].Least[goal]; least.Set && !masts.Met(goal) {
		heightM := least.Value.HeightM
		detail, v.label = link.Between(masts.Raised(raise, heightM)), masts.Action(raise, heightM)
		v.apply = func(scene *model.Scene) (*model.Scene, error) { return masts.Apply(scene, raise, heightM) }
	}
	v.picture = chart.Grid{Columns: 2, Pictures: []chart.Picture{sitingplot.Masts(masts, raise, goal), profile.Small{Link: detail}}}
	v.legs = []siting.Leg{{A: detail.A, B: detail.B, MarginDB: detail.Weaker().MarginDB}}
	return v
}
