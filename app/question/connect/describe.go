package connect

import (
	"cmp"
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/joining"
)

type result struct {
	*joining.Ways
	world  *question.World
	chosen int
}

func (r *result) describe() *answer.Answer {
	a := &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: r.assumptions(),
		Rows: r.table(), Chosen: min(r.chosen, max(len(r.Options)-1, 0)), Explain: r.explain, JSON: r.list,
	}
	if len(r.Options) > 0 {
		a.Sections = []answer.Section{{Lines: r.details(r.Options[r.chosen]), Only: answer.InShell}}
	} else if !r.Connected {
		a.Unmet = i18n.Errorf("no way to join it was found, so nothing was changed")
	}
	if len(r.Short) > 0 {
		a.Sections = append(a.Sections, answer.Section{Heading: i18n.T("Not enough"), Lines: answer.Each(r.Short, r.shortfall)})
	}
	a.Sections = append(a.Sections, answer.Calculated())
	return a
}

func (r *result) summary() (s sited.Sentences) {
	name, now := r.Node.Node.Label(), r.Now
	switch {
	case r.Connected:
		s.Say(i18n.T("%s is in the mesh already.", name))
		s.Say(i18n.T("Its best link, with %s, works with a chance of %s, on a margin of %s.",
			now.B.Node.Label(), sited.Chance(now), sited.Decibels(now.MarginDB)))
		s.SayIf(len(r.CutOff) > 0, i18n.T("These nodes are cut off: %s.", sited.Names(r.CutOff)))
		return s
	case len(r.Options) == 0:
		s.Say(i18n.T("No way was found to join %s to the mesh.", name))
		s.Say(i18n.T("Try a higher mast or relay, or a slower preset."))
	default:
		best, advised := r.Options[r.chosen], r.chosen == r.Advised
		s.Say(i18n.T("%s: that joins the mesh with a chance of %s.", what(best), sited.Chance(best.Legs...)))
		s.SayIf(advised && best.NearDB < r.Request.MarginDB,
			i18n.T("No single change gives %s, and this one comes closest.", sited.Decibels(r.Request.MarginDB)))
		s.SayIf(advised && best.NearDB >= r.Request.MarginDB && r.Advised > 0,
			i18n.T("Cheaper ways are listed before it, but have less than %s.", sited.Decibels(r.Request.MarginDB)))
		s.SayIfMarginal(best.NearDB)
	}
	s.SayIf(len(r.Island) > 1, i18n.T("%s is on an island with %s, and all of it is to be joined.", name, sited.Names(r.fellows())))
	s.Say(i18n.T("The best link with the mesh now, from %s to %s, has a margin of %s.",
		now.A.Node.Label(), now.B.Node.Label(), sited.Decibels(now.MarginDB)))
	return s
}

func (r *result) fellows() []*link.Site {
	return slices.DeleteFunc(slices.Clone(r.Island), func(s *link.Site) bool { return s == r.Node })
}

func (r *result) warnings() (s sited.Sentences) {
	s.SayDoubts(r.Now.A, r.Now.B)
	if err := link.Mismatch(&r.Now.A.Station, &r.Now.B.Station); err != nil {
		s.Say(err.Error())
	}
	return s
}

func (r *result) assumptions() (s sited.Sentences) {
	for _, o := range r.Options {
		if o.Route != nil {
			s.SayEquipment(o.Route.Relays[0], o.Route.Relays)
		}
	}
	s.SayLimit(r.Limit)
	return s
}

// way names an option's kind in a word or two, for the table.
func way(o joining.Option) string {
	switch o.Kind {
	case joining.Turn:
		return i18n.T("Turn to %s°", azimuth(o))
	case joining.Outdoors:
		return i18n.T("Antenna outdoors")
	case joining.Antenna:
		return sited.Antenna(o.To)
	case joining.Mast:
		return i18n.T("Mast of %s", i18n.Height(o.To.HeightM))
	case joining.Move:
		return i18n.T("Move by %s", moved(o))
	case joining.Role:
		return o.To.Node.Role.String()
	}
	return i18n.T("%d new relays", len(o.Route.Relays))
}

// what says what an option does, as an instruction without its full stop.
func what(o joining.Option) string {
	if o.Kind == joining.Relay {
		return i18n.T("Add %d relays between %s and %s", len(o.Route.Relays), o.Legs[0].A.Node.Label(), target(o).Node.Label())
	}
	name := o.From.Node.Label()
	switch o.Kind {
	case joining.Turn:
		return i18n.T("Turn the antenna of %s to %s°", name, azimuth(o))
	case joining.Outdoors:
		return i18n.T("Put the antenna of %s outdoors", name)
	case joining.Antenna:
		return i18n.T("Give %s another antenna (%s)", name, sited.Antenna(o.To))
	case joining.Mast:
		return i18n.T("Raise the antenna of %s to %s", name, i18n.Height(o.To.HeightM))
	case joining.Move:
		return i18n.T("Move %s by %s", name, moved(o))
	}
	return i18n.T("Let %s relay, as %s", name, o.To.Node.Role)
}

