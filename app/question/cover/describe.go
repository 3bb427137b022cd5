package cover

import (
	"math"
	"strings"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/covering"
)

type result struct {
	*covering.Plan
	world *question.World
	heat  *sitingplot.HeatMap
}

func (r *result) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: r.assumptions(),
		Rows: r.table(), Chosen: max(len(r.Steps)-1, 0), Explain: r.explain, JSON: r.list,
	}
	if len(r.Steps) > 0 {
		var notes sited.Sentences
		notes.SayRoles(r.Roles)
		places := sited.WhereEach(r.world, r.Sites(), func(i int) string { return r.Steps[i].Site.Node.Label() })
		a.Sections = []answer.Section{places, {Lines: notes}, answer.Calculated()}
	}
	if len(r.Steps) == 0 && !r.Enough() {
		a.Unmet = i18n.Errorf("no site was found, so none was added")
	}
	return a
}

func (r *result) summary() (s sited.Sentences) {
	size, before, wanted := i18n.Area(r.AreaKm2), i18n.WholePercent(r.Before), i18n.WholePercent(r.Request.Share)
	switch {
	case len(r.Steps) > 0 && r.LengthM > 0:
		s.Say(i18n.T("%d new sites bring the coverage of a route of %s from %s to %s.",
			len(r.Steps), i18n.Distance(r.LengthM), before, i18n.WholePercent(r.Share())))
	case len(r.Steps) > 0:
		s.Say(i18n.T("%d new sites bring the coverage of %s from %s to %s.", len(r.Steps), size, before, i18n.WholePercent(r.Share())))
	case r.Request.Existing == covering.Ignore:
	case r.LengthM > 0:
		s.Say(i18n.T("The existing mesh covers %s of a route of %s.", before, i18n.Distance(r.LengthM)))
	default:
		s.Say(i18n.T("The existing mesh covers %s of %s.", before, size))
	}
	s.SayIf(len(r.Steps) == 0 && r.Enough(), i18n.T("No new site is needed."))
	switch {
	case r.Enough():
	case r.Stranded:
		s.Say(i18n.T("No site was found with a margin of %s to an existing node. Try higher antennas or a smaller margin, or ignore the existing nodes.",
			sited.Decibels(r.Request.LinkMarginDB)))
	case len(r.Steps) == r.Request.MaxSites:
		s.Say(i18n.T("That is short of %s. Allow more sites, or try higher antennas.", wanted))
	default:
		s.Say(i18n.T("That is short of %s: no further site that was tried both adds coverage and joins the mesh within the number allowed. Try higher antennas or smaller margins.", wanted))
	}
	return s
}

func (r *result) assumptions() (s sited.Sentences) {
	if len(r.Steps) > 0 {
		edgeDB := r.Request.Handheld.MarginDB
		s.SayIf(edgeDB < link.SolidDB,
			i18n.T("At the edge of this coverage a handheld has a margin of %s, so it may not be heard there.", sited.Decibels(edgeDB)))
		s.SayEquipment(r.Steps[0].Site, r.Sites())
	}
	s.SayLimit(r.Limit)
	return s
}

func (r *result) warnings() (s sited.Sentences) {
	s.SayIf(r.UnknownShare > 0,
		i18n.T("Terrain is missing for %.0f %% of the area. That part is left out of the plan and of its figures.", math.Ceil(100*r.UnknownShare)))
	s.SayIf(len(r.Unreached) > 0,
		i18n.T("No site was found that links with the largest group of nodes, so the plan builds on a smaller one. It does not reach %s.",
			sited.Names(r.Unreached)))
	s.SayIf(len(r.Apart) > 0,
		i18n.T("These nodes stay cut off from the mesh, so their coverage is not counted: %s.", sited.Names(r.Apart)))
	s.SayUncounted(r.Groundless, r.OtherTuning)
	var shaky []*link.Site
	for _, step := range r.Steps {
		if !step.Footing.Steady() {
			shaky = append(shaky, step.Site)
		}
	}
	s.SayIf(len(shaky) > 0, i18n.T("These sites lose more than %d dB within %s, and no steadier ones would do: %s.",
		siting.SteadyDB, i18n.Height(siting.NearM), sited.Names(shaky)))
	if len(r.Steps) > 0 {
		limit := r.Steps[0].Site.HopLimit
		s.SayIf(r.RelaysAcross > limit,
			i18n.T("Between handhelds at the far ends of the new sites a message needs a hop limit of %d, and it is %d now.", r.RelaysAcross, limit))
	}
	return s
}

