package canvas

import (
	"image"
	"image/color"

	"meshplan/canvas/draw"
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
