package sitingplot

import (
	"slices"

	"meshplan/canvas"
	"meshplan/canvas/draw"
	"meshplan/canvas/paint"
	"meshplan/model"
	"meshplan/model/i18n"
)

// statusStroke tells the statuses apart by dash and width as well as by colour.
func statusStroke(theme *canvas.Theme, status model.SiteStatus) draw.Stroke {
	return [...]draw.Stroke{
		model.Idea:    {Colour: theme.Muted, Width: 1.4, Dash: 2},
		model.Asked:   {Colour: theme.Marginal, Width: 2.2, Dash: 5},
		model.Refused: {Colour: theme.Unlikely, Width: 1.6},
		model.Built:   {Colour: paint.Green.On(paintOf(theme)), Width: 3},
	}[status]
}

func paintOf(theme *canvas.Theme) paint.Theme {
	if theme.Dark {
		return paint.Dark
	}
	return paint.Light
}

// Statuses rings each site that has a status, and strikes out those that were refused.
func Statuses(nodes []*model.Node, theme *canvas.Theme) canvas.Overlay {
	const radiusUnits = 13.5 // clear of the selection's ring
	var marked []*model.Node
	for _, n := range nodes {
		if n.Status.Set && n.Position.Set {
			marked = append(marked, n)
		}
	}
	if len(marked) == 0 {
		return canvas.Overlay{}
	}
	legend := &canvas.Legend{Title: i18n.T("Site status")}
	for _, status := range model.SiteStatuses {
		if slices.ContainsFunc(marked, func(n *model.Node) bool { return n.Status.Value == status }) {
			legend.Entries = append(legend.Entries, canvas.LegendEntry{Label: status.Label().String(), Stroke: statusStroke(theme, status)})
		}
	}
	return canvas.Overlay{Name: legend.Title, Legend: legend, Live: func(p *canvas.Pen) {
		for _, n := range marked {
			stroke := statusStroke(p.Theme, n.Status.Value)
			p.RingNode(n, radiusUnits, stroke)
			if n.Status.Value == model.Refused {
				at, half := p.NodePixel(n), draw.Point{X: 0.7, Y: -0.7}.Mul(p.Px(radiusUnits))
				p.List.Line(at.Sub(half), at.Add(half), p.Scaled(stroke))
			}
		}
	}}
}
