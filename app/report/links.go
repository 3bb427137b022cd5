package report

import (
	"slices"
	"strings"

	"meshplan/app/linkwords"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

const mostBackboneRows = 80

// The directions of a link, as titles that do not wrap.
const forward, reverse = "A\u00a0→\u00a0B", "B\u00a0→\u00a0A"

func (w *writer) linkName(ends [2]int) string {
	return w.table.Sites[ends[0]].Node.Label() + " – " + w.table.Sites[ends[1]].Node.Label()
}

func (w *writer) linkTable() {
	if len(w.backbone) == 0 {
		return
	}
	w.chapter(i18n.T("Links that matter"))
	w.Paragraph(paper.Body, i18n.T("These links hold the mesh together: each is the strongest between the two parts that it joins. The weakest come first, and one with a negative margin is a gap that a little more height or gain may close."))
	var tracer link.Tracer
	var rows []paper.Row
	rough := false
	for _, ends := range w.backbone[:min(len(w.backbone), mostBackboneRows)] {
		l := tracer.Link(w.table.Sites[ends[0]], w.table.Sites[ends[1]])
		row := paper.Plain(l.A.Node.Label(), l.B.Node.Label(), i18n.Distance(l.DistanceM), azimuthOf(&l.Pair),
			decibels(l.Forward.MarginDB), decibels(l.Reverse.MarginDB))
		rows = append(rows, slices.Insert(row, 2, verdictCell(&l)))
		rough = rough || !aimable(&l.Pair)
	}
	w.Table([]paper.Column{
		{Title: "A"}, {Title: "B"}, {Title: i18n.T("Chance that it works")}, figures(i18n.T("Distance")),
		figures(label("azimuth_deg") + "\n" + forward), figures(i18n.T("Margin") + "\n" + forward), figures(i18n.T("Margin") + "\n" + reverse),
	}, rows)
	w.noteRest(len(rows), len(w.backbone))
	if rough {
		w.Paragraph(paper.Small, whyNoAzimuth.String())
	}
}

// linkPicture is a link with its profile.
type linkPicture struct {
	*link.Detail
	plotHeight float64
	plot       *paper.Picture
}

// planProfile gives a link's plot what its words and budget leave of half a page.
func (w *writer) planProfile(ends [2]int) linkPicture {
	const leastPlotHeight, spare = 36, 0.1
	d := link.Between(w.table.Sites[ends[0]], w.table.Sites[ends[1]])
	rest := w.Measure(func() {
		w.linkWords(ends, d)
		w.budget(d)
	})
	return linkPicture{Detail: d, plotHeight: max(paper.Height/2-spare-rest, leastPlotHeight)}
}

func (w *writer) linkProfile(i int) {
	l := w.linkPictures[i]
	w.Together(func() {
		w.Bookmark(w.linkName(w.profiles[i]), 1)
		w.linkWords(w.profiles[i], l.Detail)
		w.Figure(l.plot)
		w.budget(l.Detail)
	})
}

func (w *writer) linkWords(ends [2]int, d *link.Detail) {
	w.Section(w.linkName(ends))
	about := []string{
		i18n.T("Link between sites %s and %s", number(ends[0]), number(ends[1])) + ".",
		i18n.T("%s at %s MHz.", i18n.Distance(d.DistanceM), i18n.Number(d.FrequencyMHz, 3)),
	}
	if aimable(&d.Pair) {
		about = append(about, i18n.T("True azimuth %s from A (left), and %s from B.", azimuth(d.BearingDeg), azimuth(d.BackBearingDeg)))
	}
	w.Paragraph(paper.Small, strings.Join(append(about, linkwords.Resolution(&d.Link)), " "))
	verdict := append([]string{linkwords.Summary(&d.Pair), linkwords.Sight(d)}, linkwords.Warnings(d)...)
	w.Callout(verdictColour(&d.Pair), strings.Join(verdict, " "))
}

// budget is the sum alone: without the terms that come to nothing, and the figures that are only for comparison.
func (w *writer) budget(d *link.Detail) {
	var rows []paper.Row
	for _, line := range linkwords.Budget(d) {
		nothing := link.Tenths(line.Forward.Value) == 0 && link.Tenths(line.Reverse.Value) == 0
		switch {
		case nothing && (line.Rank == linkwords.Term || line.Rank == linkwords.Part):
		case line.Key == "other_model" || line.Key == "probability":
		default:
			rows = append(rows, budgetRow(line))
		}
	}
	w.Halved([]paper.Column{{Title: i18n.T("Link budget")}, figures(forward), figures(reverse)}, rows)
}

func budgetRow(line linkwords.Line) paper.Row {
	if line.Rank == linkwords.Part {
		line.Label = "\u00a0\u00a0\u00a0" + line.Label
	}
	row := paper.Plain(line.Label, line.Forward.Text, line.Reverse.Text)
	for i := range row {
		row[i].Small, row[i].Bold = true, line.Rank == linkwords.Total
		if line.Rank == linkwords.Part || line.Rank == linkwords.Aside {
			row[i].Colour = paper.Muted
		}
	}
	return row
}
