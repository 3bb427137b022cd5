package spot

import (
	"slices"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

type result struct {
	*siting.Spot
	heat *sitingplot.HeatMap
}

func (r *result) describe() *answer.Answer {
	var assumptions sited.Sentences
	assumptions.SayLimit(r.Limit)
	return &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: assumptions,
		Rows: sited.ChangeTable(r.Links), Sections: []answer.Section{answer.Calculated()},
		Explain: r.explain, JSON: r.list,
	}
}

func (r *result) named() bool { return len(r.Request.Peers) > 0 }

func (r *result) movedM() float64 { return geo.DistanceM(r.From.At, r.To.At) }

func (r *result) summary() (s sited.Sentences) {
	name := r.From.Node.Label()
	if !r.Moves() {
		return sited.Sentences{i18n.T("Leave %s where it is.", name), r.whyStay()}
	}
	s.Say(i18n.T("Move %s by %s on a bearing of %.0f°, to %s, where the ground is at %s (now %s).",
		name, i18n.Distance(r.movedM()), geo.BearingDeg(r.From.At, r.To.At), geo.Format(r.To.At),
		sited.Ground(r.To).Text, sited.Ground(r.From).Text))
	s.SayOutcome(r.Links, r.named(), r.GainDB)
	return s
}

func (r *result) whyStay() string {
	radius, gain := i18n.Distance(r.Request.RadiusM), sited.Decibels(r.GainDB)
	switch {
	case r.GainDB < 0.1:
		return i18n.T("No spot within %s is better.", radius)
	case r.Worth == siting.Needless:
		return i18n.T("The best spot within %s gains %s, but only on links that have %d dB or more already.", radius, gain, siting.PlentyDB)
	case r.Worth == siting.Hopeless:
		return i18n.T("The best spot within %s gains %s, but what is out of reach stays far out of reach. Try a higher antenna or a relay.", radius, gain)
	}
	return i18n.T("The best spot within %s gains only %s. The model cannot promise a gain of less than %d dB.", radius, gain, siting.WorthMovingDB)
}

func (r *result) warnings() (s sited.Sentences) {
	s.SayLosses(slices.Concat(r.Links, r.Lost), r.named())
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
	MovedM float64        `json:"moved_m"`
	GainDB float64        `json:"gain_db"`
	Worth  string         `json:"worth"`
	Links  []sited.Change `json:"links"`
	answer.Outcome
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		Place: sited.ListPlace(r.To), MovedM: answer.FourPlaces(r.movedM()), GainDB: answer.FourPlaces(r.GainDB),
		Worth: r.Worth.String(), Links: answer.Each(r.Links, sited.ListChange), Outcome: outcome,
	}
}
