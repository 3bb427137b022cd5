package canvas

import (
	"math"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

// FittedWithNames is Fitted for placed nodes, from farther off where a long name needs more than the
// margin: a picture cannot be panned to read one that the edge has cut.
func (c Camera) FittedWithNames(nodes []*model.Node) Camera {
	const markerUnits, widestShare = 12, 0.36
	c = c.Fitted(geo.Bound(model.Positions(nodes)))
	halfPx, shrink := float64(c.Size.X)/2, 1.0
	for _, n := range nodes {
		namePx := min(float64(Light.nameStyle(n, c.Scale).Size(nameOf(n)).X)+markerUnits*c.Scale, widestShare*float64(c.Size.X))
		shrink = max(shrink, math.Abs(c.Pixel(n.Position.Value).X-halfPx)/(halfPx-namePx))
	}
	return c.Zoomed(c.Zoom-math.Log2(shrink), draw.At(c.Size.Div(2)))
}
