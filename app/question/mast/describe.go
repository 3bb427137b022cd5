package mast

import (
	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/antenna"
)

type result struct {
	*antenna.Masts
	raise model.Opt[antenna.Raise]
	goal  antenna.Goal
}

func (r *result) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(),
		Assumptions: []string{
			i18n.T("Line of sight and the Fresnel zone are over bare ground. Heights are rounded up, and are no more exact than the terrain."),
		},
		Rows: r.table(), Chosen: int(r.goal), Sections: []answer.Section{answer.Calculated()},
		Explain: r.explain, JSON: r.list,
	}
	if !r.Met(r.goal) && !r.Ladders[r.raiseFor(r.goal)].Least[r.goal].Set {
		a.Unmet = i18n.Errorf("no height achieves that, so nothing was changed")
	}
	return a
}

// raiseFor is the mast that the user chose, or else the easiest for a goal.
func (r *result) raiseFor(goal antenna.Goal) antenna.Raise {
	easiest, _ := r.Easiest(goal)
	return r.raise.Or(easiest)
}

func (r *result) summary() (s sited.Sentences) {
	a, b, wanted := r.Link.A, r.Link.B, sited.Decibels(r.WantedDB)
	now := siting.NewLeg(a, b)
	state := i18n.T("With %s at %s and %s at %s, the link works with a chance of %s, on a margin of %s.",
		a.Node.Label(), i18n.Height(a.HeightM), b.Node.Label(), i18n.Height(b.HeightM),
		sited.Chance(now), sited.Decibels(now.MarginDB))
	raise, found := r.Easiest(antenna.EnoughMargin)
	switch {
	case r.Met(antenna.EnoughMargin):
		return sited.Sentences{i18n.T("No higher mast is needed for %s.", wanted), state}
	case !found:
		return sited.Sentences{i18n.T("No mast of up to %s gives %s. Look for a relay instead.", i18n.Height(model.MaxHeightM), wanted), state}
	}
	least := r.Ladders[raise].Least[antenna.EnoughMargin].Value
	height, chance := i18n.Height(least.HeightM), sited.Chance(siting.NewLeg(r.Raised(raise, least.HeightM)))
	if raise == antenna.RaiseBoth {
		s.Say(i18n.T("Put both antennas at %s, for a chance of %s and a margin of %s.", height, chance, sited.Decibels(least.MarginDB)))
	} else {
		s.Say(i18n.T("Put the antenna of %s at %s, for a chance of %s and a margin of %s.",
			sitingplot.RaiseLabel(r.Masts, raise), height, chance, sited.Decibels(least.MarginDB)))
	}
	s.Say(state)
	shortDB := r.WantedDB - now.MarginDB
	s.SayIf(shortDB < siting.WorthClimbingDB,
		i18n.T("That is only %s short, which is less than the model can tell: test the link before you raise anything.", sited.Decibels(shortDB)))
	s.SayIfMarginal(least.MarginDB)
	s.SayIf(least.HeightM > antenna.TowerM, i18n.T("That takes a tower; a relay is likely to be easier."))
	return s
}

func (r *result) warnings() (s sited.Sentences) {
	s.SayIf(r.Link.Terrain != link.Complete, linkwords.TerrainWarning(r.Link.Terrain, r.Link.Scene().Model))
	for _, end := range []*link.Site{r.Link.A, r.Link.B} {
		s.SayIf(end.PlacementLossDB > 0 && !r.Met(antenna.EnoughMargin),
			i18n.T("%s loses %s to its placement at every height here. An antenna outdoors would not.",
				end.Node.Label(), sited.Decibels(end.PlacementLossDB)))
	}
	s.SayDoubts(r.Link.A, r.Link.B)
	s.SayPins(r.Link.A, r.Link.B)
	return s
}

// table has a row for each goal.
func (r *result) table() answer.Table {
	t := answer.Table{Name: i18n.T("Table"), Columns: []answer.Column{{Title: i18n.T("Least height for")}}}
	for _, raise := range antenna.Raises {
		column := answer.Column{Title: sitingplot.RaiseLabel(r.Masts, raise), Detail: raise != r.raiseFor(r.goal)}
		t.Columns = append(t.Columns, column)
	}
	for _, goal := range antenna.Goals {
		row := []answer.Cell{answer.Words(sitingplot.GoalLabel(r.Masts, goal))}
		for _, ladder := range r.Ladders {
			cell := answer.NoFigure("—")
			if rung := ladder.Least[goal]; rung.Set {
				cell = answer.Figure(rung.Value.HeightM, i18n.Height(rung.Value.HeightM))
			}
			row = append(row, cell)
		}
		t.Add(row...)
	}
	return t
}

// explain shows the curve, and the profile as it would be, or as it is if it needs no change.
func (r *result) explain(row int) (e answer.Evidence) {
	goal := antenna.Goals[row]
	raise, a, b := r.raiseFor(goal), r.Link.A, r.Link.B
	least := r.Ladders[raise].Least[goal]
	if least.Set && !r.Met(goal) {
		a, b = r.Raised(raise, least.Value.HeightM)
		e.Actions = append(e.Actions, r.raising(raise, least.Value.HeightM))
	}
	if !r.Met(goal) && (!least.Set || least.Value.HeightM > antenna.TowerM) {
		e.Actions = append(e.Actions, sited.AskAbout(i18n.T("Find a relay site…"), "relay", siting.Leg{A: a, B: b}))
	}
	leg := siting.NewLeg(a, b)
	e.Pictures = []answer.Picture{{Name: i18n.T("Margin"), Picture: sitingplot.Masts(r.Masts, raise)}, sited.Profiles(leg)}
	e.Overlay, e.Extent = sitingplot.Legs(leg), sited.Positions(a, b)
	return e
}

func (r *result) raising(raise antenna.Raise, heightM float64) answer.Action {
	name, height := sitingplot.RaiseLabel(r.Masts, raise), i18n.Height(heightM)
	return answer.Action{
		Label:  i18n.T("%s: set to %s", sited.ShortName(name), height),
		Change: func(scene *model.Scene) (*model.Scene, error) { return r.Apply(scene, raise, heightM) },
		Done:   sited.Changed(name + ", " + height),
	}
}
