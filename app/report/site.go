package report

import (
	"slices"
	"strings"

	"meshplan/app/placewords"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

// siteSheet is the page to carry to a site: to find it, set up the radio, aim the antenna and test the links.
// Only long notes take it on to a second page.
func (w *writer) siteSheet(sheet int) {
	index := w.sheets[sheet]
	site, pairs := w.table.Sites[index], w.neighboursOf(index)
	w.NewPage()
	if sheet == 0 {
		w.list(i18n.T("Site sheets"))
	}
	w.Bookmark(site.Node.Label(), 1)
	w.heading(strings.ToUpper(i18n.T("Site %s", number(index))), site.Node.Label())
	if words := w.whereabouts(site); words != "" {
		w.Paragraph(paper.Body.Strong(), i18n.T("%s: %s.", i18n.T("Where"), words))
	}
	w.siteMaps(w.sitePictures[sheet], site, pairs)
	w.siteSettings(site)
	if site.Node.Notes != "" {
		w.Section(label("notes"))
		w.Paragraph(paper.Tabular, site.Node.Notes)
	}
	w.neighbourTable(index, pairs)
	w.ruledLines()
}

// whereabouts says where a site is by the names of places. It may be empty.
func (w *writer) whereabouts(site *link.Site) string {
	if w.options.Workspace == nil {
		return ""
	}
	return placewords.Whereabouts(w.options.Workspace.Places(w.table.Scene).Locate(site.At))
}

func (w *writer) siteMaps(pictures sitePictures, site *link.Site, pairs []link.Pair) {
	w.Beside(paper.Pane{Fill: func() {
		middle := dial{x: w.Left + w.Wide/2, y: w.Y + siteMapHeight/2}
		w.Figure(pictures.closeUp)
		w.rose(middle, site, drawable(pairs))
	}}, paper.Pane{Fill: func() {
		w.Figure(pictures.neighbours)
	}})
}

func (w *writer) siteSettings(site *link.Site) {
	place, device := append(w.recordFacts(site.Node), siteFacts(site)...), deviceFacts(site)
	w.Beside(paper.Pane{Fill: func() {
		w.Section(i18n.T("Site"))
		w.Table(paper.Facts(place))
	}}, paper.Pane{Fill: func() {
		w.Section(i18n.T("Device settings"))
		w.Table(paper.Facts(device))
	}}, paper.Pane{Wide: codeWidth, Fill: func() {
		w.Y += 6
		w.channelCode(site)
	}})
	w.amplifierWarning(site)
}

// neighbourTable lists as many of a site's neighbours as the page holds, the strongest first.
func (w *writer) neighbourTable(index int, pairs []link.Pair) {
	const (
		leastHeight = 42 // for a title, a few rows and the note
		rowHeight   = 5  // at least
		readingMM   = 14
	)
	if len(pairs) == 0 {
		w.Section(i18n.T("No usable link"))
		return
	}
	w.Need(leastHeight)
	if w.neighbours[index] > 0 {
		w.Section(i18n.T("Neighbours"))
	} else {
		w.Section(i18n.T("No usable link") + ". " + i18n.T("These nodes come closest."))
	}
	columns := []paper.Column{
		figures("#"), {Title: i18n.T("Node")}, {Title: i18n.T("Chance that it works")},
		figures(i18n.T("True azimuth")), figures(i18n.T("Distance")),
		figures(i18n.T("Margin there")), figures(i18n.T("Margin back")), figures(i18n.T("Expected SNR here")),
		{Title: i18n.T("Your reading"), Align: paper.Right, Least: readingMM},
	}
	note := func(shown int) {
		text := i18n.T("Azimuths are from true north: with a compass, allow for the magnetic declination. The last column is for your own readings.")
		if slices.ContainsFunc(pairs, func(pair link.Pair) bool { return !aimable(&pair) }) {
			text += " " + whyNoAzimuth.String()
		}
		if shown < len(pairs) {
			text = i18n.T("Listed: the first %d of %d.", shown, len(pairs)) + " " + text
		}
		w.Paragraph(paper.Small, text)
	}
	height := w.Room() - w.Measure(func() { note(len(pairs) - 1) })
	note(w.TableWithin(height, columns, w.neighbourRows(pairs[:min(len(pairs), int(height/rowHeight))])))
}

func (w *writer) neighbourRows(pairs []link.Pair) (rows []paper.Row) {
	var tracer link.Tracer
	for _, pair := range pairs {
		l := tracer.Link(pair.A, pair.B)
		row := paper.Plain(number(w.index(l.B)), l.B.Node.Label(), azimuthOf(&l.Pair), i18n.Distance(l.DistanceM),
			decibels(l.Forward.MarginDB), decibels(l.Reverse.MarginDB), decibels(min(l.Reverse.SNRDB, w.table.Scene.SNRCapDB)))
		row[2].Bold = true
		rows = append(rows, append(slices.Insert(row, 2, verdictCell(&l)), paper.Cell{}))
	}
	return rows
}

// ruledLines gives what is left of the page to the reader's pencil.
func (w *writer) ruledLines() {
	const spacing, least = 8, 31
	if w.Room() < least {
		return
	}
	w.Section(i18n.T("On site"))
	for w.Room() >= spacing {
		w.Y += spacing
		w.Line(w.Left, w.Y, w.Left+w.Wide, w.Y, 0.15, paper.Rule)
	}
}
