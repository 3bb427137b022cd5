package canvas

import (
	"math"

	"meshplan/canvas/draw"
	"meshplan/model"
	"meshplan/model/geo"
)

// FittedWithNames is Fitted for placed nodes, from farther off where a long name needs more than the
// margin, or a legend of three lines: a picture cannot be panned to see what they hide.
func (c Camera) FittedWithNames(nodes []*model.Node) Camera {
	const markerUnits, legendUnits, widestShare = 12, 72, 0.36
	c = c.Fitted(geo.Bound(model.Positions(nodes)))
	half, shrink := draw.At(c.Size).Mul(0.5), 1.0
	for _, n := range nodes {
		namePx := min(float64(Light.nameStyle(n, c.Scale).Size(nameOf(n)).X)+markerUnits*c.Scale, widestShare*float64(c.Size.X))
		off := c.Pixel(n.Position.Value).Sub(half)
		shrink = max(shrink, math.Abs(off.X)/(half.X-namePx), off.Y/max(half.Y-legendUnits*c.Scale, half.Y/2))
	}
	return c.Zoomed(c.Zoom-math.Log2(shrink), draw.At(c.Size.Div(2)))
}
