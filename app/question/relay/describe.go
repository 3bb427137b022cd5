package relay

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

type result struct {
	*siting.Relays
	heat   *sitingplot.HeatMap
	chosen int
}

func (r *result) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: r.assumptions(),
		Rows: r.table(), Chosen: r.chosen, Explain: r.explain, JSON: r.list,
	}
	a.Sections = sited.Reminder(a.Rows)
	if len(r.Routes()) == 0 {
		a.Unmet = i18n.Errorf("no relay was found, so none was added")
	}
	return a
}

func (r *result) summary() (s sited.Sentences) {
	a, b, wanted := r.Direct.A.Node.Label(), r.Direct.B.Node.Label(), sited.Decibels(r.Request.MarginDB)
	s.SayIf(r.Needless, i18n.T("%s and %s already hear each other, with a margin of %s.", a, b, sited.Decibels(r.Direct.MarginDB)))
	if len(r.Sites) > 0 {
		s.Say(i18n.T("One relay joins %s and %s. At the best site the weaker leg has %s.", a, b, sited.Decibels(r.Sites[0].MarginDB)))
		s.SayIfMarginal(r.Sites[0].MarginDB)
		s.SayIf(r.Equals() > 1, i18n.T("Sites 1 to %d are too close in margin for the model to rank: take the easiest to reach.", r.Equals()))
		return s
	}
	if r.Nearest != nil {
		s.Say(i18n.T("One relay cannot join %s and %s: the best site, at %s, gives %s where %s is needed.",
			a, b, geo.Format(r.Nearest.Relays[0].At), sited.Decibels(r.Nearest.MarginDB), wanted))
	} else {
		s.Say(i18n.T("One relay cannot join %s and %s: no site may be used that has known terrain all the way to both.", a, b))
	}
	if r.Chain == nil {
		s.Say(i18n.T("Nor was a chain found of up to %d relays, the most that a message can pass. Try higher antennas, a smaller margin or a slower preset.", siting.MaxChain))
		return s
	}
	s.Say(i18n.T("A chain of %d relays does, with %s on its weakest leg.", len(r.Chain.Relays), sited.Decibels(r.Chain.MarginDB)))
	s.SayIfMarginal(r.Chain.MarginDB)
	return s
}

func (r *result) assumptions() (s sited.Sentences) {
	isOther := func(n *model.Node) bool { return n.ID != r.Request.A.ID && n.ID != r.Request.B.ID }
	s.SayIf(len(r.Sites) == 0 && slices.ContainsFunc(r.Direct.A.Scene().Active(), isOther),
		i18n.T("The scene's other nodes are not used; a relay to one of them may be enough."))
	s.SayEquipment(r.Equipment, r.Placed())
	s.SayLimit(r.Limit)
	return s
}

func (r *result) warnings() (s sited.Sentences) {
	a, b := r.Direct.A, r.Direct.B
	s.SayUnknown(r.Heat.UnknownShare())
	s.SayDoubts(a, b)
	if err := link.Mismatch(&a.Station, &b.Station); err != nil {
		s.Say(err.Error())
	}
	if routes := r.Routes(); len(routes) > 0 {
		needed, limit := len(routes[0].Relays), min(a.HopLimit, b.HopLimit)
		s.SayIf(needed > limit, i18n.T("This needs a hop limit of %d at both ends, and it is %d now.", needed, limit))
	}
	return s
}

// table has a row for each of the sites, or for each leg of the chain.
func (r *result) table() answer.Table {
	if r.Chain != nil {
		return chainTable(r.Chain)
	}
	t := answer.Table{Name: i18n.T("Sites"), Columns: []answer.Column{
		{Title: "#"}, {Title: i18n.T("Position")}, {Title: i18n.T("Ground"), Detail: true}, {Title: i18n.T("Margin")},
		{Title: r.Direct.A.Node.Label(), Detail: true}, {Title: r.Direct.B.Node.Label(), Detail: true},
	}}
	for i, route := range r.Sites {
		site := route.Relays[0]
		t.Add(sited.Number(i), sited.Position(site), sited.Ground(site), sited.MarginCell(route.MarginDB),
			legCell(route.Legs[0]), legCell(route.Legs[1]))
	}
	return t
}

func legCell(leg siting.Leg) answer.Cell {
	return answer.Words(sited.Decibels(leg.MarginDB) + " · " + i18n.Distance(leg.DistanceM())).SortedAs(leg.MarginDB)
}

func chainTable(chain *siting.Route) answer.Table {
	t := answer.Table{Name: i18n.T("Table"), Columns: []answer.Column{
		{Title: i18n.T("Leg")}, {Title: i18n.T("Ends at"), Detail: true}, {Title: i18n.T("Ground"), Detail: true},
		{Title: i18n.T("Distance")}, {Title: i18n.T("Margin")},
	}}
	for _, leg := range chain.Legs {
		t.Add(answer.Words(leg.A.Node.Label()+" – "+leg.B.Node.Label()), sited.Position(leg.B), sited.Ground(leg.B),
			sited.Distance(leg), sited.MarginCell(leg.MarginDB))
	}
	return t
}

func (r *result) explain(row int) answer.Evidence {
	sites := r.Placed()
	e := answer.Evidence{Overlay: r.heat.Overlay(), Extent: sited.Positions(append(r.Placed(), r.Direct.A, r.Direct.B)...)}
	if len(sites) == 0 {
		return e
	}
	route, label, first, last := r.Chain, i18n.T("Add the chain"), 0, len(sites)-1
	if route == nil {
		route, label, first, last = r.Sites[row], i18n.T("Add a relay at site %d", row+1), row, row
	}
	e.Pictures = []answer.Picture{sited.Profiles(route.Legs...)}
	e.Overlay = r.heat.Overlay(route.Legs...)
	e.Overlay.Live = sitingplot.Sites(sites, first, last)
	e.Actions = []answer.Action{{Label: label, Change: route.Apply, Done: sited.Added(route.Relays)}}
	return e
}
