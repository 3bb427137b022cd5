package relay

import (
	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model/plan/siting"
)

type listing struct {
	Sites          []listedSite `json:"sites"`
	Nearest        *listedSite  `json:"nearest"`
	Chain          *listedChain `json:"chain"`
	DirectMarginDB float64      `json:"direct_margin_db"`
	answer.Outcome
}

type listedSite struct {
	sited.Place
	MarginDB float64     `json:"margin_db"`
	Legs     []sited.Leg `json:"legs"`
}

type listedChain struct {
	Relays   []sited.Place `json:"relays"`
	MarginDB float64       `json:"margin_db"`
	Legs     []sited.Leg   `json:"legs"`
}

func listSite(r *siting.Route) listedSite {
	return listedSite{
		Place: sited.ListPlace(r.Relays[0]), MarginDB: answer.FourPlaces(r.MarginDB), Legs: answer.Each(r.Legs, sited.ListLeg),
	}
}

func (r *result) list(outcome answer.Outcome) any {
	listed := listing{Sites: answer.Each(r.Sites, listSite), DirectMarginDB: answer.FourPlaces(r.Direct.MarginDB), Outcome: outcome}
	if r.Nearest != nil {
		listed.Nearest = new(listSite(r.Nearest))
	}
	if chain := r.Chain; chain != nil {
		listed.Chain = &listedChain{
			Relays:   answer.Each(chain.Relays, sited.ListPlace),
			MarginDB: answer.FourPlaces(chain.MarginDB),
			Legs:     answer.Each(chain.Legs, sited.ListLeg),
		}
	}
	return listed
}