// adds writes a step's gain as the difference between the shares that are written before and after it.
func adds(step covering.Step) string {
	whole := func(share float64) float64 { return math.Floor(100*share + 1e-9) }
	if points := whole(step.Share) - whole(step.Share-step.Gain); points > 0 {
		return "+" + i18n.WholePercent(points/100)
	}
	return i18n.WholePercent(step.Gain)
}

func (r *result) table() answer.Table {
	t := answer.Table{Name: i18n.T("Sites"), Columns: []answer.Column{
		{Title: i18n.T("Site")}, {Title: i18n.T("Position"), Detail: true}, {Title: i18n.T("Ground"), Detail: true},
		{Title: i18n.T("Adds")}, {Title: i18n.T("Covered")},
		{Title: i18n.T("Link with"), Detail: true}, sited.ChanceColumn(), sited.NearColumn(), {Title: i18n.T("Role"), Detail: true},
	}}
	for i, step := range r.Steps {
		chance := answer.Cell{}
		if len(step.Legs) > 0 {
			chance = sited.ChanceCell(step.Legs...)
		}
		links := answer.Each(step.Legs, func(leg siting.Leg) string {
			return leg.B.Node.Label() + " · " + sited.Decibels(leg.MarginDB)
		})
		t.Add(answer.Words(step.Site.Node.Label()).SortedAs(float64(i)), sited.Position(step.Site), sited.Ground(step.Site),
			answer.Figure(step.Gain, adds(step)), answer.Figure(step.Share, i18n.WholePercent(step.Share)),
			answer.Words(strings.Join(links, "; ")), chance,
			sited.MarginCell(step.Footing.Near.MarginDB), answer.Words(step.Site.Node.Role.String()))
	}
	return t
}

// explain shows the plan as far as a step, which is also as far as it is applied.
func (r *result) explain(row int) answer.Evidence {
	sites, box := r.Sites(), r.Heat.Bound()
	e := answer.Evidence{
		Pictures: []answer.Picture{{Name: i18n.T("Covered"), Picture: sitingplot.Gains(r.Plan, answer.Each(r.Steps, adds))}},
		Overlay:  r.heat.Overlay(),
		Extent:   append(sited.Positions(sites...), box.Min, box.Max),
	}
	if len(sites) == 0 {
		return e
	}
	var legs []siting.Leg
	for _, step := range r.Steps[:row+1] {
		legs = append(legs, step.Legs...)
	}
	var lines sited.Sentences
	step := r.Steps[row]
	lines.SayPlace(r.world, step.Site.Node.Label(), step.Site)
	lines.SayIf(len(step.Legs) == 0, i18n.T("It is the first node, so its margin is that of a typical handheld that it covers."))
	lines.SayFooting(step.Footing.Here.MarginDB, step.Footing.Near.MarginDB)
	e.Lines = lines
	if own := step.Legs; len(own) > 0 {
		e.Pictures = append(e.Pictures, sited.Profiles(own[0]))
	}
	e.Overlay = r.heat.Overlay(legs...)
	e.Overlay.Live = sitingplot.Sites(sites, 0, row)
	e.Actions = []answer.Action{{
		Label:  i18n.T("Add %d sites", row+1),
		Change: func(scene *model.Scene) (*model.Scene, error) { return r.Apply(scene, row+1) },
		Done:   sited.Added(sites[:row+1]),
	}}
	return e
}
