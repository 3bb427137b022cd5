package spot

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/nearby"
)

type result struct {
	*nearby.Spot
	world *question.World
	heat  *sitingplot.HeatMap
}

func (r *result) describe() *answer.Answer {
	var assumptions sited.Sentences
	assumptions.SayLimit(r.Limit)
	return &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: assumptions,
		Rows: sited.ChangeTable(r.Links), Sections: sited.ChangeNotes(r.Links),
		Explain: r.explain, JSON: r.list,
	}
}

func (r *result) movedM() float64 { return geo.DistanceM(r.From.At, r.To.At) }

func (r *result) summary() (s sited.Sentences) {
	name := r.From.Node.Label()
	if !r.Moves() {
		return sited.Sentences{i18n.T("Leave %s where it is.", name), r.whyStay()}
	}
	distance, bearingDeg := i18n.Distance(r.movedM()), geo.BearingDeg(r.From.At, r.To.At)
	if r.NoGo.Set {
		s.Say(i18n.T("%s stands in the no-go area “%s”. The best allowed spot is %s away, on a bearing of %.0f°.",
			name, area.Label(r.From.Scene(), r.NoGo.Value), distance, bearingDeg))
	} else {
		s.Say(i18n.T("Move %s by %s, on a bearing of %.0f°.", name, distance, bearingDeg))
	}
	s.SayOutcome(r.Links, r.Named(), r.GainDB)
	s.SayIf(r.GainDB < 0 && (r.Named() || len(r.Links) == 1), i18n.T("Leaving the area costs %s.", sited.Decibels(-r.GainDB)))
	s.SayPlace(r.world, i18n.T("New place"), r.To)
	s.Say(i18n.T("The ground there is at %s (now %s).", sited.Ground(r.To).Text, sited.Ground(r.From).Text))
	s.SayFooting(r.Footing.Here.MarginDB, r.Footing.Near.MarginDB)
	return s
}

func (r *result) whyStay() string {
	radius, gain := i18n.Distance(r.Request.RadiusM), sited.Decibels(r.GainDB)
	switch {
	case r.GainDB < 0.1:
		return i18n.T("No spot within %s is better.", radius)
	case r.Worth == nearby.Needless:
		return i18n.T("The best spot within %s gains %s, but only on links that have %d dB or more already.", radius, gain, siting.PlentyDB)
	case r.Worth == nearby.Hopeless:
		return i18n.T("The best spot within %s gains %s, but what is out of reach stays far out of reach. Try a higher antenna or a relay.", radius, gain)
	}
	return i18n.T("The best spot within %s gains only %s. The model cannot promise a gain of less than %d dB.", radius, gain, siting.WorthMovingDB)
}

func (r *result) warnings() (s sited.Sentences) {
	s.SayLosses(slices.Concat(r.Links, r.Lost), r.Named())
	s.SayIf(r.SummitDB >= 1,
		i18n.T("Up to %.0f dB of the gain holds only if the new spot is an open summit, with no trees or buildings around the antenna.", r.SummitDB))
	s.SayUnknown(r.Heat.UnknownShare())
	s.SayDoubts(append([]*link.Site{r.From}, r.Peers...)...)
	s.SayPins(r.From, r.Peers...)
	return s
}

func (r *result) explain(row int) answer.Evidence {
	leg, box := r.Links[row].Leg, r.Heat.Bound()
	e := answer.Evidence{
		Pictures: []answer.Picture{sited.Profiles(leg)},
		Overlay:  r.heat.Overlay(leg),
		Extent:   []orb.Point{box.Min, box.Max},
	}
	e.Overlay.Live = sitingplot.Move(r.From.At, r.To.At, r.Request.RadiusM)
	if r.Moves() {
		e.Actions = []answer.Action{{Label: i18n.T("Move the node"), Change: r.Apply, Done: sited.Changed(r.From.Node.Label())}}
	}
	return e
}

type listing struct {
	sited.Place
	MarginDB     float64        `json:"margin_db"`
	NearMarginDB float64        `json:"near_margin_db"`
	MovedM       float64        `json:"moved_m"`
	GainDB       float64        `json:"gain_db"`
	Worth        string         `json:"worth"`
	Links        []sited.Change `json:"links"`
	answer.Outcome
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		Place: sited.ListPlace(r.To), MovedM: answer.FourPlaces(r.movedM()), GainDB: answer.FourPlaces(r.GainDB),
		MarginDB: answer.FourPlaces(r.Footing.Here.MarginDB), NearMarginDB: answer.FourPlaces(r.Footing.Near.MarginDB),
		Worth: r.Worth.String(), Links: answer.Each(r.Links, sited.ListChange), Outcome: outcome,
	}
}
