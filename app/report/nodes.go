package report

import (
	"slices"
	"strconv"
	"strings"

	"meshplan/app/answer"
	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

// mostIdleNodes bounds the list of nodes that take no part, of which a feed brings thousands.
const mostIdleNodes = 40

func label(key string) string { return model.NodeSettings.Find(key).Label.String() }

func (w *writer) nodeTable() {
	w.chapter(i18n.T("Nodes"))
	rows, assumed := make([]paper.Row, len(w.table.Sites)), false
	for i, site := range w.table.Sites {
		n := site.Node
		mark := func(text string, doubtful bool) string {
			if doubtful {
				assumed = true
				return text + "*"
			}
			return text
		}
		rows[i] = paper.Plain(number(i), n.Label(), mark(n.Role.String(), n.IsAssumed("role")),
			mark(geo.Format(site.At), site.Uncertain()), groundHeight(site), mark(i18n.Height(n.HeightM), n.IsAssumed("height_m")),
			mark(site.Device.Label(), n.IsAssumed("device")), strconv.Itoa(w.neighbours[i]))
		rows[i][1].Bold = true
		if n.Status.Set {
			rows[i][2].Text += ", " + strings.ToLower(n.Status.Value.Label().String())
		}
	}
	w.Table([]paper.Column{
		figures("#"), {Title: label("name")}, {Title: label("role")}, {Title: label("position")},
		figures(i18n.T("Elevation")), figures(i18n.T("Mast")), {Title: label("device")}, figures(i18n.T("Links")),
	}, rows)
	note := i18n.T("Positions are WGS 84. Elevation is the ground above sea level; the mast is the antenna above the ground.")
	if assumed {
		note += " " + i18n.T("* Assumed on import, or uncertain.")
	}
	if len(w.sheets) < len(rows) {
		note += " " + i18n.T("Site sheets in this report: %d of %d.", len(w.sheets), len(rows))
		if slices.ContainsFunc(w.table.Sites, func(site *link.Site) bool { return !visitable(site) }) {
			note += " " + i18n.T("A node whose position is rough gets one only if it is a router, or if you name it.")
		}
	}
	w.Paragraph(paper.Small, note)
	w.idleNodes()
}

// idleNodes names the nodes that take no part, by the reason.
func (w *writer) idleNodes() {
	var off, unplaced []*model.Node
	for _, n := range w.table.Scene.Nodes {
		switch {
		case !n.Enabled:
			off = append(off, n)
		case !n.Position.Set:
			unplaced = append(unplaced, n)
		}
	}
	if len(off)+len(unplaced) > 0 {
		w.Section(i18n.T("Left out of the calculations"))
	}
	if len(unplaced) > 0 {
		w.Paragraph(paper.Tabular, i18n.T("Without a position: %s.", idleNames(unplaced)))
	}
	if len(off) > 0 {
		w.Paragraph(paper.Tabular, i18n.T("Switched off: %s.", idleNames(off)))
	}
}

func idleNames(nodes []*model.Node) string {
	list := strings.Join(answer.Labels(nodes[:min(len(nodes), mostIdleNodes)]), ", ")
	if len(nodes) > mostIdleNodes {
		return i18n.T("%s and %d more", list, len(nodes)-mostIdleNodes)
	}
	return list
}

// noteRest says that a list was cut short, if it was.
func (w *writer) noteRest(shown, total int) {
	if shown < total {
		w.Paragraph(paper.Small, i18n.T("Listed: the first %d of %d.", shown, total))
	}
}
