package report

import (
	"slices"
	"strconv"

	"meshplan/model"
	"meshplan/model/geo"
	"meshplan/model/i18n"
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
			if assumed = assumed || doubtful; doubtful {
				return text + "*"
			}
			return text
		}
		rows[i] = paper.Plain(number(i), n.Label(), mark(n.Role.String(), n.IsAssumed("role")), mark(geo.Format(site.At), site.Uncertain()), groundHeight(site),
			mark(i18n.Height(n.HeightM), n.IsAssumed("height_m")), mark(site.Device.Label(), n.IsAssumed("device")), strconv.Itoa(w.neighbours[i]))
		rows[i][1].Bold = true
		if n.Status.Set {
			rows[i][2].Text += "\n" + n.Status.Value.Label().String()
		}
	}
	w.Table([]paper.Column{
		{Title: "#", Share: 10, Align: paper.Right}, {Title: label("name"), Share: 33}, {Title: label("role"), Share: 27}, {Title: label("position"), Share: 34},
		{Title: i18n.T("Elevation"), Share: 17, Align: paper.Right}, {Title: i18n.T("Mast"), Share: 14, Align: paper.Right},
		{Title: label("device"), Share: 33}, {Title: i18n.T("Links"), Share: 12, Align: paper.Right},
	}, rows)
	note := i18n.T("Positions are WGS 84. Elevation is the ground above sea level; the mast is the antenna above the ground.")
	if assumed {
		note += " " + i18n.T("* Assumed on import, or uncertain.")
	}
	w.Paragraph(paper.Small, note)
	if len(w.sheets) < len(rows) {
		w.Paragraph(paper.Small, i18n.T("Site sheets in this report: %d of %d.", len(w.sheets), len(rows)))
	}
	w.idleNodes()
}

func (w *writer) idleNodes() {
	idle := slices.DeleteFunc(slices.Clone(w.table.Scene.Nodes), (*model.Node).Active)
	if len(idle) == 0 {
		return
	}
	w.Section(i18n.T("Left out of the calculations"))
	var rows []paper.Row
	for _, n := range idle[:min(len(idle), mostIdleNodes)] {
		position, why := "–", i18n.T("It has no position.")
		if n.Position.Set {
			position, why = geo.Format(n.Position.Value), i18n.T("Switched off")
		}
		rows = append(rows, paper.Plain(n.Label(), n.Role.String(), position, why))
	}
	w.Table([]paper.Column{{Title: label("name"), Share: 43}, {Title: label("role"), Share: 27}, {Title: label("position"), Share: 34}, {Title: i18n.T("Why"), Share: 76}}, rows)
	w.noteRest(len(rows), len(idle))
}

// noteRest says that a list was cut short, if it was.
func (w *writer) noteRest(shown, total int) {
	if shown < total {
		w.Paragraph(paper.Small, i18n.T("Listed: the first %d of %d.", shown, total))
	}
}
