package route

import (
	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/messagewords"
	"meshplan/canvas/flight"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/sim"
)

func describe(found *sim.Route) *answer.Answer {
	r := messagewords.Route{Route: found}
	return &answer.Answer{
		Summary: []string{r.Summary()}, Warnings: append(messagewords.TerrainWarnings(r.Network.Table), r.Caveats()...),
		Rows: legs(found), Formulas: r.Figures(),
		Explain: func(leg int) answer.Evidence { return explain(found, leg) },
		JSON:    func(answer.Outcome) any { return list(r) },
	}
}

func legs(r *sim.Route) answer.Table {
	t := answer.Table{Name: i18n.T("Hops"), Columns: []answer.Column{
		{Title: i18n.T("Link")}, {Title: i18n.T("Chance")},
		{Title: i18n.T("Calculated margin, dB"), Detail: true}, {Title: i18n.T("Frames if the margin is exact, %%"), Detail: true},
	}}
	for i, leg := range r.Legs {
		t.Add(
			answer.Words(r.Path[i].Label()+" → "+r.Path[i+1].Label()).SortedAs(float64(i)),
			answer.Figure(leg.Chance(), linkwords.Chance(leg)),
			answer.Figure(leg.MarginDB, i18n.Number(leg.MarginDB, 1)),
			answer.Figure(leg.Probability(), i18n.Number(100*leg.Probability(), 1)),
		)
	}
	return t
}

// explain shows the chain, and offers to open one of its links or the one that is missing.
func explain(r *sim.Route, leg int) answer.Evidence {
	e := answer.Evidence{Overlay: flight.Chain(r), Extent: model.Positions(append([]*model.Node{r.From, r.To}, r.Path...))}
	from, to := r.Obstacle.At, r.Obstacle.Other
	if r.Found() {
		from, to = r.Path[leg], r.Path[leg+1]
	}
	if from != nil && to != nil {
		e.Actions = []answer.Action{{Label: i18n.T("Show the profile"), Select: []model.NodeID{from.ID, to.ID}}}
	}
	return e
}

type listing struct {
	Path        []string    `json:"path"`
	Chance      float64     `json:"chance"`
	Probability float64     `json:"probability"`
	Legs        []listedLeg `json:"legs"`
	HopLimit    int         `json:"hop_limit"`
	Terrain     string      `json:"terrain"`
	Reason      string      `json:"reason,omitempty"`
	Cause       string      `json:"cause,omitempty"`
}

type listedLeg struct {
	MarginDB    float64 `json:"margin_db"`
	Chance      float64 `json:"chance"`
	Verdict     string  `json:"verdict"`
	Probability float64 `json:"probability"`
}

func list(r messagewords.Route) listing {
	listLeg := func(leg link.Signal) listedLeg {
		return listedLeg{MarginDB: leg.MarginDB, Chance: leg.Chance(), Verdict: leg.Grade().String(), Probability: leg.Probability()}
	}
	listed := listing{
		Path: answer.Labels(r.Path), Chance: r.Chance, Probability: r.Probability, HopLimit: r.HopLimit,
		Legs: answer.Each(r.Legs, listLeg), Terrain: r.Network.Table.Terrain().String(),
	}
	if r.Obstructed {
		listed.Reason, listed.Cause = r.Summary(), r.Obstacle.Cause.String()
	}
	return listed
}
