package aim

import (
	"slices"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/app/question/sited"
	"meshplan/canvas/sitingplot"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/antenna"
)

type result struct{ *antenna.Aim }

func (r result) describe() *answer.Answer {
	return &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(),
		Assumptions: []string{i18n.T("A compass points to magnetic north, so allow for the local declination.")},
		Rows:        sited.ChangeTable(r.Links), Sections: sited.ChangeNotes(r.Links),
		Explain: r.explain, JSON: r.list,
	}
}

func (r result) azimuth() string { return i18n.Number(r.AzimuthDeg, 0) }

func (r result) summary() (s sited.Sentences) {
	name := r.From.Node.Label()
	switch {
	case !r.Turns():
		return sited.Sentences{i18n.T("Leave the antenna of %s as it is.", name), r.whyStay()}
	case r.Refits():
		s.Say(i18n.T("Give %s another antenna (%s) and point it at %s° from true north.", name, sited.Antenna(r.To), r.azimuth()))
	default:
		s.Say(i18n.T("Point the antenna of %s at %s° from true north.", name, r.azimuth()))
	}
	s.SayOutcome(r.Links, r.Named(), r.GainDB)
	return s
}

func (r result) whyStay() string {
	fitted, azimuth, gain := sited.Antenna(r.To), r.azimuth(), sited.Decibels(r.GainDB)
	switch {
	case r.Refits() && r.GainDB < 0:
		return i18n.T("Another antenna (%s) does %s worse even at its best azimuth, %s°.", fitted, sited.Decibels(-r.GainDB), azimuth)
	case r.Needless():
		return i18n.T("Another antenna (%s), pointed at %s°, helps only links that have %d dB or more already.", fitted, azimuth, siting.PlentyDB)
	case r.Refits():
		return i18n.T("Another antenna (%s) gains only %s overall at its best azimuth, %s°. Less than %d dB is not worth the climb.",
			fitted, gain, azimuth, siting.WorthClimbingDB)
	case r.GainDB < 0.1:
		return i18n.T("No azimuth is better than the present one.")
	}
	return i18n.T("The best azimuth, %s°, gains only %s overall. Less than %d dB is not worth the climb.", azimuth, gain, siting.WorthClimbingDB)
}

func (r result) warnings() (s sited.Sentences) {
	if r.Turns() {
		s.SayLosses(slices.Concat(r.Links, r.Lost), r.Named())
	}
	s.SayIf(r.Terrain != link.Complete, linkwords.TerrainWarning(r.Terrain, r.From.Scene().Model))
	behind := func(peer *link.Site) bool { return r.From.BuildingLossDB(peer.At) > 0 }
	if i := slices.IndexFunc(r.Peers, behind); i >= 0 && r.Named() {
		s.Say(i18n.T("%s is behind the building, and the antenna is kept to the open side.", r.Peers[i].Node.Label()))
	}
	s.SayDoubts(append([]*link.Site{r.From}, r.Peers...)...)
	s.SayPins(r.From, r.Peers...)
	return s
}

func (r result) explain(row int) answer.Evidence {
	leg := r.Links[row].Leg
	e := answer.Evidence{
		Pictures: []answer.Picture{{Name: i18n.T("Azimuth"), Picture: sitingplot.Aim(r.Aim)}},
		Overlay:  sitingplot.Legs(leg),
		Extent:   sited.Positions(leg.A, leg.B),
	}
	e.Overlay.Live = sitingplot.Beam(r.From.At, r.AzimuthDeg, 0.7*leg.DistanceM())
	if !r.Turns() {
		return e
	}
	label := i18n.T("Aim at %s°", r.azimuth())
	if r.Refits() {
		label = i18n.T("Fit it and aim at %s°", r.azimuth())
	}
	e.Actions = []answer.Action{{Label: label, Change: r.Apply, Done: sited.Changed(r.From.Node.Label())}}
	return e
}

type listing struct {
	AzimuthDeg float64        `json:"azimuth_deg"`
	Antenna    string         `json:"antenna"`
	GainDB     float64        `json:"gain_db"`
	Worthwhile bool           `json:"worthwhile"`
	Links      []sited.Change `json:"links"`
	answer.Outcome
}

func (r result) list(outcome answer.Outcome) any {
	return listing{
		AzimuthDeg: r.AzimuthDeg, Antenna: r.To.Node.Antenna.Kind.String(), GainDB: answer.FourPlaces(r.GainDB),
		Worthwhile: r.Turns(), Links: answer.Each(r.Links, sited.ListChange), Outcome: outcome,
	}
}
