package relay

import (
	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/relays"
)

type listing struct {
	Sites          []listedSite `json:"sites"`
	Nearest        *listedSite  `json:"nearest"`
	Chain          *listedChain `json:"chain"`
	DirectMarginDB float64      `json:"direct_margin_db"`
	answer.Outcome
}

type listedSite struct {
	sited.Relay
	listedRoute
}

type listedChain struct {
	Relays       []sited.Relay `json:"relays"`
	NearMarginDB float64       `json:"near_margin_db"`
	listedRoute
}

type listedRoute struct {
	MarginDB    float64     `json:"margin_db"`
	LowMarginDB *float64    `json:"low_margin_db"`
	Chance      float64     `json:"chance"`
	Delivery    float64     `json:"delivery"`
	Legs        []sited.Leg `json:"legs"`
}

func listRoute(r *relays.Route) listedRoute {
	listed := listedRoute{
		MarginDB: answer.FourPlaces(r.MarginDB),
		Chance:   answer.FourPlaces(siting.Chance(r.Legs...)),
		Delivery: answer.FourPlaces(r.Roles.Delivery),
		Legs:     answer.Each(r.Legs, sited.ListLeg),
	}
	if r.LowDB.Set {
		listed.LowMarginDB = new(answer.FourPlaces(r.LowDB.Value))
	}
	return listed
}

func (r *result) listSite(route *relays.Route) listedSite {
	return listedSite{Relay: sited.ListRelays(r.world, route)[0], listedRoute: listRoute(route)}
}

func (r *result) list(outcome answer.Outcome) any {
	listed := listing{Sites: answer.Each(r.Sites, r.listSite), DirectMarginDB: answer.FourPlaces(r.Direct.MarginDB), Outcome: outcome}
	if r.Nearest != nil {
		listed.Nearest = new(r.listSite(r.Nearest))
	}
	if chain := r.Chain; chain != nil {
		listed.Chain = &listedChain{
			Relays: sited.ListRelays(r.world, chain), NearMarginDB: answer.FourPlaces(chain.NearDB), listedRoute: listRoute(chain),
		}
	}
	return listed
}