func azimuth(o joining.Option) string { return i18n.Number(o.To.Node.Antenna.AzimuthDeg, 0) }

func moved(o joining.Option) string { return i18n.Distance(geo.DistanceM(o.From.At, o.To.At)) }

// target is the node of the mesh that an option links with.
func target(o joining.Option) *link.Site { return o.Legs[len(o.Legs)-1].B }

// shortfall says why an option is not offered.
func (r *result) shortfall(o joining.Option) string {
	margin := sited.Decibels(o.NearDB)
	switch {
	case o.NearDB >= 0:
		return i18n.T("%s: that loses another link on which the island depends.", way(o))
	case o.Kind == joining.Mast:
		return i18n.T("A mast of up to %s gives %s at best.", i18n.Height(r.Request.TallestM), margin)
	case o.Kind == joining.Move:
		return i18n.T("A move of up to %s gives %s at best.", i18n.Distance(r.Request.RadiusM), margin)
	case o.Kind == joining.Relay:
		return i18n.T("One relay gives %s at best.", margin)
	}
	return i18n.T("%s: the margin is still %s.", way(o), margin)
}

func (r *result) table() answer.Table {
	t := answer.Table{Name: i18n.T("Table"), Columns: []answer.Column{
		{Title: "#"},
		{Title: i18n.T("Way")},
		{Title: i18n.T("Node"), Detail: true},
		{Title: i18n.T("Link with"), Detail: true},
		sited.ChanceColumn(),
		{Title: i18n.T("Margin")},
	}}
	for i, o := range r.Options {
		changed := cmp.Or(o.From, o.Legs[0].A)
		t.Add(sited.Number(i), answer.Words(way(o)), answer.Words(changed.Node.Label()), answer.Words(target(o).Node.Label()),
			sited.ChanceCell(o.Legs...), sited.MarginCell(o.MarginDB))
	}
	return t
}

// details is all that there is to know before an option is carried out.
func (r *result) details(o joining.Option) (s sited.Sentences) {
	s.Say(i18n.T("%s, for a link with %s.", what(o), target(o).Node.Label()))
	switch o.Kind {
	case joining.Turn, joining.Antenna:
		s.SayIf(o.To.Beam.Directional(), i18n.T("Point it at %s° from true north.", azimuth(o)))
		s.SayIf(o.To.TxPowerDBm < o.From.TxPowerDBm,
			i18n.T("Lower the power to %s dBm, to stay within the region's limit.", i18n.Number(o.To.TxPowerDBm, 1)))
	case joining.Move:
		s.SayPlace(r.world, i18n.T("New place"), o.To)
		s.SayFooting(o.MarginDB, o.NearDB)
	case joining.Role:
		s.SayRoles(o.Roles)
	case joining.Relay:
		s = nil
		s.SayRoute(r.world, o.Route)
	}
	s.SayIf(o.Kind != joining.Outdoors && o.From != nil && o.To.PlacementLossDB < o.From.PlacementLossDB, i18n.T("The antenna goes outdoors too."))
	s.SayIf(o.Reached < o.Joined, i18n.T("With its hop limit of %d, the messages of %s then reach %d of the %d other nodes.",
		r.Node.HopLimit, r.Node.Node.Label(), o.Reached, o.Joined))
	return s
}

func (r *result) explain(row int) answer.Evidence {
	if len(r.Options) == 0 {
		return r.explainNow()
	}
	o := r.Options[row]
	e := answer.Evidence{
		Lines:    r.details(o),
		Pictures: []answer.Picture{sited.Profiles(o.Legs...)},
		Overlay:  sitingplot.Legs(o.Legs...),
		Extent:   sited.Positions(append(siting.FarEnds(o.Legs), o.Legs[0].A)...),
	}
	action := answer.Action{Label: i18n.T("Make this change"), Change: o.Apply}
	switch o.Kind {
	case joining.Relay:
		action.Label, action.Done = i18n.T("Add to the scene"), sited.Added(o.Route.Relays)
		e.Overlay.Live = sitingplot.Sites(o.Route.Relays, 0, len(o.Route.Relays)-1)
	case joining.Move:
		e.Overlay.Live = sitingplot.Move(o.From.At, o.To.At, r.Request.RadiusM)
		fallthrough
	default:
		action.Done = sited.Changed(o.From.Node.Label())
	}
	e.Actions = []answer.Action{action}
	return e
}

// explainNow shows the best link that there is, and offers the questions that may take the user further.
func (r *result) explainNow() answer.Evidence {
	const mostOffered = 3
	now := r.Now
	e := answer.Evidence{
		Pictures: []answer.Picture{sited.Profiles(now)},
		Overlay:  sitingplot.Legs(now),
		Extent:   sited.Positions(now.A, now.B),
	}
	if now.MarginDB < link.SolidDB {
		e.Actions = append(e.Actions, sited.AskAbout(i18n.T("Find the mast height…"), "mast", now))
	}
	for _, site := range siting.First(mostOffered, r.CutOff) {
		e.Actions = append(e.Actions, sited.Connect(site))
	}
	return e
}
