package sited

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/lora"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/relays"
	"meshplan/model/plan/siting/roles"
)

// SayFooting gives a proposed site's margin, and what is left of it a few metres off.
func (s *Sentences) SayFooting(marginDB, nearDB float64) {
	radius := i18n.Height(siting.NearM)
	s.Say(i18n.T("The margin is %s at that very point, and at worst %s within %s of it.", Decibels(marginDB), Decibels(nearDB), radius))
	s.SayIf(marginDB-nearDB > siting.SteadyDB, i18n.T("No steadier site was found, so test the link at the very spot before you build."))
}

// SayRoute gives the places, the margins and the roles of some relays.
func (s *Sentences) SayRoute(w *question.World, route *relays.Route) {
	for _, relay := range route.Relays {
		s.SayPlace(w, relay.Node.Label(), relay)
	}
	s.SayFooting(route.MarginDB, route.NearDB)
	s.SayIf(route.LowDB.Set, i18n.T("On a pole of %s the margin is %s.", i18n.Height(relays.LowPoleM), Decibels(route.LowDB.Value)))
	s.SayRoles(route.Roles)
}

// SayRoles says which role some relays need, and what the simulation showed.
func (s *Sentences) SayRoles(c roles.Choice) {
	if c.End == nil {
		return
	}
	late := slices.DeleteFunc(slices.Clone(c.Relays), func(relay *link.Site) bool { return relay.Node.Role != lora.RouterLate })
	end, delivery := i18n.T("the node %s", c.End.Node.Label()), i18n.Chance(c.Delivery)
	if c.End.Scene().Node(c.End.Node.ID) == nil {
		end = i18n.T("a handheld in the new coverage")
	}
	if !c.Changed {
		s.Say(i18n.T("The role %s is enough. In simulation, %s of the messages to and from %s arrive.", c.Relays[0].Node.Role, delivery, end))
		return
	}
	s.Say(i18n.T("%s: set the role %s, because a client stays silent once it hears another node relay. In simulation, %s of the messages to and from %s then arrive, against %s.",
		Names(late), lora.RouterLate, delivery, end, i18n.Chance(c.Plain)))
}

// Relay is the JSON of a new site that relays.
type Relay struct {
	Place
	Where        string  `json:"where"`
	Role         string  `json:"role"`
	NearMarginDB float64 `json:"near_margin_db"`
}

// ListRelay returns a new site for JSON, with its worst margin nearby.
func ListRelay(w *question.World, site *link.Site, nearDB float64) Relay {
	return Relay{
		Place: ListPlace(site), Where: whereabouts(w, site), Role: site.Node.Role.String(), NearMarginDB: answer.FourPlaces(nearDB),
	}
}

// ListRelays returns the relays of a route for JSON.
func ListRelays(w *question.World, route *relays.Route) (listed []Relay) {
	for i, site := range route.Relays {
		listed = append(listed, ListRelay(w, site, route.NearsDB[i]))
	}
	return listed
}
