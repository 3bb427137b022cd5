package linklist

import (
	"strings"

	"github.com/paulmach/orb"

	"meshplan/app/answer"
	"meshplan/app/linkwords"
	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
)

func describeAll(table *link.Table, links []link.Link) *answer.Answer {
	if len(links) == 0 {
		return &answer.Answer{
			Summary: []string{i18n.T("There are no usable links. Nodes switched on and placed: %d.", len(table.Sites))},
			JSON:    streamAll(table),
		}
	}
	rows := answer.Table{Name: i18n.T("Links"), Columns: []answer.Column{
		{Title: "A"}, {Title: "B", Under: true},
		{Title: i18n.T("Chance")}, {Title: i18n.T("Distance"), Under: true}, {Title: i18n.T("Path loss"), Detail: true},
		{Title: i18n.T("Margin") + " A → B"}, {Title: i18n.T("Margin") + " B → A", Under: true},
		{Title: i18n.T("Verdict"), Detail: true}, {Title: i18n.T("Remarks"), Detail: true},
	}}
	for i := range links {
		l := &links[i]
		rows.Add(answer.Words(l.A.Node.Label()), answer.Words(l.B.Node.Label()), PairOdds(&l.Pair), distance(l),
			decibels(l.LossDB), Margin(l.Forward), Margin(l.Reverse), verdict(l), remarks(l))
	}
	return &answer.Answer{
		Summary: []string{tally(links)}, Assumptions: linkwords.Caveats(table), SummaryIn: answer.InWindow,
		Rows: rows, Explain: explain(links),
		Sections: []answer.Section{Calculated(linkwords.TableResolution(table))},
		JSON:     streamAll(table),
	}
}

// Neighbours words the links that Table.LinksOf found for a node. The node's card shows this answer too.
func Neighbours(table *link.Table, n *model.Node, links []link.Link) *answer.Answer {
	a := &answer.Answer{
		Summary: []string{i18n.T("%s has no usable links.", n.Label())},
		JSON:    func(answer.Outcome) any { return listing{Links: answer.Each(links, List)} },
	}
	if !n.Enabled {
		a.Warnings = append(a.Warnings, i18n.T("%s is switched off. These are the links that it would have.", n.Label()))
	}
	if len(links) == 0 {
		return a
	}
	a.Summary[0], a.Rows, a.Explain = tally(links), neighbourTable(links), explain(links)
	a.Sections = []answer.Section{
		{Lines: []string{i18n.T("From %s →, to it ←. RSSI in dBm, SNR in dB.", n.Label())}},
		Calculated(linkwords.TableResolution(table)),
	}
	for _, l := range links {
		if warning := linkwords.TerrainWarning(l.Terrain, table.Scene.Model); warning != "" {
			a.Warnings = append(a.Warnings, warning)
			break
		}
	}
	return a
}

func neighbourTable(links []link.Link) answer.Table {
	bothWays := func(title string) []answer.Column {
		return []answer.Column{
			{Title: title + " →", Help: i18n.T("As the neighbour hears this node.")},
			{Title: title + " ←", Help: i18n.T("As this node hears the neighbour."), Under: true},
		}
	}
	t := answer.Table{Name: i18n.T("Neighbours"), Columns: []answer.Column{
		{Title: i18n.T("Neighbour")}, {Title: i18n.T("Verdict"), Under: true},
		{Title: i18n.T("Distance")}, {Title: i18n.T("Bearing"), Under: true},
	}}
	for _, title := range []string{"RSSI", "SNR", i18n.T("Chance")} {
		t.Columns = append(t.Columns, bothWays(title)...)
	}
	t.Columns = append(t.Columns, answer.Column{Title: i18n.T("Remarks"), Detail: true})
	for i := range links {
		l := &links[i]
		bearingDeg := geo.BearingDeg(l.A.At, l.B.At)
		t.Add(answer.Words(l.B.Node.Label()), verdict(l), distance(l), answer.Figure(bearingDeg, i18n.T("%.0f°", bearingDeg)),
			bare(l.Forward.RSSIDBm, 0), bare(l.Reverse.RSSIDBm, 0), bare(l.Forward.SNRDB, 1), bare(l.Reverse.SNRDB, 1),
			Odds(l.Forward), Odds(l.Reverse), remarks(l))
	}
	return t
}

func tally(links []link.Link) string {
	solid := 0
	for i := range links {
		if links[i].Grade() == link.Solid {
			solid++
		}
	}
	return i18n.T("Links: %d, of which solid: %d.", len(links), solid)
}

// explain picks the chosen link out on the map, and offers its card.
func explain(links []link.Link) func(row int) answer.Evidence {
	return func(row int) answer.Evidence {
		l := links[row]
		pickOut := func(p *canvas.Pen) {
			p.Line(draw.Stroke{Colour: draw.Fade(p.Theme.Selection, 0.5), Width: 9}, l.A.At, l.B.At)
		}
		return answer.Evidence{
			Lines:   []string{l.A.Node.Label() + " – " + l.B.Node.Label() + ". " + linkwords.Summary(&l.Pair)},
			Overlay: canvas.Overlay{Live: pickOut},
			Extent:  []orb.Point{geo.Bound([]orb.Point{l.A.At, l.B.At}).Center()}, // one point keeps the zoom
			Actions: []answer.Action{{Label: i18n.T("Open this link"), Select: []model.NodeID{l.A.Node.ID, l.B.Node.ID}}},
		}
	}
}

// Tone is how good the news of a grade is.
func Tone(grade link.Grade) answer.Tone {
	switch grade {
	case link.Solid:
		return answer.Good
	case link.Marginal:
		return answer.Doubtful
	case link.Unlikely, link.Incompatible:
		return answer.Bad
	}
	return answer.Faint
}

// Margin is the cell of one direction's margin.
func Margin(s link.Signal) answer.Cell { return decibels(s.MarginDB).In(Tone(s.Grade())) }

// Odds is the cell of the chance that one direction works at all.
func Odds(s link.Signal) answer.Cell {
	return answer.Figure(s.Chance(), linkwords.Chance(s)).In(Tone(s.Grade()))
}

// PairOdds is the cell of the chance that a link works both ways.
func PairOdds(p *link.Pair) answer.Cell {
	return answer.Figure(p.Chance(), linkwords.PairChance(p)).In(Tone(p.Grade()))
}

// Calculated is the reminder under a table of links, with what is said of the terrain.
func Calculated(terrain string) answer.Section {
	section := answer.Calculated()
	section.Lines[0] = strings.TrimSpace(section.Lines[0] + " " + terrain)
	return section
}

func verdict(l *link.Link) answer.Cell {
	return answer.Words(l.Grade().Label().String()).SortedAs(l.Chance()).In(Tone(l.Grade()))
}

func remarks(l *link.Link) answer.Cell { return answer.Words(strings.Join(linkwords.Remarks(l), ", ")) }

func distance(l *link.Link) answer.Cell {
	return answer.Figure(l.DistanceM, i18n.Distance(l.DistanceM))
}

func decibels(valueDB float64) answer.Cell {
	return answer.Figure(valueDB, i18n.T("%.1f dB", link.Tenths(valueDB)))
}

func bare(value float64, decimals int) answer.Cell {
	return answer.Figure(value, i18n.Fixed(value, decimals))
}
