package along

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/canvas"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
	"meshplan/model/plan/siting/covering"
	"meshplan/model/terrain"
)

// mostGaps keeps the list to those that matter. The JSON has every point.
const mostGaps = 12

type result struct {
	*covering.Walk
	scene *model.Scene
	gaps  []covering.Stretch
}

func (r *result) describe() *answer.Answer {
	return &answer.Answer{
		Summary: r.summary(), Warnings: r.warnings(), Assumptions: r.assumptions(),
		Rows: r.gapTable(), Explain: r.explain, JSON: r.list,
		Sections: []answer.Section{{Table: r.serverTable()}, answer.Calculated()},
	}
}

func (r *result) summary() (s sited.Sentences) {
	length, share := i18n.Distance(r.LengthM()), r.Share(covering.Covered)
	switch {
	case share == 0 && len(r.gaps) == 0:
		s.Say(i18n.T("Coverage is unknown, because there is no terrain here."))
	case len(r.gaps) > 0:
		s.Say(i18n.T("%s of %s is covered. The longest gap is %s.", i18n.WholePercent(share), length, i18n.Distance(r.LongestGapM())))
	case r.Share(covering.Unknown) > 0:
		s.Say(i18n.T("%s of %s is covered, and the rest is unknown.", i18n.WholePercent(share), length))
	default:
		weakest := slices.MinFunc(r.Stops, byMargin)
		s.Say(i18n.T("The whole route of %s is covered.", length))
		s.Say(i18n.T("The least margin is %s, at %s.", sited.Decibels(weakest.MarginDB), i18n.Distance(weakest.AtM)))
	}
	s.SayIf(len(r.gaps) > mostGaps, i18n.T("Gaps listed: the longest %d of %d.", mostGaps, len(r.gaps)))
	s.SayIf(len(r.Routes) > 1, i18n.T("Routes taken end to end: %d.", len(r.Routes)))
	return s
}

func byMargin(a, b covering.Stop) int { return cmp.Compare(a.MarginDB, b.MarginDB) }

func (r *result) warnings() (s sited.Sentences) {
	unknown := r.Share(covering.Unknown)
	s.SayIf(unknown > 0,
		i18n.T("Coverage of %s is unknown, because terrain is missing there or on the way there.", i18n.Distance(unknown*r.LengthM())))
	s.SayIf(len(r.Servers)+len(r.Groundless) == 0, i18n.T("No node that relays is switched on and placed."))
	s.SayIf(len(r.Apart) > 0,
		i18n.T("These nodes are cut off from the mesh, so they are not counted: %s. Joined to it, they would cover a further %s.",
			sited.Names(r.Apart), i18n.Distance(r.ApartM)))
	if partner := r.Handheld.Partner; partner != nil {
		limit := min(r.Radio.HopLimit, r.scene.Resolve(partner).HopLimit)
		s.SayIf(r.LimitNeeded > limit,
			i18n.T("Between %s and the far part of the route a message may need a hop limit of %d, and it is %d now.",
				partner.Label(), r.LimitNeeded, limit))
	}
	s.SayUncounted(r.Groundless, r.OtherTuning)
	s.SayDoubts(slices.DeleteFunc(slices.Clone(r.Servers), func(site *link.Site) bool {
		return !site.Uncertain() || !slices.ContainsFunc(r.Stretches, func(s covering.Stretch) bool {
			return s.State() == covering.Covered && s.Stops[0].Server == site
		})
	})...)
	return s
}

func (r *result) assumptions() (s sited.Sentences) {
	s.Say(i18n.T("Calculated every %s for a handheld of %s dBm with an antenna of %s dBi at %s.", i18n.Distance(r.StepM),
		i18n.Number(r.Radio.TxPowerDBm, 1), i18n.Number(r.Radio.Beam.PeakDBi, 1), i18n.Height(r.Radio.HeightM)))
	s.Say(i18n.T("A place is covered if it has a margin of %s both ways with a node of the mesh that relays. The chance of a link there is %s or more.",
		sited.Decibels(r.Handheld.MarginDB), i18n.Chance(link.ChanceOf(r.Handheld.MarginDB))))
	return s
}

func (r *result) gapTable() answer.Table {
	t := answer.Table{Name: i18n.T("Gaps"), Columns: []answer.Column{
		{Title: i18n.T("Gap")}, {Title: i18n.T("Begins")}, {Title: i18n.T("Ends")}, {Title: i18n.T("Least margin")},
	}}
	for _, gap := range siting.First(mostGaps, r.gaps) {
		least := answer.NoFigure("–")
		if weakest := slices.MinFunc(gap.Stops, byMargin); weakest.Server != nil {
			least = sited.MarginCell(weakest.MarginDB)
		}
		t.Add(sited.Distance(gap.LengthM()), sited.Distance(gap.FromM), sited.Distance(gap.ToM), least)
	}
	return t
}

func (r *result) serverTable() answer.Table {
	servedM := map[*link.Site]float64{}
	for _, s := range r.Stretches {
		if s.State() == covering.Covered {
			servedM[s.Stops[0].Server] += s.LengthM()
		}
	}
	t := answer.Table{Name: i18n.T("Nodes"), Columns: []answer.Column{
		{Title: i18n.T("Served by")}, {Title: i18n.T("Length")}, {Title: i18n.T("Share")},
	}}
	longestFirst := func(a, b *link.Site) int {
		return cmp.Or(cmp.Compare(servedM[b], servedM[a]), cmp.Compare(a.Node.ID, b.Node.ID))
	}
	for _, site := range slices.SortedFunc(maps.Keys(servedM), longestFirst) {
		share := servedM[site] / r.LengthM()
		t.Add(answer.Words(site.Node.Label()), sited.Distance(servedM[site]), answer.Figure(share, i18n.WholePercent(share)))
		t.Nodes = append(t.Nodes, site.Node.ID)
	}
	return t
}

