package advice

import (
	"context"

	"fyne.io/fyne/v2/container"

	"meshplan/app/ui/kit"
	"meshplan/app/ui/planview"
	"meshplan/canvas/adviceplot"
	"meshplan/model/i18n"
	"meshplan/model/link"
	"meshplan/model/plan/whatif"
	"meshplan/model/sim/study"
	"meshplan/model/work"
)

// newSaturation builds the tab that grows the mesh until its channel is full.
func newSaturation(a *advisor) *panel {
	const detailWidth = 300
	p := newPanel(a, saturationID, i18n.T("Saturation"), i18n.T("See how many more nodes the channel has room for. Press Run."))
	detail, plot, table := newProse(), a.NewPlot("saturation"), container.NewStack()
	answers(p, func() finder[*whatif.Saturation] {
		limit, most := a.limitPct/100, a.mostNodes
		return func(ctx context.Context, table *link.Table, options study.Options, progress work.Progress) (*whatif.Saturation, error) {
			return whatif.Saturate(ctx, table, options, limit, most, progress)
		}
	}, func(found *whatif.Saturation) {
		summary := found.Summary()
		p.headline.SetText(summary[0])
		detail.set(summary[1:]...)
		plot.SetPicture(adviceplot.Saturation(found))
		kit.Swap(table, planview.NewTable(found.Table(), nil).Scrolling())
		p.mark(adviceplot.Crowd(found))
	})
	pages := kit.NewPages()
	pages.Add(i18n.T("Plots"), plot)
	pages.Add(i18n.T("Table"), table)
	p.lay(kit.Beside(detailWidth, detail.Scroll, container.NewBorder(kit.Inset(4, 0, pages.Buttons), nil, nil, nil, pages.Body)),
		p.field(i18n.T("Saturated at"), i18n.T("The channel utilisation at the busiest node. From 25 %% the firmware holds back its own broadcasts."),
			kit.NumberField(&a.limitPct, 1, 100, "%", p.edited)),
		p.field(i18n.T("Largest mesh"), "", kit.NumberField(&a.mostNodes, 2, link.MaxNodes, "", p.edited)))
	return p
}
