package canvas

import (
	"image"
	"image/color"
	"math"

	"github.com/paulmach/orb/maptile"

	"meshplan/canvas/draw"
	"meshplan/canvas/relief"
	"meshplan/model/i18n"
	"meshplan/model/terrain"
)

// Legend explains one layer's colours.
type Legend struct {
	Title   string
	Entries []LegendEntry
}

// LegendEntry is a label beside a sample: a stroke or a symbol if either is set, else a patch of Colour.
type LegendEntry struct {
	Label  string
	Colour color.NRGBA
	Stroke draw.Stroke // in display units
	Arrow  bool        // on the stroke
	Symbol draw.Symbol // in display units
}

// drawLegends sets legends in lines along the foot of the map, where they hide least, and returns
// the height that is left above them.
func drawLegends(p *Pen, legends []Legend) (clearPx int) {
	px := func(units float64) int { return int(p.Px(units)) }
	plain := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Text}
	title := draw.TextStyle{SizePx: p.Px(11), Colour: p.Theme.Muted, Bold: true}
	type item struct {
		entry   *LegendEntry // nil for a title
		label   *draw.Texture
		at      image.Point
		sampleW int
	}
	var items []item
	rowPx, at := px(17), image.Pt(px(6), 0)
	add := func(it item) {
		width := it.sampleW + it.label.Image.Rect.Dx()
		if at.X+width > p.Camera.Size.X && at.X > px(6) {
			at = image.Pt(px(6), at.Y+rowPx)
		}
		it.at, at.X = at, at.X+width+px(6)
		items = append(items, it)
	}
	for i, legend := range legends {
		if i > 0 {
			at.X = p.Camera.Size.X // each starts a line
		}
		if legend.Title != "" {
			add(item{label: title.Texture(legend.Title)})
		}
		for j, e := range legend.Entries {
			add(item{entry: &legend.Entries[j], label: plain.Texture(e.Label), sampleW: px(e.sampleWidth())})
		}
	}
	if len(items) == 0 {
		return p.Camera.Size.Y
	}
	top := p.Camera.Size.Y - at.Y - rowPx - px(3)
	p.List.Rect(image.Rect(0, top, p.Camera.Size.X, p.Camera.Size.Y), draw.Fade(p.Theme.Card, 0.88))
	for _, it := range items {
		corner := it.at.Add(image.Pt(0, top+px(1)))
		if it.entry != nil {
			drawSample(p, *it.entry, draw.At(corner).Add(draw.Point{X: float64(it.sampleW) / 2, Y: p.Px(9)}))
		}
		p.List.Sprite(it.label, corner.Add(image.Pt(it.sampleW, 0)), draw.White)
	}
	return top
}

func (e LegendEntry) sampleWidth() float64 {
	if e.Stroke.Width > 0 {
		return 22
	}
	return 14
}

func drawSample(p *Pen, e LegendEntry, centre draw.Point) {
	half := draw.Point{X: p.Px(e.sampleWidth()/2 - 1)}
	switch {
	case e.Stroke.Width > 0:
		p.List.Line(centre.Sub(half), centre.Add(half), p.Scaled(e.Stroke))
		if e.Arrow {
			p.List.Chevron(centre.Add(half.Mul(0.35)), half, p.Px(6), p.Scaled(e.Stroke))
		}
	case e.Symbol.RadiusPx > 0:
		e.Symbol.RadiusPx, e.Symbol.RimPx = p.Px(e.Symbol.RadiusPx*0.8), p.Px(e.Symbol.RimPx*0.8)
		p.List.Symbol(centre, e.Symbol)
	default:
		half.Y = p.Px(6)
		p.List.Rect(image.Rectangle{centre.Sub(half).Round(), centre.Add(half).Round()}, e.Colour)
	}
}

// drawScaleBar draws a round distance at the bottom left, true for the middle of the map.
func drawScaleBar(p *Pen, footPx int) {
	pixelM := p.Camera.MetresPerPixel(p.Camera.Middle())
	unit, mostM := i18n.LongUnit(), p.Px(130)*pixelM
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

// Credits returns the lines that name the sources of what a camera sees: a basemap's, if there is
// one, and the terrain's.
func Credits(ground *terrain.Map, camera Camera, basemap string) []string {
	credits := ground.Credits(camera.Bound())
	if basemap != "" {
		return append(credits, basemap)
	}
	if len(credits) == 0 {
		return []string{terrain.OutlineCredit}
	}
	if intervalM := relief.ContourIntervalM(maptile.Zoom(camera.projection().tileZoom())); intervalM > 0 {
		credits[0] = i18n.T("Contours every %s", i18n.Height(intervalM)) + "  ·  " + credits[0]
	}
	return credits
}

// drawCredits lists the data's sources at the bottom right, a line each.
func drawCredits(p *Pen, credits []string, footPx int) {
	corner := image.Pt(p.Camera.Size.X, footPx)
	for _, credit := range credits {
		label := draw.TextStyle{SizePx: p.Px(9.5), Colour: p.Theme.Muted}.Texture(credit)
		box := image.Rectangle{corner.Sub(label.Image.Rect.Size()), corner}
		p.List.Rect(box, draw.Fade(p.Theme.Card, 0.75))
		p.List.Sprite(label, box.Min, draw.White)
		corner.Y = box.Min.Y
	}
}
