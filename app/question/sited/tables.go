package sited

import (
	"math"
	"strconv"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/canvas/sitingplot"
	"meshplan/model"
	"meshplan/model/area"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/siting"
)

// Number is the cell that numbers a row, from 1.
func Number(row int) answer.Cell { return answer.Figure(float64(row+1), strconv.Itoa(row+1)) }

// MarginCell is a margin in the tone of its grade.
func MarginCell(marginDB float64) answer.Cell {
	tones := map[link.Grade]answer.Tone{link.Solid: answer.Good, link.Marginal: answer.Doubtful, link.Unlikely: answer.Bad}
	return answer.Figure(marginDB, Decibels(marginDB)).In(tones[link.GradeOf(marginDB)])
}

// Position is where a site stands.
func Position(s *link.Site) answer.Cell { return answer.Words(geo.Format(s.At)) }

// Ground is the height of the ground under a site.
func Ground(s *link.Site) answer.Cell {
	heightM := siting.GroundM(s)
	return answer.Figure(heightM, i18n.Height(math.Round(heightM)))
}

// Distance is a distance or a length.
func Distance(distanceM float64) answer.Cell {
	return answer.Figure(distanceM, i18n.Distance(distanceM))
}

// AreaSize is the size of an area.
func AreaSize(a model.Area) answer.Cell {
	if a.Purpose == model.Route {
		return Distance(area.LengthM(a))
	}
	if !area.IsPolygon(a) {
		return answer.Words(i18n.T("one point"))
	}
	return answer.Figure(area.Km2(a), i18n.Area(area.Km2(a)))
}

// ChanceColumn heads the cells of ChanceCell.
func ChanceColumn() answer.Column {
	return answer.Column{Title: i18n.T("Chance"), Help: i18n.T("The odds that every new link works, allowing for the model's error.")}
}

// ChanceCell is the odds that all of some legs work.
func ChanceCell(legs ...siting.Leg) answer.Cell {
	return answer.Figure(siting.Chance(legs...), Chance(legs...))
}

// NearColumn heads the worst margins near some sites.
func NearColumn() answer.Column {
	return answer.Column{
		Title: i18n.T("At worst"),
		Help:  i18n.T("The least margin within %s of the site, because nobody builds at the very point.", i18n.Height(siting.NearM)),
	}
}

// mostChanges is how many of a node's links a table lists. A node in a city has hundreds.
const mostChanges = 40

// ChangeTable has a row for each of the first links that a proposal changes.
func ChangeTable(all []siting.Change) answer.Table {
	t := answer.Table{Name: i18n.T("Links"), Columns: []answer.Column{
		{Title: i18n.T("Link with")},
		{Title: i18n.T("Distance"), Detail: true},
		{Title: i18n.T("Bearing"), Detail: true},
		{Title: i18n.T("Chance now")},
		{Title: i18n.T("Proposed")},
		{Title: i18n.T("Margin now"), Detail: true},
		{Title: i18n.T("Proposed"), Detail: true},
		{Title: i18n.T("Change")},
	}}
	for _, c := range siting.First(mostChanges, all) {
		bearingDeg, gainDB := geo.BearingDeg(c.A.At, c.B.At), c.MarginDB-c.BeforeDB
		t.Add(answer.Words(c.B.Node.Label()), Distance(c.DistanceM()), answer.Figure(bearingDeg, i18n.T("%.0f°", bearingDeg)),
			ChanceCell(before(c)), ChanceCell(c.Leg), MarginCell(c.BeforeDB), MarginCell(c.MarginDB),
			answer.Figure(gainDB, i18n.T("%+.1f dB", link.Tenths(gainDB))))
	}
	return t
}

// before is a changed link with the margin that it has now.
func before(c siting.Change) siting.Leg {
	c.MarginDB = c.BeforeDB
	return c.Leg
}

// ChangeNotes goes under a ChangeTable.
func ChangeNotes(all []siting.Change) []answer.Section {
	var notes Sentences
	notes.SayIf(len(all) > mostChanges, i18n.T("These are the strongest %d of the %d links that were counted.", mostChanges, len(all)))
	return []answer.Section{{Lines: notes}, answer.Calculated()}
}

// AskAbout is a button that asks a question about the two ends of a leg.
func AskAbout(label, name string, leg siting.Leg) answer.Action {
	ends := map[string][]string{"A": {leg.A.Node.ID.String()}, "B": {leg.B.Node.ID.String()}}
	return answer.Action{Label: label, Ask: name, With: ends}
}

// Connect is a button that asks how to join a site to the mesh.
func Connect(site *link.Site) answer.Action {
	node := map[string][]string{"NODE": {site.Node.ID.String()}}
	return answer.Action{Label: i18n.T("Connect %s", ShortName(site.Node.Label())), Ask: "connect", With: node}
}

// Profiles is the picture of the ground under some legs.
func Profiles(legs ...siting.Leg) answer.Picture {
	const mostAbreast = 4
	columns := len(legs)
	if columns >= mostAbreast {
		columns = (columns + 1) / 2
	}
	return answer.Picture{Name: i18n.T("Profile"), Picture: sitingplot.Profiles(legs, columns)}
}

// Positions lists where some sites stand.
func Positions(sites ...*link.Site) []orb.Point {
	return answer.Each(sites, func(s *link.Site) orb.Point { return s.At })
}

// StatusTone says whether a site's status is good news.
func StatusTone(status model.SiteStatus) answer.Tone {
	return [...]answer.Tone{
		model.Idea: answer.Faint, model.Asked: answer.Doubtful, model.Refused: answer.Bad, model.Built: answer.Good,
	}[status]
}
