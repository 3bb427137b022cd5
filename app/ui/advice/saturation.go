package advice

import (
	"context"

	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/canvas/adviceplot"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// saturation is the tab that grows the mesh until its channel is full.
type saturation struct{ *panel }

func newSaturation(a *advisor) *saturation {
	const detailWidth = 300
	s, limitPct, mostNodes := &saturation{}, 100*whatif.BusyShare, whatif.DefaultMostNodes
	detail, plot, table := newProse(), a.NewPlot("saturation"), container.NewStack()
	show := func(found *whatif.Saturation) {
		summary := found.Summary()
		s.headline.SetText(summary[0])
		detail.set(summary[1:]...)
		plot.SetPicture(adviceplot.Saturation(found))
		kit.Swap(table, newTable(found.Table(), nil))
		s.mark(adviceplot.Crowd(found))
	}
	s.panel = newPanel(a, i18n.T("Saturation"), i18n.T("See how many more nodes the channel has room for. Press Run."), func() {
		limit, most := limitPct/100, mostNodes
		start(s.panel, func(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*whatif.Saturation, error) {
			return whatif.Saturate(ctx, table, options, limit, most, progress)
		}, show)
	})
	pages := kit.NewPages()
	pages.Add(i18n.T("Plots"), plot)
	pages.Add(i18n.T("Table"), table)
	s.lay(kit.Beside(detailWidth, detail.Scroll, container.NewBorder(kit.Inset(4, 0, pages.Buttons), nil, nil, nil, pages.Body)),
		s.row(i18n.T("Saturated at"), i18n.T("The channel utilisation at the busiest node. From 25 %% the firmware holds back its own broadcasts."),
			kit.NumberField(&limitPct, 1, 100, "%", s.edited)),
		s.row(i18n.T("Largest mesh"), "", kit.NumberField(&mostNodes, 2, link.MaxNodes, "", s.edited)))
	return s
}
