package siting

import (
	"slices"
	"sort"
	"strconv"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan"
)

// Summary implements plan.Answer.
func (r *Relays) Summary() []string {
	var s sentences
	a, b, wanted := r.Direct.A.Node.Label(), r.Direct.B.Node.Label(), decibels(r.Request.MarginDB)
	s.sayIf(r.Direct.MarginDB >= r.Request.MarginDB && new(link.Tracer).Path(r.Direct.A, r.Direct.B).Terrain == link.Complete,
		i18n.T("%s and %s already hear each other, with a margin of %s.", a, b, decibels(r.Direct.MarginDB)))
	if len(r.Sites) > 0 {
		s = append(s, i18n.T("One relay joins %s and %s. At the best site the weaker leg has %s.", a, b, decibels(r.Sites[0].MarginDB)))
		s.sayIfMarginal(r.Sites[0].MarginDB)
		s.sayIf(r.equals() > 1, i18n.T("Sites 1 to %d are too close in margin for the model to rank: take the easiest to reach.", r.equals()))
		return s
	}
	if r.Nearest != nil {
		s = append(s, i18n.T("One relay cannot join %s and %s: the best site, at %s, gives %s where %s is needed.",
			a, b, geo.Format(r.Nearest.Relays[0].At), decibels(r.Nearest.MarginDB), wanted))
	} else {
		s = append(s, i18n.T("One relay cannot join %s and %s: no site may be used that has known terrain all the way to both.", a, b))
	}
	if r.Chain != nil {
		s = append(s, i18n.T("A chain of %d relays does, with %s on its weakest leg.", len(r.Chain.Relays), decibels(r.Chain.MarginDB)))
		s.sayIfMarginal(r.Chain.MarginDB)
	} else {
		s = append(s, i18n.T("Nor was a chain found of up to %d relays, the most that a message can pass. Try higher antennas, a smaller margin or a slower preset.", MaxChain))
	}
	return s
}

// Assumptions implements Answer.
func (r *Relays) Assumptions() []string {
	var s sentences
	s.sayIf(len(r.Sites) == 0 && slices.ContainsFunc(r.Direct.A.Scene().Active(), func(n *model.Node) bool { return n.ID != r.Request.A.ID && n.ID != r.Request.B.ID }),
		i18n.T("The scene's other nodes are not used; a relay to one of them may be enough."))
	s.sayEquipment(r.relay, r.Placed())
	return append(s, r.land.rule()...)
}

// equals counts the sites from which a move to the best would not be worth it.
func (r *Relays) equals() int {
	return sort.Search(len(r.Sites), func(i int) bool { return r.Sites[i].MarginDB <= r.Sites[0].MarginDB-WorthMovingDB })
}

// Warnings implements plan.Answer.
func (r *Relays) Warnings() []string {
	var s sentences
	a, b := r.Direct.A, r.Direct.B
	s.sayUnknown(r.Heat.unknownShare())
	s.sayDoubts(a, b)
	if err := link.Mismatch(&a.Station, &b.Station); err != nil {
		s = append(s, err.Error())
	}
	if routes := r.Routes(); len(routes) > 0 {
		needed, limit := len(routes[0].Relays), min(a.HopLimit, b.HopLimit)
		s.sayIf(needed > limit, i18n.T("This needs a hop limit of %d at both ends, and it is %d now.", needed, limit))
	}
	return s
}

// Table implements plan.Answer. It has a row for each of the Sites, or for each leg of the Chain.
func (r *Relays) Table() plan.Table {
	if r.Chain != nil {
		return r.Chain.table()
	}
	t := plan.Table{Header: []string{"#", i18n.T("Position"), i18n.T("Ground"), i18n.T("Margin"), r.Direct.A.Node.Label(), r.Direct.B.Node.Label()}}
	for i, route := range r.Sites {
		row := []string{strconv.Itoa(i + 1), geo.Format(route.Relays[0].At), groundText(route.Relays[0]), decibels(route.MarginDB)}
		for _, leg := range route.Legs {
			row = append(row, decibels(leg.MarginDB)+" · "+i18n.Distance(leg.DistanceM()))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

func (r *Route) table() plan.Table {
	t := plan.Table{Header: []string{i18n.T("Leg"), i18n.T("Ends at"), i18n.T("Ground"), i18n.T("Distance"), i18n.T("Margin")}}
	for _, leg := range r.Legs {
		t.Rows = append(t.Rows, []string{
			leg.A.Node.Label() + " – " + leg.B.Node.Label(), geo.Format(leg.B.At), groundText(leg.B), i18n.Distance(leg.DistanceM()), decibels(leg.MarginDB),
		})
	}
	return t
}
