package report

import (
	"cmp"
	"slices"
	"strconv"

	"meshplan/app/answer"
	"meshplan/app/question/sited"
	"meshplan/model"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/storage/paper"
)

// part is one kind of thing to buy. Parts are listed by rank: radios, antennas, masts, cables, then power.
type part struct {
	rank       int
	kind, what string
}

// partsOf lists what a site needs. What comes with its device is not listed again.
func partsOf(site *link.Site) []part {
	n, stock := site.Node, site.Device.Power
	parts := []part{{rank: 0, kind: label("device"), what: site.Device.Label()}}
	if n.Antenna.Kind != model.Omni || n.Antenna.GainDBi.Set && n.Antenna.GainDBi != site.Device.GainDBi || !site.Device.GainDBi.Set {
		parts = append(parts, part{rank: 1, kind: label("antenna"), what: sited.Antenna(site)})
	}
	if n.HeightM > model.DefaultHeightM {
		what := i18n.T("%s above the ground", i18n.Height(n.HeightM))
		parts = append(parts, part{rank: 2, kind: i18n.T("Mast or mount"), what: what})
	}
	if n.CableLossDB > 0 {
		parts = append(parts, part{rank: 3, kind: i18n.T("Cable"), what: i18n.T("a loss of %s at most", decibels(n.CableLossDB))})
	}
	supply := func(rank int, key string, own, builtIn model.Opt[float64]) {
		if own.Value > 0 && own != builtIn {
			fact := settingFact(site.Scene(), model.NodeSettings.Find(key), n)
			parts = append(parts, part{rank: rank, kind: fact[0], what: fact[1]})
		}
	}
	supply(4, "battery_mah", n.Power.BatteryMAh, stock.BatteryMAh)
	supply(5, "panel_w", n.Power.PanelW, stock.PanelW)
	return parts
}

// toBuild reports whether a node still needs its parts. Unless the user says otherwise, a radio that has been
// heard on air is there already.
func toBuild(n *model.Node) bool {
	if n.Status.Set {
		return n.Status.Value == model.Idea || n.Status.Value == model.Asked
	}
	return !n.Real()
}

func (w *writer) partsList() {
	const priceMM = 16
	var parts []part
	needing, sites := map[part][]*model.Node{}, 0
	for _, site := range w.table.Sites {
		if !toBuild(site.Node) {
			continue
		}
		sites++
		for _, p := range partsOf(site) {
			if needing[p] == nil {
				parts = append(parts, p)
			}
			needing[p] = append(needing[p], site.Node)
		}
	}
	if sites == 0 {
		return
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Or(a.rank-b.rank, len(needing[b])-len(needing[a])) })
	w.chapter(i18n.T("Parts list"))
	w.Paragraph(paper.Body, i18n.T("Sites still to build: %d of %d. Those that are built, refused or already on air are left out.",
		sites, len(w.table.Sites)))
	var rows []paper.Row
	for _, p := range parts[:min(len(parts), mostAnswerRows)] {
		rows = append(rows, paper.Plain(p.kind, p.what, strconv.Itoa(len(needing[p])), answer.Names(needing[p]), ""))
	}
	w.Table([]paper.Column{
		{Title: i18n.T("Part")}, {Title: i18n.T("Specification")}, figures(i18n.T("Count")), {Title: i18n.T("For")},
		{Title: i18n.T("Price"), Least: priceMM},
	}, rows)
	w.noteRest(len(rows), len(parts))
	w.Paragraph(paper.Small, i18n.T("What comes with a device is not listed again. Enclosures, connectors and fixings are not counted. The last column is for your own prices."))
}
