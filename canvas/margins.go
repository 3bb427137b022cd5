package canvas

import (
	"math"
	"slices"

	"meshplan/canvas/draw"
	"meshplan/model/i18n"
)

// drawMargins writes the margin on each link of a node that is being dragged. The links come weakest
// first, and where two labels would collide the stronger link keeps its own.
func drawMargins(p *Pen, links []Link) {
	const most, width, height = 16, 44, 16
	var taken []draw.Point
	for _, l := range slices.Backward(links) {
		from, to := l.pixels(p.projection)
		at := from.Toward(to, 0.5)
		collides := slices.ContainsFunc(taken, func(other draw.Point) bool {
			apart := other.Sub(at)
			return max(apart.X, -apart.X) < p.Px(width) && max(apart.Y, -apart.Y) < p.Px(height)
		})
		if collides || len(taken) == most || to.Sub(from).Len() < p.Px(width) || !p.List.Sees(at, p.Px(width)) {
			continue
		}
		taken = append(taken, at)
		p.labelAt(at, i18n.T("%s dB", i18n.Fixed(math.Floor(l.MarginDB), 0)), p.Theme.GradeColour(l.Grade))
	}
}
