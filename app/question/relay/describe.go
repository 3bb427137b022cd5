package relay

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/relays"
)

type result struct {
	*relays.Found
	world  *question.World
	heat   *sitingplot.HeatMap
	chosen int
}

func (r *result) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: r.assumptions(),
		Rows: r.table(), Chosen: r.chosen, Explain: r.explain, JSON: r.list,
	}
	if len(r.Routes()) == 0 {
		a.Unmet = i18n.Errorf("no relay was found, so none was added")
		return a
	}
	if len(r.Sites) > 1 {
		a.Sections = append(a.Sections, sited.WhereEach(r.world, r.Placed(), func(i int) string { return sited.Number(i).Text }))
	}
	a.Sections = append(a.Sections, answer.Section{Lines: r.explain(r.chosen).Lines, Only: answer.InShell}, answer.Calculated())
	return a
}

// short reports whether what is offered works, but has less than the margin that was wanted.
func (r *result) short() bool {
	return len(r.Routes()) > 0 && link.Tenths(r.Routes()[0].NearDB) < r.Request.MarginDB
}

func (r *result) summary() (s sited.Sentences) {
	a, b := r.Direct.A.Node.Label(), r.Direct.B.Node.Label()
	s.SayIf(r.Needless(), i18n.T("%s and %s need no relay: their link works with a chance of %s, on a margin of %s.",
		a, b, sited.Chance(r.Direct), sited.Decibels(r.Direct.MarginDB)))
	switch {
	case len(r.Sites) > 0:
		s.Say(i18n.T("One relay joins %s and %s, with a chance of %s at the best site.", a, b, sited.Chance(r.Sites[0].Legs...)))
	case r.Chain != nil:
		s.Say(i18n.T("A chain of %d relays joins %s and %s, with a chance of %s.", len(r.Chain.Relays), a, b, sited.Chance(r.Chain.Legs...)))
		s.Say(r.whyNotOne())
	default:
		s.Say(i18n.T("No way was found to join %s and %s.", a, b))
		s.Say(r.whyNotOne())
		s.Say(i18n.T("Nor was a chain found of up to %d relays, the most that a message can pass. Try higher antennas, a smaller margin or a slower preset.", relays.MaxChain))
		return s
	}
	s.SayIf(r.short(), i18n.T("This is the best there is, and it has less than the %s of a solid link.", sited.Decibels(r.Request.MarginDB)))
	s.SayIfMarginal(r.Routes()[0].NearDB)
	s.SayIf(r.Equals() > 1, i18n.T("Sites 1 to %d are too close in margin for the model to rank: take the easiest to reach.", r.Equals()))
	return s
}

func (r *result) whyNotOne() string {
	if r.Nearest == nil {
		return i18n.T("One relay will not do: no site may be used that has known terrain all the way to both.")
	}
	return i18n.T("One relay will not do: the best site, at %s, has %s where %s is needed.",
		geo.Format(r.Nearest.Relays[0].At), sited.Decibels(r.Nearest.NearDB), sited.Decibels(r.Request.LeastDB()))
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
	low := r.Equipment.HeightM > relays.LowPoleM
	t := answer.Table{Name: i18n.T("Sites"), Columns: []answer.Column{
		{Title: "#"},
		{Title: i18n.T("Position"), Detail: true},
		{Title: i18n.T("Ground"), Detail: true},
		sited.ChanceColumn(),
		{Title: i18n.T("Margin"), Help: i18n.T("Of the weaker leg.")},
		sited.NearColumn(),
		{Title: i18n.T("At %s", i18n.Height(relays.LowPoleM)), Help: i18n.T("The margin with the relay on a low pole.")},
		{Title: i18n.T("Role"), Detail: true},
		{Title: r.Direct.A.Node.Label(), Detail: true},
		{Title: r.Direct.B.Node.Label(), Detail: true},
	}}
	const lowColumn = 6
	for i, route := range r.Sites {
		site := route.Relays[0]
		row := []answer.Cell{
			sited.Number(i), sited.Position(site), sited.Ground(site), sited.ChanceCell(route.Legs...),
			sited.MarginCell(route.MarginDB), sited.MarginCell(route.NearDB), sited.MarginCell(route.LowDB.Value),
			answer.Words(site.Node.Role.String()), legCell(route.Legs[0]), legCell(route.Legs[1]),
		}
		if !low {
			row = slices.Delete(row, lowColumn, lowColumn+1)
		}
		t.Add(row...)
	}
	if !low {
		t.Columns = slices.Delete(t.Columns, lowColumn, lowColumn+1)
	}
	return t
}

func legCell(leg siting.Leg) answer.Cell {
	return answer.Words(sited.Decibels(leg.MarginDB) + " · " + i18n.Distance(leg.DistanceM())).SortedAs(leg.MarginDB)
}

func chainTable(chain *relays.Route) answer.Table {
	t := answer.Table{Name: i18n.T("Table"), Columns: []answer.Column{
		{Title: i18n.T("Leg")},
		{Title: i18n.T("Ends at"), Detail: true},
		{Title: i18n.T("Ground"), Detail: true},
		{Title: i18n.T("Distance"), Detail: true},
		sited.ChanceColumn(),
		{Title: i18n.T("Margin")},
	}}
	for _, leg := range chain.Legs {
		t.Add(answer.Words(leg.A.Node.Label()+" – "+leg.B.Node.Label()), sited.Position(leg.B), sited.Ground(leg.B),
			sited.Distance(leg.DistanceM()), sited.ChanceCell(leg), sited.MarginCell(leg.MarginDB))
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
	var lines sited.Sentences
	lines.SayRoute(r.world, route)
	e.Lines = lines
	e.Pictures = []answer.Picture{sited.Profiles(route.Legs...)}
	e.Overlay = r.heat.Overlay(route.Legs...)
	e.Overlay.Live = sitingplot.Sites(sites, first, last)
	e.Actions = []answer.Action{{Label: label, Change: route.Apply, Done: sited.Added(route.Relays)}}
	if r.short() && r.Chain == nil {
		strict := map[string][]string{"margin": {model.FormatNumber(r.Request.MarginDB)}}
		e.Actions = append(e.Actions, answer.Action{Label: i18n.T("Look for a solid chain"), Ask: "relay", With: strict})
	}
	return e
}