func (r *result) explain(row int) answer.Evidence {
	var picked []covering.Stop
	if row < len(r.gaps) {
		picked = r.gaps[row].Stops
	}
	e := answer.Evidence{
		Pictures: []answer.Picture{{Name: i18n.T("Margin"), Picture: sitingplot.Strip(r.Walk), Trail: r.trail()}},
		Overlay:  sitingplot.WalkMap(r.Walk, picked),
		Extent:   covering.Places(r.Stops),
	}
	if len(r.gaps) > 0 {
		e.Actions = append(e.Actions, answer.Action{Label: i18n.T("Cover this route"), Ask: "cover", With: r.asCover()})
	}
	if len(r.Apart) > 0 && r.Handheld.Partner == nil {
		e.Actions = append(e.Actions, sited.Connect(r.Apart[0]))
	}
	if r.Share(covering.Unknown) > 0 {
		const marginM = 5000
		region := terrain.Around(e.Extent, marginM)
		e.Actions = append(e.Actions, answer.Action{Label: i18n.T("Download the missing terrain…"), Fetch: region})
	}
	return e
}

// asCover is the inputs with which the cover question serves this handheld on these routes.
func (r *result) asCover() map[string][]string {
	with := map[string][]string{
		"rx-margin": {model.FormatNumber(r.Handheld.MarginDB)}, "rx-height": {model.FormatNumber(r.Handheld.HeightM)},
		"rx-device": strings.Fields(r.Handheld.Device),
	}
	if partner := r.Handheld.Partner; partner != nil {
		with["reach"] = []string{partner.ID.String()}
	}
	for i, a := range r.scene.Areas {
		walked := func(route model.Area) bool { return slices.Equal(route.Outline, a.Outline) }
		if a.Purpose == model.Route && slices.ContainsFunc(r.Routes, walked) {
			with["AREA"] = append(with["AREA"], area.Key(r.scene, i))
		}
	}
	return with
}

func (r *result) trail() *answer.Trail {
	unitM := i18n.LongUnit().SizeM
	return &answer.Trail{
		Mark: func(x float64) canvas.Layer {
			stop := r.StopAt(x * unitM)
			return sitingplot.StopMark(stop, caption(stop))
		},
		Nearest: func(p orb.Point) (x float64, at orb.Point) {
			stop := r.StopNear(p)
			return stop.AtM / unitM, stop.At
		},
	}
}

func caption(stop covering.Stop) string {
	what := i18n.T("Unknown")
	switch {
	case stop.State == covering.Unknown:
	case stop.Server == nil:
		what = i18n.T("Gap")
	default:
		what = stop.Server.Node.Label() + ", " + sited.Decibels(stop.MarginDB) + ", " + i18n.Chance(link.ChanceOf(stop.MarginDB))
	}
	return i18n.Distance(stop.AtM) + ": " + what
}

type listing struct {
	LengthM      float64       `json:"length_m"`
	Share        float64       `json:"share"`
	UnknownShare float64       `json:"unknown_share"`
	LongestGapM  float64       `json:"longest_gap_m"`
	Gaps         []listedGap   `json:"gaps"`
	Apart        []string      `json:"apart"`
	Points       []listedPoint `json:"points"`
	answer.Outcome
}

type listedGap struct {
	FromM float64 `json:"from_m"`
	ToM   float64 `json:"to_m"`
}

// listedPoint has no margin and no node where none is in reach, or the ground is unknown.
type listedPoint struct {
	AtM      float64  `json:"at_m"`
	Lat      float64  `json:"lat"`
	Lon      float64  `json:"lon"`
	State    string   `json:"state"`
	MarginDB *float64 `json:"margin_db"`
	Node     *string  `json:"node"`
}

func listStop(stop covering.Stop) listedPoint {
	sevenPlaces := func(deg float64) float64 { return model.Round(deg, 7) }
	p := listedPoint{
		AtM: answer.FourPlaces(stop.AtM), Lat: sevenPlaces(stop.At.Lat()), Lon: sevenPlaces(stop.At.Lon()), State: stop.State.String(),
	}
	if stop.Server != nil && stop.State != covering.Unknown {
		p.MarginDB, p.Node = new(answer.FourPlaces(stop.MarginDB)), new(stop.Server.Node.Label())
	}
	return p
}

func (r *result) list(outcome answer.Outcome) any {
	return listing{
		LengthM: answer.FourPlaces(r.LengthM()), LongestGapM: answer.FourPlaces(r.LongestGapM()),
		Share: answer.FourPlaces(r.Share(covering.Covered)), UnknownShare: answer.FourPlaces(r.Share(covering.Unknown)),
		Gaps: answer.Each(r.gaps, func(gap covering.Stretch) listedGap {
			return listedGap{FromM: answer.FourPlaces(gap.FromM), ToM: answer.FourPlaces(gap.ToM)}
		}),
		Apart:  answer.Each(r.Apart, func(s *link.Site) string { return s.Node.Label() }),
		Points: answer.Each(r.Stops, listStop), Outcome: outcome,
	}
}
