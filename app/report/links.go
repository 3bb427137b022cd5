package report

import (
	"slices"
	"strings"

	"meshplan/app/linkwords"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

const mostBackboneRows = 80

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
	for _, ends := range w.backbone[:min(len(w.backbone), mostBackboneRows)] {
		l := tracer.Link(w.table.Sites[ends[0]], w.table.Sites[ends[1]])
		row := paper.Plain(l.A.Node.Label(), l.B.Node.Label(), i18n.Distance(l.DistanceM), azimuth(geo.BearingDeg(l.A.At, l.B.At)),
			decibels(l.Forward.MarginDB), decibels(l.Reverse.MarginDB))
		rows = append(rows, slices.Insert(row, 2, verdictCell(&l)))
	}
	w.Table([]paper.Column{
		{Title: "A", Share: 34}, {Title: "B", Share: 34}, {Title: i18n.T("Chance that it works"), Share: 43},
		{Title: i18n.T("Distance"), Share: 19, Align: paper.Right},
		{Title: label("azimuth_deg") + "\nA → B", Share: 16, Align: paper.Right}, {Title: i18n.T("Margin") + "\nA → B", Share: 16, Align: paper.Right},
		{Title: i18n.T("Margin") + "\nB → A", Share: 16, Align: paper.Right},
	}, rows)
	w.noteRest(len(rows), len(w.backbone))
}

func (w *writer) detail(ends [2]int) *link.Detail {
	return link.Between(w.table.Sites[ends[0]], w.table.Sites[ends[1]])
}

func (w *writer) linkPage(page int) {
	ends := w.profiles[page]
	d := w.detail(ends)
	w.NewPage()
	w.Bookmark(w.linkName(ends), 1)
	w.heading(strings.ToUpper(i18n.T("Link between sites %s and %s", number(ends[0]), number(ends[1]))), w.linkName(ends))
	w.Paragraph(paper.Body.In(paper.Muted), i18n.T("%s at %s MHz. True azimuth %s from A (left), and %s from B.",
		i18n.Distance(d.DistanceM), i18n.Number(d.FrequencyMHz, 3), azimuth(d.BearingDeg), azimuth(d.BackBearingDeg))+" "+linkwords.Resolution(&d.Link))
	w.Callout(verdictColour(&d.Pair), strings.Join(append([]string{linkwords.Summary(&d.Pair), linkwords.Sight(d)}, linkwords.Warnings(d)...), " "))
	w.Figure(w.plots[page])
	w.Section(i18n.T("Link budget"))
	w.budget(d)
}

func (w *writer) budget(d *link.Detail) {
	var rows []paper.Row
	for _, line := range linkwords.Budget(d) {
		row := paper.Plain(line.Label, line.Forward.Text, line.Reverse.Text)
		for i := range row {
			if row[i].Bold = line.Rank == linkwords.Total; line.Rank == linkwords.Part || line.Rank == linkwords.Aside {
				row[i].Colour = paper.Muted
			}
		}
		if line.Rank == linkwords.Part {
			row[0].Text = "\u00a0\u00a0\u00a0" + line.Label
		}
		rows = append(rows, append(row, paper.Cell{Text: line.Basis.Label().String(), Colour: paper.Muted}))
	}
	w.Table([]paper.Column{
		{Share: 70}, {Title: "A → B", Share: 30, Align: paper.Right}, {Title: "B → A", Share: 30, Align: paper.Right},
		{Title: i18n.T("Basis"), Share: 40, Align: paper.Right},
	}, rows)
}
