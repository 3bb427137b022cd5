package canvas

import (
	"image"
	"math"

	"meshplan/canvas/draw"
	"meshplan/model/i18n"
)

// scaleBarUnits is the longest that the scale bar gets.
const scaleBarUnits = 110

// drawScaleBar draws a round distance at the bottom left, true for the middle of the map.
func drawScaleBar(p *Pen, footPx int) {
	pixelM := p.Camera.MetresPerPixel(p.Camera.Middle())
	unit, mostM := i18n.LongUnit(), p.Px(scaleBarUnits)*pixelM
	if mostM < unit.SizeM {
		unit = i18n.ShortUnit()
	}
	length := math.Pow(10, math.Floor(math.Log10(mostM/unit.SizeM)))
	for _, step := range []float64{5, 2} {
		if length*step*unit.SizeM <= mostM {
			length *= step
			break
		}
	}
	left := draw.Point{X: math.Floor(p.Px(12)), Y: float64(footPx) - math.Floor(p.Px(7))}
	right, tick := left.Add(draw.Point{X: math.Round(length * unit.SizeM / pixelM)}), draw.Point{Y: -p.Px(6)}
	bar := draw.Stroke{Colour: p.Theme.Text, Width: 2}
	for _, s := range []draw.Stroke{p.Casing(bar), bar} {
		p.List.Path([]draw.Point{left.Add(tick), left, right, right.Add(tick)}, p.Scaled(s))
	}
	style := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Text, Halo: p.Theme.Halo}
	label := style.Texture(i18n.Number(length, 1) + " " + unit.Symbol.String())
	size := label.Image.Rect.Size()
	p.List.Sprite(label, left.Toward(right, 0.5).Round().Sub(image.Pt(size.X/2, size.Y+int(p.Px(2)))), draw.White)
}
